package english

import (
	"cmp"
	"math"
	"slices"
)

// This file answers questions about a category whose scale has been found.

// values gives the entities' values from least to greatest.
func (c *category) values() []float64 {
	values := make([]float64, len(c.entities))
	for i, e := range c.entities {
		values[i] = e.value
	}
	slices.Sort(values)
	return values
}

func (c *category) inOrder() []*entity {
	return slices.SortedFunc(slices.Values(c.entities), func(a, b *entity) int { return cmp.Compare(a.value, b.value) })
}

// step is the gap between neighbouring values, or 0 if the gaps differ.
func (c *category) step() float64 {
	values := c.values()
	for i := 2; i < len(values); i++ {
		if !near(values[i]-values[i-1], values[1]-values[0]) {
			return 0
		}
	}
	return values[1] - values[0]
}

// isPlaces reports whether the values say where something comes, not how much of it there is.
func (c *category) isPlaces() bool {
	return c.topics["position"] || c.topics["order"] || c.topics["rank"] || c.topics["floor"]
}

// isRanking reports whether the entities are the places in a contest.
func (c *category) isRanking() bool {
	return c.scale != nil && c.topics["rank"] && !c.implied
}

// valueOf puts a quantity from a clue on the scale.
func (c *category) valueOf(q quantity, units []unit) (float64, bool) {
	s := c.scale
	switch {
	case s.kind == clock && q.kind == cardinal && units == nil && q.value <= 24: // "at 9"
		return c.valueOf(quantity{kind: clock, value: q.value * 60, exact: q.value > 12}, nil)
	case s.kind == calendar && q.kind == ordinal: // "on the 10th"
		days := filter(c.entities, func(e *entity) bool { m, _ := quantityIn(e.tokens); return float64(m.day) == q.value })
		if len(days) != 1 {
			return 0, false
		}
		return days[0].value, true
	case s.kind == cardinal && q.kind == ordinal:
		return q.value, c.isPlaces() || c.isRow()
	case s.kind == ordinal && q.kind == cardinal:
		return q.value, units == nil
	case s.kind != q.kind:
		return 0, false
	case s.kind <= ordinal:
		return c.convert(q.value, units)
	case s.cycle == 0:
		return q.value, q.exact
	}
	cycle := s.cycle
	if s.kind == clock && !q.exact {
		cycle = halfDay
	}
	values := c.values()
	middle := (values[0] + values[len(values)-1]) / 2
	return q.value + cycle*math.Round((middle-q.value)/cycle), true
}

// convert gives an amount in the scale's own unit. With no units it is in that already.
func (c *category) convert(amount float64, units []unit) (float64, bool) {
	own := c.scale.unit
	for _, u := range units {
		switch {
		case u.base == own.base:
			return amount * u.size / own.size, true
		case own.base == "" && (c.topics[u.topic] || c.topics["plain"] || u.base == "meter" && c.topics["length"]):
			if u.topic == "money" {
				return amount * u.size, true
			}
			return amount, true
		}
	}
	return amount, units == nil
}

// fills reports whether the values are times within a period, as months are within "year".
func (c *category) fills(period string) bool {
	switch period {
	case "day":
		return c.topics["clock"]
	case "week":
		return c.series != nil && c.scale.unit == day
	case "month":
		return c.scale.kind == calendar
	}
	return period == "year" && (c.series != nil && c.topics["date"] && c.scale.unit != day || c.scale.kind == calendar)
}

// isMonthly reports whether the entities are dates, one in each of a run of months.
func (c *category) isMonthly() bool {
	var months []int
	for _, e := range c.inOrder() {
		m, _ := quantityIn(e.tokens)
		months = append(months, (m.month-len(months)+12*maxEntities)%12)
	}
	values := c.values()
	return c.scale.kind == calendar && len(slices.Compact(months)) == 1 && values[len(values)-1]-values[0] < daysPerYear
}

// isRow reports whether the entities can be taken to stand side by side.
func (c *category) isRow() bool {
	return c.topics["across"] || c.topics["row"]
}
