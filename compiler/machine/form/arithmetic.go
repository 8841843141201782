package form

import (
	"math"

	"github.com/thus-lang/thus/lang/value"
)

// Operate is `x op y`.
func (b *Builder) Operate(op value.Operator, x, y Form) Form {
	apply := func(args []value.Value) (value.Value, error) { return op.Apply(args[0], args[1]) }
	sort := x.Sort() | y.Sort()
	if op == value.Through && sort == Whole && !anyFailed(x, y) && (ValueOf(x) == nil || ValueOf(y) == nil) {
		return &interval{x, y}
	}
	if f := b.alongOne(apply, x, y); f != nil {
		return f
	}
	switch left, right := spread(x), spread(y); {
	case op == value.Through:
	case sort == Whole && op != value.Divide && (op != value.Power || asInteger(y).low >= 0):
		return onIntegers(op, asInteger(x), asInteger(y))
	case x.Sort() == Real || y.Sort() == Real || op == value.Divide:
		return &number{Real, onReals(op, Float(x), Float(y), math.MaxFloat64)}
	case sort&^Number == 0 || x.Sort() == Number && y.Sort() == Any || x.Sort() == Any && y.Sort() == Number:
		return &number{Number, onReals(op, Float(x), Float(y), exact-1)}
	case op <= value.Subtract && left != nil && len(left) == len(right):
		parts := make([]Form, len(left))
		for i := range parts {
			parts[i] = b.Operate(op, left[i], right[i])
		}
		return Tuple(value.KindTuple, parts)
	}
	return b.Compute(Any, apply, x, y)
}

// Negate is unary minus.
func (b *Builder) Negate(x Form) Form { return b.Operate(value.Subtract, constant{value.Int(0)}, x) }

func onIntegers(op value.Operator, m, n *integer) *integer {
	x, y, k := m.get, n.get, n.low
	low, high, safe := bounds(op, m, n)
	result := &integer{low: low, high: high}
	switch {
	case !safe:
		return anyInteger(checked(op, x, y))
	case op == value.Add && n.fixed:
		return offset(m, k)
	case op == value.Add && m.fixed:
		return offset(n, m.low)
	case op == value.Subtract && n.fixed && k != math.MinInt64:
		return offset(m, -k)
	case op == value.Add:
		result.get = func() int64 { return x() + y() }
	case op == value.Subtract:
		result.get = func() int64 { return x() - y() }
	case op == value.Multiply && n.fixed:
		result.get = func() int64 { return x() * k }
	case op == value.Multiply:
		result.get = func() int64 { return x() * y() }
	case op == value.Div:
		result.get = func() int64 { return value.FloorDiv(x(), y()) }
	case op == value.Mod:
		result.get = func() int64 { return value.FloorMod(x(), y()) }
	}
	return result
}

// bounds gives those of `m op n`, if that can neither overflow nor divide by zero.
func bounds(op value.Operator, m, n *integer) (low, high int64, safe bool) {
	if op == value.Power || (op == value.Div || op == value.Mod) && n.low <= 0 {
		return 0, 0, false
	}
	if op == value.Mod {
		return 0, n.high - 1, true
	}
	low, high = math.MaxInt64, math.MinInt64
	for _, corner := range [][2]int64{{m.low, n.low}, {m.low, n.high}, {m.high, n.low}, {m.high, n.high}} {
		result, err := op.OnInts(corner[0], corner[1])
		if err != nil {
			return 0, 0, false
		}
		low, high = min(low, result), max(high, result)
	}
	return low, high, true
}

func checked(op value.Operator, x, y func() int64) func() int64 {
	switch op {
	case value.Add:
		return func() int64 { return fitting(value.AddInts(x(), y())) }
	case value.Subtract:
		return func() int64 { return fitting(value.SubtractInts(x(), y())) }
	case value.Multiply:
		return func() int64 {
			a, b := x(), y()
			if a == int64(int32(a)) && b == int64(int32(b)) {
				return a * b
			}
			return fitting(value.MultiplyInts(a, b))
		}
	}
	return func() int64 { return must(op.OnInts(x(), y())) }
}

func fitting(n int64, fits bool) int64 {
	if !fits {
		Bail()
	}
	return n
}

// within bails out if x is past the limit or not a number.
func within(x, limit float64) float64 {
	if !(math.Abs(x) <= limit) {
		Bail()
	}
	return x
}

func onReals(op value.Operator, x, y func() float64, limit float64) func() float64 {
	switch op {
	case value.Add:
		return func() float64 { return within(x()+y(), limit) }
	case value.Subtract:
		return func() float64 { return within(x()-y(), limit) }
	case value.Multiply:
		return func() float64 { return within(x()*y(), limit) }
	case value.Divide:
		return func() float64 { return within(x()/y(), limit) }
	}
	return func() float64 { return within(must(op.OnReals(x(), y())), limit) }
}

// Call is a built-in function of the arguments.
func (b *Builder) Call(builtin *value.Builtin, args []Form) Form {
	if f := b.alongOne(builtin.Apply, args...); f != nil {
		return f
	}
	sort := SortOfAll(args)
	switch name := builtin.Name; {
	case (name == "min" || name == "max") && len(args) > 1 && sort&^Number == 0:
		best := args[0]
		for _, arg := range args[1:] {
			best = extreme(name == "max", best, arg)
		}
		return best
	case name == "int" && sort == Boolean:
		return asBit(Holds(args[0]))
	case name == "len" || name == "count":
		return b.Compute(Whole, builtin.Apply, args...)
	case len(args) == 1 && sort&^Number == 0:
		if f := ofNumber(name, args[0]); f != nil {
			return f
		}
	}
	return b.Compute(Any, builtin.Apply, args...)
}

func ofNumber(name string, x Form) Form {
	get, whole := Float(x), Is(x, Whole)
	smooth := func(f func(float64) float64) Form {
		return &number{Real, func() float64 { return within(f(get()), math.MaxFloat64) }}
	}
	rounded := func(f func(float64) float64) Form {
		if whole {
			return x
		}
		return anyInteger(func() int64 { return int64(within(f(get()), exact)) })
	}
	switch name {
	case "abs":
		return absolute(x)
	case "sqrt":
		return smooth(math.Sqrt)
	case "exp":
		return smooth(math.Exp)
	case "log":
		return smooth(math.Log)
	case "sin":
		return smooth(math.Sin)
	case "cos":
		return smooth(math.Cos)
	case "real":
		return &number{Real, get}
	case "floor":
		return rounded(math.Floor)
	case "ceil":
		return rounded(math.Ceil)
	case "round":
		return rounded(math.Round)
	case "int":
		return rounded(math.Trunc)
	}
	return nil
}

func absolute(x Form) Form {
	if !Is(x, Whole) {
		get := Float(x)
		return &number{x.Sort(), func() float64 { return math.Abs(get()) }}
	}
	n := asInteger(x)
	get := n.get
	return &integer{high: max(-max(n.low, -math.MaxInt64), n.high), get: func() int64 {
		k := get()
		return fitting(max(k, -k), k != math.MinInt64)
	}}
}

func extreme(largest bool, a, b Form) Form {
	if sort := a.Sort() | b.Sort(); sort != Whole {
		x, y := Float(a), Float(b)
		if largest {
			return &number{sort, func() float64 { return max(x(), y()) }}
		}
		return &number{sort, func() float64 { return min(x(), y()) }}
	}
	m, n := asInteger(a), asInteger(b)
	x, y := m.get, n.get
	if largest {
		return &integer{low: max(m.low, n.low), high: max(m.high, n.high), get: func() int64 { return max(x(), y()) }}
	}
	return &integer{low: min(m.low, n.low), high: min(m.high, n.high), get: func() int64 { return min(x(), y()) }}
}

// Relate is `x op y` for a comparison or `in`.
func (b *Builder) Relate(op value.Relation, x, y Form) Form {
	holds := func(args []value.Value) (value.Value, error) {
		result, err := op.Holds(args[0], args[1])
		return value.Bool(result), err
	}
	if f := b.alongOne(holds, x, y); f != nil {
		return f
	}
	switch sort := x.Sort() | y.Sort(); {
	case op == value.NotIn:
		return b.Not(b.Relate(value.In, x, y))
	case op == value.In:
		if f := b.contains(y, x); f != nil {
			return f
		}
	case sort == Whole:
		return compareIntegers(op, asInteger(x), asInteger(y))
	case sort&^Number == 0 || x.Sort() == Number && y.Sort() == Any || x.Sort() == Any && y.Sort() == Number:
		return compare(op, Float(x), Float(y))
	case sort == Pair && op == value.NotEqual:
		return b.Not(b.Relate(value.Equal, x, y))
	case sort == Pair && op == value.Equal:
		left, right := spread(x), spread(y)
		return b.allStrictly([]Form{b.Relate(op, left[0], right[0]), b.Relate(op, left[1], right[1])})
	}
	return b.Compute(Boolean, holds, x, y)
}

func compareIntegers(op value.Relation, m, n *integer) Form {
	x, k, equal := m.get, n.low, op == value.Equal
	switch {
	case n.fixed && op <= value.NotEqual && m.cell != nil:
		cell, code := *m.cell, k-m.low
		return &truth{get: func() bool { return (cell.Get() == code) == equal }}
	case n.fixed && op <= value.NotEqual:
		return &truth{get: func() bool { return (x() == k) == equal }}
	case n.fixed:
		// An ordering with a constant is a test of one side of it.
		below, at, above := op.Admits(-1), op.Admits(0), op.Admits(1)
		return &truth{get: func() bool { v := x(); return v < k && below || v == k && at || v > k && above }}
	case op <= value.NotEqual && m.cell != nil && n.cell != nil && m.low == n.low:
		a, b := m.cell, n.cell
		return &truth{get: func() bool { return (a.Get() == b.Get()) == equal }}
	}
	return compare(op, x, n.get)
}

func compare[T int64 | float64](op value.Relation, x, y func() T) Form {
	switch op {
	case value.Equal:
		return &truth{get: func() bool { return x() == y() }}
	case value.NotEqual:
		return &truth{get: func() bool { return x() != y() }}
	case value.Less:
		return &truth{get: func() bool { return x() < y() }}
	case value.LessOrEqual:
		return &truth{get: func() bool { return x() <= y() }}
	case value.Greater:
		return &truth{get: func() bool { return x() > y() }}
	}
	return &truth{get: func() bool { return x() >= y() }}
}
