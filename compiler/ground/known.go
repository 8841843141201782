package ground

import (
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// known evaluates x where only a known value will do.
func (e *Evaluator) known(x syntax.Expr) value.Value {
	return e.demand(e.eval(x), x)
}

// demand insists that v, the value of x, is known.
func (e *Evaluator) demand(v value.Value, x syntax.Expr) value.Value {
	if !holdsUnknown(v) {
		return v
	}
	if h, ok := v.(*ambiguousName); ok {
		panic(e.unsettled(h))
	}
	if !isUnknown(v) {
		return mapParts(v, func(_ int, part value.Value) value.Value { return e.demand(part, x) })
	}
	if e.solution != nil {
		return e.inSolution(v, x)
	}
	advice := "`solution(…)` after `solve`"
	if _, ok := v.(formula); ok {
		advice = "`known(…)` or `if … then … else`"
	}
	culprit := e.firstUnknown(x)
	panic(e.failf(culprit, "%s is unknown here; use %s", quoted(culprit), advice))
}

// firstUnknown finds the part of x that makes it unknown, as far as names can tell.
func (e *Evaluator) firstUnknown(x syntax.Expr) syntax.Node {
	var culprit syntax.Node
	syntax.Walk(x, func(node syntax.Node) bool {
		part, _ := node.(syntax.Expr)
		if call, ok := node.(*syntax.Call); ok {
			part = call.Callee
		}
		switch binding := syntax.BindingOf(part); {
		case culprit != nil || binding == nil:
		case binding.Meaning == syntax.IsSymbol:
			culprit = node
		case binding.Meaning == syntax.IsBuiltin:
			return !asksSolver(value.Builtins[binding.Slot].Name)
		}
		return culprit == nil
	})
	if culprit == nil {
		return x
	}
	return culprit
}

// inSolution gives the value that v, the unknown value of x, has in the last solution.
func (e *Evaluator) inSolution(v value.Value, x syntax.Expr) value.Value {
	result := Under(e.solution, v)
	if result == nil {
		panic(e.failf(x, "%s is undefined in this solution", quoted(x)))
	}
	return result
}

// shown evaluates something to be printed, for which an ambiguous name is as good as a member.
func (e *Evaluator) shown(x syntax.Expr) value.Value {
	v := e.eval(x)
	if h, ok := v.(*ambiguousName); ok {
		return h.members[0]
	}
	return e.demand(v, x)
}
