package english

import (
	"fmt"
	"strings"
	"unicode"
)

// A clue is a passage and what it was read as.
type clue struct {
	passage
	formula formula
	reason  refusal // why it was not read, or ""
	remarks
}

// remarks is what a reading notes besides its formula.
type remarks struct {
	guesses      []guess
	turns        []turn
	uses         usage
	vague        bool // it says "left" or "right" but not how far, and was read as meaning anywhere
	conventional bool // it says more than it would if it were read Literally
}

// label is the clue's words, after its number if it has one.
func (c *clue) label() string {
	if c.number == "" {
		return c.text
	}
	return "Clue " + c.number + ": " + c.text
}

func (c *clue) cannotRead(reason refusal) string {
	return fmt.Sprintf("cannot read the clue \"%s\": %s", brief(c.text), reason)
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
	return clue{passage: p, formula: f, remarks: r.remarks}, r.doubts
}
