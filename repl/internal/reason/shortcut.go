package reason

import (
	"context"
	"errors"

	"github.com/thus-lang/thus/compiler/encode"
	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/symmetry"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/compiler/totals"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/solver/sat"
)

// RefutedByTotals reports whether m's totals are proved not to add up.
func RefutedByTotals(ctx context.Context, m *model.Model) (bool, error) {
	return totals.Read(ctx, m, term.True).Exceeded(ctx), ctx.Err()
}

// RefutedBySymmetry reports whether m is soon refuted once its symmetry is
// broken. If so, gophersat has refuted it too.
func RefutedBySymmetry(ctx context.Context, m *model.Model) (bool, error) {
	const budget = 30 * smallBudget
	breaker, err := symmetry.Breaker(ctx, m, term.True)
	if err != nil || breaker == term.True {
		return false, err
	}
	e := newEncoding(m.Terms, encode.Portable, maxSumClauses)
	if e.follow(ctx, m) != nil || e.require(ctx, source.Span{}, breaker) != nil {
		return false, ctx.Err() // too large, which proves nothing
	}
	cnf, solver := e.encoder.Take().Joined(), sat.New()
	solver.AddCNF(cnf)
	solver.SetBudget(budget)
	if solver.Solve(ctx) != sat.Unsat {
		return false, ctx.Err()
	}
	_, status, err := sat.SolveWithGophersat(ctx, e.encoder.Vars(), cnf)
	if status == sat.Sat {
		return false, errors.New("internal error: the two solvers disagree about a conflict")
	}
	return status == sat.Unsat, err
}

// RefutedInFractions reports whether m's linear constraints soon fail even in fractions.
func RefutedInFractions(ctx context.Context, m *model.Model) (bool, error) {
	const multiplications = 3_000_000
	return totals.Read(ctx, m, term.True).FailInFractions(ctx, multiplications), ctx.Err()
}
