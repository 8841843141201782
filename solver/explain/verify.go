package explain

import (
	"context"
	"fmt"

	"github.com/thus-lang/thus/solver/sat"
)

// verify has gophersat prove the step again, from the clauses as the Problem
// states them. It shares neither the searches' code nor their simplifications.
func (s *Step) verify(ctx context.Context) error {
	sc := s.layout.restrict(s.Units, s.Facts, s.Derives)
	cnf := sc.denial()
	for i := range sc.Units {
		for _, clause := range clausesOf(&sc.Units[i].Clauses) {
			cnf.Add(clause...)
		}
	}
	_, status, err := sat.SolveWithGophersat(ctx, sc.Vars, cnf)
	if err == nil && status != sat.Unsat {
		return fmt.Errorf("%w: units %v, facts %v, conclusions %v", ErrDisagreement, s.Units, s.Facts, s.Derives)
	}
	return err
}
