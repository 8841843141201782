package explanations

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/compiler/totals"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/describe"
	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/repl/internal/wording"
	"github.com/thus-lang/thus/solver/explain"
)

// branch is a case of a proof by totals. The model is known to have no solution, so neither has any case,
// and one that takes long can wait until it is opened.
type branch struct {
	*totals.Pricing
	known []*model.Unit // what has been supposed and found on the way to it
}

func (b branch) with(units ...*model.Unit) branch {
	return branch{b.With(units...), slices.Concat(b.known, units)}
}

// byCases starts with the bound on the goal, if there is one, and rules out one case after another.
// It gives nil if that would be no better than to say that the solver has searched.
func (a *arguer) byCases(root *totals.Appraisal) (steps []*result.Step) {
	next := func() *result.Step {
		steps = append(steps, &result.Step{Number: strconv.Itoa(len(steps) + 1)})
		return steps[len(steps)-1]
	}
	b := branch{Pricing: root.Pricing}
	if sum := root.Sum; sum != nil && (len(sum.Shares) > 1 && isNear(sum) || len(sum.Findings) > 0) {
		step := next()
		if a.tellSum(step, sum); a.pace == firstStepOnly {
			return steps
		}
		a.show(steps)
		var found []*model.Unit
		for _, finding := range sum.Findings {
			found = append(found, a.learn(totals.Case{Limit: model.Limit{Formula: finding.Fact}}, step.Number))
		}
		b = b.with(found...)
	}
	hasBound := len(steps) > 0
	a.spare = a.casesWork
	if a.ruleOut(next, b, false); !hasBound && steps[len(steps)-1].Searched {
		return nil
	}
	return steps
}

// isNear reports whether a bound gets at least half way from 0 to its goal, or the goal half way to it.
func isNear(s *totals.Sum) bool {
	_, bound := s.Bound()
	goal := s.Shares[0].Bound
	return 2*max(bound-goal, goal-bound) <= max(bound, -bound, goal, -goal)+1
}

// ruleOut adds a few steps that leave nothing of a case, and gives what they rest on. If it insists, it splits the case even where totals are no guide.
func (a *arguer) ruleOut(next func() *result.Step, b branch, insist bool) (units []*model.Unit) {
	for cases := 0; ; cases++ {
		appraisal := b.Appraise(a.Ctx, pricingWork/caseShare)
		a.spare, b.Pricing = a.spare-appraisal.Work-caseWork, appraisal.Pricing
		if a.note(a.Ctx.Err()); a.err == nil && appraisal.Refutes() {
			a.tellSum(next(), appraisal.Sum)
			return append(units, appraisal.Sum.Units()...)
		}
		var choice totals.Case
		exists := false
		if cases < mostCases && a.err == nil {
			var spent int64
			choice, exists, spent = appraisal.Split(a.Ctx, pricingWork/caseShare)
			if a.spare -= spent; !exists && insist && (cases == 0 || !a.isEasy(a.modelOf(b))) {
				choice, exists = b.AnySplit()
			}
		}
		if !exists {
			return append(units, a.tellRest(next(), b, cases == mostCases && !insist)...)
		}
		step := next()
		units = append(units, a.tellCase(step, b, choice)...)
		b = b.with(a.learn(choice.Opposite(a.model.Terms), step.Number))
		a.Progress("ruling out cases", len(a.learned), 0)
	}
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
		fact, err := describe.Fact(a.model, c.Formula)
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
	inner := b.with(supposed)
	// One look is always taken, since many a case needs no more.
	units := slices.DeleteFunc(a.settle(step, inner, !inner.Appraise(a.Ctx, pricingWork/caseShare).Refutes()), func(unit *model.Unit) bool { return unit == supposed })
	step.Reckoning = []result.Reckoned{{Tail: "The case that " + a.learned[supposed].Words + ": " + a.fate(step)}, {Tail: "so " + wording.Told(step.Findings)}}
	a.restOn(step, units)
	finishStep(step)
	return units
}

// tellRest closes a list of cases with a step for what they leave, which opens into more.
func (a *arguer) tellRest(step *result.Step, b branch, goesOn bool) []*model.Unit {
	step.Contradiction = true
	var units []*model.Unit
	if goesOn {
		units = a.settle(step, b, true)
		step.Reckoning = []result.Reckoned{{Tail: "What is left: " + a.fate(step)}, {Tail: "so no case remains"}}
	} else {
		units = a.leaveToSearch(step, b)
		a.addFamilies(step, units)
		step.Reckoning = append(step.Reckoning, result.Reckoned{Tail: "which cannot all hold, as the solver's search has shown case by case"})
	}
	a.restOn(step, units)
	finishStep(step)
	return units
}

// settle works out the inside of a step, unless that may be long and the work for this question is used up.
// It gives what the step takes from outside.
func (a *arguer) settle(step *result.Step, b branch, mayBeLong bool) []*model.Unit {
	if mayBeLong && a.spare <= 0 {
		return a.leaveToSearch(step, b)
	}
	units := a.ruleOut(func() *result.Step { return addInner(step) }, b, false)
	step.Searched = slices.ContainsFunc(step.Inner(), func(inner *result.Step) bool { return inner.Searched })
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
	appraisal := b.Appraise(a.Ctx, pricingWork/caseShare)
	_, isGuided, _ := appraisal.Split(a.Ctx, 0)
	whole, rules := a.modelOf(b), a.modelOf(b)
	rules.Units = slices.DeleteFunc(rules.Units, func(unit *model.Unit) bool { return unit == a.goal })
	switch _, isOpen := b.AnySplit(); {
	case a.goal != nil && a.isEasy(rules):
		a.addOrdinary(step, rules)
	case !appraisal.Refutes() && !isGuided && (!isOpen || a.isEasy(whole)):
		a.addOrdinary(step, whole)
	default:
		a.spare = a.casesWork
		a.ruleOut(func() *result.Step { return addInner(step) }, b, true)
	}
}

// inCases opens a step that the explainer took on the word of `solve`.
func (x *explanation) inCases(q Query, t told) func(Query) (told, error) {
	a := q.newArguer(inFull)
	a.model.Units = slices.DeleteFunc(slices.Clone(x.model.Units), func(unit *model.Unit) bool { return unit.Cost > 0 || unit.Kind == model.Given })
	for _, u := range t.found.Units {
		a.model.Units = append(a.model.Units, x.Units[u])
	}
	for _, fact := range x.formulas(t.found.Facts) {
		a.model.Units = append(a.model.Units, &model.Unit{Kind: model.Given, At: q.Span, Cost: model.GivenCost, Formula: fact})
	}
	a.postpone(t.Step, func(opened *result.Step) { a.fill(opened, branch{Pricing: totals.NewPricing(a.Ctx, a.model, nil)}) })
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
		*addInner(outer) = *inner.Step
		a.postponed[outer.Inner()[len(outer.Inner())-1]] = inner.open
	}
}

// fate says in a few words how the inside of a step goes.
func (a *arguer) fate(step *result.Step) string {
	switch inner := step.Inner(); {
	case step.Searched:
		return "the solver's search rules it out, and it opens into further cases"
	case len(inner) > 1:
		return value.Plural(casesIn(step), "further case") + " rule it out"
	case inner[0].Pricing == nil:
		return "the limits cannot all be met"
	default:
		return "at best " + cmp.Or(a.goalName, "the total") + " is then " + prose.Whole(inner[0].Pricing.Bound)
	}
}

// casesIn counts the cases that a step comes down to.
func casesIn(step *result.Step) (cases int) {
	if step.Pricing != nil || step.Balance != nil {
		return 1
	}
	for _, inner := range step.Inner() {
		cases += casesIn(inner)
	}
	return cases
}
