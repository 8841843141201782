package models

import (
	"slices"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/repl/internal/describe"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/query"
	"github.com/thus-lang/thus/repl/internal/reason"
	"github.com/thus-lang/thus/repl/internal/result"
)

// WhatIf answers `what if`.
func (q Query) WhatIf() (result.Result, error) {
	chosen, err := q.Algorithm(exactOffer)
	if err != nil {
		return nil, err
	}
	f, err := q.Evaluator.Formula(q.Subject)
	if err != nil {
		return nil, err
	}
	claim, err := q.Describe.Claim(q.Subject, f)
	if err != nil {
		return nil, err
	}
	rank := q.ranking(q.Memory.objective)
	last := q.last(rank)
	if last.Solution == nil {
		if last, err = q.minimise(chosen, rank, reason.Goal{}); err != nil {
			return nil, err
		}
	}
	answer := &result.Supposed{Claim: claim}
	answer.Alternative, answer.Proved, err = q.alternative(chosen, rank, last, f)
	switch {
	case err != nil && (!query.Stopped(err) || answer.Alternative == nil):
		return nil, err
	case answer.Alternative != nil || !answer.Proved:
		return answer, err
	}
	if err := q.refuseUndefined(rank, f); err != nil {
		return nil, err
	}
	answer.Refusal, err = q.Explain()
	return query.Unless(err, answer)
}

// last is the solution that was found last, if there is one. An unknown that is newer has its first value in it.
func (q Query) last(rank ranking) (last reason.Optimum) {
	m := q.Evaluator.Model
	if q.Memory.Solution == nil {
		return last
	}
	last.Solution, last.Proved = slices.Clip(q.Memory.Solution), q.Memory.isOptimalFor(m)
	for v := len(last.Solution); v < m.Terms.Vars(); v++ {
		last.Solution = append(last.Solution, m.Terms.Domain(term.Var(v)).Low)
	}
	last.Values = lists.Map(rank.costs, m.Terms.Evaluate(last.Solution).Value)
	return last
}

// alternative is the best solution in which f holds, beside an earlier one. It is nil if none was found.
func (q Query) alternative(chosen *query.Algorithm, rank ranking, last reason.Optimum, f term.Formula) (_ *result.Alternative, proved bool, err error) {
	goal := reason.Goal{Near: last.Solution}
	if last.Proved {
		goal.Floor = last.Values
	}
	restore := q.Assume(f)
	best, err := q.minimise(chosen, rank, goal)
	if restore(); best.Solution == nil || err != nil && !query.Stopped(err) {
		return nil, best.Proved, err
	}
	m := q.Evaluator.Model
	a := &result.Alternative{
		Solution: q.Describe.Solutions(false).Solution(best.Solution), Nearest: best.Nearest,
		Score: rank.score(best), Before: rank.score(reason.Optimum{Values: last.Values}),
	}
	if q.Illustrated {
		a.Compared = q.Describe.Compare(last.Solution, best.Solution)
	}
	before, after := m.Terms.Evaluate(last.Solution), m.Terms.Evaluate(best.Solution)
	a.Breaks = q.Describe.Wishes(func(f term.Formula) bool { return before.Holds(f) && !after.Holds(f) })
	a.Frees = q.Describe.Wishes(func(f term.Formula) bool { return after.Holds(f) && !before.Holds(f) })
	changes, wordingErr := describe.Changes(m, last.Solution, best.Solution)
	if a.Changes = changes; wordingErr != nil {
		return nil, false, wordingErr
	}
	return a, best.Proved, err
}
