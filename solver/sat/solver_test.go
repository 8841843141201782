package sat

import (
	"slices"
	"testing"
)

// checkSolve compares one call with brute force.
func checkSolve(t *testing.T, s *Solver, cnf *CNF, assumptions []Lit) {
	t.Helper()
	status := s.Solve(t.Context(), assumptions...)
	if want := len(bruteModels(s.Vars(), cnf, assumptions...)) > 0; status == Unknown || (status == Sat) != want {
		t.Fatalf("%v under %v: %v", cnf, assumptions, status)
	}
	if status == Unsat {
		checkCore(t, s, cnf, assumptions)
	} else if !cnf.SatisfiedBy(s.Value) || !allHold(assumptions, s.Value) {
		t.Fatalf("%v under %v: %v is no model", cnf, assumptions, s.Model())
	}
}

func checkCore(t *testing.T, s *Solver, cnf *CNF, assumptions []Lit) {
	t.Helper()
	core := s.Core()
	assumed := func(l Lit) bool { return slices.Contains(assumptions, l) }
	if !allHold(core, assumed) || len(bruteModels(s.Vars(), cnf, core...)) > 0 {
		t.Fatalf("%v under %v: %v is no core", cnf, assumptions, core)
	}
}

func checkPropagate(t *testing.T, s *Solver, cnf *CNF, assumptions []Lit) {
	t.Helper()
	implied, ok := s.Propagate(assumptions...)
	if !ok {
		checkCore(t, s, cnf, assumptions)
		return
	}
	for _, model := range bruteModels(s.Vars(), cnf, assumptions...) {
		if !allHold(implied, model.holds) {
			t.Fatalf("%v under %v does not imply %v", cnf, assumptions, implied)
		}
	}
	holds := func(l Lit) bool { return slices.Contains(implied, l) }
	for i := range cnf.Len() {
		open := slices.DeleteFunc(slices.Clone(cnf.Clause(i)), func(l Lit) bool { return holds(l.Not()) })
		if len(open) < 2 && !slices.ContainsFunc(open, holds) {
			t.Fatalf("%v under %v: clause %d was not propagated", cnf, assumptions, i)
		}
	}
}

func TestIncrementalUseAgreesWithBruteForce(t *testing.T) {
	for seed := range 600 {
		r := seeded(seed)
		vars := 1 + r.IntN(9)
		cnf := randomCNF(r, vars, r.IntN(3*vars))
		s := solverFor(vars, cnf)
		var assumptions []Lit
		for range 25 {
			assumptions = append(assumptions[:r.IntN(len(assumptions)+1)], randomLits(r, vars, r.IntN(3))...)
			switch r.IntN(8) {
			case 0, 1:
				clause := randomClause(r, vars)
				cnf.Add(clause...)
				s.AddClause(clause...)
			case 2:
				checkPropagate(t, s, cnf, assumptions)
			case 3:
				s.Prefer(Lit(r.IntN(2 * vars)))
				s.FixPhase(Lit(r.IntN(2 * vars)))
				s.Boost(Var(r.IntN(vars)), 3)
				s.DecideFirst(randomLits(r, vars, r.IntN(3))...)
			case 4:
				s.SetBudget(int64(r.IntN(20)))
				s.Solve(t.Context(), assumptions...)
				s.SetBudget(Unlimited)
			default:
				checkSolve(t, s, cnf, assumptions)
			}
		}
	}
}
