package explanations

import (
	"cmp"
	"slices"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/compiler/totals"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/describe"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/repl/internal/wording"
	"github.com/thus-lang/thus/solver/explain"
)

// branch is a case of a proof by totals. The model is known to have no solution, so neither has any case,
// and one that takes long can wait until it is opened.
type branch struct {
	*totals.Appraisal
	known []*model.Unit // what has been supposed and found on the way to it
}

// narrowed is the case in which some more is known.
func (a *arguer) narrowed(b branch, units ...*model.Unit) branch {
	inner := branch{b.With(units...).Appraise(a.Ctx, pricingWork/caseShare), slices.Concat(b.known, units)}
	a.spare -= inner.Work + caseWork
	a.note(a.Ctx.Err())
	return inner
}

// byCases starts with the bound on the goal, if there is one, and rules out one case after another.
// Unless it insists, it gives nil where that would be no better than to say that the solver has searched.
func (a *arguer) byCases(root *totals.Appraisal, insist bool) (steps []*result.Step) {
	next := numbering(&steps)
	b := branch{Appraisal: root}
	if sum := root.Sum; sum != nil && !root.Refutes() && (len(sum.Shares) > 1 && isNear(sum) || len(sum.Findings) > 0) {
		step := next()
		if a.tellSum(step, sum); a.pace == firstStepOnly {
			return steps
		}
		a.show(steps)
		b = a.narrowed(b, lists.Map(sum.Findings, func(finding totals.Finding) *model.Unit {
			return a.learn(totals.FactCase(finding.Fact), step.Number)
		})...)
	}
	hasBound := len(steps) > 0
	a.spare = a.casesWork
	a.ruleOut(next, b, insist)
	switch searched := len(slices.DeleteFunc(slices.Clone(steps), func(step *result.Step) bool { return !step.Searched })); {
	case searched == 0 || insist:
	case !hasBound:
		return nil
	case searched > 1 || len(steps) == 2: // the bound is the answer, and cases that only name themselves would bury it
		steps = steps[:1]
		step := next()
		step.Contradiction, step.Reckoning = true, []result.Reckoned{{Tail: "Nothing in that gap can be had, as the solver's search has shown case by case"}}
		a.restOn(step, a.leaveToSearch(step, b))
		finishStep(step)
	}
	return steps
}

func isSearched(step *result.Step) bool { return step.Searched }

// isNear reports whether a bound gets at least half way from 0 to its goal, or the goal half way to it.
func isNear(s *totals.Sum) bool {
	_, bound := s.Bound()
	goal := s.Shares[0].Bound
	return 2*max(bound-goal, goal-bound) <= max(bound, -bound, goal, -goal)+1
}

// ruleOut adds a few steps that leave nothing of a case, and gives what they rest on. If it insists, it splits the case even where totals are no guide.
func (a *arguer) ruleOut(next func() *result.Step, b branch, insist bool) (units []*model.Unit) {
	for cases := 0; !b.Refutes(); cases++ {
		var choice totals.Case
		exists := false
		if cases < mostCases && a.err == nil {
			var spent int64
			choice, exists, spent = b.Split(a.Ctx, pricingWork/caseShare)
			if a.spare -= spent; !exists && insist && (cases == 0 || !a.isEasy(a.modelOf(b))) {
				choice, exists = b.AnySplit()
			}
		}
		if !exists {
			return append(units, a.tellRest(next(), b)...)
		}
		step := next()
		units = append(units, a.tellCase(step, b, choice)...)
		b = a.narrowed(b, a.learn(choice.Opposite(a.model.Terms), step.Number))
		a.Progress("ruling out cases", len(a.learned), 0)
	}
	a.tellSum(next(), b.Sum)
	return append(units, b.Sum.Units()...)
}

// learn words one side of a split, which a step has shown or which is supposed.
func (a *arguer) learn(c totals.Case, number string) *model.Unit {
	unit, fact := c.Unit(), a.wordCase(c)
	if unit.At, unit.Text = a.Span, fact.Words; number != "" {
		fact.From = []result.Origin{{Number: number}}
	}
	a.learned[unit] = fact
	return unit
}

func (a *arguer) wordCase(c totals.Case) result.Fact {
	if c.In == nil {
		// "None or fewer" is none.
		f := c.Formula
		if about, _ := a.model.Fact(f); about.Relation == value.LessOrEqual && about.Code == a.model.Terms.Domain(about.Var).Low {
			f = a.model.Terms.Has(about.Var, about.Code)
		}
		fact, err := describe.Fact(a.model, f)
		a.note(err)
		return fact
	}
	where := "“" + wording.Cited(*a.cite(c.In)) + "”"
	if c.In == a.goal {
		where = cmp.Or(a.goalName, where)
	}
	amount := cmp.Or(map[term.Op]string{term.OpMax: "the largest amount", term.OpMin: "the smallest amount"}[a.model.Terms.Op(c.Amount.ID())], "the total")
	words := amount + " in " + where + map[bool]string{true: " is at most ", false: " is at least "}[c.Upper] + prose.Whole(c.Bound)
	return result.Fact{Key: result.NoKey, Source: words, Words: words}
}

// tellCase supposes one side of a split, to show the other.
func (a *arguer) tellCase(step *result.Step, b branch, choice totals.Case) []*model.Unit {
	supposed := a.learn(choice, "")
	step.Derives = []result.Fact{a.wordCase(choice.Opposite(a.model.Terms))}
	step.Findings = step.Derives
	step.Nested = []result.Refutation{{Assume: a.learned[supposed], Shows: step.Derives[0]}}
	units := slices.DeleteFunc(a.settle(step, a.narrowed(b, supposed)), func(unit *model.Unit) bool { return unit == supposed })
	step.Reckoning = []result.Reckoned{{Tail: "The case that " + a.learned[supposed].Words + ": " + a.fate(step)}, {Tail: "so " + wording.Told(step.Findings)}}
	a.restOn(step, units)
	finishStep(step)
	return units
}

// tellRest closes a list of cases with a step for what they leave, which opens into more.
func (a *arguer) tellRest(step *result.Step, b branch) []*model.Unit {
	step.Contradiction = true
	units := a.settle(step, b)
	if b.IsSplit() || b.Refutes() {
		step.Reckoning = []result.Reckoned{{Tail: "What is left: " + a.fate(step)}, {Tail: "so no case remains"}}
	} else {
		a.addFamilies(step, units)
		step.Reckoning = append(step.Reckoning, result.Reckoned{Tail: "which cannot all hold, as the solver's search has shown case by case"})
	}
	a.restOn(step, units)
	finishStep(step)
	return units
}

// settle works out the inside of a step, as long as totals are a guide and there is work to spare.
// It gives what the step takes from outside.
func (a *arguer) settle(step *result.Step, b branch) []*model.Unit {
	if !b.Refutes() && (a.spare <= 0 || a.err != nil || !b.IsSplit()) {
		return a.leaveToSearch(step, b)
	}
	units := a.ruleOut(func() *result.Step { return addInner(step) }, b, false)
	step.Searched = slices.ContainsFunc(step.Inner(), isSearched)
	return slices.DeleteFunc(distinct(units), func(unit *model.Unit) bool {
		_, isLearned := a.learned[unit]
		return isLearned && !slices.Contains(b.known, unit)
	})
}

// leaveToSearch postpones the inside of a step, which until then rests on all there is.
func (a *arguer) leaveToSearch(step *result.Step, b branch) []*model.Unit {
	supposition := step.Nested
	step.Searched, step.Nested = true, nil
	a.postpone(step, func(opened *result.Step) {
		opened.Nested = slices.Clone(supposition)
		a.fill(opened, b)
	})
	return slices.DeleteFunc(slices.Concat(a.model.Units, b.known), func(unit *model.Unit) bool { return unit.Cost == 0 })
}

// fill gives a step ordinary steps if those are easy, and else further cases.
func (a *arguer) fill(step *result.Step, b branch) {
	whole, rules := a.modelOf(b), a.modelOf(b)
	rules.Units = slices.DeleteFunc(rules.Units, func(unit *model.Unit) bool { return unit == a.goal })
	switch _, isOpen := b.AnySplit(); {
	case a.goal != nil && a.isEasy(rules):
		a.addOrdinary(step, rules)
	case !b.Refutes() && !b.IsSplit() && (!isOpen || a.isEasy(whole)):
		a.addOrdinary(step, whole)
	default:
		a.spare = a.casesWork
		a.ruleOut(func() *result.Step { return addInner(step) }, b, true)
	}
}

// inCases opens a step that the explainer took on the word of `solve`.
func (x *explanation) inCases(q Query, t told) func(Query) (told, error) {
	a := q.newArguer(inFull)
	a.model = partOf(&x.model, x.Explainable, t.found.Units, t.found.Facts, q.Span)
	a.postpone(t.Step, func(opened *result.Step) { a.fill(opened, branch{Appraisal: a.appraise(nil)}) })
	return a.postponed[t.Step]
}

// modelOf has what is known in a case as statements: facts as givens, where they can be.
func (a *arguer) modelOf(b branch) *model.Model {
	m := a.model.Snapshot()
	m.Units = slices.Clone(m.Units)
	for _, unit := range b.known {
		facts, areFacts := m.Facts(m.ListingBounds(unit.Formula))
		if !areFacts {
			m.Units = append(m.Units, &model.Unit{Kind: model.Clue, At: unit.At, Text: prose.Capitalised(unit.Text), Labelled: true, Cost: model.ClueCost, Formula: unit.Formula})
		}
		for _, fact := range facts {
			m.Units = append(m.Units, &model.Unit{Kind: model.Given, At: unit.At, Cost: model.GivenCost, Formula: fact})
		}
	}
	return &m
}

// addOrdinary opens a step into the explainer's own steps to the contradiction in a model.
func (a *arguer) addOrdinary(outer *result.Step, m *model.Model) {
	defer a.KeepModel()()
	*a.Evaluator.Model = *m
	in, err := a.inquireInto(a.Evaluator.Model, &Explainer{}, explain.Options{Effort: explain.DefaultEffort})
	if a.note(err); a.err != nil {
		return
	}
	story := a.newExplanation(in)
	story.prefix = outer.Number + "."
	a.note(story.addAll(a.Query))
	for _, inner := range story.steps {
		step := addInner(outer)
		*step, a.postponed[step] = *inner.Step, inner.open
	}
}

// fate says in a few words how the inside of a step goes.
func (a *arguer) fate(step *result.Step) string {
	switch inner := step.Inner(); {
	case step.Searched:
		return "the solver's search rules it out, and it opens into further cases"
	case len(inner) > 1:
		return value.Plural(splitsIn(step)+1, "further case") + " rule it out"
	case inner[0].Pricing == nil:
		return "the limits cannot all be met"
	default:
		return "at best " + cmp.Or(a.goalName, "the total") + " is then " + prose.Whole(inner[0].Pricing.Bound)
	}
}

// splitsIn counts the suppositions inside a step. Each cuts one case into two.
func splitsIn(step *result.Step) (splits int) {
	for _, inner := range step.Inner() {
		if splits += splitsIn(inner); len(inner.Nested) > 0 && inner.Nested[0].Supposes() {
			splits++
		}
	}
	return splits
}
