package data

import (
	"math"
	"slices"
	"strings"

	"github.com/thus-lang/thus/lang/value"
)

// checkStrays refuses what a spreadsheet keeps among its data, and a model would take for data.
func (s *sheet) checkStrays(columns []int) error {
	const fewestRows = 3 // with fewer, nothing stands out
	if len(s.rows) < fewestRows {
		return nil
	}
	if first := s.rows[0]; s.holdsUnits(first, columns) {
		return s.errorf(first, "this row seems to hold units, not data; move them into the header, or delete it")
	}
	if last := s.rows[len(s.rows)-1]; s.holdsTotals(last, columns) {
		return s.errorf(last, "this row holds the totals of the rows above, not data; delete it")
	}
	for _, r := range s.rows {
		if i := slices.IndexFunc(r.cells, isSpreadsheetError); i >= 0 {
			return s.errorf(r, "`%s` is a spreadsheet's error, not a value; mend or empty that cell", r.cells[i])
		}
	}
	return nil
}

func isSpreadsheetError(cell string) bool {
	return strings.HasPrefix(cell, "#") && slices.Contains([]string{"#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"}, cell)
}

// holdsUnits reports whether a row has only words that head numbers, or stand alone in brackets.
func (s *sheet) holdsUnits(first row, columns []int) bool {
	bracketed := func(r row, i int) bool { return strings.IndexAny(r.cells[i], "([") == 0 }
	for _, i := range columns {
		cell := first.cells[i]
		_, isNumber := readNumber(cell)
		switch {
		case cell == "":
		case isNumber, cell != "-" && slices.Contains(blanks, cell):
			return false
		case bracketed(first, i) && !slices.ContainsFunc(s.rows[1:], func(r row) bool { return bracketed(r, i) }):
		case len(columns) == 1 || readAll(s.rows[1:], i, readNumber) == nil:
			return false
		}
	}
	return true
}

// holdsTotals reports whether a row is labelled as a total, and has the sum of some column.
func (s *sheet) holdsTotals(last row, columns []int) bool {
	label := strings.ToLower(last.cells[last.indent()])
	if !strings.Contains(label, "total") && !strings.HasPrefix(label, "sum") {
		return false
	}
	return slices.ContainsFunc(columns, func(i int) bool {
		numbers, sum := readAll(s.rows, i, readNumber), 0.0
		if numbers == nil {
			return false
		}
		for _, number := range numbers[:len(numbers)-1] {
			x, _ := value.Float(number)
			sum += x
		}
		total, isNumber := value.Float(numbers[len(numbers)-1])
		return isNumber && math.Abs(sum-total) < 0.01
	})
}
