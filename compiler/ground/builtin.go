package ground

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/data"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

func (e *Evaluator) callBuiltin(builtin *value.Builtin, x *syntax.Call) value.Value {
	if syntax.BindingOf(x.Callee) == nil || syntax.BindingOf(x.Callee).Meaning != syntax.IsBuiltin {
		e.check(x, builtin.CheckArity(len(x.Args)))
	}
	if builtin.Apply == nil {
		return e.callHost(builtin.Name, x)
	}
	if list, ok := x.Args[0].(*syntax.Comprehension); ok && list.Kind == value.KindList && isTotal(builtin) {
		return e.guardedTotal(builtin, list)
	}
	args := e.evalAll(x.Args)
	result, err := e.applyBuiltin(builtin, args, x)
	if err != nil {
		e.stopIfAsked()
	}
	switch e.check(x, err); {
	case !isCollection(result):
	case builtin.Name == "slice", builtin.Name == "keys", builtin.Name == "values":
		e.check(x, e.scale.CheckTakenFrom(result, args[0]))
	default:
		e.check(x, e.scale.Check(result))
	}
	return result
}

func isTotal(builtin *value.Builtin) bool { return builtin.Name == "count" || builtin.Name == "sum" }

func isAggregate(builtin *value.Builtin) bool {
	switch builtin.Name {
	case "count", "sum", "product", "min", "max", "all_different":
		return true
	}
	return false
}

// anyMember lets a homonym pass as one of its members, where it does not matter which.
func anyMember(args []value.Value) []value.Value {
	if h, ok := args[0].(*homonym); ok {
		return []value.Value{h.members[0]}
	}
	return args
}

// hasTerm reports whether a built-in works on unknowns without going by cases.
func hasTerm(builtin *value.Builtin) bool {
	return isAggregate(builtin) || builtin.Name == "abs" || builtin.Name == "int"
}

func (e *Evaluator) applyBuiltin(builtin *value.Builtin, args []value.Value, x *syntax.Call) (value.Value, error) {
	needsKnown := holdsUnknown
	if builtin.Shallow {
		needsKnown = isUnknown
	}
	first := slices.IndexFunc(args, needsKnown)
	switch {
	case builtin.Name == "kind":
		return builtin.Call(e.meter.ctx, anyMember(args))
	case first < 0:
		return builtin.Call(e.meter.ctx, args)
	case e.solution != nil && !hasTerm(builtin):
		return builtin.Call(e.meter.ctx, e.demand(value.List(args), x).(value.List))
	case isAggregate(builtin) && len(args) > 1:
		return e.aggregate(builtin.Name, args, x), nil
	case isAggregate(builtin) && args[0].Kind() == value.KindMap:
		return builtin.Call(e.meter.ctx, args)
	case isAggregate(builtin) && !isUnknown(args[0]):
		items, _ := value.Parts(args[0])
		return e.aggregate(builtin.Name, items, x), nil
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

// asksSolver reports whether a built-in makes a known value of an unknown one.
func asksSolver(name string) bool {
	return name == "known" || name == "possible" || name == "solution"
}

// callHost calls the built-ins that are not functions of their arguments alone.
func (e *Evaluator) callHost(name string, x *syntax.Call) value.Value {
	arg := x.Args[0]
	touched, solution := e.touched, e.solution
	defer func() { e.touched, e.solution = touched, solution }()
	e.solution = nil
	switch name {
	case "possible":
		return value.Bool(e.possible(e.formula(arg)))
	case "known":
		if e.possible(e.formula(arg).Not()) {
			return value.Bool(false)
		}
		if !e.possible(term.True) {
			panic(e.failf(x, "the model has no solution, so nothing is known; `explain` shows why"))
		}
		return value.Bool(true)
	case "solution":
		assignment := e.host.Solution()
		if assignment == nil {
			panic(e.failf(x, "there is no solution to look at: the last `solve` found none, or there has been none yet"))
		}
		e.solution = Total(e.terms, assignment)
		return e.known(arg)
	case "fail":
		panic(e.failf(x, "%s", value.Display(e.known(arg))))
	}
	return e.readFile(name, x)
}

func (e *Evaluator) possible(f term.Formula) bool {
	possible, err := e.host.Possible(e.meter.ctx, f)
	if err != nil {
		panic(failure{err})
	}
	return possible
}

func (e *Evaluator) readFile(reader string, x *syntax.Call) value.Value {
	v := e.known(x.Args[0])
	path, ok := v.(value.Text)
	if !ok {
		panic(e.failf(x.Args[0], "`%s` needs the path of a file, not %s", reader, value.Describe(v)))
	}
	file, err := e.host.Open(string(path), x.Span)
	e.check(x.Args[0], err)
	read := data.JSON
	switch {
	case reader == "read_text":
		return value.Text(file.Text)
	case reader == "read_csv":
		read = data.CSV
	case strings.EqualFold(filepath.Ext(file.Name), ".jsonl"):
		read = data.JSONLines
	}
	v, err = read(file)
	e.check(x, err)
	return v
}
