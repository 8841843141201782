package english

import "slices"

// evidence is what a clue offers for choosing the category in which it compares.
type evidence struct {
	text     string // of the word that compares
	degree   *degree
	near     []string             // the words next to it
	far      []string             // the rest of its predicate
	requires func(*category) bool // the units fit, and so on; may be nil
	allows   func(*category) bool // the amount is possible; may be nil
}

// chooseScale picks the one category that a comparison can be about.
func (r *reader) chooseScale(e evidence) *category {
	candidates := filter(r.scales, func(c *category) bool { return e.degree.on(c).sign != 0 })
	if len(candidates) == 0 {
		panic(refuse("no category has an order that %s applies to", quote(e.text)))
	}
	if e.requires != nil {
		fitting := filter(candidates, e.requires)
		if len(fitting) == 0 {
			panic(refuse("the number with %s does not fit %s", quote(e.text), titles(candidates)))
		}
		candidates = fitting
	}
	// Numbers of no known topic serve any word, so they yield to its own scale unless the clue names them.
	candidates = prefer(candidates, func(c *category) bool {
		return e.degree.on(c).topic != "plain" || e.names(c) || !slices.ContainsFunc(candidates, e.isUsual)
	})
	candidates = best(candidates, e.pull)
	r.checkNoneFitsBetter(e, candidates)
	candidates = prefer(candidates, e.isUsual)
	if e.allows != nil {
		candidates = prefer(candidates, e.allows)
	}
	if len(candidates) > 1 {
		panic(refuse("%s may be about %s; name the category or its unit", quote(e.text), titles(candidates)))
	}
	if r.round && e.degree.isSideways() {
		panic(refuse("the places form a circle, and %s is read only for a row", quote(e.text)))
	}
	return candidates[0]
}

// checkNoneFitsBetter keeps "taller" from comparing sizes, just because the heights could not be put in order.
func (r *reader) checkNoneFitsBetter(e evidence, candidates []*category) {
	if slices.ContainsFunc(candidates, func(c *category) bool { return e.isUsual(c) || e.pull(c) > 0 }) || e.requires != nil {
		return
	}
	for _, c := range r.categories {
		if c.scale == nil && c.topics[e.degree.senses[0].topic] && slices.ContainsFunc(c.entities, (*entity).hasDigits) {
			panic(refuse("%s seems to be about %s, whose order is not known", quote(e.text), quote(c.title())))
		}
	}
}

func (e evidence) isUsual(c *category) bool { return e.degree.on(c).usual }

func (e evidence) names(c *category) bool {
	return slices.ContainsFunc(slices.Concat(e.near, e.far), func(word string) bool { return c.own[stem(word)] })
}

func (e evidence) pull(c *category) (sum int) {
	for _, word := range e.near {
		sum += 3 * c.pull(word)
	}
	for _, word := range e.far {
		sum += c.pull(word)
	}
	return sum
}

// checkOnTopic keeps "paid more" or "has more cats" from comparing ages, just because nothing else has an order.
func (r *reader) checkOnTopic(e evidence, c *category) {
	if e.pull(c) > 0 {
		return
	}
	sense := e.degree.on(c).topic
	vague := (sense == "amount" || sense == "number") && !c.topics["plain"]
	for i, word := range slices.Concat(e.near, e.far) {
		counted := vague && singular(word) != word
		named := r.anyCategory(func(other *category) bool { return other.own[stem(word)] && (vague || other.scale != nil) })
		elsewhere := vague && slices.ContainsFunc(lex().topics, func(t *topic) bool {
			return t.words[stem(word)] && slices.Contains([]string{"money", "weight", "age", "liking"}, t.name)
		})
		otherScale := vague && slices.ContainsFunc(r.scales, func(other *category) bool { return other.own[stem(word)] })
		if elsewhere || otherScale || i < len(e.near) && (counted || named) {
			panic(refuse("%s does not seem to be about %s, and nothing else has such an order", quote(word), quote(c.title())))
		}
	}
}
