package data

import (
	"slices"
	"strings"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/value"
)

// CSV reads a table as a list of maps, keyed by its header. A column of numbers
// gives numbers, one of true and false gives Booleans, and an empty cell is null.
//
// Cells may be parted by commas, semicolons, tabs or bars. Spaces around a
// cell, empty rows and columns, and title lines above the header are dropped.
func CSV(file *source.File) (value.Value, error) {
	s, err := readSheet(file)
	if err != nil {
		return nil, err
	}
	if len(s.rows) == 0 {
		return nil, source.Errorf(file.Span(0, 0), "this file is empty; a CSV file starts with the names of its columns")
	}
	if err := s.takeHeader(); err != nil {
		return nil, err
	}
	keys, columns, err := s.columns()
	if err != nil {
		return nil, err
	}
	if err := s.checkRows(columns); err != nil {
		return nil, err
	}
	if err := s.checkStrays(columns); err != nil {
		return nil, err
	}
	return s.records(keys, columns)
}

// takeHeader drops the titles, and moves the row after them to s.header.
func (s *sheet) takeHeader() error {
	width, left := 0, len(s.rows[0].cells)
	for _, r := range s.rows {
		width, left = max(width, r.filled()), min(left, r.indent())
	}
	isTitle := func(r row) bool { return width > 1 && r.filled() == 1 && r.indent() == left }
	titles := slices.IndexFunc(s.rows, func(r row) bool { return !isTitle(r) })

	// One word right above two columns may as well be a header with a name missing.
	if first := s.rows[0]; titles > 0 && width == 2 && s.rows[titles].line == first.line+titles &&
		!strings.Contains(first.cells[left], " ") {
		return s.errorf(first, "this line has one cell, and later ones have two: "+
			"name both columns, or if it is a title, put an empty line under it")
	}
	s.header, s.rows = s.rows[titles], s.rows[titles+1:]
	if _, isNumber := decimalPoint.read(s.header.cell(left)); isNumber {
		return s.errorf(s.header, "this line holds data, but a CSV file starts with a header that names its columns")
	}
	return nil
}

// columns gives a map whose keys are the names of the columns, and the index of each.
func (s *sheet) columns() (*value.Map, []int, error) {
	keys := value.NewMap()
	var columns []int
	for i, name := range s.header.cells {
		// The corner of a matrix is the one cell of a header that may be empty.
		isCorner := i == s.header.indent()-1 && slices.ContainsFunc(s.rows, func(r row) bool { return r.cell(i) != "" })
		if name == "" && !isCorner {
			continue
		}
		key := value.Text(name)
		if keys.Put(key, value.Null{}) != nil {
			return nil, nil, s.errorf(s.header, "two columns are named %s", value.Brief(key))
		}
		columns = append(columns, i)
	}
	return keys, columns, nil
}

// checkRows refuses a row whose cells may have slipped into the wrong columns.
func (s *sheet) checkRows(columns []int) error {
	width := columns[len(columns)-1] + 1
	for _, r := range s.rows {
		named := 0
		for _, i := range columns {
			if r.cell(i) != "" {
				named++
			}
		}
		switch {
		case len(r.cells) < width:
			return s.errorf(r, "this row has only %d of the %d cells that the header on line %d names; "+
				"add the missing `%c`, or delete the line if it is a note", len(r.cells), width, s.header.line, s.separator)
		case named < r.filled() && r.line == s.rows[0].line && s.header.filled() < r.filled() && len(r.cells) <= len(s.header.cells):
			return s.errorf(s.header, "this line names fewer columns than line %d fills; "+
				"if it is a title, delete it or put it in one cell, and otherwise name every column", r.line)
		case named < r.filled():
			return s.errorf(r, "this row has a cell in a column that line %d does not name; put quotes around a cell "+
				"that holds %q, name the column, or delete what stands above the real header", s.header.line, s.separator)
		case len(columns) > 1 && slices.Equal(r.cells, s.header.cells):
			return s.errorf(r, "this row repeats the header on line %d; delete it", s.header.line)
		}
	}
	return nil
}

// records makes a map of each row. They share their keys, and one array of values.
func (s *sheet) records(keys *value.Map, columns []int) (value.Value, error) {
	width := len(columns)
	if err := value.CheckItems(width * len(s.rows)); err != nil {
		return nil, err
	}
	cells := make([]value.Value, width*len(s.rows))
	for place, index := range columns {
		column, err := s.values(index)
		if err != nil {
			return nil, err
		}
		for i, cell := range column {
			cells[i*width+place] = cell
		}
	}
	records := make(value.List, 0, len(s.rows))
	for values := range slices.Chunk(cells, width) {
		records = append(records, keys.WithValues(values))
	}
	return records, nil
}
