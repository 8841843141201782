package reason

import (
	"context"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/solver/sat"
)

// values is a model of some clauses, by variable.
type values []bool

func (v values) holds(l sat.Lit) bool { return v[l.Var()] != l.Negative() }

func (r *Reasoner) findWithGophersat(ctx context.Context, extra term.Formula) (term.Assignment, error) {
	e, err := r.encodeAfresh(ctx)
	if err == nil {
		err = e.require(ctx, source.Span{}, extra)
	}
	if err != nil {
		return nil, err
	}
	found, status, err := sat.SolveWithGophersat(ctx, e.encoder.Vars(), e.encoder.Take().Joined())
	if status != sat.Sat {
		return nil, err
	}
	return e.solution(values(found).holds, extra)
}

// solveWithGophersat rules out each model with a clause and starts again.
func (r *Reasoner) solveWithGophersat(ctx context.Context, want int) (Solutions, error) {
	e, err := r.encodeAfresh(ctx)
	if err != nil {
		return Solutions{}, err
	}
	cnf, c := e.encoder.Take().Joined(), e.newCollector(want)
	for !c.full() {
		found, status, err := sat.SolveWithGophersat(ctx, e.encoder.Vars(), cnf)
		if status != sat.Sat {
			c.Complete = status == sat.Unsat
			return c.Solutions, err
		}
		if err := c.add(ctx, values(found).holds); err != nil {
			return c.Solutions, err
		}
		cnf.Add(values(found).exclusion(c.carriers)...)
	}
	if !c.More {
		// Gophersat takes no budget, so the other engine looks for one more.
		solver := sat.New()
		solver.AddCNF(cnf)
		solver.SetBudget(e.uniquenessBudget())
		status := solver.Solve(ctx)
		c.Complete, c.More = status == sat.Unsat, status == sat.Sat
	}
	return c.Solutions, nil
}

// exclusion is the clause that one of the variables has another value.
func (v values) exclusion(over []sat.Var) []sat.Lit {
	clause := make([]sat.Lit, len(over))
	for i, variable := range over {
		if clause[i] = variable.Lit(); v[variable] {
			clause[i] = clause[i].Not()
		}
	}
	return clause
}
