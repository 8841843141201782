package machine

import "math"

// interval holds every number that an expression can give. Its ends are worked
// out by the operations that work out the numbers, so rounding cannot pass them.
type interval struct{ low, high float64 }

var (
	anyNumber = interval{math.Inf(-1), math.Inf(1)}
	noNumber  = interval{math.Inf(1), math.Inf(-1)}
)

func just(x float64) interval { return interval{x, x} }

// hull is the least interval with these numbers. One that is undefined may be anything.
func hull(a, b, c, d float64) interval {
	if low := min(a, b, c, d); !math.IsNaN(low) {
		return interval{low, max(a, b, c, d)}
	}
	return anyNumber
}

func (a interval) or(b interval) interval { return interval{min(a.low, b.low), max(a.high, b.high)} }

func (a interval) plus(b interval) interval {
	low, high := a.low+b.low, a.high+b.high
	return hull(low, low, high, high)
}

func (a interval) minus(b interval) interval { return a.plus(interval{-b.high, -b.low}) }

func (a interval) times(b interval) interval {
	times := func(x, y float64) float64 {
		if x == 0 || y == 0 { // an infinite end is never reached
			return 0
		}
		return x * y
	}
	return hull(times(a.low, b.low), times(a.low, b.high), times(a.high, b.low), times(a.high, b.high))
}

func (a interval) over(b interval) interval {
	if b.low <= 0 && 0 <= b.high {
		return anyNumber
	}
	return hull(a.low/b.low, a.low/b.high, a.high/b.low, a.high/b.high)
}

func (a interval) div(b interval) interval {
	const exact = 1 << 26 // below this, a rounded quotient has the floor of the true one
	if max(a.abs().high, b.abs().high) > exact {
		return a.over(b).plus(interval{-2, 2}).widened()
	}
	return a.over(b).through(math.Floor)
}

func (a interval) mod(b interval) interval { return b.or(just(0)) }

func (a interval) power(b interval) interval {
	switch {
	case b.low == b.high && b.low > 0 && math.Mod(b.low, 2) == 0:
		a = a.abs()
	case a.low < 0:
		return anyNumber
	}
	return hull(math.Pow(a.low, b.low), math.Pow(a.low, b.high), math.Pow(a.high, b.low), math.Pow(a.high, b.high)).widened()
}

func (a interval) abs() interval { return interval{max(a.low, -a.high, 0), max(a.high, -a.low)} }

func (a interval) least(b interval) interval { return interval{min(a.low, b.low), min(a.high, b.high)} }

func (a interval) greatest(b interval) interval {
	return interval{max(a.low, b.low), max(a.high, b.high)}
}

// through applies a function that never falls.
func (a interval) through(f func(float64) float64) interval {
	low, high := f(a.low), f(a.high)
	return hull(low, low, high, high)
}

// widened allows for a result that is not worked out as its ends were.
func (a interval) widened() interval {
	const slack = 1e-9
	low, high := a.low-slack*math.Abs(a.low), a.high+slack*math.Abs(a.high)
	return hull(low, low, high, high)
}
