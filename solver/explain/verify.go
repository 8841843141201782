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
	if s.ByShortcut {
		return nil
	}
	for e := range s.layout.excerpts(s.Units, slices.Concat(s.Facts, s.Derives)) {
		sc := s.layout.restrict(e.units, s.Facts, s.Derives)
		// The background of the facts is mostly enough, and far less than that of every atom in the units.
		for _, background := range s.layout.backgrounds(sc, s.Facts) {
			sc.Background = background
			cnf := sc.denial()
			for i := range sc.Units {
				appendClauses(cnf, &sc.Units[i].Clauses)
			}
			if _, status, err := sat.SolveWithGophersat(ctx, sc.Vars, cnf); err != nil || status == sat.Unsat {
				return err
			}
		}
	}
	return fmt.Errorf("%w: units %v, facts %v, conclusions %v", ErrDisagreement, s.Units, s.Facts, s.Derives)
}

// backgrounds gives the part of a scope's Background on the islands of the facts,
// if that is less than half of it, and then the whole.
func (l *layout) backgrounds(sc *scope, facts []sat.Lit) []sat.CNF {
	l.islandSeen.clear()
	for _, fact := range facts {
		l.islandSeen.add(l.islandOf[fact.Var()])
	}
	var near sat.CNF
	for _, clause := range clausesOf(&sc.Background) {
		if len(clause) == 0 || l.islandSeen.has(l.islandOf[sc.global[clause[0].Var()]]) {
			near.Add(clause...)
		}
	}
	if 2*near.Len() >= sc.Background.Len() {
		return []sat.CNF{sc.Background}
	}
	return []sat.CNF{near, sc.Background}
}
