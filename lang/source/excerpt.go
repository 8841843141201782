package source

import (
	"strings"
	"unicode"

	"github.com/mattn/go-runewidth"
)

// Columns of a long line that are shown before and from the place of an error.
const (
	columnsBefore = 70
	columnsAfter  = 70
)

// excerpt shows the line on which s starts, with carets under s.
func excerpt(s Span) string {
	text := s.File.Text
	_, start := s.File.line(s.Start)
	rest, _, _ := strings.Cut(text[s.Start:], "\n")

	before := printable(text[start:s.Start])
	if over := runewidth.StringWidth(before) - columnsBefore; over > 0 {
		before = runewidth.TruncateLeft(before, over, "...")
	}
	after := runewidth.Truncate(printable(rest), columnsAfter, "...")
	marked := printable(rest[:min(len(rest), int(s.End-s.Start))])
	carets := max(1, min(runewidth.StringWidth(marked), runewidth.StringWidth(after)))

	return "    " + strings.TrimRight(before+after, " ") + "\n" +
		"    " + strings.Repeat(" ", runewidth.StringWidth(before)) + strings.Repeat("^", carets)
}

// printable keeps control characters from moving the caret or steering the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

// abridged leaves out the middle of a message that quotes something enormous.
func abridged(message string) string {
	const longest, kept = 4000, 300
	if len(message) <= longest {
		return message
	}
	return strings.ToValidUTF8(message[:kept]+" ... "+message[len(message)-kept:], "")
}
