package data

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/width"

	"github.com/thus-lang/thus/lang/value"
)

// notation is a way to write numbers.
type notation struct {
	decimal   string
	thousands string // any one of these
}

var (
	decimalPoint = &notation{decimal: ".", thousands: ", \u00A0\u202F'’"}
	decimalComma = &notation{decimal: ",", thousands: ". \u00A0\u202F'’"}
)

// readNumber reads a cell in either notation.
func readNumber(cell string) (value.Value, bool) {
	if number, ok := decimalPoint.read(cell); ok {
		return number, true
	}
	return decimalComma.read(cell)
}

// notationOf gives the notation of a cell that is a number in just one, else nil.
func notationOf(cell string) *notation {
	_, withPoint := decimalPoint.read(cell)
	_, withComma := decimalComma.read(cell)
	switch {
	case withPoint == withComma:
		return nil
	case withPoint:
		return decimalPoint
	}
	return decimalComma
}

// read takes a cell for a number only if nothing is lost by that: a code such
// as 007, or one too long for an integer, stays a text.
func (n *notation) read(cell string) (value.Value, bool) {
	sign, unsigned := cutSign(narrow(cell))
	mantissa, exponent := unsigned, ""
	if at := strings.IndexAny(unsigned, "eE"); at >= 0 {
		mantissa, exponent = unsigned[:at], unsigned[at:]
	}
	whole, fraction, hasFraction := strings.Cut(mantissa, n.decimal)
	whole = n.ungroup(whole)
	if !allDigits(whole) || !allDigits(fraction) || len(whole) > 1 && whole[0] == '0' || mantissa == "" {
		return nil, false
	}
	if !hasFraction && exponent == "" {
		number, err := strconv.ParseInt(sign+whole, 10, 64)
		return value.Int(number), err == nil
	}
	number, err := strconv.ParseFloat(sign+whole+"."+fraction+exponent, 64)
	return value.Real(number), err == nil
}

// narrow turns full-width digits into plain ones.
func narrow(cell string) string {
	if utf8.RuneCountInString(cell) == len(cell) {
		return cell
	}
	return width.Fold.String(cell)
}

// cutSign knows the bookkeeper's ways too: (3) and 3- are both -3.
func cutSign(cell string) (sign, rest string) {
	for _, minus := range [...][2]string{{"-", ""}, {"−", ""}, {"(", ")"}, {"", "-"}} {
		if rest, ok := strings.CutPrefix(cell, minus[0]); ok && strings.HasSuffix(rest, minus[1]) {
			return "-", strings.TrimSuffix(rest, minus[1])
		}
	}
	return "", strings.TrimPrefix(cell, "+")
}

// ungroup drops the marks between thousands, if they all stand where they should.
func (n *notation) ungroup(whole string) string {
	if allDigits(whole) {
		return whole
	}
	marked := strings.Map(func(r rune) rune {
		if strings.ContainsRune(n.thousands, r) {
			return ','
		}
		return r
	}, whole)
	if digits := strings.ReplaceAll(marked, ",", ""); value.GroupDigits(digits) == marked {
		return digits
	}
	return whole
}

func allDigits(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r < '0' || r > '9' })
}
