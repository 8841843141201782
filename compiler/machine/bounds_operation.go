package machine

import (
	"math"
	"slices"

	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

func arithmetic(op value.Operator, x, y extent) extent {
	if x.depth > 0 || y.depth > 0 {
		return anything
	}
	switch op {
	case value.Add:
		return combine(x, y, interval.plus)
	case value.Subtract:
		return combine(x, y, interval.minus)
	case value.Multiply:
		return combine(x, y, interval.times)
	case value.Divide:
		return combine(x, y, interval.over)
	case value.Div:
		return combine(x, y, interval.div)
	case value.Mod:
		return combine(x, y, interval.mod)
	case value.Power:
		return combine(x, y, interval.power)
	case value.Through:
		return x.or(y).collected(max(0, y.numbers.minus(x.numbers).high+1))
	}
	return anything
}

func (s *boundsReader) builtin(name string, args []syntax.Expr) extent {
	if len(args) == 0 {
		return anything
	}
	x := s.extent(args[0])
	through := func(f func(interval) interval) extent {
		return combine(x, extent{}, func(a, _ interval) interval { return f(a) })
	}
	switch name {
	case "fail":
		return extent{numbers: noNumber}
	case "count", "len":
		if items, ok := x.constant.(value.Sequence); ok && name == "len" {
			return extent{numbers: just(float64(items.Len()))}
		}
		return extent{numbers: interval{0, x.item().items}}
	case "sum":
		if x.depth == 1 {
			return extent{numbers: x.numbers.times(interval{0, x.items}).widened()}
		}
	case "min":
		return s.extreme(x, args[1:], interval.least)
	case "max":
		return s.extreme(x, args[1:], interval.greatest)
	case "abs":
		return through(interval.abs)
	case "sin", "cos":
		return extent{numbers: interval{-1, 1}}
	case "list", "set", "sorted", "reversed", "keys", "values":
		return x.item().collected(0)
	}
	if f := risingFunction(name); f != nil && x.depth == 0 && len(args) == 1 {
		return through(func(a interval) interval { return a.through(f) })
	}
	return anything
}

// risingFunction gives a built-in function of one number that never falls, or nil.
func risingFunction(name string) func(float64) float64 {
	switch name {
	case "sqrt":
		return func(x float64) float64 { return math.Sqrt(max(x, 0)) }
	case "log":
		return func(x float64) float64 { return math.Log(max(x, 0)) }
	case "exp":
		return math.Exp
	case "floor":
		return math.Floor
	case "round":
		return math.Round
	case "ceil":
		return math.Ceil
	}
	return nil
}

func (s *boundsReader) extreme(first extent, rest []syntax.Expr, pick func(a, b interval) interval) extent {
	if len(rest) == 0 {
		return first.item()
	}
	for _, arg := range rest {
		next := s.extent(arg)
		if first.depth > 0 || next.depth > 0 {
			return anything
		}
		first = combine(first, next, pick)
	}
	return first
}

// trend is the ways in which moves can change a variable.
type trend struct{ rises, falls bool }

// state is the extent of a value of a variable.
func (s *boundsReader) state(v *variable) extent {
	if v == nil {
		return anything
	}
	o := extentOf(v.Values).item()
	first, last, isRange := v.Values.Range()
	if !isRange || len(v.Cells) != 1 {
		return o
	}
	switch t, cell := s.trendOf(v), &v.Cells[0]; {
	case t.rises && t.falls || !s.addCounter(v):
	case t.rises:
		o.fromNow = func() interval { return interval{float64(first + cell.Get()), float64(last)} }
	default:
		o.fromNow = func() interval { return interval{float64(first), float64(first + cell.Get())} }
	}
	return o
}

// addCounter makes a variable one of the counters, if there is room.
func (s *boundsReader) addCounter(v *variable) bool {
	if !slices.Contains(s.counters, v) && len(s.counters) < mostCounters && v.Values.Len() <= mostValues {
		s.counters = append(s.counters, v)
	}
	return slices.Contains(s.counters, v)
}

// trendOf looks at every assignment to a variable. Only `x := x + step` and
// `x := x - step` can be seen to go one way.
func (s *boundsReader) trendOf(v *variable) trend {
	t, known := s.trends[v]
	if known {
		return t
	}
	s.trends[v] = trend{true, true} // while the steps are read
	isVariable := func(x syntax.Expr) bool { return syntax.BindingOf(x) == v.syntax.Name.Binding }
	// The steps have a boundsReader of their own, for the names of a `def` may be in use.
	aside := newBoundsReader(s.Machine, s.trends)
	syntax.Walk(s.syntax, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Action:
			aside.loop(node.Loop)
		case *syntax.Assign:
			if call, ok := node.Target.(*syntax.Call); ok && isVariable(call.Callee) {
				t = trend{true, true}
			} else if isVariable(node.Target) {
				step := aside.step(node.Value.Expr, isVariable)
				t = trend{t.rises || step.high > 0, t.falls || step.low < 0}
			}
		}
		return true
	})
	s.trends[v] = t
	return t
}

// step bounds how far the value of x lies from that of a variable.
func (s *boundsReader) step(x syntax.Expr, isVariable func(syntax.Expr) bool) interval {
	sum, ok := x.(*syntax.Binary)
	switch {
	case !ok:
	case sum.Op == value.Add && isVariable(sum.Left):
		return s.extent(sum.Right).numbers
	case sum.Op == value.Add && isVariable(sum.Right):
		return s.extent(sum.Left).numbers
	case sum.Op == value.Subtract && isVariable(sum.Left):
		return just(0).minus(s.extent(sum.Right).numbers)
	}
	return anyNumber
}
