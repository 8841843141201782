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
	limit   int // on the states held
	round   int
	bound   float64
	beyond  float64 // the least f that was past the bound
	// A cost below negligible may be lost to rounding, and reach is the bound with that added.
	negligible, reach float64

	levels  []*level // the first depth are in use; levels[0] holds only the root
	depth   int
	waiting int
	ids     int
	recent  *cache // nil in a tree

	sighting Sighting
	next     Successors
}

// level is the successors of one node on the path.
type level struct {
	within []sibling // those to visit
	states []uint64  // theirs, end to end
	width  int
	taken  int // how many of them have been; the last of those is on the path
	node   sibling
	state  State // of node
}

type sibling struct {
	at, id int // at is where its state starts
	g, h   float64
}

func (l *level) clear() { l.within, l.states, l.taken = l.within[:0], l.states[:0], 0 }

func (l *level) stateOf(s sibling) State { return l.states[s.at : s.at+l.width] }

func (r *run) byDeepening() ([]State, error) {
	d := &deepener{run: r, byDepth: r.Algorithm != IDAStar, limit: r.maxStates()}
	d.sighting.search = d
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
	d.negligible = min(max(rounding*d.bound, math.SmallestNonzeroFloat64), 0.5)
	d.reach = d.bound + d.negligible
	root := d.descend()
	root.within, root.states = append(root.within, sibling{id: d.ids, h: h}), append(root.states, d.Start...)
	for d.depth > 0 {
		l := d.levels[d.depth-1]
		if l.taken == len(l.within) {
			d.depth--
			continue
		}
		d.PeakFrontier = max(d.PeakFrontier, d.waiting)
		l.node, l.taken, d.waiting = l.within[l.taken], l.taken+1, d.waiting-1
		l.state = l.stateOf(l.node)
		if found, err = d.visit(l); found || err != nil {
			return found, err
		}
	}
	return false, nil
}

func (d *deepener) descend() *level {
	if d.depth == len(d.levels) {
		d.levels = append(d.levels, &level{width: len(d.Start)})
	}
	l := d.levels[d.depth]
	l.clear()
	d.depth++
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
	case d.depth > maxDepth:
		return false, &LimitError{maxDepth}
	case d.depth+d.waiting > d.limit:
		return false, &LimitError{d.limit}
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
	next := &d.next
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

// expand adds a level with those successors of the path's end that are worth a visit.
func (d *deepener) expand(at *level) error {
	s := &d.sighting
	s.from, s.depth = at, d.depth
	s.to = d.descend()
	s.parent = d.levels[max(s.depth-2, 0)].state
	if d.Scout == nil || d.Observe != nil || !d.Scout(at.state, s) {
		if err := d.expandPlainly(at); err != nil {
			return err
		}
	}
	// Only now is it sure that this list of successors is the one that counts.
	l, kept := s.to, 0
	for _, child := range l.within {
		if d.Tree || !d.recent.seen(l.stateOf(child), child.g, d.round) {
			l.within[kept] = child
			kept++
		}
	}
	if l.within, d.waiting = l.within[:kept], d.waiting+kept; d.Observe != nil {
		d.report(Step{Children: d.children()}, at)
	}
	return nil
}

func (d *deepener) expandPlainly(at *level) error {
	s := &d.sighting
	s.to.clear()
	if err := d.next.fill(d.Graph, at.state); err != nil {
		d.depth = s.depth
		return d.fault(err)
	}
	for i, cost := range d.next.costs {
		if state := d.next.state(i); s.Wants(state) {
			h, err := d.estimate(state)
			if err != nil {
				s.to.state = state
				return d.fault(err)
			}
			s.Offer(state, cost, h)
		}
	}
	return nil
}

// Sighting takes the successors of one state from a Scout.
type Sighting struct {
	search   *deepener
	from, to *level
	depth    int   // of the path that ends at from
	parent   State // the state before that
}

// Wants reports whether a successor needs an estimate and an Offer. One that only undoes the last move does not.
func (s *Sighting) Wants(state State) bool { return !equal(state, s.parent) || s.search.Tree }

// Offer gives a successor, which is not kept.
func (s *Sighting) Offer(state State, cost, estimate float64) {
	d := s.search
	g := s.from.node.g + d.length(cost)
	if f := d.f(g, estimate); f > d.reach {
		if f < d.beyond && (d.Tree || !d.onPath(state, 0, s.depth)) {
			d.beyond = f
		}
		return
	}
	if (d.byDepth || cost < d.negligible) && !d.Tree && d.closesCycle(state, g, s.depth) {
		return
	}
	l := s.to
	d.ids++
	l.within = append(l.within, sibling{at: len(l.states), id: d.ids, g: g, h: estimate})
	for _, word := range state { //nolint:staticcheck // for a word or two this beats a call of memmove
		l.states = append(l.states, word)
	}
}

func (d *deepener) length(cost float64) float64 {
	if d.byDepth {
		return 1
	}
	return cost
}

// closesCycle looks for a state on the path. By cost it looks only at the nodes
// of the same g: the bound ends any other cycle, and the cache mostly does sooner.
func (d *deepener) closesCycle(state State, g float64, depth int) bool {
	from := 0
	if !d.byDepth {
		for from = depth - 1; from > 0 && g-d.levels[from-1].node.g < d.negligible; {
			from--
		}
	}
	return d.onPath(state, from, depth)
}

// children tells what became of each successor, after a plain expansion.
func (d *deepener) children() (children []Child) {
	s := &d.sighting
	kept := s.to.within
	for i, cost := range d.next.costs {
		state := d.next.state(i)
		h, _ := d.estimate(state) // it worked just now, or when the state was put on the path
		child, fate := sibling{g: s.from.node.g + d.length(cost), h: h}, Repeated
		if len(kept) > 0 && kept[0].g == child.g && equal(s.to.stateOf(kept[0]), state) {
			child, fate, kept = kept[0], Added, kept[1:]
		} else if s.Wants(state) && d.f(child.g, h) > d.reach {
			fate = Beyond
		}
		children = append(children, Child{d.describe(child, state), i, fate})
	}
	return children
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
			step.Frontier = append(step.Frontier, d.describe(s, l.stateOf(s)))
		}
	}
	d.observe(step)
}
