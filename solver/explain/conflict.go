package explain

import (
	"context"
	"errors"
	"slices"

	"github.com/thus-lang/thus/solver/sat"
)

// Conflict returns a cheapest set of units and givens that cannot all hold, or,
// past the effort (0 for no limit), the cheapest non-redundant one found. The
// set is empty if Background alone has no solution. It returns ErrHasSolution
// if there is no conflict.
func (x *Explainer) Conflict(ctx context.Context, given []sat.Lit, effort int64) (*Selection, error) {
	x.meter.start(ctx, unlimited)
	return x.conflict(given, effort)
}

// QuickConflict is Conflict with a bound on all its work. It returns nil if
// that is not enough to find a non-redundant conflict.
func (x *Explainer) QuickConflict(ctx context.Context, given []sat.Lit, work int64) (*Selection, error) {
	x.meter.start(ctx, work)
	conflict, err := x.conflict(given, max(work/4, 1))
	if errors.Is(err, errOverBudget) {
		return nil, nil
	}
	return conflict, err
}

func (x *Explainer) conflict(given []sat.Lit, effort int64) (*Selection, error) {
	given = sortedSet(given)
	var m *move
	switch status, shortcut := x.solve(given, effort); {
	case status == sat.Sat:
		return nil, ErrHasSolution
	case shortcut != nil:
		m = x.theory.shortcutMove(shortcut, given)
	case status == sat.Unsat:
		m = newState(x.theory, Options{Effort: effort}, nil).cheapestConflict(given)
	}
	if x.meter.Err != nil {
		return nil, x.meter.Err
	}
	step := x.theory.newStep(m, convert[int](m.units), m.facts, nil, nil)
	if err := step.verify(x.meter.Context); err != nil {
		return nil, err
	}
	return &Selection{Units: step.Units, Facts: step.Facts, Cost: step.Cost, Optimal: step.Optimal}, nil
}

// cheapestConflict is one step from the sorted givens to the contradiction.
func (s *state) cheapestConflict(given []sat.Lit) *move {
	pair, found := opposed(given)
	if !found {
		s.begin(given)
		s.aim([]sat.Lit{none})
		return s.next()
	}
	// A state cannot know both of the pair. Only a conflict of one member is
	// cheaper than they are, and each given is known in one of the two orders.
	reversed := slices.Clone(given)
	slices.Reverse(reversed)
	best := &move{reason: &reason{facts: pair, weight: 2}, contradiction: true, optimal: true}
	for _, order := range [][]sat.Lit{given, reversed} {
		s.begin(order)
		s.aim([]sat.Lit{none})
		s.staleReference = true
		s.refreshReference()
		if t, _ := s.deepen(best.weight - 1); t != nil {
			best.reason = t.best
		}
	}
	best.optimal = s.options.Method != SMUS
	return best
}

// opposed finds a literal and its negation among sorted literals.
func opposed(lits []sat.Lit) (pair []sat.Lit, found bool) {
	for i := 1; i < len(lits); i++ {
		if lits[i] == lits[i-1].Not() {
			return lits[i-1 : i+1 : i+1], true
		}
	}
	return nil, false
}
