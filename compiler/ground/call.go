package ground

import (
	"math"
	"runtime"
	"slices"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// function is a `def`.
type function struct {
	def   *syntax.Def
	label string       // for messages
	sets  []*value.Set // of the parameters; nil where there is none
	// native stands in for the body of a function that is written in Go (see machine.go).
	native func(e *Evaluator, args []value.Value, x syntax.Expr) value.Value
}

// newFunction has setOf evaluate the sets of the parameters.
func newFunction(def *syntax.Def, setOf func(syntax.Expr) *value.Set) *function {
	f := &function{def: def, label: "`" + def.Name.Text + "`", sets: make([]*value.Set, len(def.Params))}
	for i, param := range def.Params {
		if param.Set != nil {
			f.sets[i] = setOf(param.Set)
		}
	}
	return f
}

func (*function) Kind() value.Kind { return value.KindFunction }
func (f *function) String() string { return f.def.Name.Text }

func (e *Evaluator) call(x *syntax.Call) value.Value {
	callee := e.callee(x.Callee)
	if builtin, ok := callee.(*value.Builtin); ok {
		return e.callBuiltin(builtin, x)
	}
	mark := len(e.args)
	for _, arg := range x.Args {
		v := e.eval(arg)
		e.args = append(e.args, v)
	}
	var result value.Value
	switch callee := callee.(type) {
	case *symbol:
		result = e.applySymbol(callee, e.args[mark:], x)
	case *function:
		result = e.applyFunction(callee, e.args[mark:], x)
	default:
		advice := ""
		if _, ok := callee.(value.Sequence); ok {
			advice = "; pick an item with square brackets"
		}
		panic(e.failf(x.Callee, "%s is %s, not a function%s", quoted(x.Callee), value.Describe(callee), advice))
	}
	e.args = e.args[:mark]
	return result
}

// callee evaluates what is called, without calling it for lack of parameters.
func (e *Evaluator) callee(expr syntax.Expr) value.Value {
	switch x := expr.(type) {
	case *syntax.Name:
		if !x.Binding.Local {
			return e.global(x)
		}
	case *syntax.Field:
		if x.Name.Binding != nil {
			return e.global(x.Name)
		}
	}
	return e.eval(expr)
}

func (e *Evaluator) applyFunction(f *function, args []value.Value, x syntax.Expr) value.Value {
	args, inside := e.admitAll(f, args, x)
	if f.native != nil {
		return f.native(e, args, x)
	}
	var result value.Value
	mark := e.guard(inside)
	if e.trying || !slices.ContainsFunc(args, isUnknown) {
		result = e.runBody(f, args, x)
	} else {
		result = e.runOnUnknowns(f, args, x)
	}
	if e.unguard(mark); inside != term.True {
		return e.merge([]term.Formula{inside}, []value.Value{result}, x)
	}
	return result
}

// admitAll fits arguments to the parameters, and gives the condition under which they lie in their sets.
func (e *Evaluator) admitAll(f *function, args []value.Value, x syntax.Expr) (_ []value.Value, inside term.Formula) {
	if len(args) != len(f.sets) {
		args = e.regroup(f.label, f.sets, args, x)
	}
	inside = term.True
	for i, set := range f.sets {
		if set != nil {
			var admitted term.Formula
			args[i], admitted = e.admit(f.label, set, args[i], argumentAt(x, i, len(args)))
			inside = e.terms.And(inside, admitted)
		}
	}
	return args, inside
}

func (e *Evaluator) runBody(f *function, args []value.Value, x syntax.Expr) value.Value {
	run := func() value.Value {
		return e.invoke(f.label, f.def.Params, args, x, func() value.Value { return e.eval(f.def.Body) })
	}
	if e.position != nil {
		return e.position.call(f, args, run)
	}
	return run()
}

// runOnUnknowns passes unknowns into a function. If it needs them known, as for
// a square root or to end a recursion, it is called on each value they may have.
func (e *Evaluator) runOnUnknowns(f *function, args []value.Value, x syntax.Expr) (result value.Value) {
	e.trying = true
	defer func() { e.trying = false }()
	err := e.try(func() { result = e.runBody(f, args, x) })
	if err != nil && isMistake(err) && e.casesOf(args) <= maxCallCases {
		byCases := func() {
			result = e.expand(value.Tuple(slices.Clone(args)), nil, x, func(known value.Value) (value.Value, error) {
				return e.runBody(f, known.(value.Tuple), x), nil
			})
		}
		if !e.mistaken(byCases) {
			return e.asData(result, term.True)
		}
	}
	if err != nil {
		panic(failure{err})
	}
	return result
}

// casesOf is the number of ways to give the values that are plain unknowns a known one.
func (e *Evaluator) casesOf(values []value.Value) float64 {
	cases := 1.0
	for _, v := range values {
		switch v := v.(type) {
		case formula:
			cases *= 2
		case number:
			cases *= float64(e.terms.Values(v.term).Len())
		case choice:
			cases *= float64(v.among.Len())
		default:
			if holdsUnknown(v) {
				return math.Inf(1)
			}
		}
	}
	return cases
}

// invoke runs body in a new call, with the parameters as its first locals.
func (e *Evaluator) invoke(label string, params []*syntax.Parameter, args []value.Value, at syntax.Node, body func() value.Value) value.Value {
	if len(e.calls) >= MaxCalls || e.depth > maxDepth {
		advice := ""
		if slices.ContainsFunc(args, holdsUnknown) {
			advice = "; only a known value can stop it, and an argument is unknown"
		}
		panic(e.failf(at, "the recursion does not end, or goes too deep: %s is still calling after %s calls%s",
			label, value.Grouped(int64(len(e.calls))), advice))
	}
	e.step()
	if runtime.GOARCH == "wasm" && (len(e.calls)+1)%callsOnHostStack == 0 {
		runtime.Gosched()
	}
	e.calls = append(e.calls, frame{at: at.Where(), name: label, base: e.base})
	e.base = len(e.locals)
	for i, param := range params {
		e.locals = append(e.locals, local{param.Name, args[i]})
	}
	result := body()
	e.locals, e.base = e.locals[:e.base], e.calls[len(e.calls)-1].base
	e.calls = e.calls[:len(e.calls)-1]
	return result
}
