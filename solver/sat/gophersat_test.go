package sat

import (
	"context"
	"errors"
	"sync"
	"testing"
	"time"
)

func TestGophersatAgreesWithBruteForce(t *testing.T) {
	for seed := range 3000 {
		r := seeded(seed)
		vars := 1 + r.IntN(9)
		cnf := randomCNF(r, vars, r.IntN(5*vars))
		model, status, err := SolveWithGophersat(t.Context(), vars+2, cnf)
		if err != nil || (status == Sat) != (len(bruteModels(vars, cnf)) > 0) || status == Sat && len(model) != vars+2 {
			t.Fatalf("seed %d: %v %v %v", seed, model, status, err)
		}
	}
}

func TestEnginesAgreeWhenCalledAtOnce(t *testing.T) {
	var calls sync.WaitGroup
	for seed := range 40 {
		calls.Go(func() {
			cnf := random3SAT(seeded(seed), 90, 390)
			_, got, err := SolveWithGophersat(t.Context(), 90, cnf)
			if want := solverFor(90, cnf).Solve(t.Context()); err != nil || got != want {
				t.Errorf("seed %d: gophersat says %v (%v), the engine %v", seed, got, err, want)
			}
		})
	}
	calls.Wait()
}

func TestAbandonedGophersatCallGivesUpItsTurn(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if _, status, err := SolveWithGophersat(ctx, 0, pigeons(20, 19)); status != Unknown || !errors.Is(err, context.DeadlineExceeded) {
		t.Fatalf("the endless call gave %v, %v", status, err)
	}
	if _, status, err := SolveWithGophersat(t.Context(), 0, pigeons(5, 4)); status != Unsat || err != nil {
		t.Fatalf("the next call gave %v, %v", status, err)
	}
}
