package reason

import (
	"context"
	"math/rand/v2"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/solver/sat"
)

// Draw gives a solution at random, or nil if there is none. It takes the variables in a random
// order, and gives each a random value if a short search finds that possible. Solutions are not equally likely.
func (r *Reasoner) Draw(ctx context.Context, random *rand.Rand) (term.Assignment, error) {
	s, err := r.current(ctx)
	if err != nil {
		return nil, err
	}
	if status, err := s.decide(ctx, term.True); status != sat.Sat {
		return nil, err
	}
	terms, vars := s.model.Terms, s.model.Shown()
	random.Shuffle(len(vars), func(i, j int) { vars[i], vars[j] = vars[j], vars[i] })
	solution := s.encoder.Decode(s.solver.Value)
	var fixed []term.Formula
	for _, v := range vars {
		domain := terms.Domain(v)
		if k := domain.At(random.Int64N(domain.Len())); k != solution[v] {
			switch status, err := s.search(ctx, smallBudget, append(fixed, terms.Has(v, k))...); {
			case err != nil:
				return nil, err
			case status == sat.Sat:
				solution = s.encoder.Decode(s.solver.Value)
			}
		}
		fixed = append(fixed, terms.Has(v, solution[v]))
	}
	return solution, s.verify(solution, term.True)
}
