// Package prose has the small pieces of English that sentences are built from.
package prose

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/thus-lang/thus/lang/value"
)

// Glue stands for a space at which a line is not broken.
const Glue = "\u2060"

// Glued keeps a short phrase on one line.
func Glued(phrase string) string { return strings.ReplaceAll(phrase, " ", Glue) }

// Unglued gives text its spaces back.
func Unglued(text string) string { return strings.ReplaceAll(text, Glue, " ") }

// Printable keeps a label's control characters from steering the terminal.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

// Listed joins items as in a sentence: "a, b and c".
func Listed(items []string, conjunction string) string {
	if len(items) <= 1 {
		return strings.Join(items, "")
	}
	last := len(items) - 1
	return strings.Join(items[:last], ", ") + " " + conjunction + " " + items[last]
}

// Ended adds a full stop unless the text has its own.
func Ended(text string) string {
	if strings.HasSuffix(text, ".") || strings.HasSuffix(text, "!") || strings.HasSuffix(text, "?") {
		return text
	}
	return text + "."
}

// Whole writes a count for people, with its digits grouped.
func Whole[N int | int64](n N) string { return value.Grouped(int64(n)) }

// MoreLike follows the first of so many like things, where it stands for them all.
func MoreLike(count int) string {
	if count == 1 {
		return ""
	}
	return " (and " + Whole(count-1) + " more like it)"
}

// Negates reports whether English words hold a denial.
func Negates(words string) bool {
	for word := range strings.FieldsSeq(strings.ToLower(words)) {
		if slices.Contains([]string{"no", "not", "never", "cannot", "neither"}, word) ||
			strings.HasSuffix(word, "n't") || strings.HasSuffix(word, "n’t") {
			return true
		}
	}
	return false
}

// Deny words the opposite of a sentence into which the names were put. Only
// where the sentence is plainly "subject is ..." does "not" go into it.
func Deny(sentence string, names []string) string {
	words := strings.Split(sentence, " ")
	verb := slices.IndexFunc(words, func(word string) bool { return slices.Contains([]string{"is", "are", "was", "were", "can"}, word) })
	tangled := Negates(sentence) || slices.ContainsFunc(words, func(word string) bool {
		return slices.Contains(strings.Fields("and or but if when who that which all each every everyone some someone only"), strings.ToLower(word))
	})
	if verb > 0 && !tangled {
		subject := strings.Join(words[:verb], " ")
		named := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !strings.Contains(subject, name) })
		if verb <= 2 || len(named) == 1 && strings.HasSuffix(subject, named[0]) && words[0] == "the" {
			return strings.Join(slices.Insert(words, verb+1, "not"), " ")
		}
	}
	return "it is not so that " + sentence
}

// Split cuts a sentence of the form "r1c2 is 5" before its verb. It gives no subject for any other form.
func Split(sentence string) (subject, predicate string) {
	const longestSubject = 4 // words
	words := strings.Split(sentence, " ")
	verb := slices.IndexFunc(words, func(word string) bool { return slices.Contains([]string{"is", "was", "has", "can"}, word) })
	if verb < 1 || verb > longestSubject || slices.Contains([]string{"there", "it", "no", "nobody", "nothing"}, strings.ToLower(words[0])) {
		return "", sentence
	}
	return strings.Join(words[:verb], " "), strings.Join(words[verb:], " ")
}

// Capitalised starts a text with a capital letter.
func Capitalised(text string) string {
	for i := range text {
		if i > 0 {
			return strings.ToUpper(text[:i]) + text[i:]
		}
	}
	return strings.ToUpper(text)
}

// Figure writes a cost or a score for people, to six digits.
func Figure(x float64) string {
	if n, isWhole := value.Number(x).(value.Int); isWhole {
		return value.Grouped(int64(n))
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', 6, 64), 64)
	return value.Number(rounded).String()
}
