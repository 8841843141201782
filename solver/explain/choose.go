package explain

import (
	"cmp"
	"slices"

	"github.com/thus-lang/thus/solver/sat"
)

const (
	// firstShare is the fraction of the effort that the exact search gets before
	// a survey, and that each stage of the survey gets.
	firstShare = 8

	// A survey looks for this many new reasons, and looks again at this many old ones.
	freshReasons = 24
	oldReasons   = 8
)

// move is a step before it is checked and opened.
type move struct {
	*reason
	optimal       bool
	derives       []sat.Lit
	contradiction bool
	needed        []sat.Lit
	byCases       bool
}

// next chooses a step to one of the queued targets. It returns nil when none
// follows, or when the context has ended.
func (s *state) next() *move {
	t, proved := s.choose()
	if t == nil || s.meter.err != nil || t.best.weight > s.heaviest {
		return nil
	}
	return s.conclude(t, proved)
}

// choose returns the target whose best reason is the step to take, and whether
// that is proved lightest.
func (s *state) choose() (winner *target, proved bool) {
	s.anchor()
	s.patience = maxConflicts
	if s.options.NoReuse {
		s.forget()
		for _, t := range s.queue {
			t.best = nil
		}
	}
	first := (s.options.Effort + firstShare - 1) / firstShare
	exact := s.oneByOne
	switch s.options.Method {
	case OCUS, SMUS:
		exact = func() (*target, bool) { return s.deepen(s.heaviest) }
	case MUS:
		for _, t := range s.queue {
			t.best = nil
		}
		return s.survey((first + 3) / 4)
	}
	within := func(effort int64) (*target, bool) {
		defer s.meter.allow(effort)()
		return exact()
	}
	if winner, proved = within(first); proved {
		return winner, true
	}
	// The work grows steeply with the floor, so the rest of the effort is spent
	// only when the step in hand is not far above it.
	winner, proved = s.survey(first)
	if winner == nil || proved || s.options.Method != OUS && !s.withinReach(winner) {
		return winner, proved
	}
	if better, proved := within(max(s.options.Effort-first, 1)); proved {
		return better, true
	}
	return s.mostPromising()
}

// withinReach reports whether the floors have come close to the target's best reason.
func (s *state) withinReach(t *target) bool {
	floor := s.queue[0].floor
	return s.ceiling(t) <= floor+floor/4+s.lightest
}

func (s *state) byPromise(a, b *target) int {
	return cmp.Or(cmp.Compare(s.ceiling(a), s.ceiling(b)), cmp.Compare(a.rank, b.rank))
}

// deepen always works on the target with the lowest floor, until one is found
// whose step weighs just that, or all floors are above the limit. So no target
// is searched further than the cheapest step requires.
func (s *state) deepen(limit int) (winner *target, done bool) {
	rival := infinite
	for len(s.queue) > 0 && s.queue[0].floor <= limit {
		t := s.queue[0]
		rival = min(rival, s.ceiling(t))
		switch {
		case s.ceiling(t) <= t.floor:
			return t, true
		case t.floor > s.easy() && !s.filtered:
			if s.filter(); !s.filtered {
				return nil, false
			}
		case !s.raise(t, min(t.floor+t.floor/16, rival, limit), rival):
			return nil, false
		}
		rival = min(rival, s.ceiling(t))
	}
	return nil, true
}

// oneByOne finds each target's lightest step in turn, the most promising first,
// and gives up on a target only when it cannot beat the best so far.
func (s *state) oneByOne() (winner *target, done bool) {
	rival := infinite
	s.estimate(1)
	for _, t := range slices.SortedFunc(slices.Values(s.queue), s.byPromise) {
		for t.floor < min(s.ceiling(t), rival) {
			if !s.raise(t, min(t.floor+t.floor/16, rival), rival) {
				return nil, false
			}
		}
		if s.ceiling(t) < rival {
			winner, rival = t, s.ceiling(t)
		}
	}
	return winner, !s.meter.stopped()
}

// estimate gives targets rough reasons, from refutations with everything in
// force, and returns the targets that it could refute, lightest first. Since
// short refutations make light reasons, it allows few conflicts and then more,
// until it has enough of them or the meter stops it.
func (s *state) estimate(enough int) []rough {
	s.filter()
	waiting := slices.Clone(s.queue)
	// If the effort does not reach all of them, they take turns.
	slices.SortFunc(waiting, func(a, b *target) int { return cmp.Or(cmp.Compare(a.estimated, b.estimated), s.byPromise(a, b)) })
	s.estimates++
	s.holdKnown()
	s.enforce(s.allUnits())
	var found []rough
	for conflicts := 0; len(waiting) > 0 && len(found) < enough && !s.meter.stopped(); conflicts = 2*conflicts + 1 {
		waiting = slices.DeleteFunc(waiting, func(t *target) bool {
			if s.meter.stopped() {
				return false
			}
			t.estimated = s.estimates
			status := s.denyWithin(t.lit, conflicts)
			if status == sat.Unsat {
				found = append(found, rough{t, s.newReason(s.core())})
			}
			return status != sat.Unknown
		})
	}
	slices.SortStableFunc(found, func(a, b rough) int { return cmp.Compare(a.weight, b.weight) })
	for _, r := range found {
		s.offer(r.target, r.reason)
	}
	return found
}

// rough is a reason for a target that may cite more than it needs.
type rough struct {
	target *target
	*reason
}

// offer makes the reason the target's best, unless that is lighter.
func (s *state) offer(t *target, r *reason) {
	if r.weight < s.ceiling(t) || r.weight == s.ceiling(t) && r.minimal {
		t.best = r
	}
}

// survey finds a light step without a search for the lightest. It trims the
// most promising new reasons and old ones, with that much effort for each kind.
func (s *state) survey(effort int64) (winner *target, proved bool) {
	s.filter()
	var old []rough
	for _, t := range slices.SortedFunc(slices.Values(s.queue), s.byPromise) {
		if r := s.usable(t); r != nil {
			old = append(old, rough{t, r})
		}
	}
	enough := freshReasons
	if s.options.Method == MUS {
		enough = len(s.queue)
	}
	restore := s.meter.allow(effort)
	fresh := s.estimate(enough)
	restore()
	for _, candidates := range [][]rough{fresh, old[:min(len(old), oldReasons)]} {
		restore := s.meter.allow(effort)
		for _, r := range candidates {
			s.holdKnown()
			trimmed := s.withoutRedundancy(r.target.lit, r.units)
			if trimmed == nil {
				break
			}
			s.offer(r.target, trimmed)
		}
		restore()
	}
	return s.mostPromising()
}

// mostPromising returns the target with the lightest reason, and makes that
// non-redundant whatever it takes.
func (s *state) mostPromising() (winner *target, proved bool) {
	if len(s.queue) == 0 {
		return nil, false
	}
	winner = slices.MinFunc(s.queue, s.byPromise)
	if !s.settle(winner) {
		return nil, false
	}
	return winner, s.ceiling(winner) <= s.queue[0].floor
}

// settle gives a target that follows a non-redundant best reason. It reports
// false if the meter stopped it.
func (s *state) settle(t *target) bool {
	var units []int32
	switch r := s.usable(t); {
	case r == nil:
		s.holdKnown()
		units = s.allUnits()
	case r.minimal:
		return true
	default:
		s.holdOnly(r.facts)
		units = r.units
	}
	trimmed := s.withoutRedundancy(t.lit, units)
	if trimmed != nil {
		t.best = trimmed
	}
	return trimmed != nil
}

// withoutRedundancy drops units, the heaviest first, and then held facts, for
// as long as the literal follows. It returns nil if the meter stopped it.
func (s *state) withoutRedundancy(lit sat.Lit, units []int32) *reason {
	var facts []sat.Lit
	refute := func(units []int32) (core []int32, status sat.Status) {
		s.enforce(units)
		if status = s.deny(lit); status == sat.Unsat {
			core, facts = s.core()
		}
		return core, status
	}
	units, status := refute(units)
	if status != sat.Unsat {
		return nil
	}
	slices.SortStableFunc(units, func(a, b int32) int { return cmp.Compare(s.weights[a], s.weights[b]) })
	units, done := minimal(units, refute)
	if !done {
		return nil
	}
	s.enforce(units)
	facts, done = minimal(s.citeAll(facts), func(facts []sat.Lit) (core []sat.Lit, status sat.Status) {
		s.holdOnly(facts)
		if status = s.deny(lit); status == sat.Unsat {
			_, core = s.core()
		}
		return core, status
	})
	if !done {
		return nil
	}
	r := s.newReason(units, facts)
	r.minimal = true
	return r
}

// conclude finds everything that the target's best reason entails.
func (s *state) conclude(t *target, proved bool) *move {
	m := &move{reason: t.best, optimal: proved && s.options.Method != SMUS}
	s.holdOnly(m.facts)
	s.enforce(m.units)
	if t.lit == none || !s.consistent && s.deny(none) == sat.Unsat {
		m.contradiction = true
		return m
	}
	candidates := s.candidates(s.atomsNear(m.units, m.facts))
	if !s.consistent {
		candidates = slices.DeleteFunc(candidates, func(lit sat.Lit) bool { return !s.holds(lit) })
	}
	var entailed []sat.Lit
	countered := map[sat.Lit]bool{}
	for _, lit := range candidates {
		if other := s.targets[lit]; other != nil && other.floor > m.weight || countered[lit] {
			continue
		}
		if lit == t.lit || s.deny(lit) == sat.Unsat {
			entailed = append(entailed, lit)
			continue
		}
		for _, holds := range s.trail {
			countered[holds.Not()] = true
		}
	}
	m.derives = s.withoutSiblings(entailed)
	m.needed = m.derives
	return m
}

// atomsNear lists the atoms that the units and facts could say something about.
func (l *layout) atomsNear(units []int32, facts []sat.Lit) []sat.Var {
	near := l.restrict(convert[int](units), facts, nil)
	atoms := make([]sat.Var, len(near.Atoms))
	for i, v := range near.Atoms {
		atoms[i] = near.global[v]
	}
	return atoms
}

// withoutSiblings sorts the facts and drops those that a function's value implies.
func (l *layout) withoutSiblings(facts []sat.Lit) []sat.Lit {
	valued := map[int32]bool{}
	for _, fact := range facts {
		if l.siblings(fact) != nil {
			valued[l.function[fact.Var()]] = true
		}
	}
	return slices.DeleteFunc(sortedSet(facts), func(fact sat.Lit) bool {
		return fact.Negative() && valued[l.function[fact.Var()]]
	})
}
