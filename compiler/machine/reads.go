package machine

import (
	"slices"

	"github.com/thus-lang/thus/compiler/ground"
	"github.com/thus-lang/thus/lang/syntax"
)

// reads is what the value of an expression depends on, besides constants.
type reads struct {
	// names are the local names declared outside it, and those of the judgment.
	names []*syntax.Binding
	// variables are those of the state that it may read, itself or through a call.
	variables []*variable
}

func (r *reads) state() bool { return len(r.variables) > 0 }

func (r *reads) add(names ...*syntax.Binding) {
	for _, b := range names {
		if !slices.Contains(r.names, b) {
			r.names = append(r.names, b)
		}
	}
}

func (c *compiler) readsOf(x syntax.Expr) *reads {
	r := c.reads[x]
	if r != nil {
		return r
	}
	r = &reads{}
	c.scan(x, r, map[*syntax.Def]bool{})
	declared := map[*syntax.Binding]bool{}
	var used []*syntax.Binding
	syntax.Walk(x, func(node syntax.Node) bool {
		if name, ok := node.(*syntax.Name); ok && name.Binding != nil && name.Binding.Local {
			used, declared[name.Binding] = append(used, name.Binding), declared[name.Binding] || name.Binding.Name == name
		}
		return true
	})
	r.add(slices.DeleteFunc(used, func(b *syntax.Binding) bool { return declared[b] })...)
	c.reads[x] = r
	return r
}

// scan adds what x reads apart from local names.
func (c *compiler) scan(x syntax.Expr, r *reads, seen map[*syntax.Def]bool) {
	syntax.Walk(x, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Call:
			if b := syntax.BindingOf(node.Callee); b == nil || !namesFunction(b) {
				// A function that is passed about may be any.
				r.variables = slices.Clone(c.variables)
				r.add(c.judgmentNames...)
			}
		case *syntax.Name:
			c.scanName(node.Binding, r, seen)
		}
		return true
	})
}

func namesFunction(b *syntax.Binding) bool {
	return slices.Contains([]syntax.Meaning{syntax.IsFunction, syntax.IsBuiltin, syntax.IsSymbol, syntax.IsState}, b.Meaning)
}

func (c *compiler) scanName(b *syntax.Binding, r *reads, seen map[*syntax.Def]bool) {
	switch {
	case b == nil || b.Local:
	case b.Meaning == syntax.IsState:
		if v := c.variableOf(b); !slices.Contains(r.variables, v) {
			r.variables = append(r.variables, v)
		}
	case slices.Contains(c.judgmentNames, b):
		r.add(b)
	case b.Meaning == syntax.IsFunction:
		def, _ := ground.Definition(c.eval.Global(b.Slot))
		if def != nil && def.Body != nil && !seen[def] {
			seen[def] = true
			c.scan(def.Body, r, seen)
		}
	}
}
