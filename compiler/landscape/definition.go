package landscape

import (
	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
)

// define makes each derived atom follow its definition. One that rests only on
// earlier ones is just its body; a run that refers forwards is closed as a whole.
func (c *compiler) define(units []*model.Unit) {
	last := map[term.ID]int{} // the last unit, from 1, whose head a term mentions
	for i, unit := range units {
		last[unit.Head.ID()] = i + 1
	}
	walker := c.terms.NewWalker()
	reach := func(unit *model.Unit) int {
		walker.Walk(unit.Body.ID(), func(id term.ID, node term.Node) {
			for _, f := range node.Formulas {
				last[id] = max(last[id], last[f.ID()])
			}
			for _, n := range node.Numbers {
				last[id] = max(last[id], last[n.ID()])
			}
		})
		return last[unit.Body.ID()]
	}
	for start, end := 0, 0; start < len(units); start = end {
		if end = reach(units[start]); end <= start {
			c.variables[c.headOf(units[start])], end = c.build.formula(units[start].Body), start+1
			continue
		}
		for i := start; i < end; i++ {
			end = max(end, reach(units[i]))
		}
		c.defineRecursively(units[start:end])
	}
}

func (c *compiler) headOf(unit *model.Unit) term.Var { return c.terms.Node(unit.Head.ID()).Var() }

// definition is a circuit of its own for recursive rules. Its constraints say
// that each body implies its head, so the broken ones are the rules ready to fire.
type definition struct {
	*circuit
	heads   []int32 // the sources, by constraint
	mirrors []int32 // the sources that copy the inputs of the closure gate
}

func (c *compiler) defineRecursively(units []*model.Unit) {
	inner := newBuilder(c.build.ctx, c.terms)
	d := &definition{circuit: inner.circuit}
	outer := gate{kind: closure, definition: d}
	for _, unit := range units {
		inner.built[unit.Head.ID()] = inner.source(c.headOf(unit), 0)
		d.heads = append(d.heads, inner.built[unit.Head.ID()].gate)
	}
	inner.variable = func(v term.Var) input {
		mirror := inner.source(v, c.terms.Domain(v).Low)
		d.mirrors, outer.inputs = append(d.mirrors, mirror.gate), append(outer.inputs, c.build.node(c.terms.VarID(v)))
		return mirror
	}
	for _, unit := range units {
		ready := inner.add(gate{kind: and, inputs: inner.formulas([]term.Formula{unit.Body, unit.Head.Not()})})
		d.constraints = append(d.constraints, ready.negated())
	}
	d.wire(inner.ctx, nil)
	closed := c.build.add(outer)
	for i, unit := range units {
		c.variables[c.headOf(unit)] = c.build.add(gate{kind: head, k: int64(i), inputs: []input{closed}})
	}
}

// close finds the least fixed point afresh, since a head may have lost its support.
func (d *definition) close(outer *circuit, inputs []input) {
	for i, in := range inputs {
		d.update(d.mirrors[i], outer.read(in))
	}
	for _, id := range d.heads {
		d.update(id, fails)
	}
	for d.settle(); d.cells[d.brokenCount] > 0; d.settle() {
		d.update(d.heads[d.cells[d.broken]], holds)
	}
	d.keep()
	outer.work, d.work = outer.work+d.work+int64(len(inputs)), 0
}

func (d *definition) margin(head int64) int64 { return d.cells[d.heads[head]] }
