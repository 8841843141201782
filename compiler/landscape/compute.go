package landscape

import (
	"math"
	"slices"

	"github.com/thus-lang/thus/lang/value"
)

func (c *circuit) compute(id int32) int64 {
	g := &c.gates[id]
	switch g.kind {
	case source:
		return c.cells[id]
	case constant:
		return g.k
	case sum:
		return g.k + c.cells[g.tally]
	case matrix:
		return g.table.at(c.cells[g.inputs[0].gate], c.cells[g.inputs[1].gate])
	case closure:
		g.definition.close(c, g.inputs)
		return c.cells[id] + 1
	}
	if g.kind.isFormula() {
		return g.grade(c.marginOf(g))
	}
	return c.number(g)
}

// grade flattens a margin that is not wished for, and squeezes a huge one so that totals cannot overflow.
func (g *gate) grade(m int64) int64 {
	const huge, squeeze = 1 << 32, 30
	switch {
	case m > 0 && g.wish&toHold == 0:
		return fails
	case m < 0 && g.wish&toFail == 0:
		return holds
	case m > huge:
		return huge + m>>squeeze
	case m < -huge:
		return -huge + m>>squeeze
	}
	return m
}

func (c *circuit) marginOf(g *gate) int64 {
	switch g.kind {
	case and:
		return c.conjunction(g)
	case distinct:
		if clashes := c.clashes(g); clashes > 0 {
			return clashes
		}
		return holds
	case tour:
		return c.tourMargin(g)
	case head:
		return c.gates[g.inputs[0].gate].definition.margin(g.k)
	}
	first := c.read(g.inputs[0])
	switch {
	case g.kind == xor:
		return margin(first < 0 != (c.read(g.inputs[1]) < 0))
	case g.kind == ifElse && first < 0:
		return c.read(g.inputs[1])
	case g.kind == ifElse:
		return c.read(g.inputs[2])
	case first > g.k:
		return first - g.k
	case g.kind == atMost || first == g.k:
		return first - g.k - 1
	}
	return g.k - first
}

// conjunction fails by all that its parts fail by, and holds by as little as any does.
func (c *circuit) conjunction(g *gate) int64 {
	if failing := c.cells[g.tally]; failing > 0 {
		return failing
	}
	nearest := int64(math.MinInt64 + 1)
	for i := 0; i < len(g.inputs) && nearest < holds && g.wish&toFail != 0; i++ {
		nearest = max(nearest, c.read(g.inputs[i]))
	}
	return nearest
}

func (c *circuit) clashes(g *gate) int64 {
	if g.counted() {
		return c.cells[g.tally]
	}
	c.scratch = c.scratch[:0]
	for _, in := range g.inputs {
		c.scratch = append(c.scratch, c.read(in))
	}
	c.work += 4 * int64(len(g.inputs))
	slices.Sort(c.scratch)
	return int64(len(g.inputs) - len(slices.Compact(c.scratch)))
}

func (c *circuit) tourMargin(g *gate) int64 {
	nodes := len(g.inputs) / 2
	next, skipped := make([]int, nodes), make([]bool, nodes)
	for i := range nodes {
		skipped[i], next[i] = c.read(g.inputs[i]) > 0, int(g.table.find(c.read(g.inputs[nodes+i]), -1))
	}
	c.work += 2 * int64(len(g.inputs))
	if faults := value.TourFaults(next, skipped); faults > 0 {
		return int64(faults)
	}
	return holds
}

// counted reports whether a distinct gate's range is narrow enough for a count of each value.
func (g *gate) counted() bool { return g.high-g.low < 1024+64*int64(len(g.inputs)) }

// number gives the lower bound where the term is undefined, as term.Store.Compute does.
func (c *circuit) number(g *gate) int64 {
	a := c.read(g.inputs[0])
	switch g.kind {
	case absolute:
		return max(a, -a)
	case solved:
		return min(max(value.FloorDiv(a, g.k), g.low), g.high)
	case lookup:
		return g.table.find(a, g.low)
	case maximum, minimum:
		return c.read(c.extreme(g))
	case element, choice:
		if chosen, ok := c.chosen(g); ok {
			return c.read(chosen)
		}
		return g.low
	}
	switch b := c.read(g.inputs[1]); {
	case g.kind == product:
		return a * b
	case b == 0:
		return g.low
	case g.kind == quotient:
		return value.FloorDiv(a, b)
	default:
		return value.FloorMod(a, b)
	}
}

func (c *circuit) extreme(g *gate) input {
	best := g.inputs[0]
	for _, in := range g.inputs[1:] {
		if c.read(in) > c.read(best) == (g.kind == maximum) {
			best = in
		}
	}
	c.work += int64(len(g.inputs) / 2)
	return best
}

// chosen is the input that an element or a choice passes on.
func (c *circuit) chosen(g *gate) (input, bool) {
	if g.kind == element {
		place := g.table.find(c.read(g.inputs[0]), -1)
		return g.inputs[1+place], place >= 0
	}
	for i := 0; i < len(g.inputs); i += 2 {
		if c.work++; c.read(g.inputs[i]) < 0 {
			return g.inputs[i+1], true
		}
	}
	return input{}, false
}
