package relation

import "github.com/thus-lang/thus/lang/value"

// Sum says that the first two variables add up to the third. Any two that are
// integers settle the other.
type Sum [3]Var

// Distance says that the second variable is the distance of the first from zero.
type Distance [2]Var

func (c Sum) vars() []Var      { return c[:] }
func (c Distance) vars() []Var { return c[:] }

func (c Sum) ways(b Binding) rows {
	x, hasX := b[c[0]].(value.Int)
	y, hasY := b[c[1]].(value.Int)
	total, hasTotal := b[c[2]].(value.Int)
	switch {
	case hasX && hasY:
		total = x + y
	case hasX && hasTotal:
		y = total - x
	case hasY && hasTotal:
		x = total - y
	default:
		return rows{}
	}
	return rows{1, func(int) []value.Value { return []value.Value{x, y, total} }}
}

func (c Distance) ways(b Binding) rows {
	if x, ok := b[c[0]].(value.Int); ok {
		return rows{1, func(int) []value.Value { return []value.Value{x, max(x, -x)} }}
	}
	distance, ok := b[c[1]].(value.Int)
	if !ok {
		return rows{}
	}
	return rows{2, func(i int) []value.Value { return []value.Value{distance * value.Int(1-2*i), distance} }}
}
