package reason

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/thus-lang/thus/compiler/encode"
	"github.com/thus-lang/thus/compiler/landscape"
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
	// Ties is those of an Optimum that proved the Floor, or else true. With them, a solution as good is often quick to find.
	Ties term.Formula
	// Start, if it is set, is a solution. It is the answer unless another is better or nearer.
	Start term.Assignment
	// Work, if it is set, is about the most that goes into the Costs.
	Work int64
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
	Work     int64           // that it took
	// Ties holds in just the solutions that are as good, once it is Proved. It spares a solver the proof.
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
	first := goal.Start
	if first == nil && goal.Ties != term.True {
		if first, err = s.tryNear(ctx, goal.Near, s.easyBudget(), goal.Ties); err != nil {
			return Optimum{}, err
		}
	}
	if first == nil {
		if first, err = s.findNear(ctx, goal.Near); first == nil || err != nil {
			return Optimum{Proved: err == nil}, err
		}
	}
	// A bound that is required simplifies the clauses, as an assumed one cannot,
	// but the session is of no use afterwards.
	r.session = nil
	c := &campaign{ctx: ctx, goal: goal, model: s.model.Snapshot(), maxGround: r.maxGround, bounded: s.model.Snapshot(), spare: s, rows: landscape.NewRows(s.model.Terms), easy: s.easyBudget()}
	c.adopt(first)
	for _, cost := range goal.Costs {
		low, _ := c.model.Terms.Bounds(cost)
		c.best.Bounds = append(c.best.Bounds, low)
	}
	proved, budget := true, cmp.Or(goal.Work, sat.Unlimited)
	for rank, cost := range goal.Costs {
		bound := &c.best.Bounds[rank]
		if !proved {
			bound = new(*bound) // what follows holds only for solutions like this one
		}
		if goal.Floor != nil && slices.Equal(goal.Floor[:rank], c.best.Values[:rank]) {
			*bound = goal.Floor[rank]
		}
		finished, err := c.lower(cost, bound, max(c.easy, budget-c.spent), tactics)
		if proved, c.best.Work = proved && finished, c.spent+c.easy; err != nil {
			return c.best, err
		}
	}
	if c.best.Proved = proved; goal.Near != nil {
		if c.goal.Report, c.nearing = nil, true; slices.Equal(c.best.Values, goal.Floor) {
			c.settle(term.True, goal.Ties)
		}
		c.best.Nearest, err = c.lower(Distance(&c.model, goal.Near), new(int64), nearnessTurns*c.easy, tactics)
	}
	return c.best, err
}

// Distance counts the unknowns that are chosen otherwise than in a solution.
func Distance(m *model.Model, solution term.Assignment) term.Number {
	return m.Terms.Count(changesFrom(m, solution)...)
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
	if solution, err := s.tryNear(ctx, near, s.uniquenessBudget(), term.True); solution != nil || err != nil {
		return solution, err
	}
	return s.find(ctx, term.True)
}

// tryNear is a search within a budget that tries the values of near first. It gives nil if it finds
// no solution in which extra holds. The solver's next search starts where it ends.
func (s *session) tryNear(ctx context.Context, near term.Assignment, budget int64, extra term.Formula) (term.Assignment, error) {
	var kept []sat.Lit
	for _, change := range changesFrom(&s.model, near) {
		l, err := s.literal(ctx, change.Not())
		if err != nil {
			return nil, err
		}
		kept = append(kept, l)
	}
	if len(kept) == 0 {
		return nil, nil
	}
	s.solver.DecideFirst(kept...)
	defer s.solver.DecideFirst()
	if status, err := s.search(ctx, budget, extra); status != sat.Sat {
		return nil, err
	}
	return s.found(extra)
}

// campaign lowers the costs of a goal one after another.
type campaign struct {
	ctx       context.Context
	goal      Goal
	model     model.Model // with a unit for each cost that has been settled
	maxGround int
	spare     *session // encodes a part of that model, and is in nobody's use
	rows      *landscape.Rows
	best      Optimum
	nearing   bool // the Costs are settled, and the distance from Near is being lowered

	// Local search cannot read all that a settled cost implies, so it gets only the bound as a unit, and the rest as soft constraints.
	bounded model.Model
	implied []landscape.Soft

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
	c.settle(terms.AtMost(cost, o.value), terms.And(o.cores.implied(o.value), o.pricing.implied(o.value)))
	if o.lax != nil && !o.lax.spoilt {
		c.spare = o.lax.session
	}
	return o.finished(), nil
}

// settle requires of all later solutions a bound on a cost, and what that implies.
func (c *campaign) settle(within, implied term.Formula) {
	terms := c.model.Terms
	c.bounded.Units = append(c.bounded.Units, &model.Unit{Formula: within})
	for _, f := range terms.Conjuncts(nil, implied) {
		c.implied = append(c.implied, landscape.Soft{Formula: f, Worth: math.MaxInt64})
	}
	settled := terms.And(within, implied)
	if c.model.Units = append(slices.Clip(c.model.Units), &model.Unit{Formula: settled}); !c.nearing {
		c.best.Ties = terms.And(c.best.Ties, settled)
	}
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
