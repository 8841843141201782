package result

import (
	"cmp"
	"slices"

	"github.com/thus-lang/thus/lang/figure"
)

// Picture is a grid of squares, such as a table, a sudoku or a board; or else a chart.
type Picture struct {
	Title string
	Rows  [][]*Square // a nil Square is a gap; rows may differ in length
	Chart *Chart
	// Figures are drawn in order, over the lines of the grid and under the text of its squares.
	Figures []*Square
	// RowLabels and ColumnLabels number a grid whose squares are named by them. Some may be empty.
	RowLabels, ColumnLabels []string
}

// Square is one place in a Picture, or a figure on it.
type Square struct {
	Text    string
	Note    string // small print in its corner
	Area    string // a border runs between squares of different areas; "" is none
	Heading bool
	Truth   bool // Text is the mark of a truth value, and not some text that looks like one
	Shaded  bool
	Tinted  bool
	Bare    bool // no lines are drawn around it
	Open    bool // what stands in it is not known yet
	// Unplaced is true while its area is not known, so that no border can be drawn beside it.
	Unplaced bool
	// Pencil has the values that are left to an open square, once some are ruled out.
	Pencil string
	// Figure is drawn as many Times as it is known to be there. An Open one may be there more often.
	Figure *figure.Figure
	Times  int
	// Differs is true if the square is not the same in the picture that this one is set beside.
	Differs bool
	// Was is the Text that it had there, if only this one is shown.
	Was string
	// Cited is true if a statement that the answer names speaks of it.
	Cited bool
}

// The marks for a truth value in a square.
const (
	TrueMark  = "●"
	FalseMark = "·"
)

// At gives a square, or nil at a gap or outside the picture.
func (picture Picture) At(row, column int) *Square {
	if row < 0 || row >= len(picture.Rows) || column < 0 || column >= len(picture.Rows[row]) {
		return nil
	}
	return picture.Rows[row][column]
}

// MostTimes is the most lines that fit side by side in a square.
const MostTimes = 4

// Squares lists the squares in reading order without the gaps, and then the figures.
func (picture Picture) Squares() []*Square {
	return append(slices.DeleteFunc(slices.Concat(picture.Rows...), func(s *Square) bool { return s == nil }), picture.Figures...)
}

// Span is some rows or columns of a Picture.
type Span struct{ First, Count int }

// Grid gives the rows and columns that hold more than headings. Figures number them from 1.
func (picture Picture) Grid() (rows, columns Span) {
	widen := func(s *Span, i int) {
		if s.Count == 0 {
			s.First = i
		}
		first := min(s.First, i)
		*s = Span{first, max(s.First+s.Count, i+1) - first}
	}
	for row, squares := range picture.Rows {
		for column, square := range squares {
			if square != nil && !square.Heading {
				widen(&rows, row)
				widen(&columns, column)
			}
		}
	}
	return rows, columns
}

// Parted reports whether a border is known to run between two squares. A gap is in no area, and nor is a bare square.
func Parted(a, b *Square) bool {
	area := func(s *Square) (string, bool) {
		if s = cmp.Or(s, &Square{}); s.Bare {
			return "", true
		}
		return s.Area, !s.Unplaced
	}
	first, firstKnown := area(a)
	second, secondKnown := area(b)
	return first != second && firstKnown && secondKnown
}
