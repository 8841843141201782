package reason

import (
	"context"

	"github.com/thus-lang/thus/compiler/encode"
	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/solver/sat"
)

// session is an encoding that is fed to a solver.
type session struct {
	*encoding
	solver  *sat.Solver
	witness *witness
	relaxed bool // the solver has a linear relaxation
}

func newSession(terms *term.Store, style encode.Style, maxGround int) *session {
	e := newEncoding(terms, style, maxGround)
	return &session{encoding: e, solver: e.encoder.Solver(), witness: newWitness(terms)}
}

func (s *session) follow(ctx context.Context, m *model.Model) error {
	known := len(s.model.Units)
	if err := s.encoding.follow(ctx, m); err != nil {
		return err
	}
	s.witness.add(s.model.Units[known:])
	s.feed()
	return nil
}

// feed moves the new clauses to the solver.
func (s *session) feed() {
	s.solver.Reserve(s.encoder.Vars())
	clauses := s.encoder.Take()
	clauses.AddTo(s.solver)
	s.solver.Scatter(clauses.Choices)
}

// literal gives one that implies f, once the solver has been fed.
func (s *session) literal(ctx context.Context, f term.Formula) (sat.Lit, error) {
	l, err := s.encoder.Implying(ctx, source.Span{}, f)
	return l, s.note(err)
}

// search looks for a model in which the formulas hold, within a budget. The
// status is Unknown without an error only if the budget ran out.
func (s *session) search(ctx context.Context, budget int64, formulas ...term.Formula) (sat.Status, error) {
	var assumptions []sat.Lit
	for _, f := range formulas {
		if f == term.True {
			continue
		}
		l, err := s.literal(ctx, f)
		if err != nil {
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

// Find gives a solution in which extra also holds, or nil if there is none.
// It is good until the model changes.
func (r *Reasoner) Find(ctx context.Context, engine Engine, extra term.Formula) (term.Assignment, error) {
	if engine == Gophersat {
		return r.findWithGophersat(ctx, extra)
	}
	s, err := r.current(ctx)
	if err != nil {
		return nil, err
	}
	if s.witness.shows(extra) {
		return s.witness.solution, nil
	}
	return s.find(ctx, extra)
}

// find is Find by the solver, which then holds the solution too.
func (s *session) find(ctx context.Context, extra term.Formula) (term.Assignment, error) {
	if status, err := s.decide(ctx, extra); status != sat.Sat {
		return nil, err
	}
	return s.found(extra)
}

// found reads the solver's model, and makes it the witness.
func (s *session) found(extra term.Formula) (term.Assignment, error) {
	solution, err := s.solution(s.solver.Value, extra)
	if err == nil {
		s.witness.adopt(solution)
	}
	return solution, err
}

// Verdict has a solution for each way that a formula can go, or nil if there is none.
type Verdict struct {
	Holds, Fails term.Assignment
}

// Judge finds out whether f follows.
func (r *Reasoner) Judge(ctx context.Context, engine Engine, f term.Formula) (v Verdict, err error) {
	if v.Holds, err = r.Find(ctx, engine, f); err == nil {
		v.Fails, err = r.Find(ctx, engine, f.Not())
	}
	return v, err
}

// Refuted reports whether a small fixed effort proves that there is no solution.
func (r *Reasoner) Refuted(ctx context.Context) (bool, error) {
	status, err := r.Glance(ctx)
	return status == sat.Unsat, err
}

// RefutedInClauses is Refuted by the clauses alone, in which ordinary steps are sought.
func (r *Reasoner) RefutedInClauses(ctx context.Context) (bool, error) {
	return refuteAsClauses(ctx, r.model, term.True, maxSumClauses, smallBudget, false)
}

// Glance says whether there is a solution, if a small fixed effort shows that.
func (r *Reasoner) Glance(ctx context.Context) (sat.Status, error) {
	s, err := r.current(ctx)
	if err != nil {
		return sat.Unknown, err
	}
	if s.witness.shows(term.True) {
		return sat.Sat, nil
	}
	status, err := s.search(ctx, smallBudget)
	if status == sat.Sat {
		_, err = s.found(term.True)
	}
	return status, err
}
