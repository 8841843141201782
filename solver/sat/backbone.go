package sat

import (
	"context"
	"slices"
)

// Backbone returns the literals over the given variables that hold in every
// model under the assumptions, in the order of the variables. The status is Sat
// when the list is complete, Unsat when there is no model, and Unknown when the
// budget or the context ended the search.
func (s *Solver) Backbone(ctx context.Context, over []Var, assumptions ...Lit) ([]Lit, Status) {
	for _, v := range over {
		s.reserveFor(v.Lit())
	}
	if status := s.Solve(ctx, assumptions...); status != Sat {
		return nil, status
	}
	defer func() { s.hints = nil }()

	// A counterexample to a candidate is a model that holds its negation.
	negations := make([]Lit, len(over))
	for i, v := range over {
		if negations[i] = v.Lit(); s.Value(v.Lit()) {
			negations[i] = v.Lit().Not()
		}
	}
	var backbone []Lit
	known := slices.Clone(assumptions)
	for {
		s.Propagate(known...)
		for len(negations) > 0 && s.values[negations[0]] == isFalse {
			backbone, negations = append(backbone, negations[0].Not()), negations[1:]
		}
		if len(negations) == 0 {
			return backbone, Sat
		}
		s.hints = negations // so that one model refutes many candidates
		switch s.Solve(ctx, append(known, negations[0])...) {
		case Sat:
			negations = slices.DeleteFunc(negations, s.Value)
		case Unsat:
			known = append(known, negations[0].Not())
		case Unknown:
			return nil, Unknown
		}
	}
}
