package interp

import (
	"errors"
	"slices"
	"strings"

	"github.com/thus-lang/thus/compiler/machine"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/report"
)

// decision is the last `plan` or `best`, which `why` may ask about.
type decision struct {
	// why answers about the action with that text, or against it after `why not`.
	why func(r request, action string, not bool) (report.Result, error)
}

// position is a state of a problem or game, and the actions that led to it from the start.
type position struct {
	*machine.Machine
	state machine.State
	path  []string
}

func (r request) aboutMachine() (report.Result, error) {
	switch r.Verb {
	case syntax.Why:
		return r.whyDecision()
	case syntax.Best, syntax.Rank, syntax.Tabulate, syntax.Play:
		return r.aboutGame()
	}
	if r.Verb == syntax.Audit && namesJudgment(r.Subject) {
		return r.auditJudgment()
	}
	at, err := r.position()
	switch {
	case err != nil:
		return nil, err
	case at.Game && r.Verb == syntax.Compare:
		return r.compareOnGame(at)
	case r.Verb == syntax.Audit && at.HasJudgment() && len(at.Heuristics) == 0:
		return r.auditJudgmentOf(at)
	}
	return r.aboutProblem(at)
}

// namesJudgment reports whether x names or calls a judgment that stands alone.
func namesJudgment(x syntax.Expr) bool {
	if call, ok := x.(*syntax.Call); ok {
		x = call.Callee
	}
	if b := syntax.BindingOf(x); b != nil {
		_, ok := b.Declaration.(*syntax.Judgment)
		return ok
	}
	return false
}

// aboutDecision reports whether `why` asks about an action or a judgment, not a formula.
func (r request) aboutDecision() bool {
	_, _, isAction := r.questioned()
	return isAction || r.asksOfJudgment()
}

func (r request) asksOfJudgment() bool {
	if comparison, ok := r.Subject.(*syntax.Comparison); ok {
		return slices.ContainsFunc(comparison.Operands, namesJudgment)
	}
	return namesJudgment(r.Subject)
}

// questioned gives the action that `why` asks about. The resolver has made a written one a text.
func (r request) questioned() (action string, not, isAction bool) {
	subject := r.Subject
	if negation, ok := subject.(*syntax.Not); ok {
		subject, not = negation.Operand, true
	}
	switch subject.(type) {
	case *syntax.Literal, *syntax.Template, *syntax.Name, *syntax.Field, *syntax.Index:
		// A mistake in the subject is reported when it is taken for a formula.
		v, _ := r.evaluator.Value(subject)
		text, isText := v.(value.Text)
		return string(text), not, isText
	}
	return "", false, false
}

func (r request) whyDecision() (report.Result, error) {
	action, not, isAction := r.questioned()
	switch {
	case !isAction:
		return r.whyJudgment()
	case r.decision == nil:
		return nil, r.errorf(r.Subject, "`why` asks about an action after `plan` or `best` has chosen one, and none has")
	}
	return r.decision.why(r, action, not)
}

// position builds the query's problem or game, and plays what follows `after`.
func (r request) position() (position, error) {
	v, err := r.evaluator.Known(r.Subject)
	if err != nil {
		return position{}, err
	}
	instance, ok := v.(*machine.Instance)
	if !ok {
		advice := ""
		if b := syntax.BindingOf(r.Subject); b != nil && b.Declaration != nil && !namesJudgment(r.Subject) {
			advice = "; give `" + v.String() + "` its arguments"
		}
		return position{}, r.errorf(r.Subject, "%s where a problem or game is needed%s", value.Describe(v), advice)
	}
	m, err := instance.Build(r.ctx, r.evaluator)
	if err != nil {
		return position{}, err
	}
	return r.after(position{Machine: m, state: m.Start})
}

// after plays the query's list of actions, if it has one.
func (r request) after(at position) (position, error) {
	if r.After == nil {
		return at, nil
	}
	v, err := r.evaluator.Known(r.After)
	if err != nil {
		return at, err
	}
	actions, ok := value.Parts(v)
	if !ok {
		return at, r.errorf(r.After, "`after` takes a list of actions, not %s", value.Describe(v))
	}
	for i, action := range actions {
		where := r.After
		if written, ok := r.After.(*syntax.Collection); ok {
			where = written.Items[i]
		}
		text, ok := action.(value.Text)
		if !ok {
			return at, r.errorf(where, "`after` takes actions or their texts, not %s", value.Describe(action))
		}
		if at, err = at.playText(string(text), where); err != nil {
			return at, err
		}
	}
	return at, nil
}

// playText plays the action that a person wrote at a place.
func (at position) playText(text string, where syntax.Node) (position, error) {
	move, err := at.find(text, where)
	if err != nil {
		return at, err
	}
	return at.play(move)
}

// find gives the move that a person wrote at a place, or refuses it with the legal ones.
func (at position) find(text string, where syntax.Node) (machine.Move, error) {
	move, err := at.Find(at.state, text)
	if refusal, ok := errors.AsType[*source.Error](err); ok && refusal.Span.File == nil {
		refusal.Span = where.Where()
	}
	return move, withPath(err, at.path)
}

// play gives the position after a move.
func (at position) play(move machine.Move) (position, error) {
	next := position{at.Machine, make(machine.State, len(at.state)), append(slices.Clip(at.path), at.Text(move))}
	return next, withPath(at.Apply(at.state, move, next.state), next.path)
}

// withPath adds to a mistake in a model the actions that lead to it. Other errors pass.
func withPath(err error, path []string) error {
	mistake, ok := errors.AsType[*source.Error](err)
	if !ok {
		return err
	}
	const ends = 15
	switch steps := len(path); {
	case steps == 0:
		return mistake.Notef(source.Span{}, "in the start state")
	case steps > 4*ends:
		path = slices.Concat(path[:ends], []string{"... " + value.Grouped(int64(steps-2*ends)) + " more ..."}, path[steps-ends:])
	}
	return mistake.Notef(source.Span{}, "the path from the start: %s", strings.Join(path, ", "))
}

// pictures draws a state through the model's views; without a view there are none.
func (at position) pictures() ([]report.Picture, error) {
	views, err := at.Views(at.state)
	return draw(views, noUnknowns{}), withPath(err, at.path)
}
