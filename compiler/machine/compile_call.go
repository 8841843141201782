package machine

import (
	"slices"

	"github.com/thus-lang/thus/compiler/ground"
	"github.com/thus-lang/thus/compiler/machine/form"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// inlined is a call whose body is being compiled.
type inlined struct {
	def   *syntax.Def
	args  []form.Form
	start int // the Work before it
}

func (c *compiler) overspent() bool { return c.Work-c.start > maxRoutineWork }

// named compiles a global name that is not called, which is a call if it takes no arguments.
func (c *compiler) named(x syntax.Expr, in *scope) form.Form {
	callee, err := c.eval.Callee(x)
	switch def, _ := ground.Definition(callee); {
	case err != nil || def == nil:
		return nil
	case len(def.Params) > 0:
		return form.Known(callee)
	}
	return c.invoke(x, callee, nil, in)
}

func (c *compiler) call(x *syntax.Call, in *scope) form.Form {
	var callee value.Value
	if b := syntax.BindingOf(x.Callee); b != nil && namesFunction(b) {
		callee, _ = c.eval.Callee(x.Callee)
	} else {
		callee = form.ValueOf(c.expr(x.Callee, in))
	}
	if builtin, ok := callee.(*value.Builtin); ok {
		return c.builtin(builtin, x.Args, in)
	}
	if def, _ := ground.Definition(callee); def == nil {
		return nil
	}
	return c.invoke(x, callee, c.exprs(x.Args, in), in)
}

func (c *compiler) builtin(builtin *value.Builtin, args []syntax.Expr, in *scope) form.Form {
	if builtin.Name == "fail" || builtin.CheckArity(len(args)) != nil {
		return form.Failed()
	}
	if builtin.Apply == nil {
		return nil
	}
	if len(args) == 1 {
		if f := c.aggregate(builtin.Name, args[0], in); f != nil {
			return f
		}
	}
	return c.Call(builtin, c.exprs(args, in))
}

// invoke compiles x, which calls a `def`, a state variable or a judgment with the arguments.
func (c *compiler) invoke(x syntax.Expr, callee value.Value, args []form.Form, in *scope) form.Form {
	def, sets := ground.Definition(callee)
	args, before := c.regroup(args, sets)
	if len(args) != len(sets) {
		return form.Failed()
	}
	if v := c.variableOf(def.Name.Binding); v != nil {
		return form.After(before, c.Read(&v.Array, args))
	}
	for i, set := range sets {
		if set != nil {
			args[i] = c.Item(set, c.Place(args[i], set))
		}
	}
	args, steps := c.PinAll(args, false)
	start := c.Work
	body, costly := c.inline(def, args, in), true
	if body == nil {
		body = c.evaluated(x, in)
	} else {
		costly = c.Work-start >= worthRemembering
	}
	if costly && c.isPure(def) {
		body = c.Remember(args, body)
	}
	return form.After(append(before, steps...), body)
}

// regroup packs several arguments into the one tuple that is wanted, or unpacks one.
func (c *compiler) regroup(args []form.Form, sets []*value.Set) (regrouped []form.Form, steps form.Steps) {
	switch {
	case len(sets) == 1 && len(args) > 1 && sets[0] != nil:
		if factors := sets[0].Factors(); len(factors) == len(args) {
			args = settledEach(args, factors)
		}
		return []form.Form{form.Tuple(value.KindTuple, args)}, nil
	case len(args) == 1 && len(sets) > 1 && sets[0] != nil:
		var whole form.Form
		whole, steps = c.Pin(args[0], false)
		args = c.Unpack(whole, len(sets))
	case len(args) != len(sets):
		return args, nil
	}
	return settledEach(args, sets), steps
}

func settledEach(args []form.Form, sets []*value.Set) []form.Form {
	args = slices.Clone(args)
	for i, set := range sets {
		if set != nil {
			args[i] = settled(args[i], set)
		}
	}
	return args
}

// isPure reports whether a function's result depends on its arguments alone.
func (c *compiler) isPure(def *syntax.Def) bool {
	if def.Body == nil {
		return false
	}
	r := c.readsOf(def.Body)
	return !r.state() && !slices.ContainsFunc(r.names, func(name *syntax.Binding) bool { return !name.Local })
}

// inline compiles the body of a function for its arguments, or gives nil.
func (c *compiler) inline(def *syntax.Def, args []form.Form, in *scope) form.Form {
	if def.Body == nil || c.overspent() || !c.mayRecurse(def, args) {
		return nil
	}
	// The body sees the caller's scope for the names of the judgment; local names are its own.
	for i, param := range def.Params {
		in = in.with(param.Name.Binding, args[i])
	}
	c.inlined = append(c.inlined, inlined{def, args, c.Work})
	defer func() { c.inlined = c.inlined[:len(c.inlined)-1] }()
	return c.expr(def.Body, in)
}

// mayRecurse allows a function into itself while its constant arguments change,
// since those may well bring the recursion to an end.
func (c *compiler) mayRecurse(def *syntax.Def, args []form.Form) bool {
	unchanged := func(a, b form.Form) bool {
		x, y := form.ValueOf(a), form.ValueOf(b)
		return x == nil || y == nil || value.Same(x, y)
	}
	return !slices.ContainsFunc(c.inlined, func(call inlined) bool {
		return call.def == def &&
			(len(c.inlined) >= maxRecursion || c.Work-call.start > maxRecursionWork || slices.EqualFunc(call.args, args, unchanged))
	})
}
