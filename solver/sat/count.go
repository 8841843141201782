package sat

import (
	"context"
	"iter"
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

// The work that enumeration gets for each unit that one counter gets.
const (
	leadingShare  = 16
	trailingShare = 0.25
)

// maxTurn bounds the work of a counter between two looks at the context.
const maxTurn = 1 << 20

// race counts the models of a connected problem. No one method suits all:
// enumeration is best where models are few and hard to find, and a counter is
// fast or hopeless according to its order of branching. So they take turns, and
// the first to finish answers. Enumeration gets most of the time for as long
// as it has seen more models than they have.
func race(ctx context.Context, p *problem) (*big.Int, error) {
	solver := p.newSolver()
	models := solver.newEnumerator(p.projection(), nil)
	var runners []*runner
	for _, method := range countingMethods() {
		r := &runner{problem: p, method: method}
		defer r.close()
		runners = append(runners, r)
	}
	found, counted := int64(0), new(big.Int)
	turn := min(4*solver.size(), maxTurn)
	for round := 0; ctx.Err() == nil; round++ {
		if big.NewInt(found).Cmp(counted) >= 0 {
			solver.SetBudget(int64(float64(turn) * leadingShare / float64(len(runners))))
		} else {
			solver.SetBudget(int64(float64(turn) * trailingShare / float64(len(runners))))
		}
		for models.next(ctx) == Sat {
			found++
		}
		if models.done {
			return big.NewInt(found), nil
		}
		r := runners[round%len(runners)]
		if total := r.run(ctx, turn); total != nil {
			return total, nil
		}
		if r.counter.largest.Cmp(counted) > 0 {
			counted = r.counter.largest
		}
		turn = min(turn+turn/8+1, maxTurn)
	}
	return nil, ctx.Err()
}

// A runner is a counter that is set up at its first turn, as many races end before.
type runner struct {
	problem *problem
	method  countingMethod
	counter *counter
	resume  func() (*big.Int, bool)
	stop    func()
}

// run does about that much work, and returns the count if that finishes it.
func (r *runner) run(ctx context.Context, work int64) *big.Int {
	if r.counter == nil {
		r.start(ctx)
	}
	r.counter.allowance += work
	total, _ := r.resume()
	return total
}

func (r *runner) start(ctx context.Context) {
	if r.problem.starts == nil {
		r.problem.index()
	}
	c := &counter{splitter: newSplitter(r.problem), largest: new(big.Int)}
	r.counter = c
	r.resume, r.stop = iter.Pull(func(yield func(*big.Int) bool) {
		c.pause = func() bool { return yield(nil) }
		if total := r.method(ctx, c); !c.stopped {
			yield(total)
		}
	})
}

func (r *runner) close() {
	if r.stop != nil {
		r.stop()
	}
}
