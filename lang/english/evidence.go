package english

import "slices"

// evidence is what a clue offers for choosing the category in which it compares.
type evidence struct {
	text     string // of the word that compares
	degree   *degree
	near     []string             // the words next to it
	far      []string             // the rest of its predicate
	amount   *number              // the difference or the limit that it gives; may be nil
	requires func(*category) bool // the units fit, and so on; may be nil
	allows   func(*category) bool // the amount is possible; may be nil
}

// chooseScale picks the one category that a comparison can be about.
func (r *reader) chooseScale(e evidence) *category {
	candidates := filter(r.scales, func(c *category) bool { return e.degree.on(c).topic != "" })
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
	candidates = prefer(candidates, e.bearsOut)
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
	r.checkDirection(e, candidates[0])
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

// checkDirection refuses a comparison unless it is certain which way it points. The solver
// could not tell: with every comparison reversed, a puzzle still has one solution.
func (r *reader) checkDirection(e evidence, c *category) {
	const advice = "to compare the values as they are written, name the category with `greater` or `smaller`"
	sense := e.degree.on(c)
	if word := r.strayWord(e, c); word != "" {
		panic(refuse("%s does not seem to be about %s; %s", quote(word), quote(c.title()), advice))
	}
	literal := e.degree.measures() && (e.names(c) || e.pull(c) == 0)
	if sense.sign == 0 || !e.bearsOut(c) || c.scale.backward && !literal && sense.topic != "past" && sense.topic != "depth" {
		panic(refuse("it is not certain which way %s points in %s; %s", quote(e.text), quote(c.title()), advice))
	}
}

// strayWord finds the word that keeps "paid more", "saved $2 more" or "has more cats" from being about ages or prices.
func (r *reader) strayWord(e evidence, c *category) string {
	topic := e.degree.on(c).topic
	anyAmount := topic == "amount" || topic == "number"
	for i, word := range slices.Concat(e.near, e.far) {
		isNear := i < len(e.near)
		namesOther := func(other *category) bool { return other.own[stem(word)] && (anyAmount || other.scale != nil) }
		switch {
		case c.topics["leaving"] && topicNamed("arriving").words[stem(word)], c.topics["arriving"] && topicNamed("leaving").words[stem(word)]:
			return word
		case c.pull(word) > 0 || !roleOf(word).is(rPlain, rPerson):
		case !isNear && !isVerb(word) && r.isOwnNoun(word) && !r.namesQuantity(word):
		case isNear && e.pull(c) == 0 && r.anyCategory(namesOther) && e.amount == nil,
			anyAmount && !r.isKnown(word) && (isNear || !e.names(c)),
			anyAmount && !e.counts(c) && !e.names(c) && (e.pull(c) == 0 || isNear && e.degree.senses[0].topic == "amount"):
			return word
		}
	}
	return ""
}

// namesQuantity reports whether a word is the name of something that could be compared, as "price" is.
func (g *grid) namesQuantity(word string) bool {
	return slices.ContainsFunc(g.scales, func(c *category) bool { return c.own[stem(word)] }) || slices.ContainsFunc(lex().topics, func(t *topic) bool {
		return t.names[stem(word)] && slices.ContainsFunc(lex().degrees, func(d *degree) bool { return d.senses[0].topic == t.name })
	})
}

// bearsOut reports whether the clue has what the word's sense needs in order to hold.
func (e evidence) bearsOut(c *category) bool {
	s := e.degree.on(c)
	onTopic := e.pull(c) > 0
	if t := topicNamed(s.topic); t != nil {
		onTopic = slices.ContainsFunc(slices.Concat(e.near, e.far), func(word string) bool { return t.words[stem(word)] })
	}
	return len(s.needs) == 0 || s.needs["name"] && e.names(c) || s.needs["word"] && (onTopic || e.names(c)) || s.needs["number"] && e.counts(c)
}

func (e evidence) isUsual(c *category) bool { return e.degree.on(c).usual }

func (e evidence) names(c *category) bool {
	return slices.ContainsFunc(slices.Concat(e.near, e.far), func(word string) bool { return c.own[stem(word)] })
}

// counts reports whether the clue gives a number of what the category counts, and not of places or of some other unit.
func (e evidence) counts(c *category) bool {
	return e.amount != nil && (c.isPlaces() || !slices.ContainsFunc(e.amount.words, isPlaceNoun)) && (!c.topics["plain"] || e.amount.units() == nil)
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
