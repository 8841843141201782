package explain

import (
	"slices"

	"github.com/thus-lang/thus/solver/sat"
)

// allowance is the work on each target that does not count against the effort,
// so that a large problem's easy steps are as exact as a small one's.
const allowance = 2000

// raise searches the sets of units that weigh at most limit for a step to the
// target. It improves the target's best reason if it can, and lifts its floor
// to that or above the limit. Steps heavier than rival are of no interest, and
// need not be measured exactly. It reports false if the meter stopped it.
func (s *state) raise(t *target, limit, rival int) bool {
	free := max(allowance-t.spent, 0)
	s.meter.extend(free)
	start := s.meter.Spent
	a := &attempt{state: s, target: t, rival: rival, floor: infinite}
	needs := s.liveNeeds(t)
	done := s.unitSearch.search(needs, min(limit, s.ceiling(t)-1), a.consider)
	if done {
		s.setFloor(t, max(t.floor, min(a.floor, s.unitSearch.beyond, s.ceiling(t))))
		s.seen.clear()
		s.watch(t, s.unitSearch.needs)
		s.watch(t, a.witnesses)
	}
	t.spent += s.meter.Spent - start
	if s.meter.limit != unlimited {
		s.meter.limit -= max(free-(s.meter.Spent-start), 0)
	}
	return done
}

// liveNeeds lists the needs from the target's counter-models that keep every known fact.
func (s *state) liveNeeds(t *target) []*need {
	isRefuted := func(n *need) bool { return n.refuted }
	t.needs = slices.DeleteFunc(t.needs, isRefuted)
	needs := t.needs
	switch {
	case t.lit == none:
	case s.reference[t.lit]:
		v := t.lit.Var()
		s.flippedBy[v] = slices.DeleteFunc(s.flippedBy[v], isRefuted)
		needs = s.flippedBy[v]
	default:
		needs = slices.Clip(needs)
		for _, n := range s.contradiction.needs {
			if !n.refuted && !slices.Contains(n.flips, t.lit.Var()) {
				needs = append(needs, n)
			}
		}
	}
	for _, n := range needs {
		n.used = false
	}
	return needs
}

// watch arranges to reset the target's floor when a used need stops holding.
func (s *state) watch(t *target, needs []*need) {
	for _, n := range needs {
		if !n.used {
			continue
		}
		for _, v := range n.flips {
			if s.known[v.Lit()] == 0 && s.seen.add(int32(v)) {
				s.watches[v] = append(withRoom(s.watches[v]), watch{t, t.proof})
			}
		}
	}
}

// withRoom clears a full list of its outdated watches. It leaves as much room
// as it uses, so that the clearing takes constant time for each watch.
func withRoom(watches []watch) []watch {
	if len(watches) < cap(watches) {
		return watches
	}
	watches = slices.DeleteFunc(watches, func(w watch) bool { return w.proof != w.target.proof })
	return slices.Grow(watches, len(watches))
}

// attempt is one search for a target's lightest step. Units are chosen first,
// with all facts in force; each set of units that is enough then has its facts
// minimised.
type attempt struct {
	*state
	target    *target
	rival     int
	floor     int     // no step with a set of units seen so far weighs less
	witnesses []*need // the counter-models that bounded the number of facts
}

// consider is the oracle of the search over units.
func (a *attempt) consider(units []int32, weight int) (n *need, general bool) {
	a.holdKnown()
	a.enforce(units)
	switch a.deny(a.target.lit) {
	case sat.Sat:
		return a.record(), true
	case sat.Unknown:
		return nil, false
	}
	search := a.unitSearch
	room := min(a.ceiling(a.target), a.rival+1) - weight
	facts := &factAttempt{state: a.state, lit: a.target.lit, tradable: weight+a.lightest <= search.limit}
	least := facts.minimise(max(room, 1))
	a.floor = min(a.floor, weight+least)
	a.witnesses = append(a.witnesses, facts.needs...)
	if r := a.newReason(units, facts.best); r.weight < a.ceiling(a.target) {
		a.target.best = r
		search.limit = min(search.limit, r.weight-1)
	}
	if weight+a.lightest > search.limit {
		search.beyond = min(search.beyond, weight+a.lightest)
		return nil, false
	}
	// One more unit may save more than its weight in facts, but only by ruling
	// out one of the counter-models that made those facts necessary.
	return &need{members: sortedSet(facts.broken)}, false
}

// record turns the probe's model into a need, for all the targets it falsifies.
func (a *attempt) record() *need {
	n := &need{}
	// While single units are tried, trying one costs less than mending it.
	if a.options.Growth == GrowNever || a.unitSearch.limit <= a.easy() {
		n.members, _ = a.brokenUnits()
	} else {
		n.members = a.grow()
	}
	n.flips = a.flips()
	for _, v := range n.flips {
		a.flippedBy[v] = append(a.flippedBy[v], n)
	}
	if t := a.target; t.lit == none || !a.reference[t.lit] {
		t.needs = append(t.needs, n)
	}
	return n
}

// raiseAbove works on one target until it has a lightest step, or none within the limit.
func (s *state) raiseAbove(t *target, limit int) {
	for t.floor <= limit && t.floor < s.ceiling(t) && s.raise(t, t.floor, limit) {
	}
}
