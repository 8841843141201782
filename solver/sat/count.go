package sat

import (
	"context"
	"math/big"
)

// Count returns the exact number of assignments to the variables in over that
// extend to a model of cnf and the assumptions. The only error is the context's.
func Count(ctx context.Context, cnf *CNF, over []Var, assumptions ...Lit) (*big.Int, error) {
	s := newSplitter(newProblem(cnf, over, assumptions))
	if !s.simplify() {
		return new(big.Int), nil
	}
	parts, free := s.split(s.whole())
	problems, copies := distinctProblems(s, parts)
	if len(problems) > 1 {
		// One part without a model spares counting the others, which may be hopeless.
		for _, p := range problems {
			if p.newSolver().Solve(ctx) == Unsat {
				return new(big.Int), nil
			}
		}
	}
	total := big.NewInt(1)
	for i, p := range problems {
		n, err := race(ctx, p)
		if err != nil {
			return nil, err
		}
		total.Mul(total, new(big.Int).Exp(n, big.NewInt(copies[i]), nil))
	}
	return total.Lsh(total, free), nil
}

// distinctProblems extracts the components, and says how often each occurs.
func distinctProblems(s *splitter, parts []component) (problems []*problem, copies []int64) {
	places := map[string]int{}
	for _, part := range parts {
		p := s.extract(part)
		text := p.text()
		if _, seen := places[text]; !seen {
			places[text] = len(problems)
			problems, copies = append(problems, p), append(copies, 0)
		}
		copies[places[text]]++
	}
	return problems, copies
}
