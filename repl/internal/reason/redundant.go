package reason

import (
	"context"
	"slices"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/solver/sat"
)

// Redundant gives the candidates that each follow from all the other units, and
// a set of those that can be dropped together, to which no other can be added.
func (r *Reasoner) Redundant(ctx context.Context, candidates []*model.Unit) (each, together []*model.Unit, err error) {
	rest := r.model.Snapshot()
	isCandidate := map[*model.Unit]bool{}
	for _, unit := range candidates {
		isCandidate[unit] = true
	}
	rest.Units = slices.DeleteFunc(slices.Clone(rest.Units), func(unit *model.Unit) bool { return isCandidate[unit] })
	s, err := New(&rest, r.maxGround).current(ctx)
	if err != nil {
		return nil, nil, err
	}
	follows := func(unit *model.Unit, dropped []*model.Unit) (bool, error) {
		var assumed []term.Formula
		for _, other := range candidates {
			if other != unit && !slices.Contains(dropped, other) {
				assumed = append(assumed, other.Formula)
			}
		}
		status, err := s.search(ctx, sat.Unlimited, append(assumed, unit.Formula.Not())...)
		return status == sat.Unsat, err
	}
	for _, unit := range candidates {
		idle, err := follows(unit, nil)
		if idle {
			each = append(each, unit)
			if idle, err = follows(unit, together); idle {
				together = append(together, unit)
			}
		}
		if err != nil {
			return nil, nil, err
		}
	}
	return each, together, nil
}
