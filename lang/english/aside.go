package english

import "slices"

// takeAsides reads and removes each ", who ...," and "(...)" as a statement about the entity before it.
func (r *reader) takeAsides(p phrase) phrase {
	for i := 0; i < len(p); i++ {
		end := asideEnd(p, i)
		if end < 0 {
			continue
		}
		if aside := p[i+1 : end]; len(aside) == 1 && aside.has(rRespectively, rAnyOrder, rOrBoth, rNotBoth) {
			p = slices.Concat(p[:i], aside, p[min(end+1, len(p)):])
			continue
		}
		r.aside(p[:i], p[i+1:end])
		if next := p.at(end + 1); end < len(p) && (p[end].role != rComma || !next.isJoin() && !next.is(rDeterminer, rMention, rOne)) {
			end++
		}
		p, i = slices.Delete(p, i, end), i-1
	}
	return p
}

func (r *reader) aside(before, aside phrase) {
	anchor := before.at(before.skip(len(before)-1, -1, rPlain, rPerson, rAgent, rPossessive))
	switch {
	case !aside.has(rMention, rRelation):
		panic(refuse("%s names nothing from the categories", aside))
	case anchor.role != rMention:
		panic(refuse("it is not clear whom %s is about", aside))
	case len(aside) == 1 && slices.Equal(aside[0].entities, anchor.entities): // "the first (leftmost) house"
		return
	case aside[0].role == rRelative:
		aside = aside[1:]
	}
	subject := r.subject
	f := r.statement(slices.Concat(phrase{anchor, {role: rCopula}}, aside))
	r.facts, r.subject = append(r.facts, f), subject
}

// asideEnd gives the place of the mark that closes an aside opened by p[i], or -1.
func asideEnd(p phrase, i int) int {
	closer := p[i].role
	switch {
	case closer == rOpen:
		closer = rClose
	case closer != rComma && closer != rDash:
		return -1
	}
	end := len(p)
	if at := p[i+1:].find(closer); at >= 0 {
		end = i + 1 + at
	}
	// "Ann, the doctor, has ..." or "Ann, aged 10, has ..."
	apposes := p[:i].isDescription() && len(p[i+1:end].only(rMention)) == 1 && lastJoin(p[i+1:end]) == 0 &&
		!p[i+1:end].has(rCopula, rAuxiliary) && p.at(end+1).is(rCopula, rAuxiliary, rPlain, rNot) && !p[end+1:].startsDescription()
	if p[i].role == rComma && p.at(i+1).role != rRelative && !apposes {
		return -1
	}
	return end
}
