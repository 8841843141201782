package reason

import (
	"context"
	"slices"

	"github.com/thus-lang/thus/compiler/encode"
	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/solver/sat"
)

// Goal says which solutions are best.
type Goal struct {
	// Costs are to be small. Each outweighs all that follow it.
	Costs []term.Number
	// Floor, if it is set, has values of the Costs that no solution is better than.
	Floor []int64
	// Near, if it is set, breaks ties: a bounded effort goes into changing few of its values.
	Near term.Assignment
	Seed uint64
	// Report, if it is set, hears now and then how a search that is not easy stands.
	Report func(Optimum)
}

// Optimum is the best solution found.
type Optimum struct {
	Solution term.Assignment // nil if there is none, or none was found in time
	Values   []int64         // of the Costs
	Bounds   []int64         // no solution is better than these values
	Proved   bool            // there is no better solution; without a Solution, none at all
	Nearest  bool            // nor one as good that differs less from Near
	// Ties holds in just the solutions that are as good and as near, once it is Proved. It spares a solver the proof.
	Ties term.Formula
}

// Minimize finds a best solution. If it is cancelled, it gives the best so far with the error.
func (r *Reasoner) Minimize(ctx context.Context, goal Goal) (Optimum, error) {
	return r.minimize(ctx, goal, (*optimiser).tactics)
}

func (r *Reasoner) minimize(ctx context.Context, goal Goal, tactics func(*optimiser) []*tactic) (Optimum, error) {
	if goal.Near != nil {
		r.session = nil // so that earlier questions do not choose among ties
	}
	s, err := r.current(ctx)
	if err != nil {
		return Optimum{}, err
	}
	first, err := s.findNear(ctx, goal.Near)
	if first == nil || err != nil {
		return Optimum{Proved: err == nil}, err
	}
	// A bound that is required simplifies the clauses, as an assumed one cannot,
	// but the session is of no use afterwards.
	r.session = nil
	c := &campaign{ctx: ctx, goal: goal, model: s.model.Snapshot(), maxGround: r.maxGround, spare: s, easy: s.easyBudget()}
	c.adopt(first)
	for _, cost := range goal.Costs {
		low, _ := c.model.Terms.Bounds(cost)
		c.best.Bounds = append(c.best.Bounds, low)
	}
	for rank, cost := range goal.Costs {
		if goal.Floor != nil && slices.Equal(goal.Floor[:rank], c.best.Values[:rank]) {
			c.best.Bounds[rank] = goal.Floor[rank]
		}
		if _, err := c.lower(cost, &c.best.Bounds[rank], sat.Unlimited, tactics); err != nil {
			return c.best, err
		}
	}
	if c.best.Proved = true; goal.Near != nil {
		c.goal.Report = nil
		c.best.Nearest, err = c.lower(c.model.Terms.Count(changesFrom(&c.model, goal.Near)...), new(int64), nearnessTurns*c.easy, tactics)
	}
	return c.best, err
}

// changesFrom has, for each unknown that is chosen, the formula that it differs from a solution.
func changesFrom(m *model.Model, solution term.Assignment) (changes []term.Formula) {
	for _, v := range m.Shown() {
		if int(v) < len(solution) && !m.SymbolOf(v).Derived {
			changes = append(changes, m.Terms.Has(v, solution[v]).Not())
		}
	}
	return changes
}

// findNear is find, after a short try to keep the values of near, which may be nil.
func (s *session) findNear(ctx context.Context, near term.Assignment) (term.Assignment, error) {
	var kept []sat.Lit
	for _, change := range changesFrom(&s.model, near) {
		l, err := s.literal(ctx, change.Not())
		if err != nil {
			return nil, err
		}
		kept = append(kept, l)
	}
	if len(kept) > 0 {
		s.solver.DecideFirst(kept...)
		status, _ := s.search(ctx, s.uniquenessBudget()) // find meets the same error
		if s.solver.DecideFirst(); status == sat.Sat {
			return s.found(term.True)
		}
	}
	return s.find(ctx, term.True)
}

// campaign lowers the costs of a goal one after another.
type campaign struct {
	ctx       context.Context
	goal      Goal
	model     model.Model // with a unit for each cost that has been settled
	maxGround int
	spare     *session // encodes a part of that model, and is in nobody's use
	best      Optimum

	easy            int64 // see easyBudget
	spent, reported int64 // work in all, and when the goal's Report was last called
	news            bool  // there is something to report
}

func (c *campaign) adopt(solution term.Assignment) {
	values := c.model.Terms.Evaluate(solution)
	c.best.Solution, c.best.Values, c.news = solution, nil, true
	for _, cost := range c.goal.Costs {
		c.best.Values = append(c.best.Values, values.Value(cost))
	}
}

// lower minimises one cost within a budget, raises its bound, and keeps later solutions from being worse in it.
func (c *campaign) lower(cost term.Number, bound *int64, budget int64, tactics func(*optimiser) []*tactic) (proved bool, err error) {
	o := newOptimiser(c, cost, bound)
	if err := o.run(tactics(o), budget); err != nil {
		return false, err
	}
	terms := c.model.Terms
	settled := terms.And(terms.AtMost(cost, o.value), o.cores.implied(o.value))
	c.best.Ties = terms.And(c.best.Ties, settled)
	c.model.Units = append(slices.Clip(c.model.Units), &model.Unit{Formula: settled})
	if o.lax != nil && !o.lax.spoilt {
		c.spare = o.lax.session
	}
	return o.finished(), nil
}

// newWorker encodes the model as it stands.
func (c *campaign) newWorker() (*worker, error) {
	w := &worker{session: c.spare, campaign: c}
	if c.spare = nil; w.session == nil {
		w.session = newSession(c.model.Terms, encode.ForSearch, c.maxGround)
	}
	w.booked = w.effort()
	return w, w.follow(c.ctx, &c.model)
}

func (c *campaign) report() {
	if c.goal.Report != nil && c.news && c.spent > quietTurns*c.easy && float64(c.spent) > reportGrowth*float64(c.reported) {
		c.news, c.reported = false, c.spent
		c.goal.Report(c.best)
	}
}
