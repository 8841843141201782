package explanations

import (
	"errors"
	"slices"

	"github.com/thus-lang/thus/compiler/ground"
	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/describe"
	"github.com/thus-lang/thus/repl/internal/reason"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/solver/explain"
	"github.com/thus-lang/thus/solver/sat"
)

// Why answers `why` about a formula.
func (q Query) Why() (result.Result, error) {
	if q.After != nil || q.At != nil {
		return nil, q.Errorf(q, "`after` and `at` go with an action; this is a formula")
	}
	if _, err := q.Algorithm(stepOffers...); err != nil {
		return nil, err
	}
	defer q.KeepModel()()
	f, err := q.Evaluator.Question(q.Subject)
	if err != nil {
		return nil, q.suggestValue(err)
	}
	found, err := q.Reasoner.Judge(q.Ctx, reason.CDCL, f)
	if err != nil {
		return nil, err
	}
	claim, err := q.Describe.Claim(q.Subject, f)
	if err != nil {
		return nil, err
	}
	verdict := &result.Verdict{Claim: claim, Answer: describe.Answer(found)}
	if verdict.Answer == result.Unknown || verdict.Answer == result.No {
		verdict.Counterexample = new(q.Describe.Solutions(q.Shown).Solution(found.Fails))
	}
	if verdict.Answer == result.Unknown {
		return &result.Explanation{Verb: q.Word(), Verdict: verdict}, nil
	}
	story, err := q.justify(f, verdict)
	if err != nil {
		return nil, err
	}
	return q.finish(story), nil
}

// Justify is Why for another query, whose subject is known to hold in all solutions or in none.
func (q Query) Justify() (*result.Explanation, error) {
	env := *q.Env
	env.Query = &syntax.Query{Span: q.Span, Verb: syntax.Why, Subject: q.Subject}
	q.Env = &env
	answer, err := q.Why()
	explanation, _ := answer.(*result.Explanation)
	return explanation, err
}

// Refute gives the steps to the contradiction in a model that is known to have no solution. If that is because a goal among its
// units asks too much of an objective, name is that of the objective. In passing, it gives nil unless arithmetic is quick to show it.
func (q Query) Refute(goal *model.Unit, name string, inPassing bool) (*result.Explanation, error) {
	options, err := q.options(stepOffers)
	if err != nil {
		return nil, err
	}
	a := q.newArguer(inFull)
	a.hopeless, a.goal, a.goalName = true, goal, name
	story, err := a.argue(options, nil)
	if story == nil && err == nil && !inPassing {
		story, err = a.refuteOtherwise(options)
	}
	if story == nil || err != nil {
		return nil, err
	}
	story.answer.Verdict = &result.Verdict{Answer: result.Inconsistent}
	q.finish(story)
	return story.answer, nil
}

// refuteOtherwise does not start on ordinary steps where those would have to go through a sum case by case.
func (a *arguer) refuteOtherwise(options explain.Options) (*explanation, error) {
	if !slices.ContainsFunc(a.model.Units, a.hasOwnTotals) || a.isEasy(a.model) {
		return a.refuteInSteps(options)
	}
	a.answer.Steps = a.byCases(a.appraise(a.goal), true)
	return &explanation{answer: a.answer, steps: a.tellAll(a.answer.Steps)}, a.err
}

// suggestValue helps someone who asks `why x` of something that is not true or false.
func (q Query) suggestValue(cause error) error {
	mistake, isPlaced := errors.AsType[*source.Error](cause)
	if !isPlaced || mistake.Span != q.Subject.Where() {
		return cause
	}
	subject, err := q.Evaluator.Value(q.Subject)
	if err != nil || subject.Kind() != value.KindUnknown {
		return cause
	}
	solution := q.Last
	if len(solution) < q.Evaluator.Model.Terms.Vars() {
		solution, _ = q.Reasoner.Find(q.Ctx, reason.CDCL, term.True)
	}
	if solution != nil {
		if v := ground.Under(ground.Total(q.Evaluator.Model.Terms, solution), subject); v != nil {
			mistake.Message += "; try `why " + q.Evaluator.Quote(q.Subject) + " = " + value.Brief(v) + "`"
		}
	}
	return cause
}

// justify explains a verdict: why f holds, why it fails, or why nothing can hold.
func (q Query) justify(f term.Formula, verdict *result.Verdict) (*explanation, error) {
	options, err := q.options(stepOffers)
	if err != nil {
		return nil, err
	}
	if verdict.Answer == result.Inconsistent {
		story, err := q.refute(options, inFull)
		if err == nil {
			story.answer.Verdict = verdict
		}
		return story, err
	}
	holds, fails := result.Fact{Key: result.NoKey, Source: q.Evaluator.Quote(q.Subject)}, result.Fact{Key: result.NoKey, Source: q.Describe.Denial(q.Subject)}
	holds.Words, fails.Words = verdict.Claim.Words, verdict.Claim.Denial
	if verdict.Answer == result.No {
		f, holds, fails = f.Not(), fails, holds
	}
	limits, err := q.Evaluator.Limits(q.Subject)
	if err != nil {
		return nil, err
	}
	aim := &question{f, holds, fails, limits}
	story, err := q.followPath(options, aim)
	if story == nil && err == nil {
		story, err = q.newArguer(inFull).argue(options, aim)
	}
	if err != nil {
		return nil, err
	} else if story != nil {
		story.answer.Verdict = verdict
		return story, nil
	}
	in, err := q.inquireAbout(f)
	if err != nil {
		return nil, err
	}
	story = q.newExplanation(in)
	if story.answer.Verdict = verdict; f == term.True {
		return story, nil
	}
	goal, err := in.Goal(q.Ctx, q.Subject.Where(), f)
	if err != nil {
		return nil, err
	}
	if _, isFact := in.Fact(goal.Lit); !isFact {
		story.facts[goal.Lit], story.facts[goal.Lit.Not()] = holds, fails
		story.goals = map[sat.Lit]term.Formula{goal.Lit: f, goal.Lit.Not(): f.Not()}
	}
	steps, err := in.engine.Why(q.Ctx, in.given, goal, in.options)
	if err != nil {
		return nil, err
	}
	if err := story.add(q, steps...); err != nil {
		return nil, err
	}
	if len(steps) == 0 {
		verdict.Given, err = q.Describe.CiteAll(q.givensAbout(f))
	}
	return story, err
}

// givensAbout lists the givens that state f, or else those that speak of its variables.
func (q Query) givensAbout(f term.Formula) []*model.Unit {
	m := q.Evaluator.Model
	vars := m.Terms.VarsOf(f.ID())
	var about []*model.Unit
	for _, unit := range m.Units {
		switch fact, _ := m.Fact(unit.Formula); {
		case unit.Kind != model.Given:
		case unit.Formula == f:
			return []*model.Unit{unit}
		case slices.Contains(vars, fact.Var):
			about = append(about, unit)
		}
	}
	return about
}

// WhyStep opens a step of the last explanation, which stays the last.
func (q Query) WhyStep() (result.Result, error) {
	if err := q.Plainly(); err != nil {
		return nil, err
	}
	story := q.Memory.last
	if story == nil {
		return nil, q.Errorf(q, "there is no explanation to open yet; ask for `explain`, `hint` or `why` first")
	}
	var opened told
	steps, within := story.steps, "the last explanation"
	for _, number := range q.Step {
		switch {
		case len(steps) == 0:
			return nil, q.Errorf(q, "%s has no steps inside it", within)
		case number < 1 || number > len(steps):
			return nil, q.Errorf(q, "there is no such step: %s has steps 1 to %d", within, len(steps))
		}
		var err error
		if opened, err = steps[number-1].open(q); err != nil {
			return nil, err
		}
		steps, within = opened.inner, "step "+opened.Number
	}
	if err := opened.splitLoneCases(q); err != nil {
		return nil, err
	}
	answer := &result.Opened{Step: opened.Step, Method: story.answer.Method, Board: story.setting.board([]*result.Step{opened.Step})}
	if q.Shown && len(q.Step) == 1 && !story.answer.Argued {
		answer.Position = drawPosition(&story.model, story.views, story.knownAfter(q.Step[0]-1), pencil)
	}
	return answer, nil
}
