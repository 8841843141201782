package explain

import (
	"slices"

	"github.com/thus-lang/thus/solver/sat"
)

// raise searches the sets of units that weigh at most limit for a step to the
// target. It improves the target's best reason if it can, and lifts its lower bound
// to that or above the limit. Steps heavier than rival are of no interest, and
// need not be measured exactly. It reports false if the meter stopped it.
func (s *state) raise(t *target, limit, rival int) bool {
	free := max(allowance-t.spent, 0)
	s.meter.extend(free)
	start := s.meter.Spent
	a := &attempt{state: s, target: t, rival: rival, lowerBound: infinite}
	sets := s.liveSets(t)
	done := s.unitSearch.search(sets, min(limit, s.upperBound(t)-1), a.consider)
	if done {
		s.setLowerBound(t, max(t.lowerBound, min(a.lowerBound, s.unitSearch.beyond, s.upperBound(t))))
		s.seen.clear()
		s.watch(t, s.unitSearch.sets)
		s.watch(t, a.witnesses)
	}
	t.spent += s.meter.Spent - start
	if s.meter.limit != unlimited {
		s.meter.limit -= max(free-(s.meter.Spent-start), 0)
	}
	return done
}

// liveSets lists the correction sets from the target's counter-models that keep every known fact.
func (s *state) liveSets(t *target) []*correctionSet {
	isRefuted := func(n *correctionSet) bool { return n.refuted }
	t.sets = slices.DeleteFunc(t.sets, isRefuted)
	sets := t.sets
	switch {
	case t.lit == none:
	case s.reference[t.lit]:
		v := t.lit.Var()
		s.flippedBy[v] = slices.DeleteFunc(s.flippedBy[v], isRefuted)
		sets = s.flippedBy[v]
	default:
		sets = slices.Clip(sets)
		for _, n := range s.contradiction.sets {
			if !n.refuted && !slices.Contains(n.flips, t.lit.Var()) {
				sets = append(sets, n)
			}
		}
	}
	for _, n := range sets {
		n.used = false
	}
	return sets
}

// watch arranges to reset the target's lower bound when a used correction set stops holding.
func (s *state) watch(t *target, sets []*correctionSet) {
	for _, n := range sets {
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
	target     *target
	rival      int
	lowerBound int              // no step with a set of units seen so far weighs less
	witnesses  []*correctionSet // the counter-models that bounded the number of facts
}

// consider is the oracle of the search over units.
func (a *attempt) consider(units []int32, weight int) (n *correctionSet, general bool) {
	a.holdKnown()
	a.enforce(units)
	switch a.deny(a.target.lit) {
	case sat.Sat:
		return a.record(), true
	case sat.Unknown:
		return nil, false
	}
	search := a.unitSearch
	room := min(a.upperBound(a.target), a.rival+1) - weight
	facts := &factAttempt{state: a.state, lit: a.target.lit, tradable: weight+a.lightest <= search.limit}
	least := facts.minimise(max(room, 1))
	a.lowerBound = min(a.lowerBound, weight+least)
	a.witnesses = append(a.witnesses, facts.sets...)
	if r := a.newReason(units, facts.best); r.weight < a.upperBound(a.target) {
		a.target.best = r
		search.limit = min(search.limit, r.weight-1)
	}
	if weight+a.lightest > search.limit {
		search.beyond = min(search.beyond, weight+a.lightest)
		return nil, false
	}
	// One more unit may save more than its weight in facts, but only by ruling
	// out one of the counter-models that made those facts necessary.
	return &correctionSet{members: sortedSet(facts.broken)}, false
}

// record turns the probe's model into a correction set, for all the targets it falsifies.
func (a *attempt) record() *correctionSet {
	n := &correctionSet{}
	// While single units are tried, trying one costs less than mending it.
	// So it is with pairs, where the search only checks that a technique is cheapest.
	if limit := a.unitSearch.limit; a.options.Growth == GrowNever || limit <= a.easy() || a.usesTechniques() && limit < 3*a.lightest {
		n.members, _ = a.brokenUnits()
	} else {
		n.members = a.grow()
	}
	n.flips = a.flips()
	for _, v := range n.flips {
		a.flippedBy[v] = append(a.flippedBy[v], n)
	}
	if t := a.target; t.lit == none || !a.reference[t.lit] {
		t.sets = append(t.sets, n)
	}
	return n
}

// raiseAbove works on one target until it has a lightest step, or none within the limit.
func (s *state) raiseAbove(t *target, limit int) {
	for t.lowerBound <= limit && t.lowerBound < s.upperBound(t) && s.raise(t, t.lowerBound, limit) {
	}
}
