package render

import (
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/thus-lang/thus/repl/internal/prose"
)

// wrap breaks text into lines of at most width columns, at spaces.
func wrap(text string, width int) []string {
	var lines []string
	var line strings.Builder
	used := 0
	for word := range strings.FieldsSeq(gluedBrackets(prose.Printable(text))) {
		word = strings.ReplaceAll(word, prose.Glue, " ")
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
	pieces := strings.SplitAfter(text, "(")
	for i, piece := range pieces[1:] {
		if end := strings.IndexByte(piece, ')'); 0 <= end && end <= longestGluedTerm {
			pieces[i+1] = prose.Glued(piece[:end]) + piece[end:]
		}
	}
	return strings.Join(pieces, "")
}
