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
	solver *sat.Solver
}

func newSession(terms *term.Store, style encode.Style, maxGround int) *session {
	return &session{encoding: newEncoding(terms, style, maxGround), solver: sat.New()}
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
	clauses := s.encoder.Take()
	clauses.AddTo(s.solver)
	s.solver.Scatter(clauses.Choices)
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
	s, err := r.current(ctx)
	if err != nil {
		return false, err
	}
	status, err := s.search(ctx, smallBudget)
	return status == sat.Unsat, err
}
