package models

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/repl/internal/query"
	"github.com/thus-lang/thus/repl/internal/reason"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/repl/internal/textbook"
)

// ranking is how a query tells the better of two solutions.
type ranking struct {
	costs    []term.Number // to be made small: for `maximize`, the negations of what it names
	measures result.Score  // what each stands for
	defined  term.Formula
}

func (q Query) ranking() (r ranking, err error) {
	if r.costs, r.defined, err = q.Evaluator.Numbers(q.Subject); err != nil {
		return r, err
	}
	written, _ := q.Subject.(*syntax.Collection)
	for i, n := range r.costs {
		m := result.Measure{Name: q.Evaluator.Quote(q.Subject), Maximised: q.Verb == syntax.Maximize}
		switch {
		case written != nil:
			m.Name = q.Evaluator.Quote(written.Items[i])
		case len(r.costs) > 1:
			m.Name = fmt.Sprintf("%s[%d]", m.Name, i+1)
		}
		if r.measures = append(r.measures, m); m.Maximised {
			r.costs[i] = q.Evaluator.Model.Terms.Negative(n)
		}
	}
	return r, nil
}

// score says how a solution does. It is empty if there is none.
func (r ranking) score(best reason.Optimum) result.Score {
	score := slices.Clone(r.measures[:len(best.Values)])
	for i := range score {
		m := &score[i]
		if m.Value = sign(*m) * best.Values[i]; best.Bounds != nil {
			m.Bound = new(sign(*m) * best.Bounds[i])
		}
	}
	return score
}

func sign(m result.Measure) int64 {
	if m.Maximised {
		return -1
	}
	return 1
}

var exactOffer = query.Offer{Name: "cdcl", Options: []string{"seconds"}}

// Optimise answers `minimize` and `maximize`.
func (q Query) Optimise() (result.Result, error) {
	chosen, err := q.Algorithm(append([]query.Offer{exactOffer}, textbook.MinimizeOffers...)...)
	if err != nil {
		return nil, err
	}
	rank, err := q.ranking()
	if err != nil {
		return nil, err
	}
	answer := &result.Optimised{Verb: q.Word()}
	var outputErr error
	best, err := q.minimise(chosen, rank, reason.Goal{Report: func(best reason.Optimum) {
		if answer.Progress = append(answer.Progress, rank.score(best).Deciding()); outputErr == nil && !q.Trace {
			outputErr = q.Output.Update(answer)
		}
	}})
	switch {
	case outputErr != nil:
		return nil, outputErr
	case err != nil && !query.Stopped(err):
		return nil, err
	}
	*q.Last, answer.Proved, answer.Score = best.Solution, best.Proved, rank.score(best)
	if best.Solution != nil {
		answer.Solution = new(q.Describe.Solutions(q.Shown).Solution(best.Solution))
	} else if best.Proved {
		if answer.Conflict, err = q.whyNoOptimum(rank); err != nil {
			return nil, err
		}
	}
	return answer, err
}

// minimise completes a goal with the ranking. It looks only at the solutions in which that is defined.
func (q Query) minimise(chosen *query.Algorithm, rank ranking, goal reason.Goal) (reason.Optimum, error) {
	if rank.defined != term.True {
		defer q.Assume(rank.defined)()
	}
	goal.Costs, goal.Seed = rank.costs, q.Seed
	if chosen.Name == exactOffer.Name {
		return q.minimiseExactly(chosen, goal)
	}
	if len(rank.costs) > 1 {
		return reason.Optimum{}, q.Errorf(q.Using[0], "`%s` follows one number, and this ranks solutions by %d; leave out `using`", chosen.Name, len(rank.costs))
	}
	var values []int64
	best, err := q.textbook().Minimize(chosen, rank.costs[0], sign(rank.measures[0]), func(cost int64) {
		values = []int64{cost}
		goal.Report(reason.Optimum{Values: values})
	})
	if best.Solution != nil {
		best.Values = values
	}
	return best, err
}

// minimiseExactly takes the end of the query's own `seconds` for no failure: the best so far is then the answer.
func (q Query) minimiseExactly(chosen *query.Algorithm, goal reason.Goal) (reason.Optimum, error) {
	const forever = 1e9 // seconds; a Duration holds them
	seconds := chosen.Positive("seconds", "a number of seconds", forever)
	if chosen.Err != nil {
		return reason.Optimum{}, chosen.Err
	}
	ctx, cancel := context.WithTimeout(q.Ctx, time.Duration(min(seconds, forever)*float64(time.Second)))
	defer cancel()
	defer q.ShowWaiting("optimising")()
	best, err := q.Reasoner.Minimize(ctx, goal)
	if query.Stopped(err) {
		err = q.Ctx.Err()
	}
	return best, err
}

// whyNoOptimum tells a model that has no solution from an objective that is undefined in them all.
func (q Query) whyNoOptimum(rank ranking) (*result.Conflict, error) {
	if rank.defined != term.True {
		solution, err := q.Reasoner.Find(q.Ctx, reason.CDCL, term.True)
		if solution != nil {
			err = q.Errorf(q.Subject, "`%s` is undefined in every solution", q.Evaluator.Quote(q.Subject))
		}
		if err != nil {
			return nil, err
		}
	}
	return q.Conflict()
}
