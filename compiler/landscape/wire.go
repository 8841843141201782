package landscape

import "context"

// wire finishes a circuit whose gates and constraints are all there. It connects
// only the gates that a constraint or an output needs, and computes them.
func (c *circuit) wire(ctx context.Context, outputs []int32) {
	needed := c.spreadWishes(outputs)
	c.cells = make([]int64, len(c.gates))
	c.violation, c.brokenCount = c.reserve(1), c.reserve(1)
	c.broken, c.brokenPlace = c.reserve(len(c.constraints)), c.reserve(len(c.constraints))
	for id := range int32(len(c.gates)) {
		switch g := &c.gates[id]; {
		case g.kind == source:
			c.cells[id] = g.k
		case needed[id]:
			stopIfAsked(ctx)
			c.connect(id)
			c.cells[id] = c.compute(id)
			c.keep()
		}
	}
	for i, constraint := range c.constraints {
		c.attach(constraint.gate, use{int32(i), requires, constraint.weight})
	}
	c.keep()
}

func (c *circuit) reserve(cells int) int32 {
	first := len(c.cells)
	c.cells = append(c.cells, make([]int64, cells)...)
	return int32(first)
}

// spreadWishes carries the constraints' wishes down to the comparisons, and says which gates are needed.
func (c *circuit) spreadWishes(outputs []int32) []bool {
	needed := make([]bool, len(c.gates))
	want := func(in input, w wish) {
		if in.weight < 0 {
			w = w&toHold<<1 | w&toFail>>1
		}
		needed[in.gate] = true
		c.gates[in.gate].wish |= w
	}
	for _, id := range outputs {
		needed[id] = true
	}
	for _, constraint := range c.constraints {
		want(constraint, toHold)
	}
	for id := len(c.gates) - 1; id >= 0; id-- {
		g := &c.gates[id]
		for i := 0; i < len(g.inputs) && needed[id]; i++ {
			if g.kind == and || g.kind == ifElse && i > 0 {
				want(g.inputs[i], g.wish)
			} else {
				want(g.inputs[i], 0)
			}
		}
	}
	return needed
}

func (c *circuit) connect(id int32) {
	g := &c.gates[id]
	if g.kind == sum || g.kind == and || g.kind == distinct {
		g.tally = c.reserve(1)
	}
	if g.kind == distinct && g.counted() {
		c.reserve(int(g.high-g.low) + 1)
	}
	for _, in := range g.inputs {
		from := &c.gates[in.gate]
		g.level = max(g.level, from.level+1)
		if !c.indexTest(id, from) {
			c.attach(in.gate, use{id, effectOn(g, from), in.weight})
		}
	}
	for len(c.stale) <= int(g.level) {
		c.stale = append(c.stale, nil)
	}
}

// indexTest files a test of equality under its value, unless its distance says something.
func (c *circuit) indexTest(id int32, subject *gate) bool {
	g := &c.gates[id]
	if g.kind != equal || subject.high-subject.low >= mostTests || g.k < subject.low || g.k > subject.high {
		return false
	}
	if isCode := subject.kind == source || subject.kind == element; !isCode && g.wish&toHold != 0 {
		return false
	}
	if subject.tests == nil {
		subject.tests = make([]int32, subject.high-subject.low+1)
	}
	if subject.tests[g.k-subject.low] != 0 {
		return false
	}
	subject.tests[g.k-subject.low], g.wish = id, 0
	return true
}

func effectOn(g, from *gate) effect {
	switch {
	case g.kind == sum && from.formula:
		return counts
	case g.kind == sum:
		return adds
	case g.kind == and:
		return conjoins
	case g.kind == distinct && g.counted():
		return occupies
	}
	return none
}

// attach adds a use of a gate, and the gate's present value to the user's running total.
func (c *circuit) attach(id int32, u use) {
	c.gates[id].uses = append(c.gates[id].uses, u)
	if u.effect == occupies {
		c.occupy(&c.gates[u.gate], c.cells[id], 1)
	} else {
		c.pass(u, 0, c.cells[id])
	}
}
