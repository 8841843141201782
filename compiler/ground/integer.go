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

// maxPlainDepth keeps the attempts that give up cheap.
const maxPlainDepth = 6

func (e *Evaluator) plainInteger(expr syntax.Expr, depth int) (int64, bool) {
	var v value.Value
	switch x := expr.(type) {
	case *syntax.Literal:
		v = x.Value
	case *syntax.Name:
		if x.Binding.Local {
			v = e.locals[e.base+x.Binding.Slot].value
		}
	case *syntax.Binary:
		if depth > 0 && x.Op != value.Divide && x.Op != value.Power && x.Op != value.Through {
			return e.plainArithmetic(x, depth-1)
		}
	case *syntax.Call:
		if depth > 0 && isAbs(x) {
			n, ok := e.plainInteger(x.Args[0], depth-1)
			return max(n, -n), ok && n != math.MinInt64
		}
	}
	n, ok := v.(value.Int)
	return int64(n), ok
}

func (e *Evaluator) plainArithmetic(x *syntax.Binary, depth int) (int64, bool) {
	a, ok := e.plainInteger(x.Left, depth)
	if !ok {
		return 0, false
	}
	b, ok := e.plainInteger(x.Right, depth)
	if !ok {
		return 0, false
	}
	result, err := x.Op.OnInts(a, b)
	return result, err == nil
}

func isAbs(x *syntax.Call) bool {
	name, ok := x.Callee.(*syntax.Name)
	return ok && name.Binding.Meaning == syntax.IsBuiltin && name.Text == "abs" && len(x.Args) == 1
}
