package reason

import (
	"context"

	"github.com/thus-lang/thus/compiler/encode"
	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/symmetry"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/compiler/totals"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/solver/sat"
)

// smallBudget is the work, a few milliseconds' worth, spent on what is only nice to know.
const smallBudget = 300_000

// session is an encoding that is fed to a solver.
type session struct {
	*encoding
	solver *sat.Solver
}

func (s *session) follow(ctx context.Context, m *model.Model) error {
	if err := s.encoding.follow(ctx, m); err != nil {
		return err
	}
	s.feed()
	return nil
}

// feed moves the new clauses to the solver.
func (s *session) feed() {
	s.solver.Reserve(s.encoder.Vars())
	s.solver.AddCNF(s.encoder.Take().All()...)
}

// search looks for a model in which the formulas hold, within a budget. The
// status is Unknown without an error only if the budget ran out.
func (s *session) search(ctx context.Context, budget int64, formulas ...term.Formula) (sat.Status, error) {
	var assumptions []sat.Lit
	for _, f := range formulas {
		if f == term.True {
			continue
		}
		l, err := s.encoder.Implying(ctx, source.Span{}, f)
		if s.note(err) != nil {
			return sat.Unknown, err
		}
		assumptions = append(assumptions, l)
	}
	s.feed()
	s.solver.SetBudget(budget)
	defer s.solver.SetBudget(sat.Unlimited)
	if status := s.solver.Solve(ctx, assumptions...); status != sat.Unknown {
		return status, nil
	}
	return sat.Unknown, ctx.Err()
}

// easyBudget is the work within which a problem counts as easy. It is a few
// times what looking for symmetry takes, so that never dominates.
func (s *session) easyBudget() int64 { return 3*smallBudget + 100*int64(s.encoder.Vars()) }

// decide settles whether there is a model in which extra holds.
func (s *session) decide(ctx context.Context, extra term.Formula) (sat.Status, error) {
	if status, err := s.search(ctx, s.easyBudget(), extra); status != sat.Unknown || err != nil {
		return status, err
	}
	if s.totalsRefute(ctx, extra) {
		return sat.Unsat, nil
	}
	breaker, err := symmetry.Breaker(ctx, &s.model, extra)
	if err != nil {
		return sat.Unknown, err
	}
	return s.decideHard(ctx, extra, breaker)
}

// totalsRefute reports whether a small effort shows that the model's totals cannot add up.
func (s *session) totalsRefute(ctx context.Context, extra term.Formula) bool {
	terms, relaxed := totals.Relax(ctx, &s.model, extra)
	encoder := encode.New(terms, 10*smallBudget)
	if encoder.Require(ctx, source.Span{}, relaxed) != nil {
		return false
	}
	solver := sat.New()
	solver.AddCNF(encoder.Take().All()...)
	solver.SetBudget(s.easyBudget())
	return solver.Solve(ctx) == sat.Unsat
}

// decideHard takes turns with and without the breaker of symmetry, which is
// essential to some refutations but may hide all the solutions that are easy to find.
func (s *session) decideHard(ctx context.Context, extra, breaker term.Formula) (sat.Status, error) {
	if breaker == term.True {
		return s.search(ctx, sat.Unlimited, extra)
	}
	for budget := 2 * s.easyBudget(); ; budget = min(2*budget, sat.Unlimited/4) {
		status, err := s.search(ctx, 2*budget, extra, breaker)
		if status == sat.Unknown && err == nil {
			status, err = s.search(ctx, budget, extra)
		}
		if status != sat.Unknown || err != nil {
			return status, err
		}
	}
}

// Find gives a solution in which extra also holds, or nil if there is none.
func (r *Reasoner) Find(ctx context.Context, engine Engine, extra term.Formula) (term.Assignment, error) {
	if engine == Gophersat {
		return r.findWithGophersat(ctx, extra)
	}
	s, err := r.current(ctx)
	if err != nil {
		return nil, err
	}
	if status, err := s.decide(ctx, extra); status != sat.Sat {
		return nil, err
	}
	return s.solution(s.solver.Value, extra)
}

// Refuted reports whether a small fixed effort proves that there is no solution.
func (r *Reasoner) Refuted(ctx context.Context) (bool, error) {
	s, err := r.current(ctx)
	if err != nil {
		return false, err
	}
	status, err := s.search(ctx, smallBudget)
	return status == sat.Unsat, err
}
