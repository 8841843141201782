package machine

import (
	"errors"
	"slices"
	"strings"

	"github.com/thus-lang/thus/compiler/ground"
	"github.com/thus-lang/thus/compiler/machine/form"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// errMistake stands for whatever the interpreter will say.
var errMistake = errors.New("a mistake")

func (c *compiler) expr(expr syntax.Expr, in *scope) form.Form {
	c.Work++
	if literal, ok := expr.(*syntax.Literal); ok {
		return form.Known(literal.Value)
	}
	if f := in.formOf(syntax.BindingOf(expr)); f != nil {
		return f
	}
	if f := c.fold(expr, in); f != nil {
		return f
	}
	if f := c.compound(expr, in); f != nil {
		return f
	}
	return c.evaluated(expr, in)
}

func (c *compiler) exprs(exprs []syntax.Expr, in *scope) []form.Form {
	forms := make([]form.Form, len(exprs))
	for i, x := range exprs {
		forms[i] = c.expr(x, in)
	}
	return forms
}

// fold has the evaluator compute an expression that reads only constants. Otherwise it gives nil.
func (c *compiler) fold(x syntax.Expr, in *scope) form.Form {
	r := c.readsOf(x)
	if f, done := c.folded[x]; done || r.state() {
		return f
	}
	values := make([]value.Value, len(r.names))
	for i, name := range r.names {
		if values[i] = form.ValueOf(in.formOf(name)); values[i] == nil {
			return nil
		}
	}
	var f form.Form
	if v, err := c.evaluate(c.eval.Value, x, r.names, values); err != nil {
		f = form.Failed()
	} else if ground.IsConstant(v) {
		f = form.Known(v)
	}
	if len(r.names) == 0 {
		c.folded[x] = f
	}
	return f
}

func (m *Machine) evaluate(how func(syntax.Expr) (value.Value, error), x syntax.Expr, names []*syntax.Binding, values []value.Value) (v value.Value, err error) {
	m.begin()
	err = m.eval.Block(func() error {
		for i, name := range names {
			m.eval.Set(name.Name, values[i])
		}
		v, err = how(x)
		return err
	})
	return v, err
}

// evaluated leaves an expression to the evaluator, each time that it is reached.
func (c *compiler) evaluated(x syntax.Expr, in *scope) form.Form {
	var names []*syntax.Binding
	var boxes []func() value.Value
	for _, name := range c.readsOf(x).names {
		// The evaluator has the coefficients already.
		if _, isCoefficient := name.Declaration.(*syntax.Property); !isCoefficient && in.formOf(name) != nil {
			names, boxes = append(names, name), append(boxes, form.Box(in.formOf(name)))
		}
	}
	m, known, values := c.Machine, c.eval.Known, make([]value.Value, len(names))
	return form.Boxed(form.Any, func() value.Value {
		for i, box := range boxes {
			values[i] = box()
		}
		v, err := m.evaluate(known, x, names, values)
		if err != nil {
			form.Bail()
		}
		return v
	})
}

// compound compiles an expression by its parts, or gives nil.
func (c *compiler) compound(expr syntax.Expr, in *scope) form.Form {
	switch x := expr.(type) {
	case *syntax.Name:
		return c.named(x, in)
	case *syntax.Field:
		return c.field(x, in)
	case *syntax.Call:
		return c.call(x, in)
	case *syntax.Not:
		return c.Not(c.expr(x.Operand, in))
	case *syntax.Negate:
		return c.Negate(c.expr(x.Operand, in))
	case *syntax.Binary:
		return c.Operate(x.Op, c.expr(x.Left, in), c.expr(x.Right, in))
	case *syntax.Index:
		return c.index(c.expr(x.Of, in), c.expr(x.Key, in))
	case *syntax.Logic:
		return c.logic(x, in)
	case *syntax.Comparison:
		return c.chain(c.expr(x.Operands[0], in), x.Ops, x.Operands[1:], in)
	case *syntax.Conditional:
		return c.branch(x.Condition, in, func() form.Form { return c.expr(x.Then, in) }, func() form.Form { return c.expr(x.Else, in) })
	case *syntax.LetIn:
		inner, steps := c.bind(in, x.Pattern, c.expr(x.Value, in), false)
		return form.After(steps, c.expr(x.Body, inner))
	case *syntax.Collection:
		return c.collection(x, in)
	case *syntax.Comprehension:
		return c.comprehension(x, in)
	case *syntax.Quantified:
		return c.quantified(x, in)
	case *syntax.Template:
		return c.Compute(form.Other, joined, c.exprs(x.Parts, in)...)
	}
	return nil
}

func joined(parts []value.Value) (value.Value, error) {
	var text strings.Builder
	for _, part := range parts {
		text.WriteString(value.Display(part))
	}
	return value.Text(text.String()), value.CheckText(text.Len())
}

func (c *compiler) field(x *syntax.Field, in *scope) form.Form {
	if x.Name.Binding != nil {
		return c.named(x, in)
	}
	return c.Compute(form.Any, func(args []value.Value) (value.Value, error) {
		if args[0].Kind() != value.KindMap {
			return nil, errMistake
		}
		return value.Lookup(args[0], value.Text(x.Name.Text))
	}, c.expr(x.Of, in))
}

func (c *compiler) index(whole, key form.Form) form.Form {
	if keys, ok := form.ValueOf(whole).(*value.Map); ok {
		key = settled(key, keys)
	}
	return c.Index(whole, key)
}

// settled lets a collection tell which of several members a name in f means.
func settled(f form.Form, among value.Sequence) form.Form {
	return form.Settle(f, func(v value.Value) value.Value { return ground.Settled(v, among) })
}

// branch compiles only the side that a known condition takes.
func (c *compiler) branch(condition syntax.Expr, in *scope, then, otherwise func() form.Form) form.Form {
	switch test := c.expr(condition, in); {
	case form.IsBool(test, true):
		return then()
	case form.IsBool(test, false):
		return otherwise()
	default:
		return c.Choose(test, then(), otherwise())
	}
}

func (c *compiler) logic(x *syntax.Logic, in *scope) form.Form {
	operand := func(i int) form.Form { return form.Condition(c.expr(x.Operands[i], in)) }
	switch x.Op {
	case syntax.Xor:
		return c.Relate(value.NotEqual, operand(0), operand(1))
	case syntax.Iff:
		return c.Relate(value.Equal, operand(0), operand(1))
	case syntax.Implies:
		return c.guarded(x.Operands[:1], in, func() form.Form { return operand(1) })
	case syntax.And:
		return c.all(len(x.Operands), operand)
	}
	return c.Not(c.all(len(x.Operands), func(i int) form.Form { return c.Not(operand(i)) }))
}

// all is All of n parts. Those after one that is known to be false are not compiled.
func (c *compiler) all(n int, part func(i int) form.Form) form.Form {
	var parts []form.Form
	for i := range n {
		if parts = append(parts, part(i)); form.IsBool(parts[i], false) {
			break
		}
	}
	return c.All(parts...)
}

// guarded is then where all the guards hold, and true elsewhere.
func (c *compiler) guarded(guards []syntax.Expr, in *scope, then func() form.Form) form.Form {
	guard := c.all(len(guards), func(i int) form.Form { return c.expr(guards[i], in) })
	if form.IsBool(guard, false) {
		return form.Bool(true)
	}
	return c.Implies(guard, then())
}

// chain is `left ops[0] rest[0] ops[1] rest[1] ...`.
func (c *compiler) chain(left form.Form, ops []value.Relation, rest []syntax.Expr, in *scope) form.Form {
	var right form.Form
	if set, ok := rest[0].(*syntax.Collection); ok && set.Kind == value.KindSet && ops[0] >= value.In && len(ops) == 1 {
		// Looking through the items is quicker than making a set of them.
		if right = c.fold(set, in); right == nil {
			right = form.Tuple(value.KindList, c.exprs(set.Items, in))
		}
	} else {
		right = c.expr(rest[0], in)
	}
	if len(ops) == 1 {
		return c.relate(ops[0], left, right)
	}
	right, steps := c.Pin(right, false)
	return form.After(steps, c.All(c.relate(ops[0], left, right), c.chain(right, ops[1:], rest[1:], in)))
}

func (c *compiler) relate(op value.Relation, left, right form.Form) form.Form {
	if (left.Sort()|right.Sort())&form.Unsettled != 0 && op < value.In {
		left = settled(left, form.Samples(right))
		right = settled(right, form.Samples(left))
	}
	return c.Relate(op, left, right)
}

func (c *compiler) collection(x *syntax.Collection, in *scope) form.Form {
	switch x.Kind {
	case value.KindMap:
		return nil
	case value.KindSet:
		return c.Compute(form.Other, newSet, c.exprs(x.Items, in)...)
	}
	return form.Tuple(x.Kind, c.exprs(x.Items, in))
}

func newSet(items []value.Value) (value.Value, error)  { return value.NewSet(items...), nil }
func newList(items []value.Value) (value.Value, error) { return value.List(slices.Clip(items)), nil }
