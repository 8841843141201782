package global

// The Held-Karp bound on the length of a round trip, with reduced-cost fixing.
//
// Rule: a round trip is no shorter than the cheapest 1-tree (onetree.go) of the arcs
// that are left. Using an arc adds its reduced cost to that: what it costs more than
// the edge that it would replace. So an arc that would pass the limit cannot hold.
//
// Reason: the arcs that hold, and those that do not but would make the tree cheaper.

import "github.com/thus-lang/thus/solver/sat"

type length struct {
	arcs  [][]sat.Lit
	costs [][]int64
	limit sat.Int
	pace  pace

	tree       *oneTree
	bottleneck [][]int64
	next       []int // by node: where its arc that holds leads, or -1
	entered    []bool
	support    []sat.Lit

	short       []sat.Lit // the arcs of a short round trip; nil until the limit first matters
	shortLength int64
	suggested   int64 // the limit under which it was last suggested
}

// AddLength makes an integer the total cost of the arcs of a round trip that is required, and visits every node.
func AddLength(s *sat.Solver, arcs [][]sat.Lit, costs [][]int64, total sat.Int) {
	negated := make([][]int64, len(costs))
	for from, row := range costs {
		for _, cost := range row {
			negated[from] = append(negated[from], -cost)
		}
	}
	addTotal(s, arcs, costs, total)
	addTotal(s, arcs, negated, total.Neg())
	addHeldKarp(s, arcs, costs, total)
}

// addHeldKarp does nothing if a weight could overflow.
func addHeldKarp(s *sat.Solver, arcs [][]sat.Lit, costs [][]int64, limit sat.Int) {
	n := len(arcs)
	if n < 3 || n > mostBoundedNodes {
		return
	}
	for _, row := range costs {
		for _, cost := range row {
			if max(cost, -cost) > barred/64/tollUnits/int64(n) {
				return
			}
		}
	}
	l := &length{arcs: arcs, costs: costs, limit: limit, tree: newOneTree(n), next: make([]int, n), entered: make([]bool, n)}
	h := s.Add(l, s.True(), sat.Costly)
	s.WakeOnHigh(limit, h)
	for _, row := range arcs {
		l.bottleneck = append(l.bottleneck, make([]int64, n))
		for _, arc := range row {
			s.WakeOn(arc, h)
			s.WakeOn(arc.Not(), h)
		}
	}
}

func (l *length) Propagate(s *sat.Solver) bool {
	n, limit := len(l.arcs), s.High(l.limit)
	if !l.pace.due(max(1, lengthPatience/(n*n))) && s.Level() > 0 {
		return true
	}
	held, longest := l.readArcs(s)
	if longest <= limit {
		return true
	}
	rounds, patience := quickRounds, quickPatience
	if l.short == nil {
		l.findShort(s)
		rounds, patience = min(firstRounds, mostAscentWork/(n*n)), firstPatience
	}
	if l.shortLength <= limit && l.suggested != limit {
		l.suggested = limit
		s.Suggest(l.short)
	}
	target := limit + 1
	if held == 0 {
		target = min(target, l.shortLength+1)
	}
	discount := int64(held) * barred
	used := l.tree.ascend(target*tollUnits-discount, limit*tollUnits-discount, rounds, patience)
	s.Charge(used * (len(l.tree.edges)/2 + n*n/16 + n))
	return l.prune(s, limit)
}

// readArcs gives the tree the arcs that are left. It counts those that hold, and adds up the dearest out of each node.
func (l *length) readArcs(s *sat.Solver) (held int, longest int64) {
	s.Charge(len(l.arcs) * len(l.arcs))
	clear(l.entered)
	for from, arcs := range l.arcs {
		dearest := int64(-barred / mostBoundedNodes)
		l.next[from] = -1
		for to, arc := range arcs {
			if !s.Holds(arc.Not()) {
				dearest = max(dearest, l.costs[from][to])
			}
			if s.Holds(arc) && from != to {
				l.next[from], l.entered[to] = to, true
			}
		}
		if longest += dearest; l.next[from] >= 0 {
			held++
		}
	}
	weight := func(from, to int) int64 {
		switch {
		case l.next[from] == to:
			return l.costs[from][to]*tollUnits - barred
		case s.Holds(l.arcs[from][to].Not()):
			return 2 * barred
		}
		return l.costs[from][to] * tollUnits
	}
	l.tree.removeEdges()
	for b := range l.arcs {
		for a := range b {
			if e := (edge{int32(a), int32(b), weight(a, b), weight(b, a)}); min(e.forward, e.backward) < barred {
				l.tree.add(e)
			}
		}
	}
	return held, longest
}

func (l *length) reducedCost(from, to int) int64 {
	return l.costs[from][to]*tollUnits + l.tree.toll(int32(from), int32(to)) - l.bottleneck[from][to]
}

// prune rests on this: any round trip is as long as the tree's weight and the reduced costs of its arcs, or longer.
func (l *length) prune(s *sat.Solver, limit int64) bool {
	bound := l.tree.span()
	l.tree.bottlenecks(l.bottleneck)
	for from, to := range l.next {
		if to >= 0 {
			bound += l.reducedCost(from, to)
		}
	}
	if slack := bound - limit*tollUnits - 1; slack >= 0 {
		l.pace.paid()
		l.findSupport(s, slack)
		return s.Tighten(l.limit.AtLeast(limit+1), l.because(s))
	}
	l.findSupport(s, 0)
	budget := mostReasonLiterals
	for _, e := range l.tree.edges {
		for _, arc := range [][2]int{{int(e.a), int(e.b)}, {int(e.b), int(e.a)}} {
			from, to := arc[0], arc[1]
			if l.next[from] == to || s.Holds(l.arcs[from][to].Not()) || bound+l.reducedCost(from, to) <= limit*tollUnits || budget < 0 {
				continue
			}
			if l.pace.paid(); s.Level() > 0 {
				budget -= len(l.support)
			}
			why := l.because(s)
			if why.Bound(l.limit.AtMost(limit)); !s.Imply(l.arcs[from][to].Not(), why) {
				return false
			}
		}
	}
	return s.Tighten(l.limit.AtLeast(-floorDiv(-bound, tollUnits)), l.because(s))
}

// findSupport lists what the bound rests on. It leaves out arcs that together could lower it by no more than slack.
func (l *length) findSupport(s *sat.Solver, slack int64) {
	l.support = l.support[:0]
	for from, arcs := range l.arcs {
		if l.next[from] >= 0 {
			l.support = append(l.support, arcs[l.next[from]])
			continue
		}
		// Only one arc out of the node is used, so its share of the slack serves them all.
		share, taken := slack/int64(len(l.arcs)-from), int64(0)
		for to, arc := range arcs {
			switch gain := -l.reducedCost(from, to); {
			case gain <= 0 || from == to || l.entered[to] || !s.Holds(arc.Not()):
			case gain <= share:
				taken = max(taken, gain)
			default:
				l.support = append(l.support, arc.Not())
			}
		}
		slack -= taken
	}
}

func (l *length) because(s *sat.Solver) *sat.Reason {
	why := s.Because()
	why.Lit(l.support...)
	return why
}

// findShort looks for a short round trip by local search, for the solver to try first.
func (l *length) findShort(s *sat.Solver) {
	costs := make([][]int64, len(l.arcs))
	for from, arcs := range l.arcs {
		costs[from] = append([]int64(nil), l.costs[from]...)
		for to, arc := range arcs {
			if s.Holds(arc.Not()) {
				costs[from][to] = barred / tollUnits
			}
		}
	}
	order, work := shortTrip(costs)
	s.Charge(work)
	for i, from := range order {
		to := order[(i+1)%len(order)]
		l.short, l.shortLength = append(l.short, l.arcs[from][to]), l.shortLength+costs[from][to]
	}
}
