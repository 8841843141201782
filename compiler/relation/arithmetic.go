package relation

import (
	"slices"

	"github.com/thus-lang/thus/lang/value"
)

// Sum says that the first two variables add up to the third. Any two that are
// integers, or tuples of them, settle the other.
type Sum [3]Var

// Distance says that the second variable is the distance of the first from zero.
type Distance [2]Var

func (c Sum) vars() []Var      { return c[:] }
func (c Distance) vars() []Var { return c[:] }

func (c Sum) ways(b Binding) rows {
	x, y, total := b[c[0]], b[c[1]], b[c[2]]
	switch {
	case x != nil && y != nil:
		total = combine(value.Add, x, y)
	case x != nil:
		y = combine(value.Subtract, total, x)
	default:
		x = combine(value.Subtract, total, y)
	}
	if x == nil || y == nil || total == nil {
		return rows{}
	}
	return shortRow(x, y, total)
}

// combine is `a op b` if those are integers or tuples of them, and else nil. Other sums cannot be undone exactly.
func combine(op value.Operator, a, b value.Value) value.Value {
	if !integral(a) || !integral(b) {
		return nil
	}
	result, err := op.Apply(a, b)
	if err != nil {
		return nil
	}
	return result
}

func integral(v value.Value) bool {
	if tuple, ok := v.(value.Tuple); ok {
		return !slices.ContainsFunc(tuple, func(part value.Value) bool { return !integral(part) })
	}
	_, ok := v.(value.Int)
	return ok
}

func (c Distance) ways(b Binding) rows {
	if x, ok := b[c[0]].(value.Int); ok {
		return shortRow(b[c[0]], max(x, -x), nil)
	}
	distance, ok := b[c[1]].(value.Int)
	if !ok {
		return rows{}
	}
	return someRows(2, func(i int) []value.Value { return []value.Value{distance * value.Int(1-2*i), distance} })
}
