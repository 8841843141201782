package value

import (
	"errors"
	"math"
)

// Errors of arithmetic.
var (
	ErrOverflow       = errors.New("overflow: the result does not fit in 64 bits")
	ErrDivisionByZero = errors.New("division by zero")
)

// AddInts is a + b, and whether it fits.
func AddInts(a, b int64) (int64, bool) {
	sum := a + b
	return sum, (sum > a) == (b > 0)
}

// SubtractInts is a - b, and whether it fits.
func SubtractInts(a, b int64) (int64, bool) {
	difference := a - b
	return difference, (difference < a) == (b > 0)
}

// MultiplyInts is a * b, and whether it fits.
func MultiplyInts(a, b int64) (int64, bool) {
	if a == 0 || b == 0 {
		return 0, true
	}
	product := a * b
	return product, product/b == a && (a != math.MinInt64 || b != -1)
}

// FloorDiv is a / b rounded down. b is not zero.
func FloorDiv(a, b int64) int64 {
	if a%b != 0 && (a < 0) != (b < 0) {
		return a/b - 1
	}
	return a / b
}

// FloorMod is what FloorDiv leaves over; it has the sign of b.
func FloorMod(a, b int64) int64 {
	return a - b*FloorDiv(a, b)
}

// GCD is the greatest common divisor of two numbers that are not negative. That of 0 and b is b.
func GCD[T int64 | uint64](a, b T) T {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

func raiseInt(base, exponent int64) (int64, bool) {
	result, fits := int64(1), true
	for ; exponent > 0 && fits; exponent >>= 1 {
		if exponent&1 == 1 {
			result, fits = MultiplyInts(result, base)
		}
		if exponent > 1 && fits {
			base, fits = MultiplyInts(base, base)
		}
	}
	return result, fits
}

// OnInts applies an operator that gives an integer: any but Divide and Through,
// and Power only with an exponent that is not negative.
func (op Operator) OnInts(a, b int64) (int64, error) {
	var result int64
	var fits bool
	switch op {
	case Add:
		result, fits = AddInts(a, b)
	case Subtract:
		result, fits = SubtractInts(a, b)
	case Multiply:
		result, fits = MultiplyInts(a, b)
	case Power:
		result, fits = raiseInt(a, b)
	default:
		if b == 0 {
			return 0, ErrDivisionByZero
		}
		if op == Mod {
			return FloorMod(a, b), nil
		}
		result, fits = FloorDiv(a, b), a != math.MinInt64 || b != -1
	}
	if !fits {
		return 0, ErrOverflow
	}
	return result, nil
}
