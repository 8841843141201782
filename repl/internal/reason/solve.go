package reason

import (
	"context"
	"slices"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/solver/sat"
)

// Solutions are some solutions that differ in symbols that are not helpers.
type Solutions struct {
	Found    []term.Assignment
	Complete bool // it is proved that there is no other
	More     bool // it is known that there is another
}

// Solve finds up to want solutions, and spends a small fixed effort on whether
// there are more. If it is cancelled, it gives those found with the error.
func (r *Reasoner) Solve(ctx context.Context, engine Engine, want int) (Solutions, error) {
	if engine == Gophersat {
		return r.solveWithGophersat(ctx, want)
	}
	s, err := r.current(ctx)
	if err != nil {
		return Solutions{}, err
	}
	if status, err := s.decide(ctx, term.True); status != sat.Sat {
		return Solutions{Complete: status == sat.Unsat}, err
	}
	// The solver remembers its last values, so it finds that model again at once.
	c := s.newCollector(want)
	defer s.solver.SetBudget(sat.Unlimited)
	var integers []sat.Int
	for _, v := range s.model.Shown() {
		integers = s.encoder.Integers(integers, v)
	}
	status := s.solver.EnumerateWith(ctx, c.carriers, integers, nil, func() bool {
		err = c.add(ctx, s.solver.Value)
		if c.full() {
			s.solver.SetBudget(s.uniquenessBudget())
		}
		return err == nil && !c.More
	})
	if c.Complete = status == sat.Unsat; status == sat.Unknown && !c.full() {
		err = ctx.Err()
	}
	return c.Solutions, err
}

// Approach has the next Solve find that solution first, unless it is nil.
func (r *Reasoner) Approach(ctx context.Context, solution term.Assignment) error {
	s, err := r.current(ctx)
	if err == nil {
		_, err = s.tryNear(ctx, solution, s.uniquenessBudget(), term.True)
	}
	return err
}

// uniquenessBudget allows a few passes over a large model, and a short search in a small one.
func (e *encoding) uniquenessBudget() int64 { return smallBudget + 8*int64(e.encoder.Vars()) }

// collector turns models of the clauses into solutions.
type collector struct {
	Solutions
	encoding *encoding
	want     int
	carriers []sat.Var
	free     []term.Var
}

func (e *encoding) newCollector(want int) *collector {
	carriers, free := e.projection()
	return &collector{encoding: e, want: want, carriers: carriers, free: free}
}

func (c *collector) full() bool { return len(c.Found) >= c.want }

// add takes a model with each choice of the free variables, until there is one too many.
func (c *collector) add(ctx context.Context, holds func(sat.Lit) bool) error {
	for next := c.encoding.encoder.Decode(holds); next != nil; next = c.successor(next) {
		if c.More = c.full(); c.More {
			break
		}
		if err := c.encoding.verify(next, term.True); err != nil {
			return err
		}
		if c.Found = append(c.Found, next); !c.full() && ctx.Err() != nil {
			return ctx.Err()
		}
	}
	return nil
}

// successor counts through the free variables like an odometer. It is nil after the last choice.
func (c *collector) successor(assignment term.Assignment) term.Assignment {
	if len(c.free) == 0 {
		return nil
	}
	next := slices.Clone(assignment)
	for _, v := range slices.Backward(c.free) {
		switch domain := c.encoding.model.Terms.Domain(v); {
		case next[v] == domain.High:
			next[v] = domain.Low
			continue
		case len(domain.Listed) > 0:
			place, _ := slices.BinarySearch(domain.Listed, next[v])
			next[v] = domain.Listed[place+1]
		default:
			next[v]++
		}
		return next
	}
	return nil
}
