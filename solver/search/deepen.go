package search

import (
	"math"
	"slices"

	"github.com/thus-lang/thus/solver/internal/states"
)

// deepener runs depth-first searches under a bound on f, which is the depth or else the cost plus the estimate.
type deepener struct {
	*run
	byDepth bool
	width   int // of a state
	limit   int // on the states held
	round   int
	bound   float64
	beyond  float64 // the least f that was past the bound
	// A cost below negligible may be lost to rounding, and reach is the bound with that added.
	negligible, reach float64

	// branches holds the root, and then the successors of each node on the path, side by side.
	branches []branch
	states   []uint64 // theirs, end to end
	at       int      // the branch at the end of the path
	waiting  int
	ids      int

	recent    *cache // nil in a tree
	probe     *probe
	index     pathIndex
	expansion Expansion
	next      Successors
}

// branch is a node on the path, or a successor of one.
type branch struct {
	g, h      float64
	id, depth int
	parent    int
	then      int // the branch to visit once all below this one are done, or none
	end       int // the number of branches up to its last sibling
}

func (d *deepener) state(branch int) State {
	return d.states[branch*d.width : (branch+1)*d.width]
}

func (d *deepener) keep(branches int) {
	d.branches, d.states = d.branches[:branches], d.states[:branches*d.width]
}

func (r *run) byDeepening() ([]State, error) {
	h, err := r.estimate(r.Start)
	if err != nil {
		return nil, &Fault{err, Path{States: []State{r.Start}}}
	}
	d := &deepener{run: r, width: len(r.Start), byDepth: r.Algorithm != IDAStar, limit: r.maxStates(), probe: newProbe(r.Problem)}
	if d.expansion.search = d; !r.Tree {
		d.recent = newCache(d.width)
	}
	if r.Algorithm == DepthLimited {
		return d.toLimit()
	}
	for d.bound = d.f(0, h); ; d.bound = d.beyond {
		before := int(r.expanded.Spent)
		if found, err := d.search(h); found || err != nil {
			return d.trail(), err
		}
		if math.IsInf(d.beyond, 1) || d.probe.isHopeless(&d.expanded) {
			r.Status = None
			return nil, nil
		}
		d.recent.renew(int(r.expanded.Spent) - before)
	}
}

// toLimit is the one round of a depth-limited search.
func (d *deepener) toLimit() ([]State, error) {
	d.bound = float64(d.Limit)
	d.recent.renew(mostCache)
	if found, err := d.search(0); found || err != nil {
		return d.trail(), err
	}
	cut := !math.IsInf(d.beyond, 1)
	if d.probe.isExhausted() { // it ended the round, and has seen every state
		cut = d.probe.depth() > d.Limit
	}
	if d.Status = None; cut {
		d.Status = Cutoff
	}
	return nil, nil
}

func (d *deepener) f(g, h float64) float64 { return g + float64(d.Weight*h) }

// search is one round, from a start whose estimate is h.
func (d *deepener) search(h float64) (found bool, err error) {
	d.round, d.beyond, d.waiting, d.ids = d.round+1, math.Inf(1), 1, d.ids+1
	d.negligible = min(max(rounding*d.bound, math.SmallestNonzeroFloat64), 0.5)
	d.reach = d.bound + d.negligible
	d.branches = append(d.branches[:0], branch{h: h, id: d.ids, parent: none, then: none, end: 1})
	d.states = append(d.states[:0], d.Start...)
	for d.at = 0; d.at != none; d.at = d.following() {
		d.PeakFrontier = max(d.PeakFrontier, d.waiting)
		d.waiting--
		if found, err = d.visit(); found || err != nil {
			return found, err
		}
		if d.expanded.Spent%probeEvery == 0 && d.probe.isHopeless(&d.expanded) {
			break
		}
	}
	return false, nil
}

// following is the branch to visit after the one just visited.
func (d *deepener) following() int {
	at := &d.branches[d.at]
	if len(d.branches) > at.end {
		return at.end
	}
	return at.then
}

// visit tests the node at the end of the path, and expands it.
func (d *deepener) visit() (found bool, err error) {
	at, s := &d.branches[d.at], &d.expansion
	state, end, depth := d.state(d.at), at.end, at.depth
	s.g, s.parent = at.g, d.state(max(at.parent, 0))
	d.keep(end)
	fast := d.FastExpand != nil && d.Observe == nil && d.FastExpand(state, s)
	if !fast {
		d.keep(end)
		if found, err = d.Goal(state); err != nil {
			return false, d.fault(err)
		}
		if found || d.byDepth && s.g >= d.bound {
			return found, d.stop(found)
		}
	}
	switch {
	case depth >= maxDepth:
		return false, &LimitError{maxDepth}
	case depth+d.waiting >= d.limit:
		return false, &LimitError{d.limit}
	}
	if err = d.expanded.Add(1); err == nil && !fast {
		err = d.expand(state)
	}
	if err == nil {
		d.adopt(end)
	}
	return false, err
}

// stop deals with a node that is not expanded, being a goal or as deep as is allowed.
func (d *deepener) stop(goal bool) error {
	if d.Observe != nil {
		d.report(Step{Goal: goal, AtLimit: !goal})
	}
	if goal || !math.IsInf(d.beyond, 1) {
		return nil
	}
	// Until one cutoff is known, a look past the limit tells a cutoff from a dead end.
	if err := d.next.fill(d.Graph, d.state(d.at)); err != nil {
		// What lies there is no part of this round, a mistake included.
		d.beyond = d.bound + 1
		return d.expanded.Context.Err()
	}
	for i := range d.next.costs {
		if !d.onPath(d.next.state(i), 0) {
			d.beyond = d.bound + 1
		}
	}
	return nil
}

// expand offers the successors of the path's end, as FastExpand would.
func (d *deepener) expand(state State) error {
	if err := d.next.fill(d.Graph, state); err != nil {
		return d.fault(err)
	}
	for i, cost := range d.next.costs {
		if next := d.next.state(i); d.expansion.Wants(next) {
			h, err := d.estimate(next)
			if err != nil {
				return d.fault(err, slices.Clone(next))
			}
			d.expansion.Offer(next, cost, h)
		}
	}
	return nil
}

// adopt makes the offers, which are the branches from first on, the children of
// the path's end. The cache must not hear of them sooner, since FastExpand may give up.
func (d *deepener) adopt(first int) {
	end := first
	for i := first; i < len(d.branches); i++ {
		if d.Tree || !d.recent.seen(d.state(i), d.branches[i].g) {
			if end < i {
				d.branches[end] = d.branches[i]
				copy(d.state(end), d.state(i))
			}
			end++
		}
	}
	d.keep(end)
	at := &d.branches[d.at]
	for i, then := end-1, at.then; i >= first; i, then = i-1, i {
		child := &d.branches[i]
		child.depth, child.parent, child.then, child.end = at.depth+1, d.at, then, end
	}
	if d.waiting += end - first; d.Observe != nil {
		d.report(Step{Children: d.children(first)})
	}
}

// Expansion takes the successors of one state from FastExpand.
type Expansion struct {
	search *deepener
	g      float64 // of that state
	parent State   // the state before it
}

// Wants reports whether a successor needs an estimate and an Offer. One that only undoes the last move does not.
func (s *Expansion) Wants(state State) bool { return !states.Equal(state, s.parent) || s.search.Tree }

// Offer gives a successor, which is only lent.
func (s *Expansion) Offer(state State, cost, estimate float64) {
	d := s.search
	g := s.g + d.length(cost)
	if f := d.f(g, estimate); f > d.reach {
		if f < d.beyond && !d.onPath(state, 0) {
			d.beyond = f
		}
		return
	}
	// By cost only a free cycle is looked for: the bound ends any other, and the cache mostly does sooner.
	if d.byDepth && d.onPath(state, 0) || cost < d.negligible && d.onPath(state, g-d.negligible) {
		return
	}
	d.ids++
	d.branches = slices.Grow(d.branches, 1)[:len(d.branches)+1]
	child := &d.branches[len(d.branches)-1]
	child.g, child.h, child.id = g, estimate, d.ids
	for _, word := range state { //nolint:staticcheck // for a word or two this beats a call of memmove
		d.states = append(d.states, word)
	}
}

func (d *deepener) length(cost float64) float64 {
	if d.byDepth {
		return 1
	}
	return cost
}

func (d *deepener) trail() (states []State) {
	for i := d.at; i != none; i = d.branches[i].parent {
		states = append(states, slices.Clone(d.state(i)))
	}
	slices.Reverse(states)
	return states
}

// fault gives an error of the graph's the path, with any states beyond its end.
func (d *deepener) fault(err error, beyond ...State) error {
	return &Fault{err, retrace(d.Graph, append(d.trail(), beyond...))}
}

// children tells what became of each successor after expand. Those that were kept are the branches from kept on.
func (d *deepener) children(kept int) (children []Child) {
	for i, cost := range d.next.costs {
		state := d.next.state(i)
		h, _ := d.estimate(state) // it worked just now, or when the state was put on the path
		child, fate := branch{g: d.expansion.g + d.length(cost), h: h}, Repeated
		if kept < len(d.branches) && d.branches[kept].g == child.g && states.Equal(d.state(kept), state) {
			child, fate, kept = d.branches[kept], Added, kept+1
		} else if d.expansion.Wants(state) && d.f(child.g, h) > d.reach {
			fate = Beyond
		}
		children = append(children, Child{d.describe(child, state), i, fate})
	}
	return children
}

func (d *deepener) describe(b branch, state State) Node {
	return Node{b.id, slices.Clone(state), b.g, b.h, d.f(b.g, b.h)}
}

func (d *deepener) report(step Step) {
	step.Round, step.Bound, step.Node = d.round, d.bound, d.describe(d.branches[d.at], d.state(d.at))
	for i := d.following(); i != none; i = d.branches[i].then {
		step.Frontier = append(step.Frontier, d.describe(d.branches[i], d.state(i)))
	}
	d.observe(step)
}
