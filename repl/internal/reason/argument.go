package reason

import (
	"context"
	"errors"
	"slices"

	"github.com/thus-lang/thus/compiler/encode"
	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/symmetry"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/compiler/totals"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/solver/sat"
)

// An argument refutes what clause learning cannot, such as a rota that is short of
// hands. It may fail to see that there is no solution, but is never wrong.
type argument func(*evidence, context.Context) (refuted bool, err error)

// arguments is all that there are, the quickest first. Every query uses them:
// a Reasoner's own through decideHard, and the rest through Refuters.
var arguments = []argument{(*evidence).totalsExceed, (*evidence).failsInFractions, (*evidence).failsInWholeNumbers, (*evidence).failsAtRates}

// evidence is the linear constraints of a model, put to the arguments.
type evidence struct {
	model  model.Model // with the goal among its units
	linear *totals.Constraints
	work   int64
	// twice asks gophersat to confirm what rests on a search. Arithmetic is checked exactly anyway.
	twice bool
}

func newEvidence(ctx context.Context, m *model.Model, goal term.Formula, work int64) *evidence {
	t := &evidence{model: m.Snapshot(), linear: totals.Read(ctx, m, goal), work: work}
	t.model.Units = append(t.model.Units, &model.Unit{Formula: goal})
	return t
}

// refutes tries every argument.
func (t *evidence) refutes(ctx context.Context) (bool, error) {
	for _, refutes := range arguments {
		if refuted, err := refutes(t, ctx); refuted || err != nil {
			return refuted, err
		}
	}
	return false, nil
}

func (t *evidence) totalsExceed(ctx context.Context) (bool, error) {
	return t.linear.Exceeded(ctx), ctx.Err()
}

func (t *evidence) failsInFractions(ctx context.Context) (bool, error) {
	return t.linear.FailInFractions(ctx, multiplicationsPerWork*t.work), ctx.Err()
}

// failsInWholeNumbers sees that the totals cannot add up, as when an odd number must be even.
func (t *evidence) failsInWholeNumbers(ctx context.Context) (bool, error) {
	terms, relaxed := t.linear.Relax(ctx)
	return refuteAsClauses(ctx, &model.Model{Terms: terms}, relaxed, smallBudget, 3*smallBudget, t.twice)
}

// failsAtRates sees a budget that is only just too small, which takes exact multiples. It is for models that have one, since others would only pay for the reading.
func (t *evidence) failsAtRates(ctx context.Context) (bool, error) {
	if !slices.ContainsFunc(t.model.Units, func(unit *model.Unit) bool { return totals.IsBudget(t.model.Terms, unit) }) {
		return false, nil
	}
	sum := totals.NewPricing(ctx, &t.model, nil).Appraise(ctx, multiplicationsPerWork*t.work).Sum
	return sum != nil && sum.Holds(t.model.Terms), ctx.Err()
}

// refuteAsClauses reports whether m and extra fit in so many literals, and are refuted within a budget.
func refuteAsClauses(ctx context.Context, m *model.Model, extra term.Formula, literals int, budget int64, twice bool) (bool, error) {
	e := newEncoding(m.Terms, encode.Portable, literals)
	if e.follow(ctx, m) != nil || e.require(ctx, source.Span{}, extra) != nil {
		return false, ctx.Err() // too large, which proves nothing
	}
	cnf, solver := e.encoder.Take().Joined(), sat.New()
	solver.AddCNF(cnf)
	solver.SetBudget(budget)
	if refuted := solver.Solve(ctx) == sat.Unsat; !refuted || !twice {
		return refuted, ctx.Err()
	}
	_, status, err := sat.SolveWithGophersat(ctx, e.encoder.Vars(), cnf)
	if status == sat.Sat {
		return false, errors.New("internal error: the two solvers disagree about a conflict")
	}
	return status == sat.Unsat, err
}

// A Refuter tries one way to prove that a model, or a part of one, has no solution.
type Refuter func(context.Context, *model.Model) (refuted bool, err error)

// Refuters lends all that `solve` can prove to a search that has only the clauses of
// the model, over so many variables. That search is to try them after each round of its own,
// counted from 0: first come the arguments, and then the searches of takeTurns, ever longer.
func (r *Reasoner) Refuters(vars, round int) (refuters []Refuter) {
	if round > 0 {
		budget := int64(firstTurn) << min(round, mostDoublings)
		return []Refuter{withoutSymmetry(budget), r.byPropagators(budget)}
	}
	work := easyBudget(r.model, vars)
	for _, refutes := range arguments {
		refuters = append(refuters, func(ctx context.Context, m *model.Model) (bool, error) {
			t := newEvidence(ctx, m, term.True, work)
			t.twice = true
			return refutes(t, ctx)
		})
	}
	return append(refuters, withoutSymmetry(firstTurn))
}

func withoutSymmetry(budget int64) Refuter {
	return func(ctx context.Context, m *model.Model) (bool, error) {
		breaker, err := symmetry.Breaker(ctx, m, term.True)
		if err != nil || breaker == term.True {
			return false, err
		}
		return refuteAsClauses(ctx, m, breaker, maxSumClauses, budget, true)
	}
}

// byPropagators is the search of `solve` itself. It is the last resort, since what
// only a propagator sees, gophersat cannot prove again.
func (r *Reasoner) byPropagators(budget int64) Refuter {
	return func(ctx context.Context, m *model.Model) (bool, error) {
		breaker, err := symmetry.Breaker(ctx, m, term.True)
		if err != nil {
			return false, err
		}
		s := newSession(m.Terms, encode.ForSearch, r.maxGround)
		if s.follow(ctx, m) != nil || !s.encoder.Propagates() && s.encoder.Size() <= maxSumClauses {
			return false, ctx.Err() // it would only do again what the clauses do
		}
		status, err := s.search(ctx, budget)
		if status == sat.Unknown && err == nil && breaker != term.True {
			status, err = s.search(ctx, budget, breaker)
		}
		return status == sat.Unsat, err
	}
}
