package models

import (
	"context"
	"time"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/repl/internal/query"
	"github.com/thus-lang/thus/repl/internal/reason"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/repl/internal/textbook"
)

// objective is what a query minimises: for `maximize`, the negation of what it names.
type objective struct {
	cost    term.Number
	defined term.Formula
	sign    int64
}

func (q Query) objective() (objective, error) {
	n, defined, err := q.Evaluator.Number(q.Subject)
	if err != nil {
		return objective{}, err
	}
	goal := objective{cost: n, defined: defined, sign: 1}
	if q.Verb == syntax.Maximize {
		goal.cost, goal.sign = q.Evaluator.Model.Terms.Negative(n), -1
	}
	return goal, nil
}

// Optimise answers `minimize` and `maximize`.
func (q Query) Optimise() (result.Result, error) {
	chosen, err := q.Algorithm(append([]query.Offer{{Name: "cdcl", Options: []string{"seconds"}}}, textbook.MinimizeOffers...)...)
	if err != nil {
		return nil, err
	}
	goal, err := q.objective()
	if err != nil {
		return nil, err
	}
	answer := &result.Optimised{Verb: q.Word(), Objective: q.Evaluator.Quote(q.Subject)}
	var outputErr error
	best, err := q.minimise(chosen, goal, func(cost int64) {
		if answer.Bounds = append(answer.Bounds, goal.sign*cost); outputErr == nil && !q.Trace {
			outputErr = q.Output.Update(answer)
		}
	})
	switch {
	case outputErr != nil:
		return nil, outputErr
	case err != nil && !query.Stopped(err):
		return nil, err
	}
	*q.Last, answer.Proved = best.Solution, best.Proved
	if best.Solution != nil {
		answer.Solution = new(q.Describe.Solutions(q.Shown).Solution(best.Solution))
	} else if best.Proved {
		if answer.Conflict, err = q.whyNoOptimum(goal); err != nil {
			return nil, err
		}
	}
	return answer, err
}

// minimise looks only at the solutions in which the objective is defined.
func (q Query) minimise(chosen *query.Algorithm, goal objective, improved func(int64)) (reason.Optimum, error) {
	if goal.defined != term.True {
		defer q.Assume(goal.defined)()
	}
	if chosen.Name != "cdcl" {
		return q.textbook().Minimize(chosen, goal.cost, goal.sign, improved)
	}
	return q.minimiseExactly(chosen, goal.cost, improved)
}

// minimiseExactly takes the end of the query's own `seconds` for no failure: the best so far is then the answer.
func (q Query) minimiseExactly(chosen *query.Algorithm, cost term.Number, improved func(int64)) (reason.Optimum, error) {
	const forever = 1e9 // seconds; a Duration holds them
	seconds := chosen.Positive("seconds", "a number of seconds", forever)
	if chosen.Err != nil {
		return reason.Optimum{}, chosen.Err
	}
	ctx, cancel := context.WithTimeout(q.Ctx, time.Duration(min(seconds, forever)*float64(time.Second)))
	defer cancel()
	defer q.ShowWaiting("optimising")()
	best, err := q.Reasoner.Minimize(ctx, cost, improved)
	if query.Stopped(err) {
		err = q.Ctx.Err()
	}
	return best, err
}

// whyNoOptimum tells a model that has no solution from an objective that is undefined in them all.
func (q Query) whyNoOptimum(goal objective) (*result.Conflict, error) {
	if goal.defined != term.True {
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
