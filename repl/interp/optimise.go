package interp

import (
	"context"
	"slices"
	"time"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/repl/internal/reason"
	"github.com/thus-lang/thus/repl/report"
)

// objective is what a query minimises: for `maximize`, the negation of what it names.
type objective struct {
	cost    term.Number
	defined term.Formula
	sign    int64
}

func (r request) objective() (objective, error) {
	n, defined, err := r.evaluator.Number(r.Subject)
	if err != nil {
		return objective{}, err
	}
	goal := objective{cost: n, defined: defined, sign: 1}
	if r.Verb == syntax.Maximize {
		goal.cost, goal.sign = r.evaluator.Model.Terms.Negative(n), -1
	}
	return goal, nil
}

func (r request) optimise() (report.Result, error) {
	chosen, err := r.algorithm(append([]offer{{name: "cdcl", options: []string{"seconds"}}}, localOffers...)...)
	if err != nil {
		return nil, err
	}
	goal, err := r.objective()
	if err != nil {
		return nil, err
	}
	result := &report.Optimised{Verb: r.word(), Objective: r.evaluator.Filled(r.Subject)}
	var outputErr error
	best, err := r.minimise(chosen, goal, func(cost int64) {
		if result.Bounds = append(result.Bounds, goal.sign*cost); outputErr == nil && !r.Trace {
			outputErr = r.output.Update(result)
		}
	})
	switch {
	case outputErr != nil:
		return nil, outputErr
	case err != nil && !stopped(err):
		return nil, err
	}
	r.solution, result.Proved = best.Solution, best.Proved
	if best.Solution != nil {
		result.Solution = new(r.newArtist().solution(best.Solution))
	} else if best.Proved {
		if result.Conflict, err = r.whyNoOptimum(goal); err != nil {
			return nil, err
		}
	}
	return result, err
}

// minimise looks only at the solutions in which the objective is defined.
func (r request) minimise(chosen *algorithm, goal objective, improved func(int64)) (reason.Optimum, error) {
	if goal.defined != term.True {
		defer r.assume(goal.defined)()
	}
	if chosen.name != "cdcl" {
		return r.minimiseLocally(chosen, goal, improved)
	}
	return r.minimiseExactly(chosen, goal.cost, improved)
}

// minimiseExactly takes the end of the query's own `seconds` for no failure: the best so far is then the answer.
func (r request) minimiseExactly(chosen *algorithm, cost term.Number, improved func(int64)) (reason.Optimum, error) {
	const forever = 1e9 // seconds; a Duration holds them
	seconds := chosen.positive("seconds", "a number of seconds", forever)
	if chosen.err != nil {
		return reason.Optimum{}, chosen.err
	}
	ctx, cancel := context.WithTimeout(r.ctx, time.Duration(min(seconds, forever)*float64(time.Second)))
	defer cancel()
	defer r.showWaiting("optimising")()
	best, err := r.reasoner.Minimize(ctx, cost, improved)
	if stopped(err) {
		err = r.ctx.Err()
	}
	return best, err
}

// whyNoOptimum tells a model that has no solution from an objective that is undefined in them all.
func (r request) whyNoOptimum(goal objective) (*report.Conflict, error) {
	if goal.defined != term.True {
		solution, err := r.reasoner.Find(r.ctx, reason.CDCL, term.True)
		if solution != nil {
			err = r.errorf(r.Subject, "`%s` is undefined in every solution", r.evaluator.Filled(r.Subject))
		}
		if err != nil {
			return nil, err
		}
	}
	return r.cheapConflict()
}

// assume adds a formula to the model's background until the result is called.
func (r request) assume(f term.Formula) (restore func()) {
	m, restore := r.evaluator.Model, r.keepModel()
	m.Units = append(slices.Clip(m.Units), &model.Unit{Kind: model.Rule, At: r.Span, Text: "the objective is defined", Formula: f})
	return restore
}
