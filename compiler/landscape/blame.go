package landscape

import (
	"cmp"
	"math/rand/v2"
)

// culprit follows a broken constraint down to a source that could help to mend it.
func (c *circuit) culprit(random *rand.Rand) (id int32, ok bool) {
	count := c.cells[c.brokenCount]
	if count == 0 {
		return 0, false
	}
	id = c.constraints[c.cells[c.broken+int32(random.Int64N(count))]].gate
	for direction := int64(0); c.gates[id].kind != source; {
		var in input
		if in, direction, ok = c.blame(id, direction, random); !ok {
			return 0, false
		}
		id = in.gate
	}
	return id, true
}

// blame picks an input that could make a formula flip, or a number go in a
// direction: up, down, or either way for 0. It says which way that input should go.
func (c *circuit) blame(id int32, direction int64, random *rand.Rand) (in input, way int64, ok bool) {
	g := &c.gates[id]
	failing := g.formula && c.cells[id] > 0
	helps := func(input) bool { return true }
	switch {
	case g.kind == equal:
		return g.inputs[0], int64(cmp.Compare(g.k, c.read(g.inputs[0]))), true
	case g.kind == atMost && failing:
		return g.inputs[0], -1, true
	case g.kind == atMost:
		return g.inputs[0], 1, true
	case g.kind == maximum && direction < 0, g.kind == minimum && direction > 0:
		return c.extreme(g), direction, true
	case g.kind == element:
		if in, ok = c.chosen(g); ok && random.IntN(2) == 0 {
			return in, direction, true
		}
		return g.inputs[0], 0, true
	case g.kind == and && failing:
		helps = func(in input) bool { return c.read(in) > 0 }
	case g.kind == distinct && failing && g.counted():
		helps = func(in input) bool { return c.cells[g.occupancy(c.read(in))] > 1 }
	case g.kind == sum && direction != 0:
		in, ok = c.anyInput(g, random, func(in input) bool { return c.canGo(in.gate, direction*in.weight > 0) })
		return in, direction * int64(cmp.Compare(in.weight, 0)), ok
	}
	in, ok = c.anyInput(g, random, helps)
	return in, 0, ok
}

// canGo reports whether a part of a sum has room to rise, or to fall.
func (c *circuit) canGo(id int32, up bool) bool {
	switch g := &c.gates[id]; {
	case g.formula:
		return c.cells[id] > 0 == up
	case up:
		return c.cells[id] < g.high
	default:
		return c.cells[id] > g.low
	}
}

// anyInput probes at random a few times, which is fair, and then scans, which is sure.
func (c *circuit) anyInput(g *gate, random *rand.Rand, helps func(input) bool) (input, bool) {
	place := 0
	for i := 0; len(g.inputs) > 0 && i < probes+len(g.inputs); i++ {
		if place++; i < probes {
			place = random.IntN(len(g.inputs))
		} else if place == len(g.inputs) {
			place = 0
		}
		if c.work++; helps(g.inputs[place]) && c.gates[g.inputs[place].gate].kind != constant {
			return g.inputs[place], true
		}
	}
	return input{}, false
}
