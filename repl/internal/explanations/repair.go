package explanations

import (
	"cmp"
	"slices"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/compiler/timeline"
	"github.com/thus-lang/thus/repl/internal/describe"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/query"
	"github.com/thus-lang/thus/repl/internal/reason"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/solver/explain"
	"github.com/thus-lang/thus/solver/sat"
)

// Repair answers `repair`, showing each way as it is found.
func (q Query) Repair() (result.Result, error) {
	options, want, err := q.setsWanted()
	if err != nil {
		return nil, err
	}
	answer := &result.Repair{Several: want > 1}
	defer q.withWholeLimits()()
	if q.Keeping != nil {
		if answer.Keeping, err = q.keep(); err != nil {
			return nil, err
		}
		q.Reasoner = q.Reasoner.Of(q.Evaluator.Model)
	}
	if solution, err := q.Reasoner.Find(q.Ctx, reason.CDCL, term.True); solution != nil || err != nil {
		return query.Unless(err, answer)
	}
	trials, sets, err := q.repairs(options.Effort)
	if err != nil {
		return nil, err
	}
	var best []*model.Unit
	kinds := kinships{}
	answer.Complete, err = sets.Repairs(q.Ctx, func(found explain.Found) (bool, error) {
		way, err := q.wordRepair(trials, found)
		if err != nil {
			return false, err
		}
		way.Kinship = kinds.add(len(answer.Ways), trials.Units(found.Members))
		if answer.Ways = append(answer.Ways, way); best == nil {
			best = trials.Units(found.Members)
		}
		q.Progress("finding repairs", len(answer.Ways), 0)
		return len(answer.Ways) < want, cmp.Or(q.Output.Update(answer), q.Ctx.Err())
	})
	switch {
	case err != nil && (!query.Stopped(err) || best == nil):
		return nil, err
	case best == nil:
		answer.Hopeless = true
		answer.Firm, err = q.firmConflict()
		return query.Unless(err, answer)
	case err == nil && areEntries(best) && q.Shown && !answer.Several && q.Keeping == nil:
		story, err := q.refuteEntry(best, options)
		if err != nil {
			return nil, err
		}
		q.finish(story)
		answer.Reason = story.answer
	}
	return answer, err
}

// keep adds what a repair is to make true to the model, and words it.
func (q Query) keep() (string, error) {
	f, err := q.Evaluator.Question(q.Keeping)
	if err != nil {
		return "", err
	}
	claim, err := q.Describe.Claim(q.Keeping, f)
	m := q.Evaluator.Model
	m.Units = append(slices.Clip(m.Units), &model.Unit{Kind: model.Rule, At: q.Span, Text: claim.Words, Formula: f})
	return claim.Words, err
}

// repairs prepares the search among the statements that may be given up.
func (q Query) repairs(effort int64) (*reason.Trials, explain.Sets, error) {
	prices := q.Evaluator.Model.Prices()
	members := slices.DeleteFunc(q.citable(), func(unit *model.Unit) bool { return unit.Firm })
	return q.setsOf(members, func(unit *model.Unit) int { return max(prices[unit], 1) }, effort)
}

func (q Query) setsOf(members []*model.Unit, price func(*model.Unit) int, effort int64) (*reason.Trials, explain.Sets, error) {
	trials, err := q.Reasoner.Trials(q.Ctx, members)
	test := func(kept []int32, persistence explain.Persistence) (explain.Trial, error) {
		return trials.Test(q.Ctx, kept, persistence)
	}
	return trials, explain.Sets{Prices: lists.Map(members, price), Test: test, Effort: effort}, err
}

// citable lists the units that are not background. What is given about a helper is background too.
func (q Query) citable() []*model.Unit {
	m := q.Evaluator.Model
	return slices.DeleteFunc(slices.Clone(m.Units), func(unit *model.Unit) bool {
		fact, isFact := m.Fact(unit.Formula)
		return unit.Cost == 0 || unit.Kind == model.Given && isFact && fact.Symbol.Helper
	})
}

// wordRepair says what to drop, how far its limits have to give, and what may become of an earlier choice.
func (q Query) wordRepair(trials *reason.Trials, found explain.Found) (result.Way, error) {
	m, dropped := q.Evaluator.Model, trials.Units(found.Members)
	way := result.Way{Cheapest: found.Cheapest, MaySpare: found.MaySpare, Entries: areEntries(dropped)}
	uses, err := q.Describe.CiteAll(dropped)
	if err != nil {
		return way, err
	}
	concessions, solution, err := trials.Concede(q.Ctx, found)
	if err != nil && (!query.Stopped(err) || solution == nil) { // a repair that was found is kept
		return way, err
	}
	if q.Keeping != nil {
		way.Kept = q.Evaluator.Quote(q.Keeping)
	}
	if q.Illustrated && (q.Keeping != nil || !way.Entries) { // or it would give a puzzle away
		way.Example = q.Describe.Without(dropped, solution)
	}
	priced := slices.ContainsFunc(m.Units, func(unit *model.Unit) bool { return unit.Priced })
	for i, unit := range dropped {
		drop, err := describe.Concession(m, unit, concessions[i], solution)
		if drop.Use = uses[i]; err != nil {
			return way, err
		}
		if unit.Kind == model.Given && q.Keeping == nil && unit.IsEntry() {
			drop.Instead = "" // it would give a puzzle away
		}
		if way.Drop = append(way.Drop, drop); priced && !way.Entries {
			way.Cost += unit.Cost
		}
	}
	return way, nil
}

// firmConflict gives firm statements that cannot all hold. There are none if the background fails on its own.
func (q Query) firmConflict() (uses []result.Use, err error) {
	m := q.Evaluator.Model.Snapshot()
	m.Units = slices.DeleteFunc(slices.Clone(m.Units), func(unit *model.Unit) bool { return unit.Cost > 0 && !unit.Firm })
	firm := slices.DeleteFunc(q.citable(), func(unit *model.Unit) bool { return !unit.Firm })
	q.Reasoner = q.Reasoner.Of(&m)
	trials, sets, err := q.setsOf(firm, stepCost, explain.DefaultEffort)
	if err != nil {
		return nil, err
	}
	_, err = sets.Conflicts(q.Ctx, nil, func(found explain.Found) (more bool, err error) {
		uses, err = q.Describe.CiteAll(trials.Units(found.Members))
		return false, err
	})
	return uses, err
}

func areEntries(units []*model.Unit) bool {
	return !slices.ContainsFunc(units, func(unit *model.Unit) bool { return !unit.IsEntry() })
}

// wrongEntries gives the entries without which there is a solution, unless there is one anyway or the puzzle itself has none.
func (q Query) wrongEntries(effort int64) (wrong []*model.Unit, err error) {
	entries := slices.DeleteFunc(q.citable(), func(unit *model.Unit) bool { return !unit.IsEntry() || unit.Firm })
	if len(entries) == 0 {
		return nil, nil
	}
	// A schedule has a first step to offer while it is in doubt.
	if status, err := q.Reasoner.Glance(q.Ctx); err != nil || status == sat.Unknown && timeline.Read(q.Evaluator.Model) != nil {
		return nil, err
	}
	if solution, err := q.Reasoner.Find(q.Ctx, reason.CDCL, term.True); solution != nil || err != nil {
		return nil, err
	}
	prices := q.Evaluator.Model.Prices()
	trials, sets, err := q.setsOf(entries, func(unit *model.Unit) int { return prices[unit] }, effort)
	if err != nil {
		return nil, err
	}
	_, err = sets.Repairs(q.Ctx, func(found explain.Found) (bool, error) {
		wrong = trials.Units(found.Members)
		return false, nil
	})
	return wrong, err
}

// refuteEntry shows the way from the first of some wrong entries to a contradiction, with no help from the others.
func (q Query) refuteEntry(wrong []*model.Unit, options explain.Options) (*explanation, error) {
	defer q.KeepModel()()
	m := q.Evaluator.Model
	m.Units = slices.DeleteFunc(slices.Clone(m.Units), func(unit *model.Unit) bool { return slices.Contains(wrong[1:], unit) })
	cited, err := q.Describe.CiteAll(wrong)
	if err != nil {
		return nil, err
	}
	story, err := q.refute(options, firstStepOnly)
	if err == nil {
		story.answer.Wrong = cited
	}
	return story, err
}

// refute gives the steps to the contradiction of a model that has no solution.
func (q Query) refute(options explain.Options, pace pace) (*explanation, error) {
	a := q.newArguer(pace)
	a.hopeless = true
	if story, err := a.argue(options, nil); story != nil || err != nil {
		return story, err
	}
	return q.refuteInSteps(options)
}

func (q Query) refuteInSteps(options explain.Options) (*explanation, error) {
	in, err := q.inquireWith(options)
	if err != nil {
		return nil, err
	}
	story := q.newExplanation(in)
	return story, story.addAll(q)
}
