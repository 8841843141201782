package reason

import (
	"cmp"
	"slices"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/solver/sat"
)

// A penalty is a weight that a cost has where a formula holds.
type penalty struct {
	when   term.Formula
	weight int64
	from   int64 // what its part of the cost comes to without it
}

// penaltiesOf splits a cost, which is at least the floor plus the penalties that hold.
// A part of the cost that has many values counts only as its least.
func penaltiesOf(terms *term.Store, cost term.Number) (floor int64, penalties []penalty) {
	node := terms.Node(cost.ID())
	if node.Op != term.OpSum {
		floor, _ = terms.Bounds(cost)
		return floor, nil
	}
	formulaWeights, numberWeights, floor := node.Linear()
	add := func(when term.Formula, weight, from int64) {
		if weight < 0 {
			when, weight, floor = when.Not(), -weight, floor+weight
		}
		penalties = append(penalties, penalty{when, weight, from})
	}
	for i, f := range node.Formulas {
		add(f, formulaWeights[i], 0)
	}
	hasTour := terms.HasCircuit() // whose length has a better bound of its own
	for i, n := range node.Numbers {
		values, weight := terms.Values(n), numberWeights[i]
		if values.Len() > mostSteps || hasTour && terms.Op(n.ID()) == term.OpTable {
			floor += min(weight*values.Low, weight*values.High)
			continue
		}
		floor += weight * values.Low
		for k := int64(1); k < values.Len(); k++ {
			from := weight * (values.At(k-1) - min(0, values.Low))
			if weight < 0 {
				from = weight * (values.At(k) - values.High)
			}
			add(terms.AtLeast(n, values.At(k)), weight*(values.At(k)-values.At(k-1)), from)
		}
	}
	return floor, penalties
}

// cores raises the bound on a sum by the OLL algorithm. It assumes that no penalty is paid,
// and the solver names a core: some of which one must be. The least weight among them
// is then certain, and a second one of them becomes a new penalty. Heavy ones go first.
//
// At all times the cost is at least low, plus the weights of the debts that hold.
type cores struct {
	terms     *term.Store
	penalties []penalty
	low       int64
	debts     []*debt
	debtFor   map[term.Formula]*debt
	stratum   int64  // lighter debts are not assumed yet
	waiting   []core // found, but without their new debts until the rest can all be avoided
	found     []core
	exhausted bool // a solution avoids every debt
}

// A debt is a penalty, less what cores have taken of its weight.
type debt struct {
	penalty
	avoided sat.Lit
	encoded bool
	origins []int // the cores, by their places among those found, whose members it counts
	// counts are those whose threshold this debt is. Their higher thresholds wait until it is in a core.
	counts []threshold
}

// A threshold is a weight for each formula of a count that holds, beyond so many.
type threshold struct {
	count        term.Number
	free, weight int64
	origin       int
}

type core struct {
	debts  []*debt
	weight int64
}

func newCores(terms *term.Store, floor int64, penalties []penalty) *cores {
	c := &cores{terms: terms, low: floor, penalties: penalties, debtFor: map[term.Formula]*debt{}, stratum: 1}
	for _, p := range penalties {
		c.stratum = max(c.stratum, c.owe(p).weight)
	}
	c.stratum = (c.stratum + 1) / 2
	return c
}

func (c *cores) owe(p penalty, origins ...int) *debt {
	d := c.debtFor[p.when]
	if d == nil {
		d = &debt{penalty: penalty{when: p.when}}
		c.debtFor[p.when], c.debts = d, append(c.debts, d)
	}
	d.weight, d.origins = d.weight+p.weight, append(d.origins, origins...)
	return d
}

func (c *cores) turn(o *optimiser, limit int64) error {
	w, err := o.hire(&o.lax)
	for err == nil && o.going(limit) && !c.exhausted {
		var status sat.Status
		if status, err = c.step(w, limit-o.spent); status == sat.Sat {
			_, err = o.offer(w.session)
		}
		o.raise(c.low)
	}
	return err
}

// step finds a core, or else a solution.
func (c *cores) step(w *worker, budget int64) (status sat.Status, err error) {
	var assumptions []sat.Lit
	debtOf := map[sat.Lit]*debt{}
	for _, d := range c.debts {
		if d.weight < c.stratum {
			continue
		}
		if !d.encoded {
			if d.avoided, err = w.literal(w.campaign.ctx, d.when.Not()); err != nil {
				return sat.Unknown, err
			}
			d.encoded = true
		}
		assumptions, debtOf[d.avoided] = append(assumptions, d.avoided), d
	}
	w.campaign.spent += int64(len(c.debts) + 8*len(assumptions))
	// A solution is dear and a core mostly cheap, so no long search is made while debts are held back.
	heldBack := len(c.waiting) > 0 || c.heaviestLeftOut() > 0
	if heldBack {
		budget = min(budget, w.uniquenessBudget())
	}
	switch status = w.solve(budget, assumptions...); {
	case status == sat.Unsat:
		var debts []*debt
		for _, l := range shrink(w, w.solver.Core()) {
			debts = append(debts, debtOf[l])
		}
		c.take(debts)
	case len(c.waiting) > 0:
		c.relax()
	case heldBack:
		c.stratum = (c.heaviestLeftOut() + 1) / 2
	default:
		c.exhausted = status == sat.Sat
	}
	return status, nil
}

// shrink leaves out the members of a core that short searches show to be idle, and teaches the solver the rest.
func shrink(w *worker, core []sat.Lit) []sat.Lit {
	limit := w.campaign.spent + w.uniquenessBudget()
	for i := len(core) - 1; i >= 0 && len(core) > 1 && w.campaign.spent < limit; i = min(i, len(core)) - 1 {
		if w.solve(shrinkBudget, slices.Delete(slices.Clone(core), i, i+1)...) == sat.Unsat {
			smaller := w.solver.Core()
			core = slices.DeleteFunc(core, func(l sat.Lit) bool { return !slices.Contains(smaller, l) })
		}
	}
	clause := make([]sat.Lit, len(core))
	for i, l := range core {
		clause[i] = l.Not()
	}
	w.solver.AddClause(clause...)
	return core
}

// take books a core. It is never empty, since the solver allows the best solution.
func (c *cores) take(debts []*debt) {
	weight := slices.MinFunc(debts, func(a, b *debt) int { return cmp.Compare(a.weight, b.weight) }).weight
	for _, d := range debts {
		d.weight -= weight
	}
	c.low += weight
	c.waiting, c.found = append(c.waiting, core{debts, weight}), append(c.found, core{debts, weight})
}

func (c *cores) heaviestLeftOut() (weight int64) {
	for _, d := range c.debts {
		if d.weight < c.stratum {
			weight = max(weight, d.weight)
		}
	}
	return weight
}

// relax gives the cores that wait their debts: for a second member, and for the next threshold of each.
func (c *cores) relax() {
	var next []threshold
	for k, found := range c.waiting {
		formulas := make([]term.Formula, len(found.debts))
		for i, d := range found.debts {
			for _, t := range d.counts {
				next = append(next, threshold{t.count, t.free + 1, t.weight, t.origin})
			}
			formulas[i], d.counts = d.when, nil
		}
		next = append(next, threshold{c.terms.Count(formulas...), 1, found.weight, len(c.found) - len(c.waiting) + k})
	}
	for _, t := range next {
		if when := c.terms.AtLeast(t.count, t.free+1); when != term.False {
			d := c.owe(penalty{when: when, weight: t.weight}, t.origin)
			d.counts = append(d.counts, t)
		}
	}
	c.waiting = nil
}

// owed is the weights of the debts that hold, with a formula that is always true and says in sums when those on a count do.
func (c *cores) owed() (_ term.Number, links term.Formula, err error) {
	c.relax()
	sum := c.terms.NewSum()
	var all []term.Formula
	for _, d := range c.debts {
		sum.AddIf(d.weight, d.when)
		for _, t := range d.counts {
			_, most := c.terms.Bounds(t.count)
			excused := c.terms.NewSum()
			excused.Add(1, t.count)
			excused.AddIf(t.free-most, d.when)
			if n, err := excused.Total(); err == nil {
				all = append(all, c.terms.AtMost(n, t.free))
			}
		}
	}
	n, err := sum.Total()
	return n, c.terms.And(all...), err
}

// implied holds in every solution that costs at most so much: it avoids each debt that there is no room for.
func (c *cores) implied(most int64) term.Formula {
	c.relax()
	var avoided []term.Formula
	for _, d := range c.debts {
		if d.weight > most-c.low {
			avoided = append(avoided, d.when.Not())
		}
	}
	return c.terms.And(avoided...)
}
