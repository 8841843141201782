package explanations

import (
	"errors"
	"slices"
	"strings"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/compiler/timeline"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/query"
	"github.com/thus-lang/thus/repl/internal/reason"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/solver/explain"
)

// setsWanted reads the algorithm of `conflict` or `repair`, and how many sets it asks for.
func (q Query) setsWanted() (options explain.Options, want int, err error) {
	if options, err = q.options(setOffers); err == nil {
		want, err = q.Wanted(q.Word() + "s")
	}
	return options, want, err
}

// withWholeLimits has a limit that was given stand as one statement, and not as the values that it rules out, until restore is called.
func (q *Query) withWholeLimits() (restore func()) {
	restore = q.KeepModel()
	if q.Evaluator.Model.Rejoin(func(*model.Unit) bool { return true }) {
		q.Reasoner = q.Reasoner.Of(q.Evaluator.Model)
	}
	return restore
}

// kinships has the place of the next set of each kind.
type kinships map[string]result.Kinship

// add notes the set that has the index.
func (k kinships) add(index int, units []*model.Unit) result.Kinship {
	lines := lists.Map(units, func(unit *model.Unit) string { return unit.At.FileLine() })
	slices.Sort(lines)
	kind := strings.Join(slices.Compact(lines), "\n")
	place, known := k[kind]
	if !known {
		place.First = index
	}
	k[kind] = result.Kinship{First: place.First, Earlier: place.Earlier + 1}
	return place
}

// Conflict answers `conflict`, showing each set as it is found.
func (q Query) Conflict() (result.Result, error) {
	options, want, err := q.setsWanted()
	if err != nil {
		return nil, err
	}
	defer q.withWholeLimits()()
	answer, members, kinds := &result.Conflict{Several: want > 1}, q.citable(), kinships{}
	add := func(units []*model.Unit, cheapest bool) (more bool, err error) {
		uses, err := q.Describe.CiteAll(units)
		if err != nil {
			return false, err
		}
		answer.Sets = append(answer.Sets, result.Clash{Uses: uses, Cheapest: cheapest, Kinship: kinds.add(len(answer.Sets), units)})
		q.Progress("finding conflicts", len(answer.Sets), 0)
		return len(answer.Sets) < want, q.Output.Update(answer)
	}
	var first *explain.Found
	if needs, err := q.needsArithmetic(); err != nil {
		return nil, err
	} else if !needs {
		units, cheapest, err := q.cheapestConflict(options)
		if errors.Is(err, explain.ErrHasSolution) {
			return answer, nil
		} else if err != nil {
			return nil, err
		}
		if more, err := add(units, cheapest); !more || err != nil {
			return query.Unless(err, answer)
		}
		first = &explain.Found{Cheapest: cheapest}
		for i, unit := range members {
			if slices.Contains(units, unit) {
				first.Members = append(first.Members, int32(i))
			}
		}
	}
	trials, sets, err := q.setsOf(members, stepCost, options.Effort)
	if err != nil {
		return nil, err
	}
	answer.Complete, err = sets.Conflicts(q.Ctx, first, func(found explain.Found) (bool, error) { return add(trials.Units(found.Members), found.Cheapest) })
	if err != nil && (!query.Stopped(err) || len(answer.Sets) == 0) {
		return nil, err
	}
	return answer, err
}

func stepCost(unit *model.Unit) int { return unit.Cost }

// cheapestConflict asks the explainer, whose search for one cheap set is the quickest where clauses can show a conflict.
func (q Query) cheapestConflict(options explain.Options) (units []*model.Unit, proved bool, err error) {
	in, err := q.inquireWith(options)
	if err != nil {
		return nil, false, err
	}
	set, err := in.engine.Conflict(q.Ctx, in.given, options.Effort)
	if err != nil {
		return nil, false, err
	}
	return in.selected(set), set.Optimal, nil
}

// needsArithmetic reports whether the model has totals or a schedule, and no solution, and is not so small that clauses will do.
func (q Query) needsArithmetic() (bool, error) {
	m := q.Evaluator.Model
	if timeline.Read(m) == nil && !slices.ContainsFunc(m.Units, q.hasOwnTotals) {
		return false, nil
	}
	if easy, err := q.Reasoner.Of(m).Refuted(q.Ctx); easy && len(m.Units) <= longestConflict || err != nil {
		return false, err
	}
	solution, err := q.Reasoner.Find(q.Ctx, reason.CDCL, term.True)
	return solution == nil, err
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
	defer q.withWholeLimits()()
	in, err := q.inquireWith(explain.Options{})
	if err != nil {
		return nil, err
	}
	set, err := in.engine.QuickConflict(q.Ctx, in.given, conflictEffort)
	if err != nil || set == nil || len(set.Units)+len(set.Facts) > longestConflict {
		return nil, err
	}
	uses, err := q.Describe.CiteAll(in.selected(set))
	return &result.Conflict{Sets: []result.Clash{{Uses: uses, Cheapest: set.Optimal}}}, err
}

// selected gives the units of a selection. Of several givens that state one fact, it needs only the first.
func (in *inquiry) selected(set *explain.Selection) []*model.Unit {
	var units []*model.Unit
	for _, i := range set.Units {
		units = append(units, in.Units[i])
	}
	for _, fact := range set.Facts {
		units = append(units, in.givenBy[fact][0])
	}
	return units
}
