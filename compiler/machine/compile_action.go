package machine

import (
	"slices"

	"github.com/thus-lang/thus/compiler/machine/form"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// moves compiles the code that appends the enabled moves to Machine.found.
func (c *compiler) moves(actions []*action) func() bool {
	return form.Holds(c.byMover(func(in *scope) form.Form {
		return c.all(len(actions), func(i int) form.Form {
			a := actions[i]
			var when []syntax.Expr
			if a.syntax.When != nil {
				when = []syntax.Expr{a.syntax.When}
			}
			return c.each(a.syntax.Loop, in, false, func(inner *scope) form.Form {
				return c.guarded(when, inner, func() form.Form { return c.offer(a, in, inner) })
			})
		})
	}))
}

// offer is the step that appends one move. Its rule is compiled for whatever is
// known of the parameters here; the rest travels with the move.
func (c *compiler) offer(a *action, outer, in *scope) form.Form {
	params := make([]form.Form, len(a.names))
	for i, name := range a.names {
		params[i] = in.formOf(name.Binding)
	}
	m, cost := c.Machine, c.cost(a.syntax, in)
	pack, packed, fits := form.Pack(&m.move.code, params)
	if !fits {
		amount, list := form.Float(cost), form.Box(form.Tuple(value.KindList, params))
		return form.Step(func() bool {
			args := []value.Value(list().(value.List))
			return m.add(Move{Cost: amount(), rule: a.plain, args: &args})
		})
	}
	r := m.newRule(a, outer, packed)
	known := !slices.ContainsFunc(params, func(f form.Form) bool { return form.ValueOf(f) == nil })
	if amount, fixed := value.Float(form.ValueOf(cost)); fixed && known && amount > 0 {
		return form.Append(&m.found, Move{Cost: amount, rule: r})
	}
	amount := form.Float(cost)
	return form.Step(func() bool { return m.add(Move{Cost: amount(), rule: r, code: pack()}) })
}

func (c *compiler) cost(s *syntax.Action, in *scope) form.Form {
	switch {
	case s.Cost != nil:
		return c.expr(s.Cost, in)
	case s.Weight != nil:
		return c.expr(s.Weight, in)
	}
	return form.Known(value.Int(1))
}

func (m *Machine) add(move Move) bool {
	if move.Cost < 0 || len(m.found) > m.mostFound {
		form.Bail()
	}
	if move.Cost > 0 || !move.Chance() {
		m.found = append(m.found, move)
	}
	return true
}

// body compiles an action's body. A `var` there takes the sort of its first
// value, and if a later one is of another, the body is compiled again.
func (c *compiler) body(r *rule, in *scope) func() bool {
	for i, name := range r.action.names {
		in = in.with(name.Binding, r.params[i])
	}
	for {
		c.widened = false
		if body := c.block(r.action.syntax.Body, in); !c.widened {
			return form.Holds(body)
		}
	}
}

// block is the steps of some statements; it is false after a `break`.
func (c *compiler) block(body []syntax.Statement, in *scope) form.Form {
	var parts []form.Form
	for _, statement := range body {
		var part form.Form
		if _, simple := statement.(*syntax.Assign); simple {
			part, in = c.statement(statement, in)
			in = forgetAssigned(in, statement)
		} else {
			part, in = c.statement(statement, forgetAssigned(in, statement))
		}
		parts = append(parts, part)
	}
	return c.All(parts...)
}

// forgetAssigned drops what is known of the state variables that a statement may assign.
func forgetAssigned(in *scope, statement syntax.Statement) *scope {
	syntax.Walk(statement, func(node syntax.Node) bool {
		if assign, ok := node.(*syntax.Assign); ok {
			if b := syntax.BindingOf(assign.Target); b != nil && !b.Local && in.formOf(b) != nil {
				in = in.with(b, nil)
			}
		}
		_, isExpr := node.(syntax.Expr)
		return !isExpr
	})
	return in
}

// statement gives its step, and the scope of those that follow.
func (c *compiler) statement(statement syntax.Statement, in *scope) (form.Form, *scope) {
	switch s := statement.(type) {
	case *syntax.Let:
		inner, steps := c.bind(in, s.Pattern, c.expr(s.Value.Expr, in), true)
		var parts []form.Form
		for _, step := range steps {
			parts = append(parts, form.Step(step))
		}
		return c.All(parts...), inner
	case *syntax.Var:
		first, name := c.expr(s.Value.Expr, in), s.Name.Binding
		c.sorts[name] |= first.Sort()
		inner := &scope{outer: in, name: name}
		inner.form, inner.store = c.Variable(c.sorts[name])
		return inner.store(first), inner
	case *syntax.Assign:
		return c.assignment(s, in), in
	case *syntax.If:
		if len(s.Else) == 0 {
			return c.guarded([]syntax.Expr{s.Condition}, in, func() form.Form { return c.block(s.Then, in) }), in
		}
		return c.branch(s.Condition, in, func() form.Form { return c.block(s.Then, in) }, func() form.Form { return c.block(s.Else, in) }), in
	case *syntax.For:
		loop := form.Holds(c.each(s.Loop, in, true, func(in *scope) form.Form { return c.block(s.Body, in) }))
		return form.Step(func() bool { loop(); return true }), in
	case *syntax.While:
		return c.repetition(s, in), in
	}
	return form.Bool(false), in
}

func (c *compiler) assignment(s *syntax.Assign, in *scope) form.Form {
	result, target := c.expr(s.Value.Expr, in), s.Target
	var args []form.Form
	if call, ok := target.(*syntax.Call); ok {
		target, args = call.Callee, c.exprs(call.Args, in)
	}
	name := syntax.BindingOf(target)
	if name.Local {
		if !form.Is(result, c.sorts[name]) {
			c.sorts[name] |= result.Sort()
			c.widened = true
			return form.Failed()
		}
		return in.find(name).store(result)
	}
	v := c.variableOf(name)
	args, steps := c.regroup(args, v.Domain.Factors())
	if len(args) != name.Arity {
		return form.Failed()
	}
	return form.After(steps, c.Write(&v.Array, args, settled(result, v.Values)))
}

func (c *compiler) repetition(s *syntax.While, in *scope) form.Form {
	builder, more, body := c.Builder, form.Holds(c.expr(s.Condition, in)), form.Holds(c.block(s.Body, in))
	return form.Step(func() bool {
		for turns := 1; more() && body(); turns++ {
			if builder.Tick(); turns == maxTurns {
				form.Bail()
			}
		}
		return true
	})
}
