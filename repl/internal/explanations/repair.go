package explanations

import (
	"errors"
	"slices"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/solver/explain"
	"github.com/thus-lang/thus/solver/sat"
)

// Repair answers `repair`.
func (q Query) Repair() (result.Result, error) {
	in, err := q.inquire(setOffers)
	if err != nil {
		return nil, err
	}
	dropped, cheapest, err := q.repair(in)
	switch {
	case errors.Is(err, explain.ErrHasSolution):
		return &result.Repair{}, nil
	case errors.Is(err, explain.ErrBackground):
		return &result.Repair{Hopeless: true}, nil
	case err != nil:
		return nil, err
	}
	answer := &result.Repair{Cheapest: cheapest}
	if answer.Drop, err = q.Describe.CiteAll(dropped); err != nil {
		return nil, err
	}
	switch {
	case areEntries(dropped) && q.Shown:
		story, err := q.refuteEntry(dropped, in.options)
		if err != nil {
			return nil, err
		}
		q.finish(story)
		answer.Reason = story.answer
	case slices.ContainsFunc(q.Evaluator.Model.Units, func(unit *model.Unit) bool { return unit.Priced }):
		for _, unit := range dropped {
			answer.Cost += unit.Cost
		}
	}
	return answer, nil
}

// repair finds the statements that are least dear to give up, and reports whether that is proved.
func (q Query) repair(in *inquiry) (dropped []*model.Unit, cheapest bool, err error) {
	prices := q.Evaluator.Model.Prices()
	set, err := in.engine.Repair(q.Ctx, in.given, explain.Prices{
		Unit: func(u int) int { return prices[in.Units[u]] },
		Fact: func(given sat.Lit) (price int) {
			for _, unit := range in.givenBy[given] {
				price += prices[unit]
			}
			return price
		},
	}, in.options.Effort)
	if err != nil {
		return nil, false, err
	}
	dropped = in.selected(set, true)
	slices.SortStableFunc(dropped, func(a, b *model.Unit) int { return a.Number - b.Number })
	return dropped, set.Optimal, nil
}

func areEntries(units []*model.Unit) bool {
	return !slices.ContainsFunc(units, func(unit *model.Unit) bool { return !unit.IsEntry() })
}

// wrongEntries gives the entries without which there is a solution, unless there is one anyway or the puzzle itself has none.
func (q Query) wrongEntries(in *inquiry) ([]*model.Unit, error) {
	if !slices.ContainsFunc(q.Evaluator.Model.Units, (*model.Unit).IsEntry) {
		return nil, nil
	}
	dropped, _, err := q.repair(in)
	if errors.Is(err, explain.ErrHasSolution) || errors.Is(err, explain.ErrBackground) || err == nil && !areEntries(dropped) {
		return nil, nil
	}
	return dropped, err
}

// refuteEntry shows the way from the first of some wrong entries to a contradiction, with no help from the others.
func (q Query) refuteEntry(wrong []*model.Unit, options explain.Options) (*explanation, error) {
	defer q.KeepModel()()
	m := q.Evaluator.Model
	m.Units = slices.DeleteFunc(slices.Clone(m.Units), func(unit *model.Unit) bool { return slices.Contains(wrong[1:], unit) })
	in, err := q.inquireWith(options)
	if err != nil {
		return nil, err
	}
	story := q.newExplanation(in)
	if story.answer.Wrong, err = q.Describe.CiteAll(wrong); err != nil {
		return nil, err
	}
	return story, story.addAll(q)
}
