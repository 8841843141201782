package english

import "slices"

// A predicate is one thing that is said of a subject.
type predicate struct {
	negated  bool
	also     phrase    // entities of the subject's own row, before the rest: "bought the cat before Bob"
	relation *relation // nil if the object is in the subject's row
	words    []string  // before the relation
	object   phrase

	complement bool // it has the form "is the person who is older than Bob"
}

// predicates reads all that is said of one subject. "And" and "but" part the
// segments into groups, and within a group they are alternatives.
func (r *reader) predicates(s subject, segments []segment, how manner) formula {
	joins := listJoins(segments)
	list := parsePredicates(segments, joins)
	var parts []formula
	for start := 0; start < len(list); {
		end := start + 1
		for end < len(list) && !joins[end].is(rAnd, rBut) {
			end++
		}
		parts = append(parts, r.group(s, segments[start:end], list[start:end], joins[start+1:end], how))
		start = end
	}
	return all(parts...)
}

// listJoins gives the join before each segment; a comma stands for the conjunction that ends its list.
func listJoins(segments []segment) []role {
	joins := make([]role, len(segments))
	next := rAnd
	for i := len(segments) - 1; i > 0; i-- {
		if s := segments[i]; s.join != rComma {
			next = s.join
		} else if s.has(rNot, rEither, rNeither) || next == rBut {
			next = rAnd
		}
		joins[i] = next
	}
	return joins
}

func parsePredicates(segments []segment, joins []role) []predicate {
	list := make([]predicate, len(segments))
	for i, s := range segments {
		list[i] = parsePredicate(s.without(rEither, rNeither))
		if i > 0 {
			list[i].inherit(list[i-1], s, joins[i])
		}
	}
	for i := len(list) - 2; i >= 0; i-- {
		if rel, next := list[i].relation, list[i+1]; rel != nil && rel.shares && next.relation != nil {
			list[i].object = next.object
			if len(rel.words) == 0 {
				rel.words = next.relation.words
			}
		}
	}
	return list
}

func parsePredicate(p phrase) predicate {
	var d predicate
	if at := p.find(rNot); at >= 0 {
		lead := p[:at]
		gap := lead[lastMention(lead)+1:]
		if gap.has(rRelative) && !gap.has(rCopula) || lead.has(rRelation) {
			panic(refuse("it is not clear what %s denies", p[at]))
		}
		d.negated, d.also, p = true, lead[:len(lead)-len(gap)], slices.Concat(gap, p[at+1:])
	}
	at := p.find(rRelation)
	if at < 0 {
		d.object = p
		return d
	}
	lead := p[:at]
	lead.account(rMention)
	if end := lastMention(lead) + 1; end > 0 {
		if d.negated {
			panic(refuse("it is not clear whether it denies %s or %s", lead[end-1], p[at]))
		}
		d.also = lead
	}
	d.relation, d.object = p[at].relation, p[at+1:]
	d.complement = lead.has(rRelative) && lead.has(rDeterminer)
	for i, it := range lead {
		if it.role == rPlain && !belongsToMention(lead, i) {
			d.words = append(d.words, it.key)
		}
	}
	d.relation.readNumbered(d.words)
	return d
}

func lastMention(p phrase) int {
	at := len(p) - 1
	for at >= 0 && p[at].role != rMention {
		at--
	}
	return at
}

// inherit fills in what a predicate leaves to the one before it: "older than Bob and Carl".
func (d *predicate) inherit(previous predicate, s segment, join role) {
	bare := s.without(rNot)
	continues := d.relation == nil && (bare.startsDescription() || bare.at(0).role == rLimit)
	if previous.negated && join == rAnd && !d.negated && !s.comma && !s.startsVerb() {
		panic(refuse("it is not clear whether `not` covers %s; write `nor`, or separate sentences", s.phrase))
	}
	if continues && !join.is(rOr, rNor) && bare.speaksOfAnother() {
		panic(refuse("%s seems to start a new statement, but names only one entity", bare))
	}
	switch before := previous.relation; {
	case before == nil:
	case d.relation != nil:
		rel := *d.relation
		if before.shares && join == rOr && rel.amount == nil && !rel.direct { // "two years older or younger"
			rel.amount, rel.operator, rel.direct = before.amount, before.operator, before.direct
		}
		if d.relation = &rel; len(d.words) == 0 {
			d.words = previous.words
		}
	case continues && bare.isDescription() && !d.negated && join != rBut && bare[0].key != "a" && bare[0].key != "an" && !s.has(rEither, rNeither) &&
		(s.join != rComma || join != rAnd || s.at(0).role == rMention) && (join != rOr || !previous.complement):
		d.relation, d.words = before, previous.words
	case continues && join == rOr && previous.complement:
	case continues || slices.Contains([]string{"of", "to", "from"}, bare.at(0).key):
		panic(refuse("it is not clear whether %s is compared with the subject, or is the subject", bare))
	}
}

// speaksOfAnother reports whether p, after "and", has a verb of its own: "the Dane smokes", "the Dane does".
func (p phrase) speaksOfAnother() bool {
	at := lastMention(p)
	if at < 0 || p[:at].has(rRelative) && !p.at(len(p)-1).is(rAuxiliary, rCopula) {
		return false
	}
	return slices.ContainsFunc(p[at+1:], func(it item) bool {
		return it.is(rCopula, rAuxiliary) || it.key == "too" || it.role == rPlain && looksLikeVerb(it.key) && !p[at].entities[0].category.own[stem(it.key)]
	})
}

// startsVerb reports whether a segment starts with a verb that "does not" cannot govern.
func (s segment) startsVerb() bool {
	first := s.at(s.skip(0, 1, rLight))
	return first.is(rCopula, rAuxiliary) && first.key != "have" && first.key != "be" || first.role == rPlain && looksLikeVerb(first.key)
}

// group reads one predicate, or several under "or" or "nor".
func (r *reader) group(s subject, segments []segment, list []predicate, joins []role, how manner) formula {
	head := segments[0].phrase
	either, neither := head.has(rEither), head.has(rNeither)
	denied := list[0].negated || neither
	checkGroup(segments, list, joins)
	var given, parts []formula
	for i, d := range list {
		f := r.said(s, d)
		switch {
		case len(d.also) == 0:
		case i == 0 && (len(list) == 1 || d.negated):
			given = append(given, r.link(s.entity, s.person, d.also, false))
		case i == 0:
			panic(refuse("it is not clear whether %s is part of the first alternative", d.also))
		default:
			f = all(r.link(s.entity, s.person, d.also, false), f)
		}
		if denied {
			f = not(f)
		}
		parts = append(parts, f)
	}
	if denied {
		return all(append(given, parts...)...)
	}
	if slices.Contains(joins, rAndOr) {
		how.orBoth = true
	}
	if exclusive(list) {
		how = manner{orBoth: true}
	}
	return all(append(given, how.alternatives(parts, either))...)
}

func checkGroup(segments []segment, list []predicate, joins []role) {
	head := segments[0].phrase
	opener := head.find(rEither, rNeither)
	switch {
	case opener >= 0 && len(list) == 1:
		panic(refuse("%s needs a second alternative", head[opener]))
	case opener >= 0 && (head[:opener].has(rMention) || len(head.only(rEither, rNeither)) > 1),
		head.has(rNeither) && list[0].negated,
		head.has(rEither) && list[0].negated && opener < head.find(rNot):
		panic(refuse("it is not clear what %s covers", head[opener]))
	case slices.Contains(joins, rNor) && !list[0].negated && !head.has(rNeither):
		panic(refuse("`nor` needs `neither` or `not` before it"))
	case len(list) > 1 && list[0].relation == nil && opener < 0 && len(list[0].object.only(rMention)) > 1:
		panic(refuse("it is not clear how much of %s the first alternative is; add `either`", list[0].object))
	}
	for i, s := range segments[1:] {
		if list[i+1].negated || s.has(rEither, rNeither) {
			panic(refuse("it is not clear what %s covers", s.only(rNot, rEither, rNeither)[0]))
		}
	}
}

// exclusive reports whether at most one of the alternatives can hold anyway, so that `or` says it all.
func exclusive(list []predicate) bool {
	return !slices.ContainsFunc(list, func(d predicate) bool {
		mentions := d.object.only(rMention)
		return d.relation != nil || len(mentions) != 1 || mentions[0].entities[0].category != list[0].object.only(rMention)[0].entities[0].category
	})
}

// said is the formula of a predicate, before any negation.
func (r *reader) said(s subject, d predicate) formula {
	if d.relation == nil {
		return r.link(s.entity, s.person, d.object, d.negated)
	}
	entities := []*entity{s.entity}
	for _, it := range d.object.only(rMention) {
		entities = append(entities, it.entities...)
	}
	return r.related(s, d).of(entities...)
}

// link puts every entity of p in the row of e.
func (r *reader) link(e *entity, person bool, p phrase, negated bool) formula {
	p.account(rMention)
	mentions := p.only(rMention)
	switch {
	case len(mentions) == 0 && len(p.only(rPlain, rPerson, rAgent)) == 0:
		panic(refuse("a statement about %s is not finished", quote(e.text)))
	case len(mentions) == 0:
		panic(refuse("%s names nothing from the categories", p))
	case len(mentions) > 1 && negated:
		panic(refuse("it is not clear whether it denies %s or %s", mentions[0], mentions[1]))
	}
	for i, m := range mentions {
		if at := slices.IndexFunc(mentions[:i], func(it item) bool { return it.entities[0].category == m.entities[0].category }); at >= 0 {
			panic(refuse("%s and %s are both in %s, and no `or` stands between them", mentions[at], m, quote(m.entities[0].category.title())))
		}
	}
	var parts []formula
	for rest := p; rest.has(rMention); rest = rest[rest.find(rMention)+1:] {
		r.checkIdentity(e, person, rest)
		if r.anyCategory(func(c *category) bool { return c.topics["across"] }) {
			checkPlace(rest)
		}
		parts = append(parts, r.linked(e, rest[rest.find(rMention)]))
	}
	return all(parts...)
}

// linked says that e goes with the entity of a mention, or with one of its choice.
func (r *reader) linked(e *entity, mention item) formula {
	var parts []formula
	for _, other := range mention.entities {
		if other.category == e.category && len(mention.entities) == 1 && mention.degree == nil {
			panic(refuse("%s and %s are both in %s, and nothing that compares stands between them",
				quote(e.text), quote(other.text), quote(e.category.title())))
		}
		parts = append(parts, atom("linked(%s, %s)", r.refer(e), r.refer(other)).of(e, other))
	}
	return some(parts...)
}
