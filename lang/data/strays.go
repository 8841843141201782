package data

import (
	"math"
	"slices"
	"strings"

	"github.com/thus-lang/thus/lang/value"
)

var totalLabel = lazily(`(?i)^((grand |sub-?)?totals?|sum|average):?$`)

// checkStrays asks about a row that a spreadsheet keeps among its data, and a model would take for data.
func (s *sheet) checkStrays() error {
	for i, r := range s.rows {
		var seems string
		switch {
		case s.options.ofRow(r) == keepRow:
			continue
		case len(s.named) > 1 && slices.EqualFunc(r.cells, s.header.cells, func(a, b cell) bool { return a.text == b.text }):
			seems = "repeats the header"
		case i == 0 && s.holdsUnits():
			seems = "seems to hold units"
		case len(s.rows) > 1 && totalLabel().MatchString(r.label().text) && slices.ContainsFunc(r.cells, isNumber),
			(i == 0 || i == len(s.rows)-1) && s.addsUpOthers(i):
			seems = "seems to hold the totals of other rows"
		default:
			continue
		}
		name := value.Value(value.Text(r.label().text))
		if r.label().text == s.header.label().text || isNumber(r.label()) {
			name = value.Int(r.line)
		}
		return s.errorAt(r.label(), `this row %s; give read_csv the option {"skip": %s} to leave it out, or {"keep": %[2]s} if it is data`, seems, name)
	}
	return nil
}

// holdsUnits reports whether each cell of the first row is empty, in brackets, or a word above a number.
func (s *sheet) holdsUnits() bool {
	if len(s.rows) < 2 || len(s.named) < 2 {
		return false
	}
	bracketed := func(c cell) bool { return strings.IndexAny(c.text, "([") == 0 }
	return !slices.ContainsFunc(s.named, func(i int) bool {
		above, below := s.rows[0].cells[i], s.rows[1].cells[i]
		return above.text != "" && (isNumber(above) || !isNumber(below) && (!bracketed(above) || bracketed(below)))
	})
}

// addsUpOthers reports whether a row has a label or a gap, and half of its numbers are the sums of the rest of their columns.
func (s *sheet) addsUpOthers(at int) bool {
	r := s.rows[at]
	inColumn, inAll := 2, fewestTerms
	if r.text(s.named[0]) == "" {
		inAll = 2
	}
	if strings.Contains(strings.ToLower(r.label().text), "total") {
		inColumn, inAll = 1, 1
	}
	numbers, sums, allTerms := 0, 0, 0
	for _, i := range s.named {
		total, ok := s.amount(r.cells[i])
		if !ok {
			continue
		}
		terms := 0
		for n, other := range s.rows {
			if x, _ := s.amount(other.cells[i]); x != 0 && n != at {
				total, terms = total-x, terms+1
			}
		}
		if numbers++; terms >= inColumn && math.Abs(total) < rounding {
			sums, allTerms = sums+1, allTerms+terms
		}
	}
	return allTerms >= inAll && 2*sums >= numbers && numbers < len(s.named)
}

func (s *sheet) amount(c cell) (float64, bool) {
	if x, ok := value.Float(decimalPoint.plainly(c.text)); ok {
		return x, true
	}
	if x, ok := value.Float(decimalComma.anyhow(c.text)); ok && s.separator == ';' {
		return x, true
	}
	return value.Float(decimalPoint.anyhow(c.text))
}
