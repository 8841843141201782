package models

import (
	"cmp"
	"slices"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/describe"
	"github.com/thus-lang/thus/repl/internal/query"
	"github.com/thus-lang/thus/repl/internal/reason"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/repl/internal/textbook"
)

// Solve answers `solve`.
func (q Query) Solve() (result.Result, error) {
	if len(q.Evaluator.Model.Wishes) > 0 {
		return q.solveWithWishes()
	}
	chosen, err := q.Algorithm(slices.Concat(engineOffers, []query.Offer{atRandom}, textbook.SolveOffers)...)
	if err != nil {
		return nil, err
	}
	want, err := q.Wanted("solutions")
	if err != nil {
		return nil, err
	}
	if len(q.Memory.tried) > 0 {
		if err := q.Reasoner.Approach(q.Ctx, q.seen(ranking{})); err != nil {
			return nil, err
		}
	}
	found, err := q.findSolutions(chosen, want)
	if err != nil && !query.Stopped(err) {
		return nil, err
	}
	answer, resultErr := q.solved(found)
	if resultErr != nil && len(answer.Solutions) == 0 {
		return nil, resultErr
	}
	if want == 2 && len(answer.Solutions) == 2 {
		answer.Marked = describe.MarkDifferences(answer.Solutions[0].Pictures, answer.Solutions[1].Pictures)
	}
	return answer, cmp.Or(err, resultErr)
}

func (q Query) findSolutions(chosen *query.Algorithm, want int) (found reason.Solutions, err error) {
	if chosen.Name == atRandom.Name {
		return q.draw(want)
	}
	most := q.mostSolutions()
	if engine, isEngine := engines[chosen.Name]; isEngine {
		defer q.ShowWaiting("solving")()
		found, err = q.Reasoner.Solve(q.Ctx, engine, min(want, most+1))
	} else {
		found, err = q.textbook().Solve(chosen, min(want, most+1))
	}
	if len(found.Found) > most {
		return reason.Solutions{}, source.Limitf(q.Span, "there are more than %s solutions, too many to list; "+
			"`count solutions` counts them, and `solve 10` shows some", value.Grouped(int64(most)))
	}
	return found, err
}

var atRandom = query.Offer{Name: "random"}

func (q Query) draw(want int) (reason.Solutions, error) {
	if want > 1 {
		return reason.Solutions{}, q.Errorf(q, "`random` draws one solution at a time")
	}
	defer q.ShowWaiting("solving")()
	solution, err := q.Reasoner.Draw(q.Ctx, q.Random())
	if solution == nil || err != nil {
		return reason.Solutions{Complete: err == nil}, err
	}
	return reason.Solutions{Found: []term.Assignment{solution}}, nil
}

// solved reports solutions, and remembers the last for `solution(...)`.
func (q Query) solved(found reason.Solutions) (*result.Solved, error) {
	answer := &result.Solved{Complete: found.Complete, More: found.More}
	*q.Memory = Memory{}
	solutions := q.Describe.Solutions(q.Shown)
	for i, assignment := range found.Found {
		if i >= mostWhenStopped && q.Ctx.Err() != nil {
			q.Memory.Solution = found.Found[mostWhenStopped-1]
			return &result.Solved{Solutions: answer.Solutions[:mostWhenStopped], More: true}, q.Ctx.Err()
		}
		answer.Solutions, q.Memory.Solution = append(answer.Solutions, solutions.Solution(assignment)), assignment
	}
	var err error
	if len(found.Found) == 0 && found.Complete {
		answer.Conflict, err = q.Conflict()
	}
	return answer, err
}

// mostSolutions is how many `solve` can list.
func (q Query) mostSolutions() int {
	return max(1, maxListedValues/(valuesOfASolution+q.Evaluator.Model.Terms.Vars()))
}

// Count answers `count solutions`.
func (q Query) Count() (result.Result, error) {
	if err := q.Plainly(); err != nil {
		return nil, err
	}
	defer q.ShowWaiting("counting")()
	count, err := q.Reasoner.Count(q.Ctx)
	if err != nil {
		return nil, err
	}
	return result.Counted{Noun: "solution", Count: count}, nil
}
