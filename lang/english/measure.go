package english

import (
	"math"
	"slices"
)

// units gives the unit of the amount, as in "2 hours more" or "2 more hours".
func (rel *relation) units() []unit {
	return (&number{rel.amount.quantity, slices.Concat(rel.amount.words, rel.words)}).units()
}

// A measure gives each entity a whole number on a category's scale.
type measure struct {
	*category
	ranked bool // by counting places from the least, whatever the gaps between the values
}

// of gives an entity's number. Values with decimals are counted in tenths, or hundredths, and so on.
func (m measure) of(e *entity) int64 {
	if m.ranked {
		return int64(slices.Index(m.inOrder(), e)) + 1
	}
	return int64(math.Round(e.value * m.precision()))
}

func (m measure) precision() float64 {
	factor := 1.0
	for !m.ranked && factor < 1e6 && slices.ContainsFunc(m.entities, func(e *entity) bool { return !isWhole(e.value * factor) }) {
		factor *= 10
	}
	if factor == 10 && m.topics["money"] {
		return 100
	}
	return factor
}

func isWhole(x float64) bool { return near(x, math.Round(x)) }

// allows reports whether two entities differ by this much.
func (m measure) allows(difference float64) bool {
	if m.ranked {
		return isWhole(difference) && difference >= 1 && difference < float64(len(m.entities))
	}
	values := m.values()
	return difference > 0 && slices.ContainsFunc(values, func(a float64) bool {
		return slices.ContainsFunc(values, func(b float64) bool { return near(a-b, difference) })
	})
}

// places is the measure that counts places, and how much of it one place is.
func (c *category) places() (measure, float64) {
	if step := c.step(); step != 0 {
		return measure{c, false}, step
	}
	return measure{c, true}, 1
}

// span gives the difference that a relation's amount makes on this scale, if its unit fits.
func (c *category) span(rel *relation) (measure, float64, bool) {
	amount, units := rel.amount.value, rel.units()
	counted := slices.ContainsFunc(rel.amount.words, func(word string) bool { return isPlaceNoun(word) || roleOf(word) == rPerson })
	switch {
	case units != nil && c.scale.unit.base == "" && slices.ContainsFunc(rel.amount.words, func(word string) bool { return c.own[stem(word)] }):
	case units == nil && (counted && !c.topics["amount"] || rel.gap || rel.degree.isSideways() && rel.kind == compares):
		if c.scale.kind == ordinal || c.topics["floor"] || c.topics["rank"] { // what is not listed may still count
			break
		}
		m, step := c.places()
		if rel.gap {
			amount++
		}
		return m, amount * step, true
	case c.isMonthly() && slices.ContainsFunc(units, func(u unit) bool { return u.base == "month" && u.size == 1 }) && !rel.gap:
		return measure{c, true}, amount, true
	case units == nil && (c.scale.kind == clock || c.scale.kind == calendar):
		return measure{}, 0, false
	default:
		var ok bool
		if amount, ok = c.convert(amount, units); !ok || rel.gap && !c.isPlaces() && (c.series == nil || !slices.Contains(units, c.scale.unit)) {
			return measure{}, 0, false
		}
	}
	if rel.gap {
		amount++
	}
	return measure{c, false}, amount, true
}

// difference gives how far apart a relation puts its two sides; 0 if it does not say.
func (r *reader) difference(rel *relation, c *category) (measure, int64, string) {
	m, amount := measure{c, false}, 0.0
	switch {
	case rel.amount != nil:
		m, amount, _ = c.span(rel)
		if rel.operator == "=" && !m.allows(amount) || !isWhole(amount*m.precision()) || amount <= 0 || amount > largest {
			panic(refuse("no two entities of %s differ by the amount that it gives", quote(c.title())))
		}
	case rel.direct && c.scale.kind == ordinal:
		amount = 1
	case rel.direct:
		m, amount = c.places()
	case rel.kind == apart:
		panic(refuse("%s needs an amount", quote(rel.text)))
	}
	return m, int64(math.Round(amount * m.precision())), rel.operator
}
