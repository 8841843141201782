package english

import (
	"regexp"
	"strings"
	"sync"
)

// Some of the passages among the clues are none. One that is passed over by mistake
// can only leave the puzzle with more solutions, which the check for one then shows.

// truismPattern is the shapes of a sentence that says that the lists match one to one. N is their size.
var truismPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^there .*\bN\b|^no (two|\S+s) .*\bthe same |` +
		`^((in|the|these) )?(each|every|everyone|everybody|all|they|N) .*\b(a different|a unique|a certain|(exactly|only) one|N different) `)
})

// restatesLists reports whether a passage says no more than the lists do:
// "There are five houses in a row", "No two people have the same pet".
func (g *grid) restatesLists(p passage) bool {
	tokens := tokenize(strings.NewReplacer("from left to right", "", "left to right", "").Replace(strings.ToLower(p.text)))
	var shape strings.Builder
	for i := 0; i < len(tokens); i++ {
		word := tokens[i].key
		q, n := numberAt(tokens[i:])
		_, named := g.index.find(tokens[i:])
		switch {
		case named > 0 && roleOf(word) == rPlain:
			return false
		case word == "two" && keyAt(tokens, i-1) == "no", word == "no" && i == 0, word == "same":
		case q.kind == cardinal && int(q.value) == g.size:
			word, i = "N", i+n-1
		case q.kind == cardinal && q.value == 1:
		case n > 0, word == "'s", word == "from" && keyAt(tokens, i+1) != "1" && keyAt(tokens, i+1) != "a",
			!roleOf(word).isFiller() && !roleOf(word).is(rStop, rComma, rDifferent, rAnd, rOr, rJust, rKin):
			return false
		}
		shape.WriteString(word + " ")
	}
	return truismPattern().MatchString(shape.String())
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
