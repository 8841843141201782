package render

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/mattn/go-runewidth"

	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/result"
)

// layout fits a picture to a terminal's columns.
type layout struct {
	result.Picture
	widths  []int
	numeric []bool // columns that are set flush right
	ruled   []bool // whether a border runs anywhere left of each column, and right of the last
	spacing string // between columns with no border
}

func newLayout(picture result.Picture) layout {
	columns := 0
	for _, row := range picture.Rows {
		columns = max(columns, len(row))
	}
	l := layout{Picture: picture, widths: make([]int, columns), numeric: make([]bool, columns), ruled: make([]bool, columns+1), spacing: " "}
	for column := range columns + 1 {
		for row := range picture.Rows {
			l.ruled[column] = l.ruled[column] || l.borderLeft(row, column)
		}
	}
	for column := range columns {
		l.numeric[column] = true
		for row := range picture.Rows {
			square := picture.At(row, column)
			if square == nil {
				continue
			}
			width := runewidth.StringWidth(labelOf(square))
			l.widths[column] = max(l.widths[column], width)
			if square.Pencil != "" || !square.Heading && width > 1 && strings.Trim(square.Text, "-0123456789.,") != "" {
				l.numeric[column] = false
			}
			if width > 2 && (column > 0 || !square.Heading) && square.Note+square.Pencil == "" || columns == 2 {
				l.spacing = "  "
			}
		}
	}
	if columns > 0 && slices.ContainsFunc(picture.Rows, startsWithWord) {
		l.numeric[0] = false
	}
	return l
}

func startsWithWord(row []*result.Square) bool {
	return len(row) > 0 && row[0] != nil && row[0].Heading && strings.Trim(row[0].Text, "-0123456789 ") != ""
}

const differenceMark = "*"

var superscripts = strings.NewReplacer(
	"0", "⁰", "1", "¹", "2", "²", "3", "³", "4", "⁴", "5", "⁵", "6", "⁶", "7", "⁷", "8", "⁸", "9", "⁹", "+", "⁺", "-", "⁻")

func labelOf(square *result.Square) string {
	text := square.Text
	switch {
	case square.Pencil != "":
		text = "(" + square.Pencil + ")"
	case square.Open || square.Unplaced:
		text += "?"
	case square.Shaded:
		text = "█" + strings.TrimPrefix(text, result.TrueMark)
	case square.Tinted:
		text = "░" + text
	}
	if square.Differs {
		text = differenceMark + text
	}
	if square.Note != "" {
		note := superscripts.Replace(square.Note)
		if strings.Trim(square.Note, "0123456789+-") != "" {
			note += " " // it is not all raised, so it must not run into the value
		}
		text = note + text
	}
	return prose.Printable(text)
}

// width counts strokes and spaces, since measuring them would first build a table of all Unicode.
func (l layout) width() int { return utf8.RuneCountInString(l.rule(0, " ")) }

func (l layout) lines(p palette) (lines []string) {
	for row := range len(l.Rows) + 1 {
		if rule := strings.TrimRight(l.rule(row, "─"), " "); strings.Contains(rule, "─") {
			lines = append(lines, p.paint(result.Faint, rule))
		}
		if row < len(l.Rows) {
			lines = append(lines, l.row(p, row))
		}
	}
	return lines
}

// between gives what stands left of a column: a mark where a border may run, and fill on either side.
func (l layout) between(column int, left, mark, right string) string {
	switch {
	case !l.ruled[column] && (column == 0 || column == len(l.widths)):
		return ""
	case !l.ruled[column]:
		return strings.Repeat(right, len(l.spacing))
	case column == 0:
		return mark + right
	}
	return left + mark + right
}

// rule is the line of borders above a row.
func (l layout) rule(row int, stroke string) string {
	fill := func(column int) string {
		if l.borderAbove(row, column) {
			return stroke
		}
		return " "
	}
	var line strings.Builder
	for column := range len(l.widths) + 1 {
		arms := 0
		for bit, present := range []bool{l.borderLeft(row-1, column), l.borderLeft(row, column), l.borderAbove(row, column-1), l.borderAbove(row, column)} {
			if present {
				arms |= 1 << bit
			}
		}
		line.WriteString(l.between(column, fill(column-1), string(lightStrokes[arms]), fill(column)))
		if column < len(l.widths) {
			line.WriteString(strings.Repeat(fill(column), l.widths[column]))
		}
	}
	return line.String()
}

func (l layout) row(p palette, row int) string {
	var line strings.Builder
	for column := range len(l.widths) + 1 {
		mark := " "
		if l.borderLeft(row, column) {
			mark = p.paint(result.Faint, "│")
		}
		line.WriteString(l.between(column, " ", mark, " "))
		if column < len(l.widths) {
			line.WriteString(l.cell(p, l.At(row, column), column))
		}
	}
	return strings.TrimRight(line.String(), " ")
}

func (l layout) cell(p palette, square *result.Square, column int) string {
	if square == nil {
		return strings.Repeat(" ", l.widths[column])
	}
	label := labelOf(square)
	padding := strings.Repeat(" ", l.widths[column]-runewidth.StringWidth(label))
	if square.Heading || square.Differs {
		label = p.paint(result.Strong, label)
	} else if square.Pencil != "" {
		label = p.paint(result.Faint, label)
	}
	if l.numeric[column] {
		return padding + label
	}
	return label + padding
}

func (l layout) borderAbove(row, column int) bool {
	return result.Parted(l.At(row-1, column), l.At(row, column))
}

func (l layout) borderLeft(row, column int) bool {
	return result.Parted(l.At(row, column-1), l.At(row, column))
}
