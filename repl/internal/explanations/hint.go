package explanations

import (
	"errors"
	"slices"
	"strings"

	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/describe"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/query"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/repl/internal/wording"
	"github.com/thus-lang/thus/solver/explain"
	"github.com/thus-lang/thus/solver/sat"
)

// Hint answers `hint`, and `hint "NAME"`.
func (q Query) Hint() (result.Result, error) {
	name, err := q.techniqueAsked()
	if err != nil {
		return nil, err
	}
	story, err := q.hint(name)
	if err != nil {
		return nil, err
	}
	if len(story.answer.Wrong) == 0 && !story.answer.Argued {
		if story.answer.Hopeless, err = q.Reasoner.Refuted(q.Ctx); err != nil {
			return nil, err
		}
		if q.Shown {
			story.answer.Position = story.drawForHint(q)
		}
	}
	return q.finish(story), nil
}

// hint finds the next step, or every use of a technique. A wrong entry comes before either.
func (q Query) hint(technique string) (*explanation, error) {
	options, err := q.options(stepOffers)
	if err != nil {
		return nil, err
	}
	wrong, err := q.wrongEntries(options.Effort)
	if err != nil {
		return nil, err
	}
	if len(wrong) > 0 {
		return q.refuteEntry(wrong, options)
	}
	arguer := q.newArguer(firstStepOnly)
	if story, err := arguer.argue(options, nil); err != nil {
		return nil, err
	} else if story != nil {
		story.steps, story.answer.Steps, story.answer.Hopeless = story.steps[:1], story.answer.Steps[:1], arguer.hopeless
		return story, nil
	}
	mayTellRange := options.Method == explain.OCUS && len(q.Evaluator.Techniques()) == 0
	if mayTellRange && hasWideSums(q.Evaluator.Model) {
		if window, err := q.hintAtRange(options); window != nil || err != nil {
			return window, err
		}
	}
	in, err := q.inquireOnwards(options)
	if err != nil {
		return nil, err
	}
	story := q.newExplanation(in)
	var steps []*explain.Step
	if technique != "" {
		steps, err = in.engine.Uses(q.Ctx, in.given, in.options, func(t *explain.Technique) bool { return strings.EqualFold(t.Name, technique) })
	}
	if technique == "" || errors.Is(err, explain.ErrNoSolution) {
		steps, err = in.engine.Hint(q.Ctx, in.given, in.options)
	} else {
		story.answer.Asked, story.answer.SeeksCheapest = technique, false
	}
	if err != nil {
		return nil, err
	}
	if err := story.add(q, steps...); err != nil {
		return nil, err
	}
	if mayTellRange && story.creeps() {
		if window, err := q.hintAtRange(options); window != nil || err != nil {
			return window, err
		}
	}
	return story, nil
}

// Nudge answers `hint where` and `hint how`. It leaves no explanation to open, since that would give the step away.
func (q Query) Nudge() (result.Result, error) {
	story, err := q.hint("")
	if err != nil {
		return nil, err
	}
	nudge := &result.Nudge{How: q.Verb == syntax.HintHow, Wrong: story.answer.Wrong}
	if len(nudge.Wrong) > 0 || len(story.steps) == 0 {
		return nudge, nil
	}
	if story.answer.Argued {
		step := story.steps[0]
		for _, alike := range lists.Grouped(step.Uses, func(use result.Use) string { return use.At }) {
			nudge.Uses = append(nudge.Uses, alike[0])
		}
		if len(step.Uses) <= mostOrdered {
			nudge.Uses = step.Uses
		}
		if nudge.Uses = nudge.Uses[:min(len(nudge.Uses), mostOrdered)]; nudge.How {
			nudge.Idea = "Work out how much room these leave, together with any others like them."
		}
		return nudge, nil
	}
	nudge.Position = story.drawForHint(q)
	step := story.steps[len(story.steps)-1]
	if step.Routine {
		return nudge, nil
	}
	switch nudge.Look = step.Look; {
	case nudge.Look != "":
	case len(step.Chain) > 0:
		nudge.Look = story.subjectOf(step.found.Chain[0].Fact)
	case len(step.Uses) > 0 && !wording.IsLong(step.Step):
		nudge.Uses = wording.Unrevealing(step.Step)
	case len(step.Derives) > 0:
		nudge.Look = story.subjectOf(step.found.Derives[0])
	default:
		nudge.Uses = step.Uses
	}
	if nudge.How {
		nudge.Technique, nudge.Idea = step.Technique, step.Idea
		if step.Technique == "" && len(nudge.Uses) > 0 {
			nudge.Facts = step.Premises()
		}
	}
	return nudge, nil
}

func (x *explanation) subjectOf(lit sat.Lit) string {
	about, _ := x.about(lit)
	return describe.Subject(&x.model, about.Var)
}

// techniqueAsked gives the name after `hint` as the model spells it, or "" if there is none.
func (q Query) techniqueAsked() (string, error) {
	if q.Subject == nil {
		return "", nil
	}
	v, err := q.Evaluator.Known(q.Subject)
	if err != nil {
		return "", err
	}
	asked, names := value.Display(v), q.Evaluator.TechniqueNames()
	if len(names) == 0 {
		return "", q.Errorf(q.Subject, "this model has no techniques; `hint` alone gives the next step")
	}
	i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, asked) })
	if i < 0 {
		return "", q.Errorf(q.Subject, "there is no technique %s%s", value.Brief(v), query.Choices(asked, names))
	}
	return names[i], nil
}
