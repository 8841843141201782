package report

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/mattn/go-runewidth"

	"github.com/thus-lang/thus/compiler/machine"
	"github.com/thus-lang/thus/lang/value"
)

// glue stands for a space at which a line is not broken.
const glue = "\u2060"

// glued keeps a short phrase on one line.
func glued(phrase string) string { return strings.ReplaceAll(phrase, " ", glue) }

func unglued(text string) string { return strings.ReplaceAll(text, glue, " ") }

// wrap breaks text into lines of at most width columns, at spaces.
func wrap(text string, width int) []string {
	var lines []string
	var line strings.Builder
	used := 0
	for word := range strings.FieldsSeq(gluedBrackets(printable(text))) {
		word = strings.ReplaceAll(word, glue, " ")
		size := runewidth.StringWidth(word)
		if used > 0 && used+1+size > width {
			lines, used = append(lines, line.String()), 0
			line.Reset()
		}
		if used > 0 {
			line.WriteByte(' ')
			used++
		}
		line.WriteString(word)
		used += size
	}
	return append(lines, line.String())
}

// gluedBrackets keeps a short term such as `m(1, 2)` on one line.
func gluedBrackets(text string) string {
	const longest = 16
	pieces := strings.SplitAfter(text, "(")
	for i, piece := range pieces[1:] {
		if end := strings.IndexByte(piece, ')'); 0 <= end && end <= longest {
			pieces[i+1] = glued(piece[:end]) + piece[end:]
		}
	}
	return strings.Join(pieces, "")
}

// printable keeps a label's control characters from steering the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

// listed joins items as in a sentence: "a, b and c".
func listed(items []string, conjunction string) string {
	if len(items) <= 1 {
		return strings.Join(items, "")
	}
	last := len(items) - 1
	return strings.Join(items[:last], ", ") + " " + conjunction + " " + items[last]
}

// sentenceEnd adds a full stop unless the text has its own.
func sentenceEnd(text string) string {
	if strings.HasSuffix(text, ".") || strings.HasSuffix(text, "!") || strings.HasSuffix(text, "?") {
		return text
	}
	return text + "."
}

// whole writes a count for people, with its digits grouped.
func whole[N int | int64](n N) string { return value.Grouped(int64(n)) }

// figure writes a cost or a score for people, to six digits.
func figure(x float64) string {
	if n, isWhole := machine.Number(x).(value.Int); isWhole {
		return value.Grouped(int64(n))
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', 6, 64), 64)
	return machine.Number(rounded).String()
}

// mapped is never nil, so that a page's script finds an empty list and not null.
func mapped[From, To any](items []From, change func(From) To) []To {
	changed := make([]To, len(items))
	for i, item := range items {
		changed[i] = change(item)
	}
	return changed
}
