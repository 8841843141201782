package english

import (
	"slices"
	"strings"
)

// A reader makes one attempt at one clue. It panics with a refusal if the clue cannot be read whole.
type reader struct {
	*grid
	mixedCase bool     // capitals may tell names from other words
	choices   int      // bit i set: doubt i is the common word, not the entity
	doubts    []string // the words that may be either

	facts   []formula // what descriptions and asides take for granted
	subject *entity   // whom "she" would mean
	remarks
}

// clue reads every sentence but the questions.
func (r *reader) clue(tokens []token) formula {
	var parts []formula
	for p := r.tag(tokens); len(p) > 0; {
		end := p.find(rStop, rQuestion)
		if end < 0 {
			end = len(p)
		} else if p.at(end+1).role == rNor || p.at(end+1).role == rNeither && p.at(end+2).is(rCopula, rAuxiliary) {
			p[end].role, p[end+1].role = rComma, rNor
			continue
		}
		if p.at(end).role == rQuestion && end > 0 && !asks(strings.Fields(strings.Join(p[:end].keys(), " "))) {
			panic(refuse("it ends in a question mark, but does not start as a question does"))
		}
		if end > 0 && p.at(end).role != rQuestion {
			sentence := slices.Clone(p[:end])
			r.refine(sentence)
			sentence = r.resolve(fold(sentence))
			r.vet(sentence)
			r.noteTurns(sentence)
			parts = append(parts, r.statement(r.takeAsides(sentence)))
		}
		p = p[min(end+1, len(p)):]
	}
	if len(parts) == 0 {
		panic(refuse("it states nothing"))
	}
	return all(append(r.facts, parts...)...)
}

// statement reads a sentence that has no asides.
func (r *reader) statement(p phrase) formula {
	if p = withoutOpening(p); p.at(0).key == "they" && r.subject == nil {
		p = p[1:] // "They drink tea in the red house"
	}
	switch {
	case !p.has(rMention) && (p.at(0).role != rPronoun || !p.has(rLimit)):
		panic(refuse("%s names nothing from the categories", p))
	case p[0].role == rIf:
		return r.conditional(p[1:])
	case p.has(rIf) && lastJoin(p) == 0: // "Ann has the cat if Bob has the dog"
		at := p.find(rIf)
		return implies(r.statement(p[at+1:]), r.statement(p[:at]))
	case p.has(rOther):
		return r.oneAndOther(p)
	case p.has(rCount):
		return r.rollCall(p)
	}
	if at := p.find(rNor); at > 0 && p.at(at+1).is(rCopula, rAuxiliary) && p[at+2:].startsDescription() {
		return r.echo(p[:p.skip(at-1, -1, rComma)+1], p[at+1], p[at+2:])
	}
	return r.clauses(p)
}

// withoutOpening drops "However," or "But" from the start of a sentence.
func withoutOpening(p phrase) phrase {
	if p.at(0).is(rAnd, rBut) {
		p = p[1:]
	}
	end := slices.IndexFunc(p, func(it item) bool { return !it.isFiller() })
	if end > 0 && p[end].role == rComma && (p[0].is(rLight, rPreposition) || end == 1 && strings.HasSuffix(p[0].key, "ly")) {
		return p[end+1:]
	}
	// "On Monday, Ann ..." is read as "On Monday Ann ...", but "On Monday, Ann did not" may not mean that she came.
	if slices.Contains([]string{"on", "in", "at"}, p.at(0).key) && p.at(end+1).role == rComma {
		if joined := slices.Concat(p[:end+1], p[end+2:]); joined.onlyMentions() {
			return joined
		}
	}
	if comma := p.find(rComma); p.at(0).key == "in" && p.at(comma+1).key == "they" {
		return slices.Concat(p[:comma], p[comma+2:])
	}
	return p
}

func (r *reader) conditional(p phrase) formula {
	at := p.find(rThen)
	if at < 0 && len(p.only(rComma)) == 1 {
		at = p.find(rComma)
	}
	if at < 1 {
		panic(refuse("`if` needs `then`"))
	}
	condition := r.statement(p[:p.skip(at-1, -1, rComma)+1])
	return implies(condition, r.statement(p[at+1:]))
}

// echo reads "Ann has no cat, nor does Bob" and "..., nor does Bob have the dog".
func (r *reader) echo(first phrase, verb item, second phrase) formula {
	denial, end := first.find(rNot), second.descriptionEnd(modifiesSubject)
	if denial < 0 || end == 0 || !first[:first.descriptionEnd(modifiesSubject)].isDescription() || len(first.only(rNot)) > 1 ||
		len(first[:denial].segments()) > 1 || verb.key == "has" || verb.key == "had" {
		panic(refuse("it is not clear what `nor %s` denies; write separate sentences", verb.text))
	}
	rest := first[denial+1:]
	if second[end:].has(rMention, rRelation) {
		second, rest = second[:end], second[end:]
	}
	f := r.statement(first)
	return all(f, r.statement(slices.Concat(second, phrase{verb, first[denial]}, rest)))
}

// clauses reads one clause or several. Each has a core, the segment where its
// subject meets its predicate; more subjects may come before, and more predicates after.
func (r *reader) clauses(p phrase) formula {
	how := manner{p.has(rOrBoth), p.has(rNotBoth), p.has(rRespectively), p.has(rAnyOrder)}
	if (how.orBoth || how.notBoth) && !p.has(rOr) {
		panic(refuse("%s needs `or` before it", p.only(rOrBoth, rNotBoth)))
	}
	segments := withoutManner(p).segments()
	var cores []int
	for i, s := range segments {
		if s.isCore(i == 0) {
			cores = append(cores, i)
		}
	}
	if len(cores) == 0 {
		return r.coreless(segments)
	}
	var parts []formula
	var joins []role
	start := 0
	for k, core := range cores {
		end := len(segments)
		if k+1 < len(cores) {
			end = boundary(segments, core, cores[k+1])
			joins = append(joins, segments[end].join)
		}
		clause := segments[start:end]
		if k == 0 && len(cores) > 1 && core == 0 && len(clause) == 1 && clause[0].at(0).role == rEither {
			clause = []segment{{phrase: clause[0].phrase[1:]}}
		}
		parts, start = append(parts, r.clause(clause, core-start, how)), end
	}
	return joinClauses(parts, joins, segments, how)
}

// boundary finds the segment that starts the second of two clauses.
func boundary(segments []segment, core, nextCore int) int {
	var places []int
	for i := core + 1; i <= nextCore; i++ {
		places = append(places, i)
	}
	places = prefer(places, func(i int) bool { return !segments[i].join.is(rOr, rNor) })
	places = prefer(places, func(i int) bool { return segments[i].startsDescription() || segments[i].at(0).role == rPronoun })
	places = prefer(places, func(i int) bool { return segments[i].join == rBut || segments[i].comma && segments[i].join != rComma })
	if len(places) > 1 {
		panic(refuse("%s may end one statement or start the next; put a full stop between them", segments[places[0]].phrase))
	}
	return places[0]
}

func joinClauses(parts []formula, joins []role, segments []segment, how manner) formula {
	either := segments[0].at(0).role == rEither && segments[0].isCore(true)
	switch ors := len(filter(joins, func(join role) bool { return join.is(rOr, rAndOr) })); {
	case slices.Contains(joins, rNor):
		panic(refuse("`nor` joins two whole statements; put a full stop between them, and say `not` in each"))
	case ors == 0 && (!either || len(parts) == 1):
		return all(parts...)
	case ors < len(joins) || !either && !segments[len(segments)-1].comma && len(segments) > 2:
		panic(refuse("it is not clear which statements `or` joins; start with `either`, or write separate sentences"))
	}
	return how.alternatives(parts, either)
}

// alternatives reads "either" as excluding both, as puzzles do, and a bare "or" as allowing it.
func (how manner) alternatives(parts []formula, either bool) formula {
	if how.notBoth || either && !how.orBoth {
		return exactlyOne(parts...)
	}
	return some(parts...)
}

// coreless reads what has no verb between its entities: "Ann swims", or a list of everyone.
func (r *reader) coreless(segments []segment) formula {
	first := segments[0].phrase
	if len(segments) == 1 && len(first.only(rMention)) > 1 {
		first.account(rMention)
		at := first.find(rMention)
		return r.link(one(first[at]), false, first[at+1:], false)
	}
	if lead := first[:max(0, first.find(rMention))]; len(segments) == r.size && !lead.has(rRelative) &&
		slices.ContainsFunc(lead, func(it item) bool { return it.key == "are" || it.key == "were" }) {
		return r.different(r.members(segments))
	}
	for _, s := range segments {
		s.account(rMention, rRelation, rNot, rEither, rNeither)
		if !s.has(rMention) {
			panic(refuse("%s names nothing from the categories", s.phrase))
		}
	}
	if len(segments) == 1 {
		panic(refuse("%s is the only entity that it names", first[first.find(rMention)]))
	}
	panic(refuse("it lists entities, but says nothing of them that a pattern takes"))
}
