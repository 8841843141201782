package reason

import (
	"cmp"
	"slices"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/solver/sat"
)

// optimiser closes the gap between the best value of one cost and a bound on it, from
// both ends. Tactics take turns, and one that is making headway gets more of them.
//
// They share two solvers, each built when it is first needed. The strict one is required
// to beat the best solution, which makes its proofs short. The lax one need only match
// it, so it can wander among equals, and what it learns holds for the costs that follow.
type optimiser struct {
	*campaign
	cost  term.Number
	value int64  // in the best solution
	low   *int64 // no solution costs less
	top   int64  // nor is there a better one that costs more
	grain int64  // divides every improvement so far, so that the unit of the cost does not matter; 0 before the first

	strict, lax *worker
	cores       *cores
	pricing     pricing
	began       int64 // the campaign's work at the start,
	improved    int64 // and when the best solution was found
}

func newOptimiser(c *campaign, cost term.Number, low *int64) *optimiser {
	value := c.model.Terms.Evaluate(c.best.Solution).Value(cost)
	floor, penalties := penaltiesOf(c.model.Terms, cost)
	return &optimiser{campaign: c, cost: cost, value: value, low: low, top: value - 1, cores: newCores(c.model.Terms, floor, penalties), began: c.spent}
}

// A tactic works on the gap until the campaign's work reaches a limit.
type tactic struct {
	turn func(o *optimiser, limit int64) error
	// delay is the work, in easy budgets, that goes to the others before it first has a turn.
	delay int64
	// waits, if it is set, says that it has nothing to do yet, so that it is not charged for a turn.
	waits func(o *optimiser) bool
	// lax says that it uses the lax solver, and is given up if that outgrows the limit on size.
	lax bool
	account
}

// tactics lists those that suit the cost. Of two that are due, the earlier starts.
func (o *optimiser) tactics() (all []*tactic) {
	around := &tactic{turn: new(neighbourhoods).turn, delay: neighbourhoodsDelay, lax: true, account: account{share: neighbourhoodsShare}}
	all = append(all, &tactic{turn: new(descent).turn, account: account{share: descentShare, steadfast: true}})
	if len(o.cores.penalties) > 1 {
		mending := &tactic{turn: mendDebts, delay: mendingDelay, lax: true, account: account{share: mendingShare}}
		if o.nearing {
			mending.turn = mendNear
		}
		all = []*tactic{{turn: o.cores.turn, lax: true, account: account{share: coresShare}}, mending, all[0],
			{turn: o.pricing.turn, waits: o.pricing.waits, delay: pricingDelay, account: account{share: pricingShare}}}
	}
	if o.nearing { // there is little time, and few changes matter more than the proof that they are the fewest
		around.delay = mendingDelay
		return append(all, around)
	}
	return append(all, newProof(), &tactic{turn: probe, delay: probesDelay, account: account{share: probesShare}}, around)
}

func (o *optimiser) run(tactics []*tactic, budget int64) error {
	var shares ledger
	for o.raise(o.cores.low); !o.finished() && o.spent-o.began < budget; o.report() {
		started := slices.DeleteFunc(slices.Clone(tactics), func(t *tactic) bool {
			return t.delay*o.easy > o.spent-o.began || t.waits != nil && t.waits(o)
		})
		t := started[shares.next(lists.Map(started, func(t *tactic) *account { return &t.account }))]
		before, was, length := o.spent, o.gap(), max(o.easy, (o.spent-o.began)/turnsPerDoubling)
		err := cmp.Or(t.turn(o, o.spent+length), o.ctx.Err())
		switch stopped := o.ctx.Err() != nil; {
		case stopped && o.finished():
			return nil
		case err != nil && !stopped && t.lax && o.lax.spoilt:
			tactics = slices.DeleteFunc(tactics, func(t *tactic) bool { return t.lax })
		case err != nil:
			return err
		}
		shares.charge(&t.account, max(length, o.spent-before), o.narrowed(was))
	}
	return nil
}

type gap struct{ low, value int64 }

func (o *optimiser) gap() gap { return gap{*o.low, o.value} }

// narrowed is the part of an earlier gap that has been closed.
func (o *optimiser) narrowed(was gap) float64 {
	return (float64(was.value-o.value) + worthOfBounds*float64(*o.low-was.low)) / float64(was.value-was.low)
}

func (o *optimiser) finished() bool { return *o.low == o.value }

// going reports whether a turn with that limit goes on.
func (o *optimiser) going(limit int64) bool {
	return o.spent < limit && !o.finished() && o.ctx.Err() == nil
}

// raise notes that no solution which is better than the best costs less than low.
func (o *optimiser) raise(low int64) {
	if low = max(low, *o.low); low > o.top {
		low = o.value
	}
	*o.low, o.news = low, o.news || low > *o.low
}

// offer reads and checks the solution that a solver holds, and keeps it if it is the best.
func (o *optimiser) offer(s *session) (solution term.Assignment, err error) {
	o.spent += int64(s.encoder.Vars())
	if solution, err = s.solution(s.solver.Value, term.True); err != nil {
		return nil, err
	}
	o.consider(solution, s.check)
	return solution, nil
}

// consider keeps a solution, which has those values, if it is the best.
func (o *optimiser) consider(solution term.Assignment, values *term.Evaluation) {
	if value := values.Value(o.cost); value < o.value {
		for gain := o.value - value; gain > 0; {
			o.grain, gain = gain, o.grain%gain
		}
		o.value, o.top, o.improved = value, min(o.top, value-1), o.spent
		o.adopt(solution)
		o.raise(*o.low)
	}
}

// worker is a session whose work is charged to a campaign.
type worker struct {
	*session
	campaign *campaign
	booked   int64
	cost     sat.Int
	capped   bool // cost has been encoded
}

// hire fills the place of a worker, if it is empty.
func (o *optimiser) hire(place **worker) (_ *worker, err error) {
	if *place == nil {
		*place, err = o.newWorker()
	}
	return *place, err
}

func (s *session) effort() int64 { return s.solver.Work() + workPerLiteral*int64(s.encoder.Size()) }

// limit requires the cost to be at most so much. The cost is then an integer of the solver.
func (w *worker) limit(cost term.Number, most int64) (err error) {
	if !w.capped {
		if w.cost, err = w.encoder.Integer(w.campaign.ctx, cost.ID()); w.note(err) != nil {
			return err
		}
		w.capped = true
		w.feed()
	}
	w.solver.AddClause(w.costing(most))
	return nil
}

// costing is the literal that the cost is at most so much.
func (w *worker) costing(most int64) sat.Lit { return w.solver.Literal(w.cost.AtMost(most)) }

func (w *worker) solve(budget int64, assumptions ...sat.Lit) sat.Status {
	w.feed()
	w.solver.SetBudget(max(budget, 1))
	status := w.solver.Solve(w.campaign.ctx, assumptions...)
	w.solver.SetBudget(sat.Unlimited)
	w.book()
	return status
}

// book charges the work since the last time.
func (w *worker) book() {
	w.campaign.spent += w.effort() - w.booked + 1
	w.booked = w.effort()
}

// literals gives, for each formula, a literal that implies it.
func (w *worker) literals(formulas []term.Formula) (lits []sat.Lit, err error) {
	lits = make([]sat.Lit, len(formulas))
	for i := 0; i < len(lits) && err == nil; i++ {
		lits[i], err = w.literal(w.campaign.ctx, formulas[i])
	}
	w.feed()
	return lits, err
}
