package interp

import (
	"errors"
	"slices"

	"github.com/thus-lang/thus/compiler/ground"
	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/reason"
	"github.com/thus-lang/thus/repl/report"
	"github.com/thus-lang/thus/solver/explain"
)

func (r request) why() (report.Result, error) {
	if r.After != nil || r.At != nil {
		return nil, r.errorf(r, "`after` and `at` go with an action; this is a formula")
	}
	if _, err := r.algorithm(stepOffers...); err != nil {
		return nil, err
	}
	defer r.keepModel()()
	f, err := r.evaluator.Question(r.Subject)
	if err != nil {
		return nil, r.suggestValue(err)
	}
	found, err := r.judge(reason.CDCL, f)
	if err != nil {
		return nil, err
	}
	claim, err := r.claim(f)
	if err != nil {
		return nil, err
	}
	verdict := &report.Verdict{Claim: claim, Answer: found.answer()}
	if verdict.Answer == report.Unknown || verdict.Answer == report.No {
		verdict.Counterexample = new(r.newArtist().solution(found.fails))
	}
	if verdict.Answer == report.Unknown {
		return &report.Explanation{Verb: r.word(), Verdict: verdict}, nil
	}
	story, err := r.justify(f, verdict)
	if err != nil {
		return nil, err
	}
	return r.finish(story), nil
}

// suggestValue helps someone who asks `why x` of something that is not true or false.
func (r request) suggestValue(cause error) error {
	mistake, isPlaced := errors.AsType[*source.Error](cause)
	if !isPlaced || mistake.Span != r.Subject.Where() {
		return cause
	}
	subject, err := r.evaluator.Value(r.Subject)
	if err != nil || subject.Kind() != value.KindUnknown {
		return cause
	}
	if solution, _ := r.reasoner.Find(r.ctx, reason.CDCL, term.True); solution != nil {
		if v := ground.Under(ground.Total(r.evaluator.Model.Terms, solution), subject); v != nil {
			mistake.Message += "; try `why " + r.evaluator.Filled(r.Subject) + " = " + value.Brief(v) + "`"
		}
	}
	return cause
}

// justify explains a verdict: why f holds, why it fails, or why nothing can hold.
func (r request) justify(f term.Formula, verdict *report.Verdict) (*explanation, error) {
	q, err := r.inquire(stepOffers)
	if err != nil {
		return nil, err
	}
	story := r.newExplanation(q)
	story.result.Verdict = verdict
	if verdict.Answer == report.Inconsistent {
		return story, q.engine.Explain(r.ctx, q.given, q.options, func(step *explain.Step, _ explain.Progress) error { return story.add(r, step) })
	}
	holds, fails := report.Fact{Key: -1, Source: r.evaluator.Filled(r.Subject)}, report.Fact{Key: -1, Source: r.denial()}
	holds.Words, fails.Words = verdict.Claim.Words, verdict.Claim.Denial
	if verdict.Answer == report.No {
		f, holds, fails = f.Not(), fails, holds
	}
	if f == term.True {
		return story, nil
	}
	goal, err := q.Goal(r.ctx, r.Subject.Where(), f)
	if err != nil {
		return nil, err
	}
	if _, isFact := q.Fact(goal.Lit); !isFact {
		story.facts[goal.Lit], story.facts[goal.Lit.Not()] = holds, fails
	}
	steps, err := q.engine.Why(r.ctx, q.given, goal, q.options)
	if err != nil {
		return nil, err
	}
	for _, step := range steps {
		if err := story.add(r, step); err != nil {
			return nil, err
		}
	}
	if len(steps) == 0 {
		verdict.Given, err = r.citeAll(r.givensAbout(f))
	}
	return story, err
}

// givensAbout lists the givens that state f, or else those that speak of its variables.
func (r request) givensAbout(f term.Formula) []*model.Unit {
	m := r.evaluator.Model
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

// whyStep opens a step of the last explanation, which stays the last.
func (r request) whyStep() (report.Result, error) {
	if err := r.plainly(); err != nil {
		return nil, err
	}
	story := r.explanation
	if story == nil {
		return nil, r.errorf(r, "there is no explanation to open yet; ask for `explain`, `hint` or `why` first")
	}
	var opened told
	steps, within := story.steps, "the last explanation"
	for _, number := range r.Step {
		switch {
		case len(steps) == 0:
			return nil, r.errorf(r, "%s has no steps inside it", within)
		case number < 1 || number > len(steps):
			return nil, r.errorf(r, "there is no such step: %s has steps 1 to %d", within, len(steps))
		}
		var err error
		if opened, err = story.open(r, steps[number-1]); err != nil {
			return nil, err
		}
		steps, within = opened.inner, "step "+opened.Number
	}
	return &report.Opened{Step: opened.Step, Method: story.result.Method, Board: story.result.Board}, nil
}
