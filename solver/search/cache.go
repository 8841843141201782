package search

import (
	"context"
	"math"
)

// cache remembers some of the states that a round of deepening has reached, and
// at what cost. A newcomer takes the place of whatever is in its slot.
type cache struct {
	stride int      // a slot is the round, the cost, and the state
	mask   uint64   // of a slot's number
	slots  []uint64 // end to end
}

// The bounds on the size of a cache, in words. A larger one loses more to slow memory than it prunes.
const (
	leastCache = 1 << 14
	mostCache  = 1 << 17
)

func newCache(width int) *cache {
	c := &cache{stride: width + 2}
	c.fit(leastCache / c.stride)
	return c
}

// fit grows the cache between rounds towards room for so many states. It may be nil.
func (c *cache) fit(states int) {
	if c == nil {
		return
	}
	size := int(c.mask + 1)
	for size < 4*states && 2*size*c.stride <= mostCache {
		size *= 2
	}
	if size*c.stride > len(c.slots) {
		c.mask, c.slots = uint64(size-1), make([]uint64, size*c.stride)
	}
}

// seen reports whether the round has reached the state at no more cost, and otherwise notes it.
func (c *cache) seen(state State, g float64, round int) bool {
	slot := c.slots[int(hash(state)&c.mask)*c.stride:][:c.stride]
	if slot[0] == uint64(round) && equal(state, slot[2:]) && !less(g, math.Float64frombits(slot[1])) {
		return true
	}
	slot[0], slot[1] = uint64(round), math.Float64bits(g)
	for i, word := range state {
		slot[2+i] = word
	}
	return false
}

// probe is a breadth-first search that runs beside a deepening one, with a small
// share of the work. Deepening alone would take for ever to see that a graph
// with cycles has no goal.
type probe struct {
	Problem
	nodes *store // nil once it has met a goal, an error or its limit
	done  int
	next  Successors
}

func newProbe(p Problem) *probe {
	const share = 32 // of the usual limit on states
	probe := &probe{Problem: p, nodes: newStore(len(p.Start), min(p.maxStates(), DefaultMaxStates(len(p.Start))/share+1), false)}
	_, _, _ = probe.nodes.add(p.Start, none) // there is room for one
	return probe
}

// isHopeless goes on for its share of so many expansions, and reports whether no state is left.
func (p *probe) isHopeless(ctx context.Context, expanded int) bool {
	// A short search is left to end by itself, as a textbook has it.
	const short, share = 1000, 32
	for ; expanded > short && p.nodes != nil && p.done < min(p.nodes.len(), expanded/share) && ctx.Err() == nil; p.done++ {
		if !p.advance() {
			p.nodes = nil
		}
	}
	return p.nodes != nil && p.done == p.nodes.len()
}

func (p *probe) advance() bool {
	state := p.nodes.state(p.done)
	if found, err := p.Goal(state); found || err != nil || p.next.fill(p.Graph, state) != nil {
		return false
	}
	for i := range p.next.costs {
		if _, _, err := p.nodes.add(p.next.state(i), p.done); err != nil {
			return false
		}
	}
	return true
}
