package result

// Picture is a grid of squares, such as a table, a sudoku or a board; or else a chart.
type Picture struct {
	Title string
	Rows  [][]*Square // a nil Square is a gap; rows may differ in length
	Chart *Chart
	// RowLabels and ColumnLabels number a grid whose squares are named by them. Some may be empty.
	RowLabels, ColumnLabels []string
}

// Square is one place in a Picture.
type Square struct {
	Text    string
	Note    string // small print in its corner
	Area    string // a border runs between squares of different areas; "" is none
	Heading bool
	Truth   bool // Text is the mark of a truth value, and not some text that looks like one
	Shaded  bool
	Open    bool // what stands in it is not known yet
	// Unplaced is true while its area is not known, so that no border can be drawn beside it.
	Unplaced bool
	// Pencil has the values that are left to an open square, once some are ruled out.
	Pencil string
	// Differs is true if the square is not the same in the picture that this one is set beside.
	Differs bool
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
