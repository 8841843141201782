package data

import (
	"slices"
	"strings"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/value"
)

const (
	sampleRows  = 100  // that are enough to show the separator
	fewestTerms = 3    // cells that a row with a name must add up to be taken for totals; with fewer, that is often chance
	rounding    = 0.01 // by which a total may be off
)

// Table is a CSV file as a list of maps, keyed by its header.
type Table struct {
	Rows    value.List
	File    *source.File
	columns []column // that hold more than numbers, for NoteOrigin
	// mixed has the cells of each column where plain numbers are texts only because of
	// other cells. Each has the number that it spells, or nil.
	mixed map[value.Text]value.Value
}

// CSV reads a table. The options are the second argument of `read_csv`, or nil.
func CSV(file *source.File, options value.Value) (*Table, error) {
	s := &sheet{file: file}
	if err := s.options.read(options); err != nil {
		return nil, err
	}
	for _, step := range []func() error{s.cut, s.takeHeader, s.nameColumns, s.checkRows, s.checkStrays} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return s.table()
}

// takeHeader drops the titles, which are lines of one cell, and moves the row after them to s.header.
func (s *sheet) takeHeader() error {
	if len(s.rows) == 0 {
		return source.Errorf(s.file.Span(0, 0), "this file is empty; a CSV file starts with the names of its columns")
	}
	width, left := 0, len(s.rows[0].cells)
	for _, r := range s.rows {
		width, left = max(width, r.filled()), min(left, r.indent())
	}
	titles := slices.IndexFunc(s.rows, func(r row) bool { return width == 1 || r.filled() > 1 || r.indent() > left })
	above := s.rows[:titles]
	s.header, s.rows = s.rows[titles], s.rows[titles+1:]
	if titles > 0 && s.mayBeHeader(above[titles-1]) {
		title := above[titles-1]
		return s.errorAt(title.label(), `this line could be a title, or a header that names only one column; `+
			`name every column or, if it is a title, give read_csv the option {"skip": %s}`, value.Text(title.label().text))
	}
	if isNumber(s.header.cells[min(left, len(s.header.cells)-1)]) {
		return s.errorAt(s.header.label(), "this line holds data, but a CSV file starts with a header that names its columns")
	}
	return nil
}

// mayBeHeader reports whether a title could as well be the header, and s.header the first row of data.
func (s *sheet) mayBeHeader(title row) bool {
	oneWord, adjacent := !strings.Contains(title.label().text, " "), title.line+1 == s.header.line
	if slices.ContainsFunc(s.header.cells, isNumber) {
		return oneWord || adjacent
	}
	return adjacent && !slices.ContainsFunc(s.rows, func(r row) bool { return slices.ContainsFunc(r.cells, isNumber) })
}

// nameColumns gives each cell of the header its column. Only the corner of a matrix may be empty.
func (s *sheet) nameColumns() error {
	s.keys = value.NewMap()
	for i, name := range s.header.cells {
		isCorner := i == s.header.indent()-1 && slices.ContainsFunc(s.rows, func(r row) bool { return r.text(i) != "" })
		if name.text == "" && !isCorner {
			continue
		}
		if s.keys.Put(value.Text(unguarded(name.text)), value.Null{}) != nil {
			return s.errorAt(name, "two columns are named %s", value.Brief(value.Text(name.text)))
		}
		s.named = append(s.named, i)
	}
	return s.options.checkColumns(s.keys)
}

// checkRows refuses a row whose cells may have slipped into the wrong columns.
func (s *sheet) checkRows() error {
	width := s.named[len(s.named)-1] + 1
	for n, r := range s.rows {
		stray := -1
		for i, c := range r.cells {
			if _, named := slices.BinarySearch(s.named, i); c.text != "" && !named {
				stray = i
			}
		}
		switch {
		case len(r.cells) < width:
			return s.errorAt(r.label(), "this row has only %d of the %d cells that the header on line %d names; add the missing `%c` or, "+
				`if it is a note, give read_csv the option {"skip": %d}`, len(r.cells), width, s.header.line, s.separator, r.line)
		case stray >= 0 && n == 0 && stray < len(s.header.cells):
			return s.errorAt(s.header.label(), "this line names fewer columns than line %d fills; "+
				`name every column or, if it is a title, give read_csv the option {"skip": %d}`, r.line, s.header.line)
		case stray >= 0:
			return s.errorAt(r.cells[stray], "this cell is in a column that line %d does not name; put quotes around a cell "+
				"that holds %q, name the column, or delete what stands above the real header", s.header.line, s.separator)
		}
	}
	return nil
}

// table makes a map of each row. They share their keys, and one array of values.
func (s *sheet) table() (*Table, error) {
	width := len(s.named)
	if err := value.CheckItems(width * len(s.rows)); err != nil {
		return nil, err
	}
	t := &Table{File: s.file, Rows: make(value.List, 0, len(s.rows)), mixed: map[value.Text]value.Value{}}
	all := make([]value.Value, width*len(s.rows))
	for place, index := range s.named {
		c := column{name: s.header.text(index), cells: make([]cell, len(s.rows))}
		for i, r := range s.rows {
			c.cells[i] = r.cells[index]
		}
		values, err := s.values(c)
		if err != nil {
			return nil, err
		}
		for i, v := range values {
			all[i*width+place] = v
		}
		if slices.ContainsFunc(values, func(v value.Value) bool { return v.Kind() != value.KindNumber }) {
			t.columns = append(t.columns, c)
		}
		if s.options.ofColumn(c.name) == "" {
			t.noteMixed(values)
		}
	}
	for values := range slices.Chunk(all, width) {
		t.Rows = append(t.Rows, s.keys.WithValues(values))
	}
	return t, nil
}
