package sharing

import (
	"fmt"
	"regexp"
	"strconv"
)

// A code is a way to spell the squares of a grid, one token after another.
type code []token

// A token is what a stretch of a code can be, and the words of the squares that it stands for.
type token struct {
	pattern func() *regexp.Regexp
	squares func(text string) []string
}

func spelt(pattern string, squares func(string) []string) token {
	return token{lazily("^(?:" + pattern + ")"), squares}
}

// word is a token for one square.
func word(pattern string, of func(string) string) token {
	return spelt(pattern, func(text string) []string { return []string{of(text)} })
}

func fixed(pattern, meaning string) token {
	return word(pattern, func(string) string { return meaning })
}

func verbatim(pattern string) token { return word(pattern, func(text string) string { return text }) }

// numeral is a number in some base, after a prefix of that many characters.
func numeral(pattern string, prefix, base int) token {
	return word(pattern, func(text string) string { return strconv.Itoa(number(text[prefix:], base)) })
}

// blanks is a letter for a run of blanks: one for the letter first, two for the next, and so on.
func blanks(first byte) token {
	return spelt(fmt.Sprintf("[%c-z]", first), func(text string) []string { return make([]string, text[0]-first+1) })
}

// number reads digits that a pattern has checked.
func number(digits string, base int) int {
	n, _ := strconv.ParseInt(digits, base, 32)
	return int(n)
}

// read gives the words of at least n squares, unless text runs out or leaves the code first, and the rest of text.
func (c code) read(text string, n int) (words []string, rest string) {
	for matched := true; matched && len(words) < n; {
		matched = false
		for _, t := range c {
			if found := t.pattern().FindString(text); found != "" {
				words, text, matched = append(words, t.squares(found)...), text[len(found):], true
				break
			}
		}
	}
	return words, text
}
