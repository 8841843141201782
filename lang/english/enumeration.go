package english

import (
	"slices"
	"strings"
)

// oneAndOther reads "Of A and B, one is C and the other is D".
func (r *reader) oneAndOther(p phrase) formula {
	other := p.find(rOther)
	if !p.at(other - 1).isJoin() {
		panic(refuse("%s does not fit any pattern here", p[other]))
	}
	pair, first := splitPair(p[:p.skip(other-1, -1, rComma, rAnd, rBut)+1])
	if len(pair) != 2 || len(first) == 0 {
		panic(refuse("`the other` needs the form: of A and B, one ... and the other ..."))
	}
	members := r.members(pair)
	said := func(e *entity, p phrase) formula {
		return r.predicates(subject{entity: e}, p.segments(), manner{})
	}
	a, b, second := members[0], members[1], p[other+1:]
	f := some(all(said(a, first), said(b, second)), all(said(b, first), said(a, second)))
	if a.category == b.category {
		return f
	}
	return all(r.different(members), f)
}

// splitPair gives the two who are named, and what is said of one of them.
func splitPair(p phrase) (pair []segment, predicate phrase) {
	if at := p.find(rOne); at > 0 {
		return p[:at].segments(), p[at+1:]
	}
	join := p.find(rAnd, rOr) // "One of A and B is", "Either A or B is"
	if p.at(0).role != rEither || join < 0 {
		return nil, nil
	}
	end := join + p[join:].descriptionEnd(modifiesSubject)
	return []segment{{phrase: p[1:join]}, {phrase: p[join+1 : max(join+1, end)]}}, p[end:]
}

// rollCall reads "The four people are A, B, C and D", which says that they are different.
func (r *reader) rollCall(p phrase) formula {
	return r.different(r.members(p.without(rCount).segments()))
}

// matching reads "A and B are C and D", in this order or in any.
func (r *reader) matching(subjects []subject, objects []*entity, how manner) formula {
	if !how.respectively && !how.anyOrder {
		panic(refuse("the two lists may match in this order or in any; add `respectively` or `in some order`"))
	}
	var parts []formula
	for i, s := range subjects {
		if how.respectively {
			parts = append(parts, r.linked(s.entity, item{entities: objects[i : i+1]}))
		} else {
			parts = append(parts, r.linked(s.entity, item{entities: objects}))
		}
	}
	return all(append(parts, r.different(entitiesOf(subjects)))...)
}

// different says that no two entities belong together.
func (r *reader) different(entities []*entity) formula {
	var names []string
	for i, e := range entities {
		if slices.Contains(entities[:i], e) {
			panic(refuse("%s is in the list twice", quote(e.text)))
		}
		names = append(names, r.refer(e))
	}
	if len(entities) == 2 {
		return not(atom("linked(%s, %s)", names[0], names[1]).of(entities...))
	}
	r.uses.different = true
	return atom("%s([%s])", r.differentName, strings.Join(names, ", ")).of(entities...)
}
