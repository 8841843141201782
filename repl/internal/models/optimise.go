package models

import (
	"cmp"
	"slices"
	"time"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/repl/internal/query"
	"github.com/thus-lang/thus/repl/internal/reason"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/repl/internal/textbook"
	"github.com/thus-lang/thus/solver/work"
)

var (
	exactOffer     = query.Offer{Name: "cdcl", Options: []string{"seconds"}}
	minimizeOffers = append([]query.Offer{exactOffer}, textbook.MinimizeOffers...)
)

// Optimise answers `minimize` and `maximize`.
func (q Query) Optimise() (result.Result, error) {
	o, err := q.objective()
	if err != nil {
		return nil, err
	}
	return q.optimise(o, 1)
}

func (q Query) solveWithWishes() (result.Result, error) {
	want, err := q.Wanted("solutions")
	if err != nil {
		return nil, err
	}
	for _, using := range q.Using {
		if !slices.ContainsFunc(minimizeOffers, func(offer query.Offer) bool { return offer.Name == using.Name.Text }) {
			return nil, q.Errorf(using.Name, "`%s` cannot weigh wishes; leave out `using`, or retract them", using.Name.Text)
		}
	}
	return q.optimise(objective{}, want)
}

// optimise finds up to want solutions that are all best.
func (q Query) optimise(o objective, want int) (result.Result, error) {
	chosen, err := q.Algorithm(minimizeOffers...)
	if err != nil {
		return nil, err
	}
	rank, answer := q.ranking(o), &result.Optimised{Verb: q.Word()}
	var outputErr error
	var start term.Assignment
	if slices.Equal(o.costs, q.Memory.objective.costs) {
		start = q.seen(rank)
	}
	best, err := q.minimise(chosen, rank, reason.Goal{Start: start, Report: func(best reason.Optimum) {
		if answer.Progress = append(answer.Progress, rank.score(best).Deciding()); outputErr == nil && !q.Trace {
			outputErr = q.Output.Update(answer)
		}
	}})
	var found reason.Solutions
	switch {
	case best.Solution == nil && best.Proved:
		found.Complete, err = true, q.refuseUndefined(rank, term.True)
	case best.Proved && want > 1:
		restore := q.Assume(best.Ties)
		found, err = q.findSolutions(chosen, want)
		restore()
	}
	if err = cmp.Or(outputErr, err); err != nil && !query.Stopped(err) {
		return nil, err
	}
	if len(found.Found) == 0 && best.Solution != nil {
		found.Found = append(found.Found, best.Solution)
	}
	solved, resultErr := q.solved(found)
	if resultErr != nil && len(solved.Solutions) == 0 {
		return nil, resultErr
	}
	answer.Solved, answer.Proved, answer.Score = *solved, best.Proved, rank.score(best)
	if q.Memory.objective, q.Memory.query = o, q.source(); best.Solution != nil {
		q.Memory.ranked, q.Memory.search = new(q.Evaluator.Model.Snapshot()), best
	}
	return answer, cmp.Or(err, resultErr)
}

// minimise completes a goal with the ranking. It looks only at the solutions in which that is defined.
func (q Query) minimise(chosen *query.Algorithm, rank ranking, goal reason.Goal) (reason.Optimum, error) {
	if defined := rank.objective.defined; defined != term.True {
		defer q.Assume(defined)()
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
	defer q.ShowWaiting("optimising")()
	seconds = min(seconds, forever)
	if goal.Near == nil {
		return q.minimiseFor(seconds, goal)
	}
	best, err := q.minimiseFor((1-nearnessShare)*seconds, goal)
	if best.Proved || best.Solution == nil || best.Nearest || err != nil || seconds == forever {
		return best, err
	}
	goal.Start, goal.Floor = best.Solution, best.Values
	nearer, err := q.minimiseFor(nearnessShare*seconds, goal)
	if nearer.Solution != nil {
		best.Solution, best.Values = nearer.Solution, nearer.Values
	}
	return best, err
}

func (q Query) minimiseFor(seconds float64, goal reason.Goal) (reason.Optimum, error) {
	ctx, cancel := work.WithTimeout(q.Ctx, time.Duration(seconds*float64(time.Second)))
	defer cancel()
	best, err := q.Reasoner.Minimize(ctx, goal)
	if query.Stopped(err) {
		err = q.Ctx.Err()
	}
	return best, err
}

// refuseUndefined fails if f holds in some solution, though none was found in which the objective is defined too.
func (q Query) refuseUndefined(rank ranking, f term.Formula) error {
	if rank.objective.defined == term.True {
		return nil
	}
	solution, err := q.Reasoner.Find(q.Ctx, reason.CDCL, f)
	switch {
	case solution == nil:
		return err
	case q.Verb == syntax.WhatIf:
		return q.Errorf(q.Subject, "the objective is undefined in every solution in which this holds")
	}
	return q.Errorf(q.Subject, "`%s` is undefined in every solution", q.Evaluator.Quote(q.Subject))
}
