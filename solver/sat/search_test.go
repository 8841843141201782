package sat

import (
	"context"
	"slices"
	"testing"
	"time"
)

// One solver lives through enough conflicts to change style, forget clauses and
// compact its arena, with assumptions on the trail while it does.
func TestLongIncrementalUseAgreesWithGophersat(t *testing.T) {
	const vars = 140
	for seed := range 3 {
		r := seeded(seed)
		cnf := random3SAT(r, vars, 540)
		s := solverFor(vars, cnf)
		for range 30 {
			assumptions := randomLits(r, vars, r.IntN(5))
			s.keepFewLearnt()
			if s.Solve(t.Context(), assumptions...) == Unsat {
				confirmUnsat(t, cnf, s.Core())
			} else if !cnf.SatisfiedBy(s.Value) || !allHold(assumptions, s.Value) {
				t.Fatalf("seed %d: %v is no model", seed, s.Model())
			}
			clause := randomClause(r, vars)
			cnf.Add(clause...)
			s.AddClause(clause...)
		}
	}
}

func confirmUnsat(t *testing.T, cnf *CNF, core []Lit) {
	t.Helper()
	whole := CNF{slices.Clone(cnf.lits), slices.Clone(cnf.ends)}
	for _, l := range core {
		whole.Add(l)
	}
	if _, status, err := SolveWithGophersat(t.Context(), 0, &whole); status != Unsat {
		t.Fatalf("gophersat says %v (%v) under the core %v", status, err, core)
	}
}

func TestBudgetStopsTheSearchRepeatably(t *testing.T) {
	const budget = 20_000
	var spent []int64
	for range 2 {
		s := solverFor(0, pigeons(8, 7))
		s.SetBudget(budget)
		if status := s.Solve(t.Context()); status != Unknown || s.Work() < budget || s.Work() > 2*budget {
			t.Fatalf("%v after %d work", status, s.Work())
		}
		s.SetBudget(Unlimited)
		if status := s.Solve(t.Context()); status != Unsat || len(s.Core()) > 0 {
			t.Fatalf("without a budget: %v, core %v", status, s.Core())
		}
		spent = append(spent, s.Work())
	}
	if spent[0] != spent[1] {
		t.Errorf("the same calls took different work: %v", spent)
	}
}

func TestEverySearchStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	s := solverFor(0, pigeons(20, 19))
	solved := s.Solve(ctx)
	_, backbone := s.Backbone(ctx, []Var{0})
	enumerated := s.Enumerate(ctx, []Var{0}, nil, func() bool { return true })
	if solved != Unknown || backbone != Unknown || enumerated != Unknown {
		t.Errorf("got %v, %v and %v", solved, backbone, enumerated)
	}
}

func TestSharedAssumptionsAreNotPropagatedAgain(t *testing.T) {
	s := New()
	for v := range Var(1000) {
		s.AddClause(v.Lit().Not(), (v + 1).Lit())
	}
	last := s.NewVar().Lit()
	s.Solve(t.Context(), Var(0).Lit(), last)
	first := s.Work()
	if status := s.Solve(t.Context(), Var(0).Lit(), last.Not()); status != Sat || s.Work()-first > first/10 {
		t.Errorf("%v after %d more work; the first call took %d", status, s.Work()-first, first)
	}
}

func TestPhases(t *testing.T) {
	s := New()
	preferred, fixed := s.NewVar().Lit(), s.NewVar().Lit()
	expect := func(when string, want ...bool) {
		t.Helper()
		if s.Solve(t.Context()); !slices.Equal(s.Model(), want) {
			t.Errorf("%s: got %v, want %v", when, s.Model(), want)
		}
	}
	expect("at first", false, false)
	s.Prefer(preferred)
	s.FixPhase(fixed)
	expect("once asked", true, true)
	s.Solve(t.Context(), preferred.Not(), fixed.Not())
	expect("after the opposite", false, true)
	s.Solve(t.Context(), preferred.Not(), fixed.Not())
	s.Prefer(preferred)
	s.ReleasePhase(fixed.Var())
	expect("released", true, false)
}

func TestBoostedVariableIsDecidedFirst(t *testing.T) {
	s := New()
	a, b := s.NewVar(), s.NewVar()
	s.AddClause(a.Lit(), b.Lit())
	s.Boost(b, 1)
	if s.Solve(t.Context()); s.Value(b.Lit()) {
		t.Error("b was left to follow from a")
	}
}

func TestDecideFirstGrantsEachWishThatItCan(t *testing.T) {
	for seed := range 500 {
		r := seeded(seed)
		cnf, wishes := random3SAT(r, 9, 30), randomLits(r, 9, 8)
		s := solverFor(9, cnf)
		s.DecideFirst(wishes...)
		if s.Solve(t.Context()) != Sat {
			continue
		}
		var granted []Lit
		for _, wish := range wishes {
			if s.Value(wish) {
				granted = append(granted, wish)
			} else if len(bruteModels(9, cnf, append(granted, wish)...)) > 0 {
				t.Fatalf("seed %d: %v could have been granted", seed, wish)
			}
		}
	}
}
