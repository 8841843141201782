package reason

import (
	"context"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/solver/sat"
)

// Optimum is the best solution found.
type Optimum struct {
	Solution term.Assignment // nil if there is none, or none was found in time
	Value    int64
	Proved   bool // there is no better solution; without a Solution, none at all
}

// Minimize finds a solution with the least objective, and tells improved, which
// may be nil, each better value. If it is cancelled, it gives the best so far with the error.
func (r *Reasoner) Minimize(ctx context.Context, objective term.Number, improved func(int64)) (Optimum, error) {
	s, err := r.current(ctx)
	if err != nil {
		return Optimum{}, err
	}
	if status, err := s.decide(ctx, term.True); status != sat.Sat {
		return Optimum{Proved: status == sat.Unsat}, err
	}
	first, err := s.solution(s.solver.Value, term.True)
	if err != nil {
		return Optimum{}, err
	}
	// A bound that is required simplifies the clauses, as an assumed one cannot,
	// but the session is of no use afterwards.
	r.session = nil
	return s.descend(ctx, objective, first, func(value int64) error {
		if improved != nil {
			improved(value)
		}
		return s.require(ctx, source.Span{}, s.model.Terms.AtMost(objective, value-1))
	})
}

// descend improves on a solution until that is impossible, and calls reached
// with each value, the first included.
//
// Its stride doubles with each success, up to half the gap that is left, so a
// wide range takes logarithmically many calls. A long stride is only a guess
// and gets a budget: the one hard proof is that the best cannot be bettered.
func (s *session) descend(ctx context.Context, objective term.Number, first term.Assignment, reached func(int64) error) (Optimum, error) {
	terms := s.model.Terms
	best := Optimum{Solution: first, Value: terms.Evaluate(first).Value(objective)}
	lowest, _ := terms.Bounds(objective)
	steering, err := s.newSteering(ctx, objective)
	if err == nil {
		err = reached(best.Value)
	}
	for stride := int64(1); err == nil && lowest < best.Value; {
		steering.steer()
		stride = max(1, min(stride, (best.Value-lowest)/2))
		bound := best.Value - stride
		goal := terms.AtMost(objective, bound)
		var status sat.Status
		if stride == 1 {
			status, err = s.decideBound(ctx, objective, lowest, bound)
		} else {
			status, err = s.search(ctx, s.uniquenessBudget(), goal)
		}
		switch status {
		case sat.Unknown:
			stride /= 4
		case sat.Unsat:
			lowest = bound + 1
		case sat.Sat:
			if best.Solution, err = s.solution(s.solver.Value, goal); err != nil {
				return Optimum{}, err
			}
			steering.best = s.solver.Model()
			best.Value, stride = s.check.Value(objective), 2*stride
			err = reached(best.Value)
		}
	}
	best.Proved = err == nil
	return best, err
}

// steering sets the values that the solver tries first. Each call starts from
// the best solution, and every other one also wishes each part of the objective lower.
type steering struct {
	solver   *sat.Solver
	best     []bool
	lowering []sat.Lit
	greedy   bool
}

func (s *session) newSteering(ctx context.Context, objective term.Number) (*steering, error) {
	lowering, err := s.encoder.Lowering(ctx, source.Span{}, objective)
	return &steering{solver: s.solver, best: s.solver.Model(), lowering: lowering}, s.note(err)
}

func (s *steering) steer() {
	for v, holds := range s.best {
		if l := sat.Var(v).Lit(); holds {
			s.solver.Prefer(l)
		} else {
			s.solver.Prefer(l.Not())
		}
	}
	if s.greedy = !s.greedy; s.greedy {
		for _, l := range s.lowering {
			s.solver.Prefer(l)
		}
	}
}
