package reason

import (
	"context"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/solver/sat"
)

// Suppose searches, within a budget, for a solution in which the formulas all hold. It
// is for many such questions in a row, which are quickest if their lists start alike.
func (r *Reasoner) Suppose(ctx context.Context, budget int64, formulas ...term.Formula) (sat.Status, error) {
	s, err := r.current(ctx)
	if err != nil {
		return sat.Unknown, err
	}
	return s.search(ctx, budget, formulas...)
}

// Propagate gives those of the asked facts, or their opposites, that unit propagation finds from the known
// ones. It finds more after other questions, so it is best put to a Reasoner that is asked nothing else.
func (r *Reasoner) Propagate(ctx context.Context, known, asked []term.Formula) (found []term.Formula, err error) {
	s, err := r.current(ctx)
	if err != nil {
		return nil, err
	}
	var literals []sat.Lit
	for _, facts := range [][]term.Formula{known, asked} {
		for _, f := range facts {
			l, err := s.encoder.Equivalent(ctx, source.Span{}, f)
			if s.note(err) != nil {
				return nil, err
			}
			literals = append(literals, l)
		}
	}
	s.feed()
	if _, consistent := s.solver.Propagate(literals[:len(known)]...); !consistent {
		return nil, nil
	}
	for i, l := range literals[len(known):] {
		if s.solver.Holds(l) {
			found = append(found, asked[i])
		} else if s.solver.Holds(l.Not()) {
			found = append(found, asked[i].Not())
		}
	}
	return found, nil
}
