package landscape

import "slices"

// circuit keeps gates up to date as its sources change, and can take changes back.
type circuit struct {
	gates       []gate // inputs first; gate 0 is the constant true
	constraints []input

	// cells holds all that changes, so that one trail undoes it all: first the value of
	// each gate, then running totals, then the set of broken constraints.
	cells []int64
	trail []cell
	// The cells of the violation and the size of that set; where its members, and their places, start.
	violation, brokenCount, broken, brokenPlace int32

	stale   [][]int32 // by level
	pending int
	work    int64
	scratch []int64
}

type cell struct {
	index int32
	value int64
}

func (c *circuit) write(index int32, v int64) {
	c.trail = append(c.trail, cell{index, c.cells[index]})
	c.cells[index] = v
}

func (c *circuit) add(index int32, amount int64) { c.write(index, c.cells[index]+amount) }

func (c *circuit) keep() {
	c.work += int64(len(c.trail))
	c.trail = c.trail[:0]
}

func (c *circuit) undo() {
	for _, old := range slices.Backward(c.trail) {
		c.cells[old.index] = old.value
	}
	c.keep()
}

func (c *circuit) read(in input) int64 { return in.weight * c.cells[in.gate] }

// update gives a gate a value, and tells those that use it.
func (c *circuit) update(id int32, now int64) {
	before := c.cells[id]
	if before == now {
		return
	}
	c.write(id, now)
	g := &c.gates[id]
	for _, u := range g.uses {
		if u.effect != none {
			if c.pass(u, before, now); u.effect == requires {
				continue
			}
		}
		c.spoil(u.gate)
	}
	c.work += int64(len(g.uses))
	if g.tests != nil {
		if test := g.tests[before-g.low]; test != 0 {
			c.spoil(test)
		}
		if test := g.tests[now-g.low]; test != 0 {
			c.spoil(test)
		}
	}
}

func (c *circuit) spoil(id int32) {
	if g := &c.gates[id]; !g.stale {
		g.stale = true
		c.stale[g.level] = append(c.stale[g.level], id)
		c.pending++
	}
}

// pass brings a running total up to date with a change of one input.
func (c *circuit) pass(u use, before, now int64) {
	switch u.effect {
	case adds:
		c.add(c.gates[u.gate].tally, u.weight*(now-before))
	case counts:
		c.add(c.gates[u.gate].tally, u.weight*(indicator(now)-indicator(before)))
	case conjoins:
		c.add(c.gates[u.gate].tally, max(u.weight*now, 0)-max(u.weight*before, 0))
	case occupies:
		c.occupy(&c.gates[u.gate], before, -1)
		c.occupy(&c.gates[u.gate], now, 1)
	case requires:
		c.require(u.gate, max(u.weight*before, 0), max(u.weight*now, 0))
	}
}

// occupancy is the cell that counts the inputs of a distinct gate that have the value.
func (g *gate) occupancy(v int64) int32 { return g.tally + 1 + int32(v-g.low) }

// occupy adds or removes one input at a value. The gate's tally is the inputs that are one too many.
func (c *circuit) occupy(g *gate, v, change int64) {
	count := c.cells[g.occupancy(v)]
	c.write(g.occupancy(v), count+change)
	if min(count, count+change) > 0 {
		c.add(g.tally, change)
	}
}

func (c *circuit) require(constraint int32, before, now int64) {
	if before == now {
		return
	}
	c.add(c.violation, now-before)
	switch count := int32(c.cells[c.brokenCount]); {
	case before == 0:
		c.write(c.broken+count, int64(constraint))
		c.write(c.brokenPlace+constraint, int64(count))
		c.add(c.brokenCount, 1)
	case now == 0:
		last, place := c.cells[c.broken+count-1], c.cells[c.brokenPlace+constraint]
		c.write(c.broken+int32(place), last)
		c.write(c.brokenPlace+int32(last), place)
		c.add(c.brokenCount, -1)
	}
}

// settle recomputes the stale gates, each once.
func (c *circuit) settle() {
	for level := 0; c.pending > 0; level++ {
		for _, id := range c.stale[level] {
			c.gates[id].stale = false
			c.update(id, c.compute(id))
		}
		c.pending -= len(c.stale[level])
		c.stale[level] = c.stale[level][:0]
	}
}
