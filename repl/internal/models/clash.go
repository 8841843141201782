package models

import (
	"fmt"
	"slices"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/repl/internal/describe"
	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/reason"
	"github.com/thus-lang/thus/repl/internal/result"
)

// contradiction is a model with no solution: the grounds of a clash, and the demand to avoid it.
type contradiction struct {
	model model.Model
	// goal is that demand, where it limits a cost. The name is that of the cost, if the clash is all of it.
	goal *model.Unit
	name string
}

func (q Query) refute(c contradiction, inPassing bool) (*result.Explanation, error) {
	defer q.KeepModel()()
	*q.Evaluator.Model = c.model.Snapshot()
	return q.Refute(c.goal, c.name, inPassing)
}

// accountant words the clashes of a best solution.
type accountant struct {
	Query
	rank    ranking
	best    reason.Optimum
	causes  [][]result.Cause // by measure
	clashes []contradiction
	// hasSteps is true once some stand in the answer, which has room for one row of numbers.
	hasSteps bool
}

// add shows the steps of a clash that is all of a cost, if arithmetic is quick to, and otherwise its grounds.
func (a *accountant) add(rank int, clash *reason.Clash, narrow func() error) (err error) {
	m, measure := a.Evaluator.Model, a.rank.measures[rank]
	cause := result.Cause{Number: len(a.clashes) + 1, Cost: clash.Weight, Least: clash.Least, Parts: len(clash.Among)}
	var wishes []*model.Unit
	switch {
	case clash.Among == nil && !measure.OfWishes:
		cause.Subtotals, err = describe.Subtotals(m, a.amountOf(rank), a.best.Solution)
	case !measure.OfWishes:
		cause.Facts, err = describe.Facts(m, slices.Sorted(slices.Values(clash.Among)))
	case clash.Among != nil:
		wishes = slices.DeleteFunc(slices.Clone(a.rank.tiers[rank].Wishes), func(wish *model.Unit) bool { return !clash.Concerns(wish) })
		cause.Wishes = a.Describe.CiteWishes(wishes)
		holds := m.Terms.Evaluate(a.best.Solution).Holds
		for i, wish := range wishes {
			cause.Wishes[i].Broken = !holds(wish.Formula)
		}
	}
	// The totals of a whole cost may need statements that a search can do without.
	refuted := a.contradiction(rank, clash, wishes)
	cause.Residual = clash.Among == nil && len(a.causes[rank]) > 0
	if clash.Among == nil && !cause.Residual && !a.hasSteps && err == nil {
		cause.Steps, err = a.refute(refuted, true)
		a.hasSteps = cause.Steps != nil
	}
	if cause.Steps == nil && !cause.Residual && err == nil {
		if err = narrow(); err == nil {
			cause.Uses, err = a.Describe.CiteInstances(clash.Units)
		}
		// The quickest ways of a tour take all its legs, of which the grounds may have only some.
		if cause.Higher = clash.Higher != term.True; clash.Among != nil && !m.Terms.HasCircuit() {
			refuted = a.contradiction(rank, clash, wishes)
		}
	}
	a.causes[rank], a.clashes = append(a.causes[rank], cause), append(a.clashes, refuted)
	return err
}

func (a *accountant) contradiction(rank int, clash *reason.Clash, wishes []*model.Unit) contradiction {
	c := contradiction{model: a.Evaluator.Model.Snapshot()}
	units := slices.DeleteFunc(slices.Clone(c.model.Units), func(unit *model.Unit) bool { return !reason.IsBackground(unit) })
	units = append(units, clash.Units...)
	for higher := 0; higher < rank && clash.Higher != term.True; higher++ {
		units = append(units, a.holding(higher, a.best.Values[higher], prose.Capitalised(a.nameOf(higher))+" stays at its best"))
	}
	switch number := len(a.clashes) + 1; {
	case clash.Least == 1 && wishes != nil:
		units = append(units, wishes...)
	case clash.Among == nil:
		measure, most := a.rank.measures[rank], clash.Avoided.Bound
		better := map[bool]string{false: "less", true: "more"}[measure.Maximised]
		c.name = a.nameOf(rank)
		c.goal = a.holding(rank, most, fmt.Sprintf("supposing that %s is %s than %s", c.name, better, prose.Whole(sign(measure)*(most+1))))
	default:
		c.goal = a.demand(clash.Avoided, fmt.Sprintf("supposing that clash %d costs less than %s", number, prose.Whole(clash.Weight)))
	}
	if c.goal != nil {
		units = append(units, c.goal)
	}
	c.model.Units, c.model.Wishes = units, nil
	return c
}

// nameOf gives a measure a name that can stand in a line of arithmetic.
func (a *accountant) nameOf(rank int) string {
	if measure := a.rank.measures[rank]; measure.OfWishes || len(measure.Name) <= longestName {
		return measure.Name
	} else if len(a.rank.objective.costs) > 1 {
		return fmt.Sprint("part ", rank-len(a.rank.tiers)+1, " of the objective")
	}
	return "the objective"
}

// amountOf is a measure as its author wrote it.
func (a *accountant) amountOf(rank int) term.Number {
	if a.rank.measures[rank].Maximised {
		return a.Evaluator.Model.Terms.Negative(a.rank.costs[rank])
	}
	return a.rank.costs[rank]
}

// holding demands that a measure costs at most so much.
func (a *accountant) holding(rank int, most int64, text string) *model.Unit {
	measure, formula := a.rank.measures[rank], a.Evaluator.Model.Terms.AtMost(a.rank.costs[rank], most)
	return a.demand(model.Limit{Amount: a.amountOf(rank), Upper: !measure.Maximised, Bound: sign(measure) * most, Formula: formula}, text)
}

// demand keeps the figures of a limit on a sum or an unknown. Of any other, such as a largest, the formula says more.
func (a *accountant) demand(limit model.Limit, text string) *model.Unit {
	unit := &model.Unit{Kind: model.Clue, At: a.Span, Text: text, Labelled: true, Cost: model.ClueCost, Standing: model.Printed, Formula: limit.Formula}
	if op := a.Evaluator.Model.Terms.Op(limit.Amount.ID()); op == term.OpSum || op == term.OpVariable {
		unit.Limits = []model.Limit{limit}
	}
	return unit
}
