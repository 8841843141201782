package english

import (
	"strings"
	"unicode"
)

// A clue is a passage and what it was read as.
type clue struct {
	passage
	formula formula
	uses    usage
	reason  refusal // why it was not read, or ""
}

// read reads a clue in each way that its doubtful words allow, and takes the reading if there is just one.
func (g *grid) read(p passage) clue {
	const mostDoubts = 6
	tokens := tokenize(p.text)
	if len(tokens) > maxClueWords {
		return clue{passage: p, reason: refuse("it is longer than the limit of %d words for one clue", maxClueWords)}
	}
	if !strings.ContainsFunc(p.text, unicode.IsUpper) {
		for i := range tokens {
			tokens[i].capital = true // any word may be a name
		}
	}
	first, doubts := g.attempt(p, tokens, 0)
	if len(doubts) > mostDoubts {
		return clue{passage: p, reason: refuse("%s is both an entity and a common word, too often to tell which", quote(doubts[0]))}
	}
	for choices := 1; choices < 1<<len(doubts); choices++ {
		switch other, _ := g.attempt(p, tokens, choices); {
		case other.reason != "":
		case first.reason != "":
			first = other
		case first.formula.String() != other.formula.String():
			return clue{passage: p, reason: refuse("%s may be the entity or the common word", quote(doubts[0]))}
		}
	}
	return first
}

func (g *grid) attempt(p passage, tokens []token, choices int) (c clue, doubts []string) {
	r := &reader{grid: g, choices: choices}
	r.mixedCase = strings.ContainsFunc(p.text, unicode.IsLower) && strings.ContainsFunc(p.text, unicode.IsUpper)
	defer func() {
		caught := recover()
		if reason, ok := caught.(refusal); ok {
			c, doubts = clue{passage: p, reason: reason}, r.doubts
		} else if caught != nil {
			panic(caught)
		}
	}()
	f := r.clue(tokens)
	return clue{passage: p, formula: f, uses: r.uses}, r.doubts
}

// onlyCounts reports whether a clue says no more than the lists do: "There are five houses in a row."
func (g *grid) onlyCounts(p passage) bool {
	tokens := tokenize(strings.NewReplacer("from left to right", "", "left to right", "").Replace(strings.ToLower(p.text)))
	counted := false
	for i := 0; i < len(tokens); i++ {
		q, n := numberAt(tokens[i:])
		if _, size := g.index.find(tokens[i:]); size > 0 && roleOf(tokens[i].key) == rPlain {
			return false
		}
		switch {
		case n > 0 && q.kind == cardinal && (int(q.value) == g.size || q.value == 1 && counted):
			counted, i = true, i+n-1
		case n > 0 || !roleOf(tokens[i].key).isFiller() && !roleOf(tokens[i].key).is(rStop, rComma, rDifferent):
			return false
		}
	}
	return counted && tokens[0].key == "there"
}

// isProse reports whether a line with no number or bullet is no clue: it
// instructs the solver, or it names no entity while the clues are marked.
func (g *grid) isProse(p passage, othersMarked bool) bool {
	tokens, mentions := tokenize(p.text), 0
	for i := range tokens {
		if _, size := g.index.find(tokens[i:]); size > 0 || tokens[i].isDigits() {
			if mentions++; i == 0 {
				return false
			}
		}
	}
	instructs := mentions <= 1 && asks(keysOf(tokens)) && roleOf(tokens[0].key) != rRelative
	return p.marker == bare && (instructs || othersMarked && mentions == 0)
}
