package reason

import (
	"context"

	"github.com/thus-lang/thus/compiler/encode"
	"github.com/thus-lang/thus/compiler/symmetry"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/solver/sat"
)

func (s *session) easyBudget() int64 { return easyBudget(&s.model, s.encoder.Vars()) }

// decide settles whether there is a model in which extra holds. If there is, s.solver holds one.
func (s *session) decide(ctx context.Context, extra term.Formula) (sat.Status, error) {
	if status, err := s.search(ctx, s.easyBudget(), extra); status != sat.Unknown || err != nil {
		return status, err
	}
	return s.decideHard(ctx, extra)
}

// decideHard is decide with all the help there is.
func (s *session) decideHard(ctx context.Context, extra term.Formula) (sat.Status, error) {
	t := newEvidence(ctx, &s.model, extra, s.easyBudget())
	if refuted, err := t.refutes(ctx); err != nil {
		return sat.Unknown, err
	} else if refuted {
		return s.refuted(extra), nil
	}
	if !s.relaxed {
		if _, err := s.relax(ctx, s.model.Terms.Constant(0)); err != nil {
			return sat.Unknown, err
		}
	}
	breaker, err := symmetry.Breaker(ctx, &s.model, extra)
	if err != nil {
		return sat.Unknown, err
	}
	return s.takeTurns(ctx, s.model.Terms.And(extra, t.linear.Combine(ctx), t.linear.TableTotals()), breaker)
}

// refuted notes a proof from elsewhere, if it spares every later question the same work.
func (s *session) refuted(extra term.Formula) sat.Status {
	if extra == term.True {
		s.solver.AddClause()
	}
	return sat.Unsat
}

// takeTurns alternates between this session, which is good at finding solutions,
// and a prover. Neither can be trusted alone: breaking symmetry, or writing sums
// as clauses, is essential to some refutations and makes some solutions hard to find.
func (s *session) takeTurns(ctx context.Context, extra, breaker term.Formula) (sat.Status, error) {
	budget, proverShare := s.easyBudget(), int64(2)
	if breaker == term.True {
		proverShare = 1
		// The prover would differ only in its sums, so it is not worth building soon.
		if status, err := s.search(ctx, 2*budget, extra); status != sat.Unknown || err != nil {
			return status, err
		}
	}
	prover := s.newProver(ctx, extra, breaker)
	if prover == nil {
		return s.search(ctx, sat.Unlimited, extra)
	}
	for ; ; budget = min(2*budget, sat.Unlimited/4) {
		switch status, err := prover.search(ctx, proverShare*budget); {
		case err != nil:
			return status, err
		case status == sat.Unsat:
			return s.refuted(extra), nil
		case status == sat.Sat:
			return s.search(ctx, sat.Unlimited, prover.lastModel())
		}
		if status, err := s.search(ctx, budget, extra); status != sat.Unknown || err != nil {
			return status, err
		}
	}
}

// newProver is nil if it would be too large, or no different from s.
func (s *session) newProver(ctx context.Context, extra, breaker term.Formula) *session {
	build := func(style encode.Style, limit int) *session {
		prover := newSession(s.model.Terms, style, min(limit, s.maxGround))
		if prover.follow(ctx, &s.model) != nil || prover.require(ctx, source.Span{}, s.model.Terms.And(extra, breaker)) != nil {
			return nil
		}
		return prover
	}
	if s.encoder.ClausesMayHelp() {
		if prover := build(encode.Portable, s.encoder.Size()+maxSumClauses); prover != nil {
			return prover
		}
	}
	if breaker == term.True {
		return nil
	}
	return build(encode.ForSearch, s.maxGround)
}

// lastModel is the formula that gives each variable in use the value that the solver found.
func (s *session) lastModel() term.Formula {
	terms := s.model.Terms
	var facts []term.Formula
	for i, k := range s.encoder.Decode(s.solver.Value) {
		if v := term.Var(i); s.encoder.Mentions(v) {
			facts = append(facts, terms.Has(v, k))
		}
	}
	return terms.And(facts...)
}
