package explanations

import (
	"errors"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/repl/internal/query"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/solver/explain"
)

// Conflict answers `conflict`.
func (q Query) Conflict() (result.Result, error) {
	in, err := q.inquire(setOffers)
	if err != nil {
		return nil, err
	}
	set, err := in.engine.Conflict(q.Ctx, in.given, in.options.Effort)
	if errors.Is(err, explain.ErrHasSolution) {
		return &result.Conflict{Satisfiable: true}, nil
	}
	if err != nil {
		return nil, err
	}
	uses, err := q.Describe.CiteAll(in.selected(set, false))
	return query.Unless(err, &result.Conflict{Uses: uses, Cheapest: set.Optimal})
}

// ShortConflict gives a conflict of a model that has no solution, if one is
// quick to find and short enough to take in.
func (q Query) ShortConflict() (*result.Conflict, error) {
	conflict, err := q.quickConflict()
	if query.Stopped(err) {
		return nil, nil // the answer stands without it
	}
	return conflict, err
}

func (q Query) quickConflict() (*result.Conflict, error) {
	if !q.Shown || q.Evaluator.Model.Terms.Size() > largestModel {
		return nil, nil
	}
	in, err := q.inquireWith(explain.Options{})
	if err != nil {
		return nil, err
	}
	set, err := in.engine.QuickConflict(q.Ctx, in.given, conflictEffort)
	if err != nil || set == nil || len(set.Units)+len(set.Facts) > longestConflict {
		return nil, err
	}
	uses, err := q.Describe.CiteAll(in.selected(set, false))
	return &result.Conflict{Uses: uses, Cheapest: set.Optimal}, err
}

// selected gives the units of a selection. Of several givens that state one
// fact, a conflict needs only the first, but a repair must drop them all.
func (in *inquiry) selected(set *explain.Selection, everyGiven bool) []*model.Unit {
	var units []*model.Unit
	for _, i := range set.Units {
		units = append(units, in.Units[i])
	}
	for _, fact := range set.Facts {
		if givens := in.givenBy[fact]; everyGiven {
			units = append(units, givens...)
		} else {
			units = append(units, givens[0])
		}
	}
	return units
}
