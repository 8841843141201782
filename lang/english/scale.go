package english

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// A scale is the order of a category's entities, each of which has a value on it.
type scale struct {
	kind     kind    // 0 if the entities are words
	unit     unit    // of the values
	exact    bool    // as of a quantity
	cycle    float64 // after how much the values come round, or 0
	reversed bool    // the values fall from left to right
	backward bool    // a greater value may be lower, earlier or cheaper, as with depths, "years ago" and discounts
}

var (
	minute = unit{"duration", "second", 60}
	day    = unit{"duration", "second", 86400}
	year   = unit{"duration", "month", 12}
)

// findScale orders the entities if they are quantities of one sort, words of
// one series, or listed in an order that the label's remark states.
func (c *category) findScale(remark []token) {
	said := " " + strings.Join(keysOf(remark), " ") + " "
	if !c.scaleOfQuantities(remark) && !c.scaleOfSeries() && !c.scaleAsListed(said) {
		return
	}
	values := c.values()
	if len(slices.Compact(values)) < len(c.entities) || !c.unwrap() {
		c.scale = nil
		return
	}
	c.scale.reversed = strings.Contains(said, " right to left ")
	if strings.Contains(said, " left ") {
		c.topics.add("position")
	}
	switch counts := c.topics["plain"] && c.values()[0] == 1 && c.step() == 1; {
	case c.topics["position"]:
		c.topics.add("across")
	case counts, c.topics["order"] && c.scale.unit.base == "":
		c.topics.add("row")
	}
	if c.topics["date"] && c.scale.cycle == 0 {
		c.topics.add("era")
	}
	c.findDirection(remark)
}

// findDirection notices numbers that may not run the usual way.
func (c *category) findDirection(remark []token) {
	if c.scale.kind != cardinal && c.scale.kind != ordinal {
		return
	}
	label := keysOf(slices.Concat(c.heading(), remark))
	words := slices.Concat(label, keysOf(c.entities[0].tokens))
	for _, name := range []string{"depth", "past"} {
		if slices.ContainsFunc(words, func(word string) bool { return topicNamed(name).names[stem(word)] }) {
			c.topics.add(name)
		}
	}
	if c.topics["past"] {
		c.topics = wordSet{"past": true, "number": true}
	}
	isPrice := slices.ContainsFunc(label, func(word string) bool {
		return topicNamed("money").words[stem(word)] || topicNamed("income").words[stem(word)] || inClass("sum", singular(word)) || unitsOf(word) != nil
	})
	c.scale.backward = c.topics["money"] && !isPrice || countsDown(label) ||
		!c.topics["era"] && !c.topics["across"] && slices.ContainsFunc(words, func(word string) bool { return inClass("backward", word) || inClass("backward", singular(word)) })
}

// heed takes from the story what it says of a scale: that its ounces are "ounces of gold", or its floors count from the top.
func (c *category) heed(story []string) {
	for i := 2; i < len(story); i++ {
		if story[i-1] == "of" && c.own[stem(story[i-2])] && unitsOf(story[i-2]) != nil {
			c.hints[stem(story[i])]++
		}
	}
	c.scale.backward = c.scale.backward || c.topics["floor"] && c.scale.kind != 0 && countsDown(story) || c.topics["score"] && slices.Contains(story, "golf")
}

// countsDown reports whether some words say that the numbering starts at the top.
func countsDown(words []string) bool {
	text := strings.Join(words, " ")
	return strings.Contains(text, "top to bottom") || strings.Contains(text, "from the top") || strings.Contains(text, "top down")
}

// measured is an entity that is a quantity, with other words around it.
type measured struct {
	quantity
	unit  unit
	words []string // in the singular
}

func quantityIn(tokens []token) (m measured, ok bool) {
	for i := 0; i < len(tokens); i++ {
		q, n := quantityAt(tokens[i:])
		switch {
		case n > 0 && (!ok || tokens[i].key != "second"):
			if ok {
				return m, false
			}
			m.quantity, ok, i = q, true, i+n-1
			m.unit = firstUnit(append([]string{q.currency}, keysOf(tokens[i+1:])...))
		case tokens[i].key != "." && tokens[i].key != "#" && tokens[i].key != "the":
			m.words = append(m.words, singular(tokens[i].key))
		}
	}
	return m, ok
}

// firstUnit gives the first of words that is a unit; but "miles per hour" is no distance.
func firstUnit(words []string) unit {
	for _, word := range words {
		if units := unitsOf(word); units != nil && !slices.Contains(words, "per") {
			return units[0]
		}
	}
	return unit{}
}

func (c *category) scaleOfQuantities(remark []token) bool {
	all := make([]measured, len(c.entities))
	for i, e := range c.entities {
		m, ok := quantityIn(e.tokens)
		first := all[0]
		isWord := func(word string) bool { return unitsOf(word) == nil }
		alike := slices.Equal(filter(m.words, isWord), filter(first.words, isWord)) && m.unit.base == first.unit.base
		if all[i] = m; !ok || i > 0 && (m.kind != first.kind || !alike) {
			return false
		}
	}
	s := &scale{kind: all[0].kind, exact: !slices.ContainsFunc(all, func(m measured) bool { return !m.exact })}
	s.unit = slices.MinFunc(all, func(a, b measured) int { return cmp.Compare(a.unit.size, b.unit.size) }).unit
	for i, m := range all {
		if c.entities[i].value = m.value; m.unit != s.unit {
			c.entities[i].value *= m.unit.size / s.unit.size
		}
		for _, word := range m.words {
			c.own.add(stem(word))
		}
	}
	c.scale = s
	switch s.kind {
	case cardinal:
		c.describeNumbers(all[0].words, remark)
	case ordinal:
		c.addTopicsOf(all[0].words)
		c.topics.add("order")
	case clock:
		s.exact = s.exact || slices.ContainsFunc(all, func(m measured) bool { return m.value >= halfDay+60 })
		c.describe("clock", minute, 2*halfDay)
		if !s.exact {
			s.cycle = halfDay
		}
	case calendar:
		if c.describe("date", day, daysPerYear); s.exact {
			s.cycle = 0
		}
	}
	return true
}

// describe replaces the sort of order that the label suggested: "Times: 9:00, 9:30" are no durations.
func (c *category) describe(topic string, u unit, cycle float64) {
	for _, suggested := range []string{"duration", "date", "clock", "order", "position", "rank", "length", "score", "points", "race"} {
		delete(c.topics, suggested)
	}
	c.topics.add(topic)
	c.scale.unit, c.scale.cycle = u, cycle
}

func (c *category) addTopicsOf(words []string) {
	for _, t := range lex().topics {
		if slices.ContainsFunc(words, func(word string) bool { return t.names[stem(word)] }) {
			c.topics.add(t.name)
		}
	}
}

// describeNumbers works out what a list of numbers measures.
func (c *category) describeNumbers(words []string, remark []token) {
	s, values := c.scale, c.values()
	years := s.unit == unit{} && len(words) == 0 && isYear(values[0]) && isYear(values[len(values)-1])
	if years && c.topics["date"] {
		c.describe("date", year, 0)
		return
	}
	if (s.unit == unit{}) {
		c.addTopicsOf(words) // "Room 101", "Day 2"
		s.unit = firstUnit(keysOf(slices.Concat(filter(remark, func(t token) bool { return t.key != "in" }), c.heading())))
		if heading := keysOf(c.heading()); len(heading) > 1 && unitsOf(heading[0]) != nil && singular(heading[0]) != heading[0] {
			delete(c.topics, "order") // "years missing" is how long, not when
		}
	} else {
		delete(c.topics, "order")
	}
	delete(c.topics, "date")
	delete(c.topics, "clock")
	if slices.Contains(words, "old") {
		c.topics.add("age")
	}
	if c.topics["age"] && s.unit.base == "" {
		s.unit = year
	}
	if s.unit.topic != "" && !c.topics["age"] {
		c.topics.add(s.unit.topic)
	}
	if slices.Contains(words, "point") {
		c.topics.add("points")
	}
	if c.topics["distance"] || c.topics["height"] {
		c.topics.add("length")
	}
	if len(c.topics) == 0 {
		c.topics.add("plain")
		if years {
			c.topics.add("date")
		}
	}
	if !c.isPlaces() || s.unit.base != "" {
		c.topics.add("amount")
	}
	c.topics.add("number")
}

func (c *category) scaleOfSeries() bool {
	for _, s := range lex().series {
		place := func(e *entity) int { return s.places[strings.Join(keysOf(e.tokens), " ")] }
		if slices.ContainsFunc(c.entities, func(e *entity) bool { return place(e) == 0 }) {
			continue
		}
		for _, e := range c.entities {
			e.value = float64(place(e))
		}
		c.series, c.scale = s, &scale{}
		c.describe(s.topic, s.step, s.cycle)
		return true
	}
	return false
}

// scaleAsListed takes "(left to right)" or "(in order)" at its word.
func (c *category) scaleAsListed(remark string) bool {
	switch {
	case strings.Contains(remark, " left to right "), strings.Contains(remark, " right to left "):
	case strings.Contains(remark, " in order "), strings.Contains(remark, " first to last "), strings.Contains(remark, " earliest "):
		c.topics.add("order")
	case strings.Contains(remark, " bottom to top "):
		c.topics.add("floor")
	default:
		return false
	}
	for i, e := range c.entities {
		e.value = float64(i + 1)
	}
	c.scale = &scale{}
	return !strings.Contains(remark, " to earliest ")
}

// unwrap orders values that come round, as months do. The list "November,
// December, January" runs into the next year. It reports false if the
// values suggest as much but the list does not bear it out.
func (c *category) unwrap() bool {
	cycle := c.scale.cycle
	if cycle == 0 {
		return true
	}
	descents := 0
	for i, e := range c.entities[1:] {
		if e.value < c.entities[i].value {
			descents++
		}
	}
	values := c.values()
	start, widest := values[0], values[0]+cycle-values[len(values)-1]
	for i := 1; i < len(values); i++ {
		if gap := values[i] - values[i-1]; gap > widest {
			start, widest = values[i], gap
		}
	}
	first, last := c.entities[0].value, c.entities[len(c.entities)-1].value
	wraps := descents == 1 && last < first
	if wraps && (first == start || len(values) == int(cycle)) {
		for _, e := range c.entities {
			e.value = first + math.Mod(e.value-first+cycle, cycle)
		}
		return true
	}
	return descents == 0 || start == values[0] && (!wraps || len(values) == 2)
}
