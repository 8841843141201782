package explanations

import (
	"slices"
	"strconv"

	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/result"
)

// label numbers the rows and columns of a grid, since steps name its squares by them. A line takes the
// argument that its unknowns share, so that lines which hold only clues or borders get no number.
func (c *canvas) label(picture *result.Picture, first int) {
	rows, columns := map[int]string{}, map[int]string{}
	agree := func(labels map[int]string, line int, arg value.Value) bool {
		if labels[line] == "" {
			labels[line] = arg.String()
		}
		return labels[line] == arg.String()
	}
	number, width := first, 0
	for row, squares := range picture.Rows {
		width = max(width, len(squares))
		for column, square := range squares {
			if square == nil {
				continue
			}
			r, col, ok := c.coordinates(number)
			if number++; ok && square.Area != "" && (!agree(rows, row, r) || !agree(columns, column, col)) {
				return
			}
		}
	}
	if len(rows) == 0 && len(picture.Figures) > 0 { // its unknowns are in the figures, which name places in this way
		down, across := picture.Grid()
		for i := range down.Count {
			rows[down.First+i] = strconv.Itoa(i + 1)
		}
		for i := range across.Count {
			columns[across.First+i] = strconv.Itoa(i + 1)
		}
	}
	if len(rows) == 0 {
		return
	}
	picture.RowLabels, picture.ColumnLabels = make([]string, len(picture.Rows)), make([]string, width)
	for row, text := range rows {
		picture.RowLabels[row] = text
	}
	for column, text := range columns {
		picture.ColumnLabels[column] = text
	}
}

// coordinates gives the two numbers that name the one unknown in a square.
func (c *canvas) coordinates(square int) (row, column value.Value, ok bool) {
	symbol := loneSymbol(c.model, c.vars[square])
	if symbol == nil {
		return nil, nil, false
	}
	args, _ := value.Parts(symbol.Tuples.At(int(c.vars[square][0] - symbol.First)))
	if len(args) != 2 || slices.ContainsFunc(args, func(arg value.Value) bool { _, whole := arg.(value.Int); return !whole }) {
		return nil, nil, false
	}
	return args[0], args[1], true
}
