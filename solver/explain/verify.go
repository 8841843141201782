package explain

import (
	"context"
	"fmt"
	"slices"

	"github.com/thus-lang/thus/solver/sat"
)

// verify has gophersat prove the step again, from the clauses as the Problem
// states them. It shares neither the searches' code nor their simplifications.
func (s *Step) verify(ctx context.Context) error {
	if s.byShortcut {
		return nil
	}
	for e := range s.layout.excerpts(s.Units, slices.Concat(s.Facts, s.Derives)) {
		sc := s.layout.restrict(e.units, s.Facts, s.Derives)
		cnf := sc.denial()
		for i := range sc.Units {
			appendClauses(cnf, &sc.Units[i].Clauses)
		}
		if _, status, err := sat.SolveWithGophersat(ctx, sc.Vars, cnf); err != nil || status == sat.Unsat {
			return err
		}
	}
	return fmt.Errorf("%w: units %v, facts %v, conclusions %v", ErrDisagreement, s.Units, s.Facts, s.Derives)
}
