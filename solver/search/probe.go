package search

import (
	"context"

	"github.com/thus-lang/thus/solver/work"
)

// probe is a breadth-first search that runs beside a deepening one or that of a
// tree, with a small share of the work. Those alone would take for ever to see
// that a graph with cycles has no goal.
type probe struct {
	Problem
	nodes *store // nil once it has met a goal, an error or its limit
	done  int
	next  Successors
}

func newProbe(p Problem) *probe {
	return &probe{Problem: p, nodes: storeOf(p.Start, min(p.maxStates(), probeWords/(len(p.Start)+stateOverhead)+1))}
}

// isHopeless goes on for its share of the search's expansions, and reports whether no state is left.
func (p *probe) isHopeless(expanded *work.Meter) bool {
	done := int(expanded.Spent)
	share := done / probeShare
	switch {
	case done <= shortSearch:
		share = 0
	case p.Estimate != nil:
		share = min(share, shortSearch+max(done/guidedProbeShare, (done-longSearch)/longProbeShare))
	}
	return p.exhausts(expanded.Context, share)
}

// exhausts goes on until it has expanded so many states, and reports whether none is left.
func (p *probe) exhausts(ctx context.Context, most int) bool {
	for ; p.nodes != nil && p.done < min(p.nodes.Len(), most) && ctx.Err() == nil; p.done++ {
		if !p.advance() {
			p.nodes = nil
		}
	}
	return p.isExhausted()
}

func (p *probe) isExhausted() bool { return p.nodes != nil && p.done == p.nodes.Len() }

// depth is that of the furthest state so far.
func (p *probe) depth() int { return len(p.nodes.trail(p.nodes.Len()-1)) - 1 }

func (p *probe) advance() bool {
	state := p.nodes.At(p.done)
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
