package models

import (
	"cmp"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/repl/internal/describe"
	"github.com/thus-lang/thus/repl/internal/query"
	"github.com/thus-lang/thus/repl/internal/reason"
	"github.com/thus-lang/thus/repl/internal/result"
)

// WhatIf answers `what if`.
func (q Query) WhatIf() (result.Result, error) {
	if wishes := q.namedWishes(); len(wishes) > 0 {
		return q.account(wishes)
	}
	chosen, err := q.Algorithm(exactOffer)
	if err != nil {
		return nil, err
	}
	f, err := q.Evaluator.Formula(q.Subject)
	if err != nil {
		return nil, cmp.Or(q.Mislabelled(), err)
	}
	answer := &result.Supposed{Source: q.Evaluator.Quote(q.Subject), Again: cmp.Or(q.Memory.query, "solve"), Facts: describe.Said(q.Evaluator.Model, f)}
	if answer.Claim, err = q.Describe.Claim(q.Subject, f); err != nil {
		return nil, err
	}
	rank := q.ranking(q.Memory.objective)
	last := q.last(rank)
	if answer.First = last.Solution == nil; answer.First {
		if last, err = q.minimise(chosen, rank, reason.Goal{}); err != nil {
			return nil, err
		}
	}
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

// alternative is the best solution in which f holds, beside an earlier one. It is nil if none was found.
//
// If the search for the earlier one was cut short, this takes no more work than that did, and
// is content with as good a solution. Any gain would be luck, and the changes for it would hide those for f.
func (q Query) alternative(chosen *query.Algorithm, rank ranking, last reason.Optimum, f term.Formula) (_ *result.Alternative, proved bool, err error) {
	goal, cutShort := reason.Goal{Near: last.Solution}, !last.Proved && last.Work > 0
	if last.Proved {
		goal.Floor, goal.Ties = last.Values, last.Ties
	} else if cutShort {
		goal.Floor, goal.Work = last.Values, last.Work
	}
	restore := q.Assume(f)
	best, err := q.minimise(chosen, rank, goal)
	if restore(); best.Solution == nil || err != nil && !query.Stopped(err) {
		return nil, best.Proved, err
	}
	if cutShort && !exceeds(best.Bounds, last) {
		best.Proved, best.Bounds = false, last.Bounds
	}
	m := q.Evaluator.Model
	q.Memory.try(m, best.Solution)
	a := &result.Alternative{
		Solution: q.Describe.Solutions(q.Shown && q.Memory.Solution == nil).Solution(best.Solution), Nearest: best.Nearest,
		Score: rank.score(best), Before: rank.score(reason.Optimum{Values: last.Values}), Outdated: q.isOutdated(rank),
	}
	if q.Shown || q.Illustrated {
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

// exceeds reports whether some bounds rule out what is as good as an unproved solution, up to its first value that is open.
// They then owe nothing to having been content with that.
func exceeds(bounds []int64, unproved reason.Optimum) bool {
	for i, value := range unproved.Values {
		if bounds[i] != value || unproved.Bounds == nil || unproved.Bounds[i] != value {
			return bounds[i] > value
		}
	}
	return false
}
