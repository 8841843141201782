package data

import (
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/thus-lang/thus/lang/source"
)

// sheet is a CSV file cut into cells, without its empty rows.
type sheet struct {
	file      *source.File
	separator rune
	header    row
	rows      []row
	habit     func() *notation // how the file writes its numbers, if any cell shows that
}

// row holds cells without the spaces around them.
type row struct {
	line  int
	cells []string
}

func (r row) cell(i int) string {
	if i < len(r.cells) {
		return r.cells[i]
	}
	return ""
}

func (r row) filled() (count int) {
	for _, cell := range r.cells {
		if cell != "" {
			count++
		}
	}
	return count
}

// indent is the number of empty cells on the left.
func (r row) indent() int {
	return slices.IndexFunc(r.cells, func(cell string) bool { return cell != "" })
}

func readSheet(file *source.File) (*sheet, error) {
	s := &sheet{file: file}
	s.habit = sync.OnceValue(s.findHabit)
	text := s.findSeparator()
	for reader := newReader(text, s.separator); ; {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return s, nil
		}
		if err != nil {
			return nil, s.badQuotes(err)
		}
		for i, cell := range cells {
			cells[i] = strings.TrimSpace(cell)
		}
		line, _ := reader.FieldPos(0)
		if r := (row{line, cells}); r.filled() > 0 {
			s.rows = append(s.rows, r)
		}
	}
}

func newReader(text string, separator rune) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord = separator, -1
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
	const sampleRows = 100
	reader := newReader(text, separator)
	reader.LazyQuotes = true // a stray quote is reported later, with the right separator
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

func (s *sheet) badQuotes(err error) error {
	parseError, ok := errors.AsType[*csv.ParseError](err)
	if !ok {
		return source.Errorf(s.line(1), "%q cannot separate cells", s.separator)
	}
	if errors.Is(err, csv.ErrBareQuote) {
		return source.Errorf(s.line(parseError.Line),
			`a cell that holds a quote must itself be in quotes, with that quote doubled: "a ""b"""`)
	}
	return source.Errorf(s.line(parseError.StartLine),
		"a quoted cell in this row is never closed, or has something between its closing quote and the next %q", s.separator)
}

func (s *sheet) errorf(r row, format string, args ...any) error {
	return source.Errorf(s.line(r.line), format, args...)
}

// line is the span of the line with that number.
func (s *sheet) line(number int) source.Span {
	start := 0
	for line := range strings.Lines(s.file.Text) {
		if number--; number == 0 {
			return s.file.Span(start, start+len(line))
		}
		start += len(line)
	}
	return s.file.Span(start, start)
}
