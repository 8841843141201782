package data

import (
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/value"
)

// sheet is a CSV file cut into cells.
type sheet struct {
	file      *source.File
	options   options
	separator rune
	header    row
	rows      []row
	keys      *value.Map // the names of the columns
	named     []int      // and the index of each in a row
}

// cell is a text without the spaces around it, and where it starts in the file.
type cell struct {
	text  string
	start int
}

func (c cell) in(file *source.File) source.Span { return file.Span(c.start, c.start+len(c.text)) }

// row has at least one cell that is not empty.
type row struct {
	line  int
	cells []cell
}

func (r row) text(i int) string {
	if i < len(r.cells) {
		return r.cells[i].text
	}
	return ""
}

func (r row) filled() (count int) {
	for _, c := range r.cells {
		if c.text != "" {
			count++
		}
	}
	return count
}

// indent is the number of empty cells on the left, and label the cell after them.
func (r row) indent() int {
	return slices.IndexFunc(r.cells, func(c cell) bool { return c.text != "" })
}
func (r row) label() cell { return r.cells[r.indent()] }

// isRuled reports whether a row is only a line of dashes, as under the header of a Markdown table.
func (s *sheet) isRuled(r row) bool {
	return !slices.ContainsFunc(r.cells, func(c cell) bool { return strings.Trim(c.text, "-=+:") != "" }) &&
		(len(r.label().text) > 1 || s.separator == '|')
}

// cut fills s.rows, without those that are empty, ruled or skipped.
func (s *sheet) cut() error {
	text := s.findSeparator()
	lineStarts := []int{0, len(s.file.Text) - len(text)} // lines count from 1
	for line := range strings.Lines(text) {
		lineStarts = append(lineStarts, lineStarts[len(lineStarts)-1]+len(line))
	}
	s.rows = make([]row, 0, min(len(lineStarts), len(text)/8)) // as a guess, which a file of empty lines must not inflate
	for reader := newReader(text, s.separator); ; {
		fields, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return source.Errorf(s.file.Span(0, 0), "%q cannot separate cells", s.separator)
		}
		r := row{cells: make([]cell, len(fields))}
		r.line, _ = reader.FieldPos(0)
		for i, field := range fields {
			line, column := reader.FieldPos(i)
			r.cells[i] = cell{strings.TrimSpace(field), min(lineStarts[line]+column-1, len(s.file.Text))}
			// The reader lets any quote pass, but only one inside a bare cell, as in 32", is harmless.
			if raw, quoted := strings.CutPrefix(s.file.Text[r.cells[i].start:], `"`); quoted && !strings.HasPrefix(raw, strings.ReplaceAll(field, `"`, `""`)+`"`) {
				return s.errorAt(cell{`"`, r.cells[i].start}, "this quote is never closed, or something stands between its closing quote and the next %q", s.separator)
			}
		}
		if r.filled() > 0 && !s.isRuled(r) && s.options.ofRow(r) != skipRow {
			s.rows = append(s.rows, r)
		}
	}
}

func newReader(text string, separator rune) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes, reader.ReuseRecord = separator, -1, true, true
	reader.TrimLeadingSpace = separator != '\t' // that would swallow empty cells
	return reader
}

// findSeparator takes the one that a `sep=` line names, else the one that parts
// the most of the first rows. It gives the text with any `sep=` line left empty.
func (s *sheet) findSeparator() string {
	text := s.file.Text
	first, _, _ := strings.Cut(text, "\n")
	if named, ok := strings.CutPrefix(strings.Trim(first, `" `), "sep="); ok && named != "" {
		s.separator, _ = utf8.DecodeRuneInString(named)
		return text[len(first):]
	}
	most := 0
	s.separator = ','
	for _, separator := range "\t;|," { // a comma loses a tie: it is the likeliest inside a cell
		if parted := partedRows(text, separator); parted > most {
			s.separator, most = separator, parted
		}
	}
	return text
}

// partedRows counts those of the first rows in which separator stands between cells.
func partedRows(text string, separator rune) (count int) {
	reader := newReader(text, separator)
	for range sampleRows {
		cells, _ := reader.Read()
		if separator == '\t' { // one at the edge of a line may be stray space
			cells = slices.DeleteFunc(cells, func(cell string) bool { return strings.TrimSpace(cell) == "" })
		}
		if len(cells) > 1 {
			count++
		}
	}
	return count
}

func (s *sheet) errorAt(at cell, format string, args ...any) *source.Error {
	return source.Errorf(at.in(s.file), format, args...)
}
