package english

import (
	"math"
	"slices"
	"strings"
)

// related is the formula of a predicate that has a relation.
func (r *reader) related(s subject, d predicate) formula {
	rel := d.relation
	switch rel.kind {
	case distinct:
		if rel.amount != nil {
			panic(refuse("the number before %s does not fit any pattern", quote(rel.text)))
		}
		return r.different([]*entity{s.entity, r.described(d.object, modifies)})
	case identical:
		return r.linked(s.entity, item{entities: []*entity{r.described(d.object, modifies)}})
	case between:
		return r.between(s, d)
	}
	if d.object.at(0).role == rLimit {
		return r.limited(s, d)
	}
	object := r.described(d.object, modifies)
	if object == s.entity {
		panic(refuse("it compares %s with itself", quote(object.text)))
	}
	if inClass("twofold", strings.ToLower(rel.text)) && rel.amount == nil && !rel.direct && object.category != s.entity.category &&
		!isPerson(d.object, d.object.find(rMention)) && !d.object.has(rRelative, rPossessive) {
		panic(refuse("%s may not compare here; write `before`, `after` or `ahead of`", quote(rel.text)))
	}
	c := r.scaleFor(s, d)
	if rel.kind == equals {
		return r.equation(s.entity, d, object, c)
	}
	m, amount, operator := r.difference(rel, c)
	a, b := r.measure(m, s.entity), r.measure(m, object)
	rising := rel.degree.on(c).sign > 0
	r.vague = r.vague || amount == 0 && rel.degree.isSideways() && !rel.anywhere
	switch {
	case rel.kind == apart && operator[0] == '<':
		return comparison("0 < abs(%s - %s) %s %d", a, b, operator, amount)
	case rel.kind == apart:
		return comparison("abs(%s - %s) %s %d", a, b, operator, amount)
	case amount == 0 && rising:
		return comparison("%s > %s", a, b)
	case amount == 0:
		return comparison("%s < %s", a, b)
	case operator == "=" && rising:
		return comparison("%s = %s + %d", a, b, amount)
	case operator == "=":
		return comparison("%s = %s - %d", a, b, amount)
	case !rising:
		a, b = b, a
	}
	if operator[0] == '<' {
		return comparison("0 < %s - %s %s %d", a, b, operator, amount)
	}
	return comparison("%s - %s %s %d", a, b, operator, amount)
}

// scaleFor chooses the category in which a predicate compares.
func (r *reader) scaleFor(s subject, d predicate) *category {
	rel := d.relation
	e := evidence{text: rel.text, degree: rel.degree, near: rel.words, far: slices.Concat(s.lead, d.words)}
	if end := lastMention(d.object) + 1; d.object.at(end).role == rPreposition { // "older than Bob in years"
		e.far = append(e.far, d.object[end:].only(rPlain).keys()...)
	}
	if period := slices.Index(rel.words, "in") + 2; period > 1 && period < len(rel.words) { // "earlier in the day"
		if within := filter(r.scales, func(c *category) bool { return c.fills(rel.words[period]) }); len(within) == 1 &&
			rel.amount == nil && rel.degree.on(within[0]).sign != 0 {
			e.near = nil
			r.checkDirection(e, within[0])
			return within[0]
		}
	}
	switch first := d.object.at(0); {
	case first.role == rLimit:
		e.near, e.amount = slices.Concat(e.near, first.number.words), first.number
		e.requires = func(c *category) bool { _, ok := c.valueOf(first.number.quantity, first.number.units()); return ok }
		e.allows = func(c *category) bool {
			x, _ := c.valueOf(first.number.quantity, first.number.units())
			return c.values()[0] <= x && x <= c.values()[r.size-1]
		}
	case rel.amount != nil:
		e.amount = rel.amount
		e.near = slices.Concat(e.near, filter(rel.amount.words, func(word string) bool { return unitsOf(word) == nil }))
		e.requires = func(c *category) bool { _, _, ok := c.span(rel); return ok }
		e.allows = func(c *category) bool {
			m, x, _ := c.span(rel)
			return m.allows(x) && (c.isPlaces() || !slices.ContainsFunc(rel.amount.words, isPlaceNoun))
		}
	case rel.kind == compares && first.role == rMention && len(d.object) == 1: // "before March"
		if c := first.entities[0].category; c.scale != nil && rel.degree.on(c).sign != 0 {
			r.checkDirection(e, c)
			return c
		}
	}
	return r.chooseScale(e)
}

// limited reads a comparison with a number: "paid more than $5".
func (r *reader) limited(s subject, d predicate) formula {
	limit, rel := d.object[0], d.relation
	d.object[1:].account()
	if rel.amount != nil || rel.direct {
		entities, _ := r.numbered(d.object, 0)
		d.object = phrase{{role: rMention, entities: entities}}
		return r.related(s, d)
	}
	m := measure{r.scaleFor(s, d), false}
	x, _ := m.valueOf(limit.number.quantity, limit.number.units())
	if x *= m.precision(); isWhole(x) {
		x = math.Round(x)
	}
	operator := map[int]string{1: ">", -1: "<"}[rel.degree.on(m.category).sign]
	if rel.orEqual {
		operator += "="
	}
	if operator == ">" || operator == "<=" {
		x = math.Floor(x)
	}
	return comparison("%s %s %d", r.measure(m, s.entity), operator, int64(math.Ceil(x)))
}

// equation reads "twice as old as" and "not as old as".
func (r *reader) equation(subject *entity, d predicate, object *entity, c *category) formula {
	m, rel := measure{c, false}, d.relation
	a, b, rising := r.measure(m, subject), r.measure(m, object), rel.degree.on(c).sign > 0
	switch {
	case rel.factor[0] == 0 && d.negated && rising:
		return comparison("%s >= %s", a, b)
	case rel.factor[0] == 0 && d.negated:
		return comparison("%s <= %s", a, b)
	case rel.factor[0] == 0 || !rising || !c.topics["number"]:
		panic(refuse("%s is read only after `not`, or after a multiple of an amount", quote(rel.text)))
	case rel.factor[1] > 1:
		return comparison("%d * %s = %s", rel.factor[1], a, b)
	}
	return comparison("%s = %d * %s", a, rel.factor[0], b)
}

// between reads "between B and C", in either order.
func (r *reader) between(s subject, d predicate) formula {
	and := d.object.find(rAnd)
	if and < 0 {
		panic(refuse("%s needs two entities, joined by `and`", quote(d.relation.text)))
	}
	first, second := r.described(d.object[:and], modifies), r.described(d.object[and+1:], modifies)
	if first.category == second.category && first.category.scale != nil && and == 1 {
		panic(refuse("%s may or may not include %s; write two comparisons", quote(d.relation.text), quote(first.text)))
	}
	d.object = nil
	m, step := r.scaleFor(s, d).places()
	if !d.relation.direct {
		m.ranked = false
	}
	x, a, b := r.measure(m, s.entity), r.measure(m, first), r.measure(m, second)
	order := func(low, high string) formula {
		if gap := int64(math.Round(step * m.precision())); d.relation.direct {
			return comparison("%s + %d = %s = %s - %[2]d", low, gap, x, high)
		}
		return comparison("%s < %s < %s", low, x, high)
	}
	if m.scale.reversed {
		a, b = b, a
	}
	if d.relation.ordered {
		return order(a, b)
	}
	return some(order(a, b), order(b, a))
}
