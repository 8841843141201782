package english

import (
	"math"
	"slices"
)

// outermost gives the entity that "the last" means, or the choice in "the last three", and where its words end.
func (r *reader) outermost(p phrase, i int) (entities []*entity, end int) {
	count := p.at(i + 1).number
	if count == nil || count.kind != cardinal || count.units() != nil || p.at(i-1).key != "the" || count.value < 2 {
		return r.extreme(p, i, 1), i + 1
	}
	for n := 1; n <= int(count.value); n++ {
		entities = append(entities, r.extreme(p, i, n)...)
	}
	return entities, i + 2
}

// extreme gives the entity that comes nth from the end that p[i] names.
func (r *reader) extreme(p phrase, i, n int) []*entity {
	it, around := p[i], surroundings(p, i)
	switch it.role {
	case rLeft, rRight:
		it.degree = sideDegree(it.role)
	case rLast:
		it.degree = firstDegree().opposite()
	case rPenultimate:
		it.degree, n = firstDegree().opposite(), 2
	case rWinner:
		it.degree = winnerDegree()
	case rRunnerUp:
		it.degree, n = winnerDegree(), 2
	case rNumber: // the "first" of "the first three"
		it.degree = firstDegree()
	}
	r.checkUnrestricted(p, i)
	if next := p.at(i + 1); next.role == rPlain && !slices.Contains(around.adjacent, next.key) && isQuantifier(it.key) {
		around.adjacent = append(around.adjacent, next.key) // "the most goals"
	}
	c := r.chooseScale(evidence{text: it.text, degree: it.degree, near: around.adjacent, far: around.nearby})
	if n < 1 || n > r.size {
		panic(refuse("%s has only %d entities", quote(c.title()), r.size))
	}
	if it.degree.on(c).sign > 0 {
		n = r.size + 1 - n
	}
	return c.inOrder()[n-1 : n]
}

// checkUnrestricted refuses a superlative that may be over only some: "the oldest woman", "the oldest of A and B".
func (r *reader) checkUnrestricted(p phrase, i int) {
	next, at := p.at(i+1), p.skip(i+1, 1, rPlain, rPerson)
	some := next.role == rPerson && next.key != "person" && next.key != "one" && !r.speaksOnlyOf(next.key)
	group := p.at(p.skip(at, 1, rPreposition, rDeterminer, rPerson, rRelative, rAuxiliary))
	among := (p.at(at).key == "of" || p.at(at-1).key == "among") && group.is(rMention, rNumber)
	adverb := p[i].key == "best" || isQuantifier(p[i].key) // "likes cats best"
	if some || among || adverb && p.at(p.skip(i-1, -1, rDeterminer)).role == rMention && next.role != rPlain {
		panic(refuse("%s may not be meant of everyone", p[i]))
	}
}

// placed gives the places that "middle", "end", "odd" or "even" allows.
func (r *reader) placed(it item, around cues) []*entity {
	d := placeDegree()
	if it.is(rOdd, rEven) {
		d = parseDegree("across+ | number+ order+", false)
	}
	c := r.chooseScale(evidence{text: it.text, degree: d, near: around.adjacent, far: around.nearby})
	all := c.inOrder()
	switch {
	case it.role == rEnd:
		return []*entity{all[0], all[r.size-1]}
	case it.role == rMiddle && r.size%2 == 1:
		return all[r.size/2 : r.size/2+1]
	case it.role == rMiddle:
		panic(refuse("%d places have no %s", r.size, it))
	}
	all = filter(all, func(e *entity) bool { return (math.Mod(e.value, 2) == 0) == (it.role == rEven) })
	if len(all) == 0 || c.scale.kind == 0 {
		panic(refuse("nothing in %s is %s", quote(c.title()), it))
	}
	return all
}
