package explain

import (
	"cmp"
	"slices"

	"github.com/thus-lang/thus/solver/sat"
)

// estimate gives targets rough reasons, from refutations with everything in
// force, and returns the targets that it could refute, lightest first. Since
// short refutations make light reasons, it allows few conflicts and then more,
// until it has enough of them or the meter stops it.
func (s *state) estimate(enough int) []untrimmed {
	s.filter()
	waiting := slices.Clone(s.queue)
	// If the effort does not reach all of them, they take turns.
	slices.SortFunc(waiting, func(a, b *target) int { return cmp.Or(cmp.Compare(a.estimated, b.estimated), s.byUpperBound(a, b)) })
	s.estimates++
	s.holdKnown()
	s.enforce(s.allUnits())
	var found []untrimmed
	for conflicts := 0; len(waiting) > 0 && len(found) < enough && !s.meter.stopped(); conflicts = 2*conflicts + 1 {
		waiting = slices.DeleteFunc(waiting, func(t *target) bool {
			if s.meter.stopped() {
				return false
			}
			t.estimated = s.estimates
			status := s.denyWithin(t.lit, conflicts)
			if status == sat.Unsat {
				found = append(found, untrimmed{t, s.newReason(s.core())})
			}
			return status != sat.Unknown
		})
	}
	slices.SortStableFunc(found, func(a, b untrimmed) int { return cmp.Compare(a.weight, b.weight) })
	for _, r := range found {
		s.offer(r.target, r.reason)
	}
	return found
}

// untrimmed is a reason for a target that may cite more than it needs.
type untrimmed struct {
	target *target
	*reason
}

// approximate finds a light step without a search for the lightest. It trims the
// most promising new reasons and old ones, with that much effort for each kind.
func (s *state) approximate(effort int64) (winner *target, proved bool) {
	s.filter()
	var old []untrimmed
	for _, t := range slices.SortedFunc(slices.Values(s.queue), s.byUpperBound) {
		if r := s.usable(t); r != nil {
			old = append(old, untrimmed{t, r})
		}
	}
	enough := freshReasons
	if s.options.Method == MUS {
		enough = len(s.queue)
	}
	restore := s.meter.allow(effort)
	fresh := s.estimate(enough)
	restore()
	for _, candidates := range [][]untrimmed{fresh, old[:min(len(old), oldReasons)]} {
		restore := s.meter.allow(effort)
		for _, r := range candidates {
			trimmed := s.trimAfresh(r.target.lit, r.units)
			if trimmed == nil {
				break
			}
			s.offer(r.target, trimmed)
		}
		restore()
	}
	return s.lightestFound()
}

// lightestFound returns the target with the lightest reason, and makes that
// non-redundant whatever it takes.
func (s *state) lightestFound() (winner *target, proved bool) {
	if len(s.queue) == 0 {
		return nil, false
	}
	winner = slices.MinFunc(s.queue, s.byUpperBound)
	if !s.trimBest(winner) {
		return nil, false
	}
	return winner, s.upperBound(winner) <= s.queue[0].lowerBound
}
