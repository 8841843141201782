package ground

import (
	"slices"

	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

func (e *Evaluator) callBuiltin(builtin *value.Builtin, x *syntax.Call) value.Value {
	if builtinNamed(x.Callee) == "" { // passed as a value, so the resolver has not counted its arguments
		e.check(x, builtin.CheckArity(len(x.Args)))
	}
	if builtin.Apply == nil {
		return e.callHost(builtin.Name, x)
	}
	if list, ok := x.Args[0].(*syntax.Comprehension); ok && list.Kind == value.KindList && isTotal(builtin) {
		return e.guardedTotal(builtin, list)
	}
	args, guards := e.guardedArguments(builtin, x)
	e.needMemory(bytesForBuiltin(builtin.Name, args))
	if e.tables != nil && (builtin.Name == "min" || builtin.Name == "max" || builtin.Name == "sorted") {
		e.checkOrder(x, orderedBy(args)...)
	}
	result, err := e.applyGuarded(builtin, args, guards, x)
	if err != nil {
		e.stopIfAsked()
	}
	switch e.check(x, err); {
	case !isCollection(result):
	case builtin.Name == "slice", builtin.Name == "keys", builtin.Name == "values":
		e.check(x, e.sizes.CheckTakenFrom(result, args[0]))
	default:
		e.check(x, e.sizes.Check(result))
	}
	return result
}

// orderedBy gives the items that min, max or sorted would compare.
func orderedBy(args []value.Value) []value.Value {
	collection, ok := args[0].(value.Sequence)
	if !ok || len(args) > 1 {
		return args
	}
	if set, ok := collection.(*value.Set); ok && !set.Listed() {
		return nil // a range or a product, which may be vast
	}
	items, _ := value.Items(collection) // they are listed already
	return items
}

// builtinNamed gives the name of the built-in that x plainly names, or "".
func builtinNamed(x syntax.Expr) string {
	if b := syntax.BindingOf(x); b != nil && b.Meaning == syntax.IsBuiltin {
		return value.Builtins[b.Slot].Name
	}
	return ""
}

func isTotal(builtin *value.Builtin) bool { return builtin.Name == "count" || builtin.Name == "sum" }

func isAggregate(builtin *value.Builtin) bool {
	switch builtin.Name {
	case "count", "sum", "product", "min", "max", "all_different":
		return true
	}
	return false
}

// hasTerm reports whether a built-in works on unknowns without going by cases.
func hasTerm(builtin *value.Builtin) bool {
	return isAggregate(builtin) || isGlobal(builtin) || builtin.Name == "abs" || builtin.Name == "int"
}

// applyGuarded applies a built-in to those items of its first argument that count.
func (e *Evaluator) applyGuarded(builtin *value.Builtin, args []value.Value, guards guards, x *syntax.Call) (value.Value, error) {
	switch {
	case guards == nil:
		return e.applyBuiltin(builtin, args, x)
	case isGlobal(builtin):
		return e.globalConstraint(builtin, args, guards, x)
	}
	return e.aggregate(builtin.Name, args[0].(value.List), guards, x), nil
}

func (e *Evaluator) applyBuiltin(builtin *value.Builtin, args []value.Value, x *syntax.Call) (value.Value, error) {
	needsKnown := holdsUnknown
	if builtin.Shallow {
		needsKnown = isUnknown
	}
	first := slices.IndexFunc(args, needsKnown)
	switch {
	case builtin.Name == "kind":
		return builtin.Call(e.meter.Context, anyMember(args))
	case builtin.Name == "len" && args[0].Kind() == value.KindText:
		return value.Int(e.texts.Len(args[0].(value.Text))), nil
	case first < 0:
		return builtin.Call(e.meter.Context, args)
	case e.solution != nil && !hasTerm(builtin):
		return builtin.Call(e.meter.Context, e.demand(value.List(args), x).(value.List))
	case isGlobal(builtin) && !isUnknown(args[0]):
		return e.globalConstraint(builtin, args, nil, x)
	case isAggregate(builtin) && len(args) > 1:
		return e.aggregate(builtin.Name, args, nil, x), nil
	case isAggregate(builtin) && args[0].Kind() == value.KindMap:
		return builtin.Call(e.meter.Context, args)
	case isAggregate(builtin) && !isUnknown(args[0]):
		items, _ := value.Parts(args[0])
		return e.aggregate(builtin.Name, items, nil, x), nil
	case builtin.Name == "abs" && isInteger(args[0]):
		n := args[0].(number)
		return number{term: e.terms.Abs(n.term), defined: n.defined}, nil
	case builtin.Name == "int" && isInteger(args[0]):
		return args[0], nil
	}
	u, _, replace := firstUnknownIn(args[first], nil)
	return e.byCases(u, nil, x, func(option value.Value) (value.Value, error) {
		next := slices.Clone(args)
		next[first] = replace(option)
		return e.applyBuiltin(builtin, next, x)
	}), nil
}
