package explain

import (
	"cmp"
	"slices"

	"github.com/thus-lang/thus/solver/sat"
)

// checker returns a deny for a series of checks whose failure only makes a step
// less tidy. They are nearly always quick, but any one could take for ever.
func (s *state) checker() func(sat.Lit) sat.Status {
	if s.options.Effort == 0 {
		return s.deny
	}
	work := max(s.options.Effort/4, mostForCheck)
	return func(lit sat.Lit) sat.Status {
		defer s.meter.tighten(work)()
		status := s.deny(lit)
		if status == sat.Unknown {
			work = max(work/2, leastForCheck)
		}
		return status
	}
}

// trimBest gives a target that follows a trimmed best reason. It reports false if
// the meter stopped it.
func (s *state) trimBest(t *target) bool {
	r := s.usable(t)
	switch {
	case r == nil:
		r = s.trimAfresh(t.lit, s.allUnits())
	case !r.trimmed:
		s.holdOnly(r.facts)
		r = s.trim(r, t.lit)
	}
	if r != nil {
		t.best = r
	}
	return r != nil
}

// trimAfresh finds a trimmed reason among the units and all known facts, as few
// units as it can. It returns nil if the meter stopped it.
func (s *state) trimAfresh(lit sat.Lit, units []int32) *reason {
	s.holdKnown()
	s.enforce(units)
	if s.deny(lit) != sat.Unsat {
		return nil
	}
	return s.trim(s.newReason(s.core()), lit)
}

// trim drops units, the heaviest first, for as long as the literals follow with
// the held facts, and then drops facts. It returns nil if the meter stopped it.
func (s *state) trim(r *reason, lits ...sat.Lit) *reason {
	check := s.checker()
	units, facts := slices.Clone(r.units), r.facts
	slices.SortStableFunc(units, func(a, b int32) int { return cmp.Compare(s.weights[a], s.weights[b]) })
	units = minimal(units, s.meter.stopped, func(rest []int32) ([]int32, bool) {
		s.enforce(rest)
		core := s.coreOf(check, lits)
		if core == nil {
			return nil, false
		}
		facts = core.facts
		return core.units, true
	})
	s.enforce(units)
	facts = minimal(s.citeAll(facts), s.meter.stopped, func(rest []sat.Lit) ([]sat.Lit, bool) {
		s.holdOnly(rest)
		if core := s.coreOf(check, lits); core != nil {
			return core.facts, true
		}
		return nil, false
	})
	if s.meter.stopped() {
		return nil
	}
	r = s.newReason(units, facts)
	r.trimmed = true
	return r
}

// coreOf names active units and held facts from which all the literals follow, unweighed.
// It returns nil, with the probe as check left it, if that fails for one of them.
func (s *state) coreOf(check func(sat.Lit) sat.Status, lits []sat.Lit) *reason {
	core := &reason{}
	for _, lit := range lits {
		if check(lit) != sat.Unsat {
			return nil
		}
		units, facts := s.core()
		core.units, core.facts = append(core.units, units...), append(core.facts, facts...)
	}
	if len(lits) > 1 {
		core.units = sortedSet(core.units)
	}
	return core
}

// minimal shrinks a set that is enough for some purpose until no member can go,
// or it is stopped. It tries the last members first. When test finds a set
// enough, it also names a subset that is.
func minimal[T ~int32](members []T, stopped func() bool, test func([]T) (core []T, enough bool)) []T {
	for needed := 0; needed < len(members) && !stopped(); {
		at := len(members) - 1 - needed
		rest := slices.Concat(members[:at], members[at+1:])
		core, enough := test(rest)
		if !enough {
			needed++
			continue
		}
		core = sortedSet(core)
		isSpare := func(member T) bool {
			_, kept := slices.BinarySearch(core, member)
			return !kept
		}
		// A member that was kept because its test was cut short may turn out spare.
		untried := slices.DeleteFunc(rest[:at:at], isSpare)
		tried := slices.DeleteFunc(rest[at:], isSpare)
		members, needed = slices.Concat(untried, tried), len(tried)
	}
	return members
}
