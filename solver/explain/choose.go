package explain

import (
	"cmp"
	"slices"

	"github.com/thus-lang/thus/solver/sat"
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
	if s.options.NoReuse {
		s.forget()
		for _, t := range s.queue {
			t.best = nil
		}
	}
	restore := s.meter.allow(s.options.Effort)
	switch s.options.Method {
	case OCUS, SMUS:
		winner, proved = s.deepen(s.heaviest)
	case OUS:
		winner, proved = s.oneByOne()
	case MUS:
		for _, t := range s.queue {
			t.best = nil
		}
	}
	restore()
	if proved {
		return winner, true
	}
	winner = s.survey()
	return winner, winner != nil && s.ceiling(winner) <= s.queue[0].floor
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
	for _, t := range s.estimate() {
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

// estimate gives each target that follows a rough reason, from a refutation
// with everything in force, and returns them lightest first. If the meter stops
// it, the targets that it has not reached come last.
func (s *state) estimate() []*target {
	s.filter()
	targets := slices.Clone(s.queue)
	byPromise := func(a, b *target) int {
		return cmp.Or(cmp.Compare(s.ceiling(a), s.ceiling(b)), cmp.Compare(a.rank, b.rank))
	}
	slices.SortFunc(targets, byPromise)
	s.holdKnown()
	s.enforce(s.allUnits())
	for _, t := range targets {
		if s.improve(t) == sat.Unknown {
			break
		}
	}
	slices.SortFunc(targets, byPromise)
	return targets
}

// improve replaces the target's best reason if the active units give a lighter one.
func (s *state) improve(t *target) sat.Status {
	status := s.deny(t.lit)
	if status == sat.Unsat {
		if r := s.newReason(s.core()); r.weight < s.ceiling(t) {
			t.best = r
		}
	}
	return status
}

// survey finds a light step without proof, by trimming the most promising
// reasons. It finishes the first whatever that takes.
func (s *state) survey() (winner *target) {
	restore := s.meter.allow(s.surveyEffort())
	targets := s.estimate()
	restore()
	if len(targets) == 0 {
		return nil
	}
	winner = targets[0]
	if s.usable(winner) == nil && s.improve(winner) != sat.Unsat {
		return nil
	}
	s.trim(winner)
	defer s.meter.allow(s.surveyEffort())()
	for _, t := range targets[1:] {
		if s.usable(t) == nil || !s.trim(t) {
			break
		}
		if s.ceiling(t) < s.ceiling(winner) {
			winner = t
		}
	}
	return winner
}

func (s *state) surveyEffort() int64 {
	if s.options.Effort == 0 {
		return 0
	}
	return s.options.Effort/4 + allowance*int64(len(s.queue))
}

// trim makes the target's best reason non-redundant, first trading units for
// known facts. It reports false if the meter stopped it.
func (s *state) trim(t *target) bool {
	s.holdKnown()
	traded := s.withoutRedundancy(t.lit, t.best.units)
	if traded != nil && traded.weight > t.best.weight && !t.best.minimal {
		s.holdOnly(t.best.facts)
		traded = s.withoutRedundancy(t.lit, t.best.units)
	}
	if traded != nil && traded.weight <= t.best.weight {
		t.best = traded
	}
	return traded != nil
}

// withoutRedundancy drops units, the heaviest first, and then held facts, for
// as long as the literal follows. It returns nil if the meter stopped it.
func (s *state) withoutRedundancy(lit sat.Lit, units []int32) *reason {
	units = slices.Clone(units)
	slices.SortStableFunc(units, func(a, b int32) int { return cmp.Compare(s.weights[a], s.weights[b]) })
	var facts []sat.Lit
	refute := func(units []int32) (core []int32, status sat.Status) {
		s.enforce(units)
		if status = s.deny(lit); status == sat.Unsat {
			core, facts = s.core()
		}
		return core, status
	}
	if _, status := refute(units); status != sat.Unsat {
		return nil
	}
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
	var entailed []sat.Lit
	countered := map[sat.Var]bool{}
	for _, lit := range s.candidates(s.atomsNear(m.units, m.facts)) {
		if other := s.targets[lit]; other != nil && other.floor > m.weight || s.reference[lit] && countered[lit.Var()] {
			continue
		}
		if lit == t.lit || s.deny(lit) == sat.Unsat {
			entailed = append(entailed, lit)
			continue
		}
		for _, v := range s.flips() {
			countered[v] = true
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
