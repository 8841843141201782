package data

import (
	"slices"
	"strings"

	"github.com/thus-lang/thus/lang/value"
)

// values reads a column as Booleans or numbers if all its cells are, else as texts.
func (s *sheet) values(column int) ([]value.Value, error) {
	if truths := readAll(s.rows, column, readBool); truths != nil {
		return truths, nil
	}
	numbers, err := s.numbers(column)
	if numbers != nil || err != nil {
		return numbers, err
	}
	return value.ListOf(s.rows, func(r row) value.Value {
		if r.cells[column] == "" {
			return value.Null{}
		}
		return value.Text(r.cells[column])
	}), nil
}

// blanks are how programs write a missing value. Among texts they stay texts.
var blanks = []string{"", "-", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "null", "NULL"}

// readAll gives nil unless read takes every cell that is not a blank, and there is one.
func readAll(rows []row, column int, read func(string) (value.Value, bool)) []value.Value {
	var values []value.Value
	found := false
	for _, r := range rows {
		v, ok := read(r.cells[column])
		if !ok {
			if !slices.Contains(blanks, r.cells[column]) {
				return nil
			}
			v = value.Null{}
		}
		values, found = append(values, v), found || ok
	}
	if !found {
		return nil
	}
	return values
}

func readBool(cell string) (value.Value, bool) {
	truth := strings.EqualFold(cell, "true")
	return value.Bool(truth), truth || strings.EqualFold(cell, "false")
}

// numbers gives nil if the column is not one of numbers.
func (s *sheet) numbers(column int) ([]value.Value, error) {
	if !slices.ContainsFunc(s.rows, func(r row) bool { return !strings.HasPrefix(r.cells[column], "(") }) {
		return nil, nil // labels such as (1), sooner than nothing but debts
	}
	withPoint := readAll(s.rows, column, decimalPoint.read)
	marked := slices.IndexFunc(s.rows, func(r row) bool { return strings.ContainsAny(r.cells[column], ".,") })
	if marked < 0 {
		return withPoint, nil
	}
	withComma := readAll(s.rows, column, decimalComma.read)
	r := s.rows[marked]
	switch cell := r.cells[column]; {
	case withComma == nil && withPoint == nil:
		return nil, s.checkOneNotation(column)
	case withComma == nil:
		return withPoint, nil
	case withPoint == nil && s.separator == ',':
		return nil, s.errorf(r, "`%s` could be a number with a decimal comma, or a list: write a decimal point, "+
			"or save the file with semicolons; in a list, put a space after each comma", cell)
	case withPoint == nil, s.habit() == decimalComma:
		return withComma, nil
	case s.habit() == decimalPoint, s.separator != ';' && !strings.Contains(cell, ","):
		return withPoint, nil
	default:
		return nil, s.errorf(r, "`%s` could be %s or %s: write thousands without a mark, or a fraction with a fourth digit",
			cell, withPoint[marked], withComma[marked])
	}
}

// checkOneNotation refuses a column of numbers that has both 1.5 and 1,5.
func (s *sheet) checkOneNotation(column int) error {
	if readAll(s.rows, column, readNumber) == nil {
		return nil
	}
	r := s.rows[slices.IndexFunc(s.rows, func(r row) bool { return notationOf(r.cells[column]) == decimalComma })]
	return s.errorf(r, "`%s` has a decimal comma, but other numbers in its column have a point", r.cells[column])
}

// findHabit gives the notation of the numbers that can be read only one way, if they agree.
func (s *sheet) findHabit() (habit *notation) {
	for _, r := range s.rows {
		for _, cell := range r.cells {
			switch shown := notationOf(cell); {
			case habit == nil:
				habit = shown
			case shown != nil && shown != habit:
				return nil
			}
		}
	}
	return habit
}
