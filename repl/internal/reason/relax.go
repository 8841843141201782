package reason

import (
	"cmp"
	"context"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/compiler/totals"
	"github.com/thus-lang/thus/solver/relax"
	"github.com/thus-lang/thus/solver/sat"
)

// relax has the solver bound the objective's integer by linear programming from
// now on, if the model is linear enough. It reports whether it is.
func (s *session) relax(ctx context.Context, objective term.Number) (_ bool, err error) {
	if s.model.Terms.HasCircuit() {
		return false, nil // a tour has a better bound of its own
	}
	problem, ok := totals.Read(ctx, &s.model, term.True).Bounding(objective, func(id term.ID) (x sat.Int) {
		if err == nil {
			x, err = s.encoder.Integer(ctx, id)
		}
		return x
	})
	if err = cmp.Or(s.note(err), ctx.Err()); err != nil || !ok {
		return false, err
	}
	s.feed()
	relax.Add(s.solver, problem)
	s.relaxed = true
	return true, nil
}
