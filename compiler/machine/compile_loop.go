package machine

import (
	"github.com/thus-lang/thus/compiler/ground"
	"github.com/thus-lang/thus/compiler/machine/form"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// each is All of body over the choices of a loop's variables. With snapshot, body may change the state.
func (c *compiler) each(loop *syntax.Loop, in *scope, snapshot bool, body func(*scope) form.Form) form.Form {
	var enter func(levels []ground.Level, in *scope, set form.Form) form.Form
	enter = func(levels []ground.Level, in *scope, set form.Form) form.Form {
		if len(levels) == 0 {
			return form.Condition(body(in))
		}
		level := levels[0]
		var before form.Steps
		if level.Set != nil {
			if set = c.expr(level.Set, in); snapshot || len(levels) > 1 && levels[1].Set == nil {
				set, before = c.Pin(set, snapshot)
			}
		}
		return form.After(before, c.Each(set, func(item form.Form) form.Form {
			inner, steps := c.unpack(in, level.Pattern, item, nil)
			return form.After(steps, c.guarded(level.Guards, inner, func() form.Form { return enter(levels[1:], inner, set) }))
		}))
	}
	return enter(c.eval.Levels(loop), in, nil)
}

func (c *compiler) quantified(x *syntax.Quantified, in *scope) form.Form {
	switch x.Quantifier {
	case syntax.Forall:
		return c.each(x.Loop, in, false, func(in *scope) form.Form { return c.expr(x.Body, in) })
	case syntax.Exists:
		return c.Not(c.each(x.Loop, in, false, func(in *scope) form.Form { return c.Not(c.expr(x.Body, in)) }))
	}
	pattern, items := c.plainLoop(x.Loop, in)
	set, ok := items.(*value.Set)
	if !ok || pattern.Name == nil || set.Len() == 0 {
		return nil
	}
	return c.Only(set, func(visit form.Body) form.Form {
		return c.each(x.Loop, in, false, func(in *scope) form.Form {
			return c.Implies(c.expr(x.Body, in), visit(in.formOf(pattern.Name.Binding)))
		})
	})
}

// plainLoop gives the pattern and the items of a loop with one pattern over a constant.
func (c *compiler) plainLoop(loop *syntax.Loop, in *scope) (*syntax.Pattern, value.Sequence) {
	levels := c.eval.Levels(loop)
	if len(levels) != 1 {
		return nil, nil
	}
	items, _ := form.ValueOf(c.expr(levels[0].Set, in)).(value.Sequence)
	return levels[0].Pattern, items
}

func (c *compiler) comprehension(x *syntax.Comprehension, in *scope) form.Form {
	switch x.Kind {
	case value.KindMap:
		return nil
	case value.KindSet:
		return c.Gather(c.comprehended(x, in), newSet)
	}
	pattern, items := c.plainLoop(x.Loop, in)
	if items == nil || items.Len() > maxListed || x.Loop.Guard != nil || c.overspent() {
		return c.Gather(c.comprehended(x, in), newList)
	}
	parts := make([]form.Form, items.Len())
	for i := range parts {
		inner, steps := c.bind(in, pattern, form.Known(items.At(i)), false)
		parts[i] = form.After(steps, c.expr(x.Item, inner))
	}
	return form.Tuple(value.KindList, parts)
}

func (c *compiler) comprehended(x *syntax.Comprehension, in *scope) form.Loop {
	return func(visit form.Body) form.Form {
		return c.each(x.Loop, in, false, func(in *scope) form.Form { return visit(c.expr(x.Item, in)) })
	}
}

// isList reports whether x is written as a list, or joins such.
func isList(x syntax.Expr) bool {
	switch x := x.(type) {
	case *syntax.Comprehension:
		return x.Kind == value.KindList
	case *syntax.Collection:
		return x.Kind == value.KindList
	case *syntax.Binary:
		return x.Op == value.Add && isList(x.Left) && isList(x.Right)
	}
	return false
}

// itemsOf runs over a collection, and if that is written as a list, does not build it.
func (c *compiler) itemsOf(list syntax.Expr, in *scope) form.Loop {
	if x, ok := list.(*syntax.Comprehension); ok && isList(x) {
		return c.comprehended(x, in)
	}
	if x, ok := list.(*syntax.Binary); ok && isList(x) {
		return func(visit form.Body) form.Form {
			return c.All(c.itemsOf(x.Left, in)(visit), c.itemsOf(x.Right, in)(visit))
		}
	}
	return func(visit form.Body) form.Form { return c.Each(c.expr(list, in), visit) }
}

// aggregate compiles `sum`, `count`, `min`, `max` or `len` of a list without building it, or gives nil.
func (c *compiler) aggregate(name string, list syntax.Expr, in *scope) form.Form {
	switch items := c.itemsOf(list, in); {
	case name == "count":
		return c.Count(items)
	case name == "sum":
		return c.Sum(items)
	case name == "min" || name == "max":
		return c.Extreme(name == "max", items)
	case name == "len" && isList(list):
		return c.Count(func(visit form.Body) form.Form {
			return items(func(item form.Form) form.Form {
				_, steps := c.Pin(item, false)
				return form.After(steps, visit(form.Bool(true)))
			})
		})
	}
	return nil
}
