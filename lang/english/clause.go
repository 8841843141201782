package english

import "slices"

// A subject is whom a clause is about.
type subject struct {
	entity *entity
	person bool
	lead   []string // the words before its entity, which may name a scale: "the price of"
}

func entitiesOf(subjects []subject) []*entity {
	entities := make([]*entity, len(subjects))
	for i, s := range subjects {
		entities[i] = s.entity
	}
	return entities
}

// clause reads subjects, the core at segments[core], and further predicates.
func (r *reader) clause(segments []segment, core int, how manner) formula {
	p, tails := r.withSubject(segments[core].phrase), segments[core+1:]
	if at := p.find(rRelation); at >= 0 && core == 0 {
		if turned := turnAround(p, at); turned != nil {
			if len(tails) > 0 {
				panic(refuse("it is not clear whom %s is about", tails[0].phrase))
			}
			return r.clauses(turned)
		}
	}
	end := p.descriptionEnd(modifiesSubject)
	if core == 0 && end > 0 && len(p[end-1].entities) > 1 && p.onlyMentions() { // "At one end is Ann"
		p = slices.Concat(p[p.skip(end, 1, rCopula):], phrase{{role: rCopula}}, p[:end])
		end = p.descriptionEnd(modifiesSubject)
	}
	if p.at(end).role == rPlain && belongsToMention(p, end) || p.at(end).is(rAgent, rPerson) {
		end++
	} else if end > 0 && isOwner(p, end-1) {
		end += 2
	}
	names := append(slices.Clone(segments[:core]), segment{p[:end], segments[core].join, segments[core].comma})
	predicates := append([]segment{{phrase: p[end:]}}, tails...)
	subjects, quantifier := r.subjects(names, p.at(end).role == rPossessive)

	var f formula
	switch {
	case quantifier == rAnd && len(subjects) > 1:
		f = r.ofSeveral(subjects, predicates, how)
	case how.anyOrder || how.respectively:
		panic(refuse("an order is mentioned, but there are not two lists to match"))
	default:
		f = r.ofEach(subjects, quantifier, predicates, how)
	}
	r.subject = nil
	if last := predicates[len(predicates)-1]; len(subjects) == 1 && !last.namesAnother() {
		r.subject = subjects[0].entity
	}
	return f
}

// namesAnother reports whether a predicate brings in someone else whom "she" could mean.
func (p phrase) namesAnother() bool {
	at := p.find(rMention)
	return at >= 0 && (p.has(rRelation) || p.has(rNot, rNeither) && isPerson(p, at))
}

// withSubject puts the subject of the last clause in the place of "she".
func (r *reader) withSubject(p phrase) phrase {
	switch {
	case p.at(0).role != rPronoun:
		return p
	case r.subject != nil:
		return slices.Concat(phrase{{role: rMention, text: p[0].text, entities: []*entity{r.subject}}}, p[1:])
	case p[0].key == "it" && len(p.only(rMention)) > 1: // "It was Ann who ..."
		at := p.find(rMention)
		return slices.Concat(p[at:at+1], p[1:at], p[at+1:].without(rRelative))
	}
	panic(refuse("it is not clear whom %s means", p[0]))
}

// turnAround puts the subject first in "The person next to Ann has the cat" and
// "There is one house between A and B". It gives nil if the subject is first already.
func turnAround(p phrase, at int) phrase {
	lead, rest := p[:at], p[at+1:]
	if p[at].relation.gap && !lead.has(rMention) {
		if !rest.has(rAnd) {
			panic(refuse("%s needs two entities", p[at]))
		}
		lead.account(rNot)
		return slices.Concat(rest, phrase{{role: rCopula}}, lead.only(rNot), p[at:at+1])
	}
	subjectEnd := lead.descriptionEnd(modifiesSubject)
	if relative := lead[subjectEnd:].find(rRelative); subjectEnd > 0 && (relative < 0 || relative > 1 || lead[subjectEnd].role == rCopula) {
		return nil
	}
	start := rest.find(rAnd) + 1 // of "between A and B"
	end := start + rest[start:].descriptionEnd(modifies)
	if end == start || !rest[end:].has(rMention) {
		return nil
	}
	if lead.has(rNot) || rest.has(rNot, rRelation, rEither, rNeither) || rest[end:].find(rMention) == 0 {
		panic(refuse("it describes someone only by %s, and says more of them than a pattern takes", p[at]))
	}
	lead.account(rMention)
	rest[end:].account(rMention)
	subject := slices.Concat(lead[:subjectEnd], rest[end:].only(rMention))
	return slices.Concat(subject, phrase{{role: rCopula}}, lead[subjectEnd:].without(rRelative), p[at:at+1], rest[:end])
}

// subjects reads "A", "A and B", "either A or B" or "neither A nor B", and gives the word that joins them.
func (r *reader) subjects(names []segment, possessive bool) ([]subject, role) {
	quantifier, opener := rAnd, names[0].at(names[0].skip(0, 1, rLight))
	if last := names[len(names)-1].join; len(names) > 1 && last.is(rOr, rAndOr) {
		quantifier = rOr
	}
	if opener.is(rEither, rNeither) {
		if len(names) == 1 || opener.role == rEither && quantifier != rOr && opener.key != "one of" {
			panic(refuse("%s needs a second entity", opener))
		}
		quantifier = opener.role
	}
	var subjects []subject
	for i, name := range names {
		p := name.phrase
		if i == 0 && opener.is(rEither, rNeither) {
			p = p[p.find(opener.role)+1:]
		} else if i > 0 && !joinFits(name.join, quantifier) {
			panic(refuse("%s does not fit this list", quote(string(name.join))))
		}
		s := subject{entity: r.described(p, modifiesSubject)}
		at := p.find(rMention)
		s.person = !possessive && (isPerson(p, at) || at == 0 && s.entity.tokens[0].capital)
		s.lead = filter(p[:at].only(rPlain).keys(), func(word string) bool { return s.entity.category.pull(word) == 0 && r.namesQuantity(word) })
		if p[:at].has(rRelative) {
			s.lead = nil
		}
		subjects = append(subjects, s)
	}
	return subjects, quantifier
}

func joinFits(join, quantifier role) bool {
	switch quantifier {
	case rAnd:
		return join.is(rComma, rAnd)
	case rOr:
		return join.is(rComma, rOr, rAndOr)
	}
	return join != rBut && (join != rNor || quantifier == rNeither)
}

// ofEach says the predicates of each subject, and joins the results.
func (r *reader) ofEach(subjects []subject, quantifier role, predicates []segment, how manner) formula {
	var parts []formula
	for _, s := range subjects {
		parts = append(parts, r.predicates(s, predicates, how))
	}
	switch quantifier {
	case rAnd:
		return all(parts...)
	case rNeither:
		if slices.ContainsFunc(predicates, func(s segment) bool { return s.has(rNot, rNeither) || s.join.is(rAnd, rBut) }) {
			panic(refuse("it is not clear how much `neither` denies; write separate sentences"))
		}
		for i, s := range subjects {
			parts[i] = not(r.predicates(s, predicates, manner{orBoth: true}))
		}
		if entities := entitiesOf(subjects); r.style == AsInBooks && slices.ContainsFunc(entities, func(e *entity) bool { return e.category != entities[0].category }) {
			parts, r.conventional = append(parts, r.different(entities)), true
		}
		return all(parts...)
	}
	return how.alternatives(parts, quantifier == rEither)
}

// ofSeveral reads what is said of "A and B": of each, or between them.
func (r *reader) ofSeveral(subjects []subject, predicates []segment, how manner) formula {
	first := predicates[0].phrase
	if first.has(rRelation) && !first[first.find(rRelation):].has(rMention, rLimit) && !first.only(rRelation)[0].relation.shares {
		f := r.mutual(subjects, first)
		if len(predicates) > 1 {
			panic(refuse("it is not clear whom %s is about", predicates[1].phrase))
		}
		return f
	}
	mentions := first.only(rMention)
	if first.has(rNot, rNeither, rRelation) || len(mentions) > 0 && len(mentions[0].entities) > 1 || first.has(rEither) {
		if how.respectively || how.anyOrder {
			panic(refuse("an order is mentioned, but there are not two plain lists to match"))
		}
		each := r.ofEach(subjects, rAnd, predicates, how)
		if first.has(rNot, rNeither, rRelation) {
			return each
		}
		return all(each, r.different(entitiesOf(subjects))) // "A and B live at the ends"
	}
	if len(predicates) != len(subjects) {
		panic(refuse("it gives %s to more than one, and may not mean that they are one", mentions))
	}
	return r.matching(subjects, r.members(predicates), how)
}

// mutual reads "are next to each other", "are two years apart" or "are all different".
func (r *reader) mutual(subjects []subject, p phrase) formula {
	p.account(rRelation, rMutual, rNot)
	rel, negated := p[p.find(rRelation)].relation, p.has(rNot)
	entities := entitiesOf(subjects)
	var f formula
	switch {
	case len(p.only(rRelation)) > 1 || len(p.only(rNot)) > 1:
		panic(refuse("%s does not fit any pattern", p))
	case rel.kind == distinct && (!negated || len(subjects) == 2):
		if rel.amount != nil && int(rel.amount.value) != len(subjects) {
			panic(refuse("it speaks of %v, but lists %d", rel.amount.value, len(subjects)))
		}
		f = r.different(entities)
	case len(subjects) != 2 || rel.kind != apart && rel.kind != identical:
		panic(refuse("%s needs something to compare with", quote(rel.text)))
	default:
		f = r.related(subjects[0], predicate{relation: rel, words: p.only(rPlain).keys(), object: phrase{{role: rMention, entities: entities[1:]}}})
	}
	if negated {
		return not(f)
	}
	return f
}
