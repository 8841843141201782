package report

import "slices"

// Picture is a grid of squares, such as a table, a sudoku or a board.
type Picture struct {
	Title string
	Rows  [][]*Square // a nil Square is a gap; rows may differ in length
}

// Square is one place in a Picture.
type Square struct {
	Text    string
	Note    string // small print in its corner
	Area    string // a border runs between squares of different areas; "" is none
	Heading bool
	Shaded  bool
	Open    bool // what stands in it is not known yet
}

// The marks for a truth value in a square.
const (
	TrueMark  = "●"
	FalseMark = "·"
)

func (picture Picture) at(row, column int) *Square {
	if row < 0 || row >= len(picture.Rows) || column < 0 || column >= len(picture.Rows[row]) {
		return nil
	}
	return picture.Rows[row][column]
}

func (picture Picture) columns() int {
	columns := 0
	for _, row := range picture.Rows {
		columns = max(columns, len(row))
	}
	return columns
}

func (picture Picture) area(row, column int) string {
	if square := picture.at(row, column); square != nil {
		return square.Area
	}
	return ""
}

func (picture Picture) borderAbove(row, column int) bool {
	return picture.area(row-1, column) != picture.area(row, column)
}

func (picture Picture) borderLeft(row, column int) bool {
	return picture.area(row, column-1) != picture.area(row, column)
}

// hasTopHeadings reports whether the first row only labels the columns.
func (picture Picture) hasTopHeadings() bool {
	return len(picture.Rows) > 1 &&
		!slices.ContainsFunc(picture.Rows[0], func(square *Square) bool { return square != nil && !square.Heading })
}

func (p *printer) pictures(pictures []Picture) {
	if p.page != nil {
		p.page.pictures(pictures)
		return
	}
	for _, picture := range pictures {
		p.skip()
		if picture.Title != "" {
			p.sayIn(strong, picture.Title)
		}
		for i, part := range picture.fitted(p.width()) {
			if i > 0 {
				p.skip()
			}
			part.write(p)
		}
	}
}

// fitted lays a picture out within a width if it can. A table is cut into blocks
// of columns. A picture with borders must stay whole, so its headings are turned on end.
func (picture Picture) fitted(width int) []layout {
	whole := newLayout(picture)
	switch {
	case whole.width() <= width || !picture.hasTopHeadings():
		return []layout{whole}
	case slices.Contains(whole.ruled, true):
		if upright := newLayout(withUprightHeadings(picture)); upright.width() < whole.width() {
			return []layout{upright}
		}
		return []layout{whole}
	}
	var blocks []layout
	for first := 1; first < len(whole.widths); {
		end, used := first, whole.widths[0]
		for ; end < len(whole.widths) && (end == first || used+len(whole.spacing)+whole.widths[end] <= width); end++ {
			used += len(whole.spacing) + whole.widths[end]
		}
		blocks, first = append(blocks, newLayout(picture.block(first, end))), end
	}
	if len(blocks) == 0 {
		return []layout{whole}
	}
	return blocks
}

// block is the first column of a picture, and those from first up to end.
func (picture Picture) block(first, end int) Picture {
	var block Picture
	for row := range picture.Rows {
		squares := []*Square{picture.at(row, 0)}
		for column := first; column < end; column++ {
			squares = append(squares, picture.at(row, column))
		}
		block.Rows = append(block.Rows, squares)
	}
	return block
}

// withUprightHeadings spells the top headings downwards, one letter a row.
func withUprightHeadings(picture Picture) Picture {
	headings, height := picture.Rows[0], 0
	for _, square := range headings {
		if square != nil {
			height = max(height, len([]rune(square.Text)))
		}
	}
	rows := make([][]*Square, height)
	for row := range rows {
		rows[row] = make([]*Square, len(headings))
	}
	for column, square := range headings {
		if square != nil {
			letters := []rune(square.Text)
			for i, letter := range letters {
				rows[height-len(letters)+i][column] = &Square{Text: string(letter), Heading: true}
			}
		}
	}
	picture.Rows = append(rows, picture.Rows[1:]...)
	return picture
}
