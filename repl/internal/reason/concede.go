package reason

import (
	"context"
	"slices"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/solver/explain"
	"github.com/thus-lang/thus/solver/sat"
)

// Concession is how far the limits of a dropped statement have to give.
type Concession struct {
	Leeway *model.Leeway
	By     int64 // 0 if to ease them is not enough, or it has none
	Least  bool  // proved so
}

// Concede says how far each member of a repair has to give, once those before it have.
// Its solution needs no more, and breaks few cases of each. If it is stopped, it gives what it has.
func (t *Trials) Concede(ctx context.Context, repair explain.Found) ([]Concession, term.Assignment, error) {
	b, dropped := &bargain{Trials: t, ctx: ctx, terms: t.session.model.Terms, persistence: explain.Thorough}, repair.Members
	if repair.MaySpare { // the tests that found it were too hard already
		b.persistence = explain.Quick
	}
	for member := range int32(len(t.members)) {
		if !slices.Contains(dropped, member) {
			b.kept = append(b.kept, member)
		}
	}
	_, b.solution, b.err = t.test(ctx, b.kept, nil, explain.Decisive)
	concessions := make([]Concession, len(dropped))
	for i, unit := range t.Units(dropped) {
		if b.err == nil {
			concessions[i] = b.ease(unit)
		}
	}
	b.work = 0
	for _, unit := range t.Units(dropped) {
		if b.err == nil && len(dropped) <= mostNarrowed {
			b.narrow(unit)
			b.stayNear(unit)
		}
	}
	return concessions, b.solution, b.err
}

// bargain wins back as much as it can of the statements that a repair drops.
type bargain struct {
	*Trials
	ctx         context.Context
	terms       *term.Store
	kept        []int32
	won         []*model.Unit
	solution    term.Assignment // of all those
	work        int64
	doubts      int
	persistence explain.Persistence
	err         error
}

// try moves to a solution in which a further unit holds, if it finds one.
func (b *bargain) try(unit *model.Unit) sat.Status {
	if b.doubts == mostDoubts {
		return sat.Unknown
	}
	o, _, err := b.ask(b.ctx, b.kept, append(slices.Clip(b.won), unit), b.persistence)
	if b.work, b.err = b.work+o.Work, err; o.solution != nil {
		b.solution = o.solution
	} else if o.Status == sat.Unknown {
		b.doubts++
	}
	return o.Status
}

func (b *bargain) values() *term.Evaluation {
	b.session.check.Reset(b.solution)
	return b.session.check
}

// ease finds the least by which the limits of a unit can give.
func (b *bargain) ease(unit *model.Unit) (c Concession) {
	if c.Leeway, b.err = unit.Leeway(); c.Leeway == nil {
		return c
	}
	eased := func(by int64) *model.Unit { return unit.Restated(b.terms, c.Leeway.Eased(by)) }
	enough := func() int64 { by, _ := c.Leeway.Breach(b.values()); return max(by, 1) }
	if enough() == model.Unbounded && b.try(eased(model.Unbounded)) != sat.Sat {
		return c
	}
	c.By, c.Least = enough(), true
	// A solution that only just fits seldom breaks more than it must. If it does, the least is usually small.
	for tooLittle, by := int64(0), c.By-1; tooLittle+1 < c.By && b.err == nil; {
		if status := b.try(eased(by)); status == sat.Sat {
			c.By = enough()
		} else {
			tooLittle, c.Least = by, status == sat.Unsat
		}
		if by = tooLittle + (c.By-tooLittle)/2; b.doubts == 0 {
			by = min(by, 2*tooLittle+1)
		}
	}
	if limit := c.Leeway.Threshold; !c.Least && limit != nil && limit.Resource == nil && b.persistence == explain.Thorough && b.err == nil {
		c.Least = b.minimise(limit.Limit)
		c.By = enough()
	}
	b.won = append(b.won, eased(c.By))
	return c
}

// minimise has the optimiser bring an amount near its limit, and reports whether it is proved nearest.
// Its bounds settle a budget at once, where tests of one figure after another are all in doubt.
func (b *bargain) minimise(limit model.Limit) (proved bool) {
	cost := limit.Amount
	if !limit.Upper {
		cost = b.terms.Negative(cost)
	}
	goal := Goal{Costs: []term.Number{cost}, Start: b.solution, Work: thoroughTest}
	best, err := b.reasoner.Of(b.with(append(b.Units(b.kept), b.won...))).Minimize(b.ctx, goal)
	if b.err = err; best.Solution != nil {
		b.solution = best.Solution
	}
	return best.Proved
}

// stayNear keeps an integer as near as it can to the value that a dropped fact gave it.
func (b *bargain) stayNear(unit *model.Unit) {
	fact, isFact := b.session.model.Fact(unit.Formula)
	if !isFact || fact.Relation != value.Equal || !fact.Symbol.Numeric || b.err != nil {
		return
	}
	side := func(upper bool) *model.Leeway {
		return &model.Leeway{Threshold: &model.Threshold{Limit: model.Limit{Amount: b.terms.Variable(fact.Var), Upper: upper, Bound: fact.Code}}}
	}
	b.ease(unit.Restated(b.terms, &model.Leeway{Parts: []*model.Leeway{side(false), side(true)}}))
}

// narrow wins back cases of a unit's `forall`, as many at once as it can, within a bounded effort.
func (b *bargain) narrow(unit *model.Unit) {
	if len(unit.Instances) < 2 || unit.Formula == term.False {
		return
	}
	lost := map[term.Formula]bool{}
	cases := func() (met, open []term.Formula) {
		values := b.values()
		for _, instance := range unit.Instances {
			if values.Holds(instance.Formula) {
				met = append(met, instance.Formula)
			} else if !lost[instance.Formula] {
				open = append(open, instance.Formula)
			}
		}
		return met, open
	}
	requiring := func(formulas []term.Formula) *model.Unit {
		return &model.Unit{At: unit.At, Formula: b.terms.And(formulas...)}
	}
	goesOn := func() bool {
		return b.work < narrowingTurns*b.session.easyBudget() && b.doubts < mostDoubts && b.err == nil
	}
	met, open := cases()
	for batch := len(open); len(open) > 0 && len(met)+1 < len(unit.Instances) && goesOn(); met, open = cases() {
		batch = min(batch, (len(open)+1)/2)
		// They are spread out, since cases that stand together are often short together.
		var tried []term.Formula
		for i := range batch {
			tried = append(tried, open[i*len(open)/batch])
		}
		switch {
		case b.try(requiring(append(met, tried...))) == sat.Sat:
			batch *= 2
		case batch > 1:
			batch /= 2
		default:
			lost[tried[0]] = true
		}
	}
	b.won = append(b.won, requiring(met))
}
