package data

import (
	"slices"
	"strings"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/value"
)

type column struct {
	name  string
	cells []cell
}

var (
	// blanks are how programs write a missing value. Among texts they stay texts.
	blanks            = []string{"", "-", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "null", "NULL"}
	spreadsheetErrors = []string{"#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"}
)

// cellReader gives the value of a cell, or nil if it is not of its kind.
type cellReader func(text string) value.Value

// read gives the values of all cells, or else the first cell that is neither read nor a blank.
func (c column) read(read cellReader) (values []value.Value, unread *cell) {
	values = make([]value.Value, 0, len(c.cells))
	for i, each := range c.cells {
		v := read(each.text)
		if v == nil && !slices.Contains(blanks, each.text) {
			return nil, &c.cells[i]
		} else if v == nil {
			v = value.Null{}
		}
		values = append(values, v)
	}
	return values, nil
}

func (c column) reads(read cellReader) bool {
	return c.find(func(text string) bool { return read(text) == nil && !slices.Contains(blanks, text) }) == nil
}

func (c column) find(test func(text string) bool) *cell {
	if i := slices.IndexFunc(c.cells, func(each cell) bool { return test(each.text) }); i >= 0 {
		return &c.cells[i]
	}
	return nil
}

// values reads a column as the caller says, or else as its cells show.
func (s *sheet) values(c column) ([]value.Value, error) {
	read := map[value.Text]cellReader{
		asText: func(text string) value.Value { return value.Text(unguarded(text)) }, asNumber: decimalPoint.anyhow, asDecimalComma: decimalComma.anyhow,
	}[s.options.ofColumn(c.name)]
	if read == nil {
		return s.evidentValues(c)
	}
	values, unread := c.read(read)
	if unread != nil {
		return nil, s.errorAt(*unread, "`%s` is not a number as the option %s reads them", unread.text, s.options.ofColumn(c.name))
	}
	return values, nil
}

// evidentValues reads a column as what all of its cells are: plain numbers, Booleans or texts.
// Numbers that are not plain are refused, since as texts they would sort wrongly in silence.
func (s *sheet) evidentValues(c column) ([]value.Value, error) {
	plain, other := decimalPoint, decimalComma
	if s.separator == ';' && !c.reads(plain.plainly) {
		plain, other = other, plain
	}
	values, unplain := c.read(plain.plainly)
	marked := c.find(func(text string) bool { return strings.Contains(text, plain.decimal) })
	broken := c.find(func(text string) bool { return unplain != nil && slices.Contains(spreadsheetErrors, text) })
	switch {
	case c.reads(func(string) value.Value { return nil }): // nothing but blanks
		values, _ = c.read(readText)
	case broken != nil:
		return nil, s.errorAt(*broken, "`%s` is a spreadsheet's error, not a value; mend or empty that cell", broken.text)
	case unplain == nil && marked != nil && s.separator == ';' && c.reads(other.anyhow):
		return nil, s.doubt(c, *marked, "could have a mark between thousands, or decimals")
	case unplain == nil:
		return values, s.checkSpellings(c, plain)
	case c.reads(readDoubtful):
		return nil, s.doubt(c, *unplain, "is not a plainly written number")
	case c.reads(readBool):
		values, _ = c.read(readBool)
	default:
		values, _ = c.read(readText)
	}
	return values, nil
}

// checkSpellings refuses to make one number of two labels, such as the sections 1.1 and 1.10.
func (s *sheet) checkSpellings(c column, n notation) error {
	spellings := map[string]string{}
	for _, each := range c.cells {
		if strings.Contains(each.text, n.decimal) {
			shortest := strings.TrimRight(each.text, "0")
			if before, seen := spellings[shortest]; seen && before != each.text {
				return s.doubt(c, each, "is the same number as `"+before+"` above it, but another text")
			}
			spellings[shortest] = each.text
		}
	}
	return nil
}

func (s *sheet) doubt(c column, at cell, why string) error {
	failure := s.errorAt(at, "`%s` %s; say what the column holds with an option of read_csv", at.text, why)
	for _, n := range []notation{decimalPoint, decimalComma} {
		if v := n.anyhow(at.text); v != nil {
			failure = failure.Notef(source.Span{}, "{%q: %s} reads it as %s", n.option, value.Text(c.name), v)
		}
	}
	return failure.Notef(source.Span{}, "{%q: %s} keeps it as it is written", asText, value.Text(c.name))
}

func readText(text string) value.Value {
	if text == "" {
		return nil
	}
	return value.Text(unguarded(text))
}

func readBool(text string) value.Value {
	if truth := strings.EqualFold(text, "true"); truth || strings.EqualFold(text, "false") {
		return value.Bool(truth)
	}
	return nil
}
