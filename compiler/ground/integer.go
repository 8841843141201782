package ground

import (
	"cmp"
	"math"

	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// compareIntegers decides a comparison of plain arithmetic on known integers,
// without boxing a value. Guards such as `abs(a - b) = d` are most of the work
// of some models. It has no effects, so where it gives up, on an error too, the
// general evaluation just starts again.
func (e *Evaluator) compareIntegers(x *syntax.Comparison) (holds, ok bool) {
	op := x.Ops[0]
	if len(x.Ops) > 1 || op == value.In || op == value.NotIn {
		return false, false
	}
	a, ok := e.plainInteger(x.Operands[0], maxPlainDepth)
	if !ok {
		return false, false
	}
	b, ok := e.plainInteger(x.Operands[1], maxPlainDepth)
	if op == value.Equal || op == value.NotEqual {
		return (a == b) == (op == value.Equal), ok
	}
	return op.Admits(cmp.Compare(a, b)), ok
}

func (e *Evaluator) plainInteger(expr syntax.Expr, depth int) (int64, bool) {
	if x, ok := expr.(*syntax.Binary); ok {
		if depth == 0 || x.Op == value.Divide || x.Op == value.Power || x.Op == value.Through {
			return 0, false
		}
		a, aOK := e.localInteger(x.Left)
		if !aOK {
			if a, aOK = e.plainInteger(x.Left, depth-1); !aOK {
				return 0, false
			}
		}
		b, bOK := e.localInteger(x.Right)
		if !bOK {
			if b, bOK = e.plainInteger(x.Right, depth-1); !bOK {
				return 0, false
			}
		}
		switch x.Op {
		case value.Add:
			return value.AddInts(a, b)
		case value.Subtract:
			return value.SubtractInts(a, b)
		}
		result, err := x.Op.OnInts(a, b)
		return result, err == nil
	}
	if x, ok := expr.(*syntax.Call); ok && depth > 0 && isAbs(x) {
		n, ok := e.plainInteger(x.Args[0], depth-1)
		return max(n, -n), ok && n != math.MinInt64
	}
	if x, ok := expr.(*syntax.Literal); ok {
		n, ok := x.Value.(value.Int)
		return int64(n), ok
	}
	return e.localInteger(expr)
}

// localInteger reads the commonest operand, and is small enough to be inlined.
func (e *Evaluator) localInteger(expr syntax.Expr) (int64, bool) {
	x, ok := expr.(*syntax.Name)
	if !ok || !x.Binding.Local {
		return 0, false
	}
	n, ok := e.locals[e.base+x.Binding.Slot].value.(value.Int)
	return int64(n), ok
}

func isAbs(x *syntax.Call) bool {
	name, ok := x.Callee.(*syntax.Name)
	return ok && name.Binding.Meaning == syntax.IsBuiltin && name.Text == "abs" && len(x.Args) == 1
}
