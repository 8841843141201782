package search

import (
	"math"
	"slices"
)

// maxDepth bounds the path of a deepening search, whose every level has its own storage.
const maxDepth = 1_000_000

// deepener runs depth-first searches under a bound on f, which is the depth or else the cost plus the estimate.
type deepener struct {
	*run
	byDepth bool
	round   int
	bound   float64
	beyond  float64 // the least f that was past the bound

	levels  []*level // the first depth are in use; levels[0] holds only the root
	depth   int
	waiting int
	ids     int
	recent  *cache // nil in a tree
}

// level is the successors of one node on the path.
type level struct {
	Successors
	within []sibling // those to visit
	taken  int       // how many of them have been; the last of those is on the path
	node   sibling
	state  State // of node
}

type sibling struct {
	choice, id int
	g, h       float64
}

func (r *run) byDeepening() ([]State, error) {
	d := &deepener{run: r, byDepth: r.Algorithm != IDAStar}
	h, err := r.estimate(r.Start)
	if err != nil {
		return nil, &Fault{err, Path{States: []State{r.Start}}}
	}
	if d.bound = d.f(0, h); r.Algorithm == DepthLimited {
		d.bound = float64(r.Limit)
	}
	probe := newProbe(r.Problem)
	for {
		before := r.expanded
		switch found, err := d.search(h); {
		case found || err != nil:
			return d.trail(), err
		case math.IsInf(d.beyond, 1) || r.Algorithm != DepthLimited && !r.Tree && probe.isHopeless(r.ctx, r.expanded):
			r.Status = None
			return nil, nil
		case r.Algorithm == DepthLimited:
			r.Status = Cutoff
			return nil, nil
		}
		d.bound = d.beyond
		d.recent.fit(r.expanded - before)
	}
}

func (d *deepener) f(g, h float64) float64 { return g + float64(d.Weight*h) }

// search is one round, from a start whose estimate is h.
func (d *deepener) search(h float64) (found bool, err error) {
	if d.round++; d.recent == nil && !d.Tree {
		d.recent = newCache(len(d.Start))
	}
	d.beyond, d.depth, d.waiting, d.ids = math.Inf(1), 0, 1, d.ids+1
	root := d.descend()
	root.Successors = Successors{width: len(d.Start), states: d.Start}
	root.within = append(root.within, sibling{id: d.ids, h: h})
	for d.depth > 0 {
		l := d.levels[d.depth-1]
		if l.taken == len(l.within) {
			d.depth--
			continue
		}
		d.PeakFrontier = max(d.PeakFrontier, d.waiting)
		l.node, l.taken, d.waiting = l.within[l.taken], l.taken+1, d.waiting-1
		l.state = l.Successors.state(l.node.choice)
		if found, err = d.visit(l); found || err != nil {
			return found, err
		}
	}
	return false, nil
}

func (d *deepener) descend() *level {
	if d.depth == len(d.levels) {
		d.levels = append(d.levels, &level{})
	}
	l := d.levels[d.depth]
	l.within, l.taken, d.depth = l.within[:0], 0, d.depth+1
	return l
}

func (d *deepener) trail() []State {
	states := make([]State, d.depth)
	for i, l := range d.levels[:d.depth] {
		states[i] = slices.Clone(l.state)
	}
	return states
}

func (d *deepener) fault(err error) error { return &Fault{err, retrace(d.Graph, d.trail())} }

// visit tests the node at the end of the path, and expands it.
func (d *deepener) visit(at *level) (found bool, err error) {
	if found, err = d.Goal(at.state); err != nil {
		return false, d.fault(err)
	}
	atLimit := d.byDepth && at.node.g >= d.bound
	switch {
	case found || atLimit:
		if d.Observe != nil {
			d.report(Step{Goal: found, AtLimit: !found}, at)
		}
		if found {
			return true, nil
		}
		return false, d.peek(at)
	case d.depth > min(maxDepth, d.maxStates()):
		return false, &LimitError{d.depth - 1}
	}
	if err := d.tick(); err != nil {
		return false, err
	}
	return false, d.expand(at)
}

// peek tells a cutoff from a dead end, until one cutoff is known.
func (d *deepener) peek(at *level) error {
	if !math.IsInf(d.beyond, 1) {
		return nil
	}
	var next Successors
	if err := next.fill(d.Graph, at.state); err != nil {
		// What lies past the limit is no part of this round, a mistake included.
		d.beyond = d.bound + 1
		return d.ctx.Err()
	}
	for i := range next.costs {
		if d.Tree || !d.onPath(next.state(i), 0, d.depth) {
			d.beyond = d.bound + 1
		}
	}
	return nil
}

func (d *deepener) expand(at *level) error {
	depth := d.depth
	l := d.descend()
	if err := l.fill(d.Graph, at.state); err != nil {
		d.depth = depth
		return d.fault(err)
	}
	var children []Child
	for i, cost := range l.costs {
		if d.byDepth {
			cost = 1
		}
		d.ids++
		child, state := sibling{choice: i, id: d.ids, g: at.node.g + cost}, l.Successors.state(i)
		fate, err := d.judge(&child, state, depth)
		if err != nil {
			l.state = state
			return d.fault(err)
		}
		if fate == Added {
			l.within = append(l.within, child)
		}
		if d.Observe != nil {
			children = append(children, Child{d.describe(child, state), i, fate})
		}
	}
	if d.waiting += len(l.within); d.Observe != nil {
		d.report(Step{Children: children}, at)
	}
	return nil
}

// judge estimates a successor of the path's first depth nodes, and decides on it.
func (d *deepener) judge(child *sibling, state State, depth int) (fate Fate, err error) {
	if !d.Tree && d.closesCycle(state, child.g, depth) {
		return Repeated, nil
	}
	if child.h, err = d.estimate(state); err != nil {
		return Repeated, err
	}
	if f := d.f(child.g, child.h); less(d.bound, f) {
		d.beyond = min(d.beyond, f)
		return Beyond, nil
	}
	if !d.Tree && d.recent.seen(state, child.g, d.round) {
		return Repeated, nil
	}
	return Added, nil
}

// closesCycle looks for a state on the path. By cost it looks only at the last
// two nodes and those of the same g: the bound ends any other cycle, and the cache mostly does sooner.
func (d *deepener) closesCycle(state State, g float64, depth int) bool {
	from := 0
	if !d.byDepth {
		for from = max(depth-2, 0); from > 0 && !less(d.levels[from-1].node.g, g); {
			from--
		}
	}
	return d.onPath(state, from, depth)
}

func (d *deepener) onPath(state State, from, to int) bool {
	for _, l := range d.levels[from:to] {
		if equal(l.state, state) {
			return true
		}
	}
	return false
}

func (d *deepener) describe(s sibling, state State) Node {
	return Node{s.id, slices.Clone(state), s.g, s.h, d.f(s.g, s.h)}
}

func (d *deepener) report(step Step, at *level) {
	step.Round, step.Bound, step.Node = d.round, d.bound, d.describe(at.node, at.state)
	for _, l := range slices.Backward(d.levels[:d.depth]) {
		for _, s := range l.within[l.taken:] {
			step.Frontier = append(step.Frontier, d.describe(s, l.Successors.state(s.choice)))
		}
	}
	d.observe(step)
}
