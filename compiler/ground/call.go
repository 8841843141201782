package ground

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// The limits on recursion: calls in progress, and the expressions open in them all.
const (
	MaxCalls = 20_000
	maxDepth = 6 * MaxCalls
)

// function is a `def`.
type function struct {
	def   *syntax.Def
	label string       // for messages
	sets  []*value.Set // of the parameters; nil where there is none
	// native stands in for the body of a function that is written in Go (see machine.go).
	native func(e *Evaluator, args []value.Value, x syntax.Expr) value.Value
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
	if len(args) != len(f.sets) {
		args = e.regroup(f.label, f.sets, args, x)
	}
	inside := term.True
	for i, set := range f.sets {
		if set != nil {
			var admitted term.Formula
			args[i], admitted = e.admit(f.label, set, args[i], argumentAt(x, i, len(args)))
			inside = e.terms.And(inside, admitted)
		}
	}
	if f.native != nil {
		return f.native(e, args, x)
	}
	var result value.Value
	if e.trying || !slices.ContainsFunc(args, isUnknown) {
		result = e.runBody(f, args, x)
	} else {
		result = e.runOnUnknowns(f, args, x)
	}
	if inside != term.True {
		return e.merge([]term.Formula{inside}, []value.Value{result}, x)
	}
	return result
}

func (e *Evaluator) runBody(f *function, args []value.Value, x syntax.Expr) value.Value {
	return e.invoke(f.label, f.def.Params, args, x, func() value.Value { return e.eval(f.def.Body) })
}

// runOnUnknowns passes unknowns into a function. If it needs them known, as for
// a square root or to end a recursion, it is called on each value they may have.
func (e *Evaluator) runOnUnknowns(f *function, args []value.Value, x syntax.Expr) (result value.Value) {
	const mostCases = 1 << 20
	e.trying = true
	defer func() { e.trying = false }()
	err := e.try(func() { result = e.runBody(f, args, x) })
	if err != nil && isMistake(err) && e.casesOf(args) <= mostCases {
		byCases := func() {
			result = e.expand(value.Tuple(slices.Clone(args)), nil, x, func(known value.Value) (value.Value, error) {
				return e.runBody(f, known.(value.Tuple), x), nil
			})
		}
		if !e.mistaken(byCases) {
			return result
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

// regroup packs arguments into the tuples that are wanted, or unpacks one.
func (e *Evaluator) regroup(label string, sets []*value.Set, args []value.Value, x syntax.Expr) []value.Value {
	switch {
	case len(args) > len(sets) && !slices.Contains(sets, nil):
		if packed := pack(sets, args); packed != nil {
			return packed
		}
	case len(args) == 1 && len(sets) > 1 && sets[0] != nil:
		if samples := samplesOf(args[0]); len(samples) == 0 || lengthOf(samples[0]) == len(sets) {
			parts := make([]value.Value, len(sets))
			for i := range parts {
				parts[i] = e.part(args[0], i, len(parts), x)
			}
			return parts
		}
	}
	panic(e.failf(x, "%s takes %s, not %d", label, value.Plural(len(sets), "argument"), len(args)))
}

// pack gives each set of tuples as many arguments as a tuple has parts, or gives nil if that does not come out even.
func pack(sets []*value.Set, args []value.Value) []value.Value {
	var packed []value.Value
	for i, set := range sets {
		parts := len(args) - (len(sets) - 1 - i) // an empty set has no tuple to go by
		if set.Len() > 0 {
			parts = max(1, lengthOf(set.At(0)))
		}
		switch {
		case parts < 1 || parts > len(args):
			return nil
		case parts == 1:
			packed = append(packed, args[0])
		default:
			packed = append(packed, value.Tuple(slices.Clone(args[:parts])))
		}
		args = args[parts:]
	}
	if len(args) > 0 {
		return nil
	}
	return packed
}

func lengthOf(tuple value.Value) int {
	parts, _ := value.Parts(tuple)
	return len(parts)
}

// argumentAt is the i-th of n arguments of the call x, or x itself if they were regrouped.
func argumentAt(x syntax.Expr, i, n int) syntax.Expr {
	if call, ok := x.(*syntax.Call); ok && len(call.Args) == n {
		return call.Args[i]
	}
	return x
}

// admit checks an argument against its set. A known one must be in it, and
// comes back as the set has it; for an unknown one, inside says where it is.
func (e *Evaluator) admit(label string, set *value.Set, arg value.Value, x syntax.Expr) (admitted value.Value, inside term.Formula) {
	arg = settleAmong(arg, set)
	if !holdsUnknown(arg) {
		place, found := set.Find(arg)
		if !found {
			e.check(x, outside(label, set, arg, x))
		}
		if arg.Kind() == value.KindList || isReal(arg) {
			arg = asTuple(set.At(place))
		}
		return arg, term.True
	}
	e.refuseHomonyms(arg)
	e.check(x, wrongKind(label, set, arg, x))
	return arg, e.terms.And(definedness(e.terms, arg), e.membership(arg, set, x))
}

func asTuple(v value.Value) value.Value {
	if list, ok := v.(value.List); ok {
		return value.Tuple(list)
	}
	return v
}

// outside says why a known argument is not in its set.
func outside(label string, set *value.Set, arg value.Value, x syntax.Expr) error {
	if err := wrongKind(label, set, arg, x); err != nil {
		return err
	}
	return errors.New(value.Brief(arg) + " is outside " + describeSet(set))
}

// wrongKind refuses an argument that is of another kind than everything in the set.
func wrongKind(label string, set *value.Set, arg value.Value, x syntax.Expr) error {
	const enough = 10_000
	for i := range min(set.Len(), enough) {
		if arg.Kind() != value.KindNull && canEqual(arg, set.At(i)) {
			return nil
		}
	}
	if set.Len() == 0 || arg == undefined {
		return nil
	}
	wanted := value.Describe(set.At(0))
	if set.Name != "" {
		wanted = value.OfType(set.Name)
	}
	if arg.Kind() == value.KindTuple && set.At(0).Kind() == value.KindTuple {
		return fmt.Errorf("%s takes %s such as %s, not %s", label, wanted, value.Brief(set.At(0)), value.Brief(arg))
	}
	return fmt.Errorf("%s is %s, and %s takes %s", quoted(x), value.Describe(arg), label, wanted)
}

func describeSet(set *value.Set) string {
	if set.Name == "" {
		return value.Brief(set)
	}
	return "`" + set.Name + "`, which is " + value.Brief(set)
}
