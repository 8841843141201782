package value

import (
	"cmp"
	"errors"
	"math"
	"math/big"
)

// Float gives a number as a real.
func Float(v Value) (float64, bool) {
	switch v := v.(type) {
	case Int:
		return float64(v), true
	case Real:
		return float64(v), true
	case Huge:
		x, _ := v.Float64()
		return x, true
	}
	return 0, false
}

// Whole gives the integer that v equals, if any.
func Whole(v Value) (int64, bool) {
	switch v := v.(type) {
	case Int:
		return int64(v), true
	case Real:
		if float64(v) == math.Trunc(float64(v)) && v >= -(1<<63) && v < 1<<63 {
			return int64(v), true
		}
	}
	return 0, false
}

// Finite refuses the results that a Real cannot hold.
func Finite(x float64) (float64, error) {
	switch {
	case math.IsInf(x, 0):
		return 0, errors.New("overflow: the result is too large for a real")
	case math.IsNaN(x):
		return 0, errors.New("the result is not a real number")
	}
	return x, nil
}

// compareNumbers is exact, even where an integer has no equal among the reals.
func compareNumbers(a, b Value) int {
	const exactlyReal = 1 << 53
	m, aIsInt := a.(Int)
	n, bIsInt := b.(Int)
	if aIsInt && bIsInt {
		return cmp.Compare(m, n)
	}
	x, _ := Float(a)
	y, _ := Float(b)
	if x != y || -exactlyReal < x && x < exactlyReal {
		return cmp.Compare(x, y)
	}
	return exactly(a).Cmp(exactly(b))
}

func exactly(number Value) *big.Float {
	switch number := number.(type) {
	case Int:
		return new(big.Float).SetInt64(int64(number))
	case Huge:
		return new(big.Float).SetInt(number.Int)
	}
	return big.NewFloat(float64(number.(Real)))
}

// Number gives a cost or a score as a value: an integer if it is whole.
func Number(x float64) Value {
	const exact = 1 << 53
	if n, whole := Whole(Real(x)); whole && -exact < n && n < exact {
		return Int(n)
	}
	return Real(x)
}
