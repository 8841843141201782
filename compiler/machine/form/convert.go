package form

import (
	"math"
	"slices"

	"github.com/thus-lang/thus/lang/value"
)

// exact bounds the integers that a real holds exactly.
const exact = 1 << 53

func fixedInteger(n int64) *integer { return &integer{low: n, high: n, get: always(n), fixed: true} }

func anyInteger(get func() int64) *integer {
	return &integer{low: math.MinInt64, high: math.MaxInt64, get: get}
}

// size is the number of values that n may have, if that is at most limit.
func (n *integer) size(limit int) (size int, small bool) {
	span := uint64(n.high - n.low)
	return int(span) + 1, span < uint64(limit)
}

// asInteger bails out at any value but an integer.
func asInteger(f Form) *integer {
	switch f := f.(type) {
	case *integer:
		return f
	case constant:
		if n, ok := f.value.(value.Int); ok {
			return fixedInteger(int64(n))
		}
	case *cases:
		if f.sort == Whole {
			return f.integer()
		}
	case failed:
		return &integer{get: bails[int64]()}
	}
	get := Box(f)
	return anyInteger(func() int64 {
		n, ok := get().(value.Int)
		if !ok {
			Bail()
		}
		return int64(n)
	})
}

func (c *cases) integer() *integer {
	numbers, by := c.integers(), c.by
	if c.counts {
		return offset(by, numbers[0])
	}
	n := &integer{low: slices.Min(numbers), high: slices.Max(numbers)}
	n.get = lookUp(c, numbers)
	return n
}

// offset is n + k, which must not overflow.
func offset(n *integer, k int64) *integer {
	switch get := n.get; {
	case k == 0:
		return n
	case n.fixed:
		return fixedInteger(n.low + k)
	case n.cell != nil:
		return inCell(n.cell, n.low+k, n.high+k)
	default:
		return &integer{low: n.low + k, high: n.high + k, get: func() int64 { return get() + k }}
	}
}

// lookUp gives the item of results that stands for the case at hand.
func lookUp[T any](c *cases, results []T) func() T {
	by, cell, values := c.by.get, c.by.cell, c.values
	switch {
	case c.partial:
		return func() T {
			i := by()
			if values[i] == nil {
				Bail()
			}
			return results[i]
		}
	case cell != nil:
		return func() T { return results[cell.Get()] }
	}
	return func() T { return results[by()] }
}

// Float gives a number as a real. It bails out at any other value, and at an integer that would be rounded.
func Float(f Form) func() float64 {
	switch f := f.(type) {
	case *number:
		return f.get
	case constant:
		if x, ok := exactFloat(f.value); ok {
			return always(x)
		}
	case *integer:
		if f.real != nil {
			return f.real
		}
		get := f.get
		return func() float64 {
			n := get()
			if n <= -exact || n >= exact {
				Bail()
			}
			return float64(n)
		}
	case *cases:
		numbers, all := make([]float64, len(f.values)), true
		for i, v := range f.values {
			x, ok := exactFloat(v)
			numbers[i], all = x, all && (ok || v == nil)
		}
		if all {
			return lookUp(f, numbers)
		}
	}
	get := Box(f)
	return func() float64 {
		x, ok := exactFloat(get())
		if !ok {
			Bail()
		}
		return x
	}
}

func exactFloat(v value.Value) (float64, bool) {
	switch v := v.(type) {
	case value.Int:
		return float64(v), -exact < v && v < exact
	case value.Real:
		return float64(v), true
	}
	return 0, false
}

// Condition is f where it is true or false, and bails out elsewhere.
func Condition(f Form) Form {
	if Is(f, Boolean) {
		return f
	}
	get := Box(f)
	return &truth{get: func() bool {
		holds, ok := get().(value.Bool)
		if !ok {
			Bail()
		}
		return bool(holds)
	}}
}

// Holds gives the code of a condition or a step.
func Holds(f Form) func() bool { return asTruth(f).get }

func asTruth(f Form) *truth {
	switch f := Condition(f).(type) {
	case *truth:
		return f
	case constant:
		return &truth{get: always(IsBool(f, true))}
	case *cases:
		if m := f.masks(); m != nil {
			return m.truth()
		}
		results := make([]bool, len(f.values))
		for i, v := range f.values {
			results[i] = v == value.Bool(true)
		}
		return &truth{get: lookUp(f, results)}
	}
	return &truth{get: bails[bool]()}
}

// Box gives the value itself.
func Box(f Form) func() value.Value {
	if f.Sort()&Unsettled != 0 {
		return bails[value.Value]()
	}
	switch f := f.(type) {
	case constant:
		return always(f.value)
	case *boxed:
		return f.get
	case *cases:
		return lookUp(f, f.values)
	case *integer:
		return func() value.Value { return value.Int(f.get()) }
	case *truth:
		return func() value.Value { return value.Bool(f.get()) }
	case *number:
		return f.box
	case *tuple:
		parts := mapForms(f.parts, Box)
		return func() value.Value { return gathered(f.kind, getAll(parts, make([]value.Value, len(parts)))) }
	case *interval:
		first, last := asInteger(f.first).get, asInteger(f.last).get
		return func() value.Value { return must(value.NewRange(first(), last())) }
	}
	return bails[value.Value]()
}

func (f *number) box() value.Value {
	x := f.get()
	if f.sort != Real && x == math.Trunc(x) {
		Bail() // there is no telling 1 from 1.0
	}
	return value.Real(x)
}

func getAll(parts []func() value.Value, into []value.Value) []value.Value {
	for i, part := range parts {
		into[i] = part()
	}
	return into
}
