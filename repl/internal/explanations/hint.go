package explanations

import (
	"errors"
	"slices"
	"strings"

	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/query"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/solver/explain"
)

// Hint answers `hint`, and `hint "NAME"`.
func (q Query) Hint() (result.Result, error) {
	name, err := q.techniqueAsked()
	if err != nil {
		return nil, err
	}
	in, err := q.inquireOnwards()
	if err != nil {
		return nil, err
	}
	story := q.newExplanation(in)
	var steps []*explain.Step
	if name != "" {
		steps, err = in.engine.Uses(q.Ctx, in.given, in.options, func(t *explain.Technique) bool { return strings.EqualFold(t.Name, name) })
	}
	if name == "" || errors.Is(err, explain.ErrNoSolution) {
		steps, err = in.engine.Hint(q.Ctx, in.given, in.options)
	} else {
		story.answer.Asked, story.answer.SeeksCheapest = name, false
	}
	if err != nil {
		return nil, err
	}
	for _, step := range steps {
		if err := story.add(q, step); err != nil {
			return nil, err
		}
	}
	if q.Shown {
		if story.answer.Hopeless, err = q.Reasoner.Refuted(q.Ctx); err != nil {
			return nil, err
		}
	}
	return q.finish(story), nil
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
