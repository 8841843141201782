package search

import "github.com/thus-lang/thus/solver/work"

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
	const part = 32 // of the usual limit on states
	return &probe{Problem: p, nodes: storeOf(p.Start, min(p.maxStates(), DefaultMaxStates(len(p.Start))/part+1))}
}

// share is how many states the probe may expand beside so many of the search's own.
func (p *probe) share(expanded int) int {
	const short, long = 1000, 1_000_000
	switch {
	case expanded <= short:
		return 0 // the search is left to end by itself, as a textbook has it
	case p.Estimate == nil:
		return expanded / 8
	}
	// A guided search mostly succeeds, so until it is long it pays little.
	return min(expanded/8, short+max(expanded/128, (expanded-long)/24))
}

// isHopeless goes on for its share of the search's expansions, and reports whether no state is left.
func (p *probe) isHopeless(expanded *work.Meter) bool {
	for ; p.nodes != nil && p.done < min(p.nodes.len(), p.share(int(expanded.Spent))) && expanded.Context.Err() == nil; p.done++ {
		if !p.advance() {
			p.nodes = nil
		}
	}
	return p.isExhausted()
}

func (p *probe) isExhausted() bool { return p.nodes != nil && p.done == p.nodes.len() }

// depth is that of the furthest state so far.
func (p *probe) depth() int { return len(p.nodes.trail(p.nodes.len()-1)) - 1 }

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
