package english

import (
	"slices"
	"strings"
	"unicode"
)

// A degree is the meaning of a word that compares: which way it points on each kind of scale.
type degree struct {
	senses    []sense
	needsThan bool
}

type sense struct {
	topic string
	sign  int     // 0 if it may point either way
	usual bool    // the scale that is meant, unless the clue points to another
	needs wordSet // kinds of evidence, one of which the clue must have
}

// parseDegree reads senses in the notation of words/degrees.txt.
func parseDegree(text string, needsThan bool) *degree {
	d, usual := &degree{needsThan: needsThan}, true
	for field := range strings.FieldsSeq(text) {
		if field == "|" {
			usual = false
			continue
		}
		at := strings.IndexAny(field, "+-?")
		s := sense{topic: field[:at], sign: strings.IndexByte("-?+", field[at]) - 1, usual: usual, needs: wordSet{}}
		s.needs.add(strings.FieldsFunc(field[at+1:], func(r rune) bool { return !unicode.IsLetter(r) })...)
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
	return parseDegree("order- rank- | position- floor- date- clock- past+ race-[word] row-[name]", false)
}

func winnerDegree() *degree { return parseDegree("rank-", false) }

func sideDegree(side role) *degree {
	if side == rLeft {
		return parseDegree("across- | row-", false)
	}
	return parseDegree("across+ | row+", false)
}

func (d *degree) isSideways() bool { return d.senses[0].topic == "across" }

// measures reports whether the word is about how much there is, as "more" and "longer" are, and not about a direction.
func (d *degree) measures() bool {
	return slices.Contains([]string{"amount", "size", "length", "number"}, d.senses[0].topic)
}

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

// on gives the sense that applies to a category. It has no topic if none does.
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
