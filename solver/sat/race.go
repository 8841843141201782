package sat

import (
	"context"
	"iter"
	"math/big"
)

// A racer is one way to count the models of a problem.
type racer interface {
	// run does about that much work, and returns the count if that finishes it.
	run(ctx context.Context, work int64) *big.Int
	// progress goes by the most models that it has counted, of the whole or of a part.
	progress() *big.Int
}

// race counts the models of a connected problem. No one method suits all:
// enumeration is best where models are few and hard to find, and a counter is
// fast or hopeless according to its order of branching. So they take turns,
// measured in work, and the first to finish answers. Every other turn goes to
// the one that has got furthest.
func race(ctx context.Context, p *problem) (*big.Int, error) {
	solver := p.newSolver()
	racers := []racer{&lister{models: solver.newEnumerator(p.projection(), nil)}}
	for _, method := range countingMethods() {
		r := &runner{problem: p, method: method}
		defer r.close()
		racers = append(racers, r)
	}
	leader := racers[0]
	turn := min(solver.size(), maxTurn)
	for round := 0; ctx.Err() == nil; round++ {
		for _, r := range [...]racer{leader, racers[(round+1)%len(racers)]} {
			if total := r.run(ctx, turn); total != nil {
				return total, nil
			}
			if r.progress().Cmp(leader.progress()) > 0 {
				leader = r
			}
		}
		turn = min(turn+turn/8+1, maxTurn)
	}
	return nil, ctx.Err()
}

// A lister counts models by finding each.
type lister struct {
	models *enumerator
	found  int64
}

func (l *lister) run(ctx context.Context, work int64) *big.Int {
	l.models.solver.SetBudget(2 * work) // on tight problems the counters' turns are a pure loss
	for l.models.next(ctx) == Sat {
		l.found++
	}
	if l.models.done {
		return big.NewInt(l.found)
	}
	return nil
}

func (l *lister) progress() *big.Int { return big.NewInt(headStart + l.found) }

// A runner is a counter that is set up at its first turn, as many races end before.
type runner struct {
	problem *problem
	method  countingMethod
	counter *counter
	resume  func() (*big.Int, bool)
	stop    func()
}

func (r *runner) run(ctx context.Context, work int64) *big.Int {
	if r.counter == nil {
		r.start(ctx)
	}
	r.counter.allowance += work
	total, _ := r.resume()
	return total
}

func (r *runner) progress() *big.Int { return r.counter.largest }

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
