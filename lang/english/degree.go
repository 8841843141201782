package english

import (
	"slices"
	"strings"
)

// A degree is the meaning of a word that compares: which way it points on each kind of scale.
type degree struct {
	senses    []sense
	needsThan bool
}

type sense struct {
	topic string
	sign  int
	usual bool // the scale that is meant, unless the clue points to another
}

// parseDegree reads senses in the notation of words/degrees.txt.
func parseDegree(text string, needsThan bool) *degree {
	d, usual := &degree{needsThan: needsThan}, true
	for field := range strings.FieldsSeq(text) {
		if field == "|" {
			usual = false
			continue
		}
		s := sense{topic: field[:len(field)-1], sign: 1, usual: usual}
		if strings.HasSuffix(field, "-") {
			s.sign = -1
		}
		d.senses = append(d.senses, s)
	}
	return d
}

// The degrees of the relations that the grammar itself knows.
func besideDegree() *degree { return parseDegree("across+ | row+ floor+ rank+ date+ clock+", false) }
func placeDegree() *degree  { return parseDegree("across+ | row+ floor+ rank+", false) }

func distanceDegree() *degree {
	return parseDegree("across+ | row+ floor+ rank+ date+ clock+ amount+", false)
}

func firstDegree() *degree {
	return parseDegree("order- rank- | position- floor- row- date- clock- duration-", false)
}

func winnerDegree() *degree { return parseDegree("rank-", false) }

func sideDegree(side role) *degree {
	if side == rLeft {
		return parseDegree("across- | row-", false)
	}
	return parseDegree("across+ | row+", false)
}

func (d *degree) isSideways() bool { return d.senses[0].topic == "across" }

// by is the degree of "more expensive" or "less expensive", given that of "more" or "less".
func (d *degree) by(quantifier *degree) *degree {
	if quantifier.senses[0].sign > 0 {
		return d
	}
	return d.opposite()
}

func (d *degree) opposite() *degree {
	senses := slices.Clone(d.senses)
	for i := range senses {
		senses[i].sign *= -1
	}
	return &degree{senses, d.needsThan}
}

// on gives the sense that applies to a category. Its sign is 0 if none does.
func (d *degree) on(c *category) sense {
	for _, s := range d.senses {
		if c.topics[s.topic] {
			if d.isSideways() && c.scale.reversed {
				s.sign *= -1
			}
			return s
		}
	}
	return sense{}
}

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
	candidates = best(candidates, e.pull)
	r.checkNoneFitsBetter(e, candidates)
	candidates = prefer(candidates, func(c *category) bool { return e.degree.on(c).usual })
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
	if slices.ContainsFunc(candidates, func(c *category) bool { return e.degree.on(c).usual || e.pull(c) > 0 }) || e.requires != nil {
		return
	}
	for _, c := range r.categories {
		if c.scale == nil && c.topics[e.degree.senses[0].topic] && slices.ContainsFunc(c.entities, (*entity).hasDigits) {
			panic(refuse("%s seems to be about %s, whose order is not known", quote(e.text), quote(c.title())))
		}
	}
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
