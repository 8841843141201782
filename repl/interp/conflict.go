package interp

import (
	"errors"
	"slices"

	"github.com/thus-lang/thus/compiler/ground"
	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/repl/internal/reason"
	"github.com/thus-lang/thus/repl/report"
	"github.com/thus-lang/thus/solver/explain"
)

func (r request) conflict() (report.Result, error) {
	q, err := r.inquire(setOffers)
	if err != nil {
		return nil, err
	}
	set, err := q.engine.Conflict(r.ctx, q.given, q.options.Effort)
	if errors.Is(err, explain.ErrHasSolution) {
		return &report.Conflict{Satisfiable: true}, nil
	}
	if err != nil {
		return nil, err
	}
	uses, err := r.citeAll(q.selected(set, false))
	return resultUnless(err, &report.Conflict{Uses: uses, Cheapest: set.Optimal})
}

// cheapConflict gives a conflict of a model that has no solution, if one is
// quick to find and short enough to take in.
func (r request) cheapConflict() (*report.Conflict, error) {
	conflict, err := r.quickConflict()
	if stopped(err) {
		return nil, nil // the answer stands without it
	}
	return conflict, err
}

func (r request) quickConflict() (*report.Conflict, error) {
	const longest, largestModel = 12, ground.DefaultMaxGround / 100
	if !r.shown() || r.evaluator.Model.Terms.Size() > largestModel {
		return nil, nil
	}
	q, err := r.inquireWith(explain.Options{})
	if err != nil {
		return nil, err
	}
	set, err := q.engine.QuickConflict(r.ctx, q.given, explain.DefaultEffort/4)
	if err != nil || set == nil || len(set.Units)+len(set.Facts) > longest {
		return nil, err
	}
	uses, err := r.citeAll(q.selected(set, false))
	return &report.Conflict{Uses: uses, Cheapest: set.Optimal}, err
}

func (r request) repair() (report.Result, error) {
	q, err := r.inquire(setOffers)
	if err != nil {
		return nil, err
	}
	set, err := q.engine.Repair(r.ctx, q.given, q.options.Effort)
	switch {
	case errors.Is(err, explain.ErrHasSolution):
		return &report.Repair{}, nil
	case errors.Is(err, explain.ErrBackground):
		return &report.Repair{Hopeless: true}, nil
	case err != nil:
		return nil, err
	}
	drop, err := r.citeAll(q.selected(set, true))
	return resultUnless(err, &report.Repair{Drop: drop, Cost: set.Cost, Cheapest: set.Optimal})
}

// selected gives the units of a selection. Of several givens that state one
// fact, a conflict needs only the first, but a repair must drop them all.
func (q *inquiry) selected(set *explain.Selection, everyGiven bool) []*model.Unit {
	var units []*model.Unit
	for _, i := range set.Units {
		units = append(units, q.Units[i])
	}
	for _, fact := range set.Facts {
		if givens := q.givenBy[fact]; everyGiven {
			units = append(units, givens...)
		} else {
			units = append(units, givens[0])
		}
	}
	return units
}

// redundant lists the clues and givens that follow from the rest, and so keep no solution out.
func (r request) redundant() (report.Result, error) {
	if err := r.plainly(); err != nil {
		return nil, err
	}
	found, err := r.reasoner.Solve(r.ctx, reason.CDCL, 1)
	if err != nil || len(found.Found) == 0 {
		return resultUnless(err, &report.Redundant{})
	}
	all := r.evaluator.Model.Units
	clues := slices.DeleteFunc(slices.Clone(all), func(unit *model.Unit) bool {
		return unit.Kind != model.Clue && unit.Kind != model.Given
	})
	idle, together, err := r.reasoner.Redundant(r.ctx, clues)
	if err != nil {
		return nil, err
	}
	result := &report.Redundant{Satisfiable: true, Ambiguous: found.More}
	if result.Uses, err = r.citeAll(idle); err == nil {
		result.Together, err = r.citeAll(together)
	}
	return resultUnless(err, result)
}
