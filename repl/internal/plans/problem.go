// Package plans answers the queries about a position of a problem or a game.
package plans

import (
	"errors"
	"slices"
	"strings"

	"github.com/thus-lang/thus/compiler/machine"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/describe"
	"github.com/thus-lang/thus/repl/internal/query"
	"github.com/thus-lang/thus/repl/internal/result"
)

// Query is a query about a problem, a game or a judgment.
type Query struct {
	*query.Env
	Memory *Memory
	// WriteFile saves a search tree.
	WriteFile func(path string, content []byte) error

	// Person is where a match is shown, even if its record is not printed.
	Person result.Output
	// Input and SharedInput are those of the session's options.
	Input       func(prompt string, choices []string) (string, error)
	SharedInput bool
}

// Memory is what these queries leave for later ones. A copy is a snapshot.
type Memory struct {
	decision *decision
	endgames []endgame
}

// unseen is the query with nothing shown.
func (q Query) unseen() Query {
	env := *q.Env
	env.Output, env.Shown = result.Discard, false
	q.Env = &env
	return q
}

// decision is the last `plan` or `best`, which `why` may ask about.
type decision struct {
	// why answers about the action with that text, or against it after `why not`.
	why func(q Query, action string, not bool) (result.Result, error)
}

// position is a state of a problem or game, and the actions that led to it from the start.
type position struct {
	*machine.Machine
	state machine.State
	path  []string
}

// Answer answers the query.
func (q Query) Answer() (result.Result, error) {
	switch q.Verb {
	case syntax.Why:
		return q.whyDecision()
	case syntax.Best, syntax.Rank, syntax.Tabulate, syntax.Play:
		return q.aboutGame()
	}
	if q.Verb == syntax.Audit && namesJudgment(q.Subject) {
		return q.auditJudgment()
	}
	at, err := q.position()
	switch {
	case err != nil:
		return nil, err
	case at.Game && q.Verb == syntax.Compare:
		return q.compareOnGame(at)
	case q.Verb == syntax.Audit && at.HasJudgment() && len(at.Heuristics) == 0:
		return q.auditJudgmentOf(at)
	}
	return q.aboutProblem(at)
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

// AboutDecision reports whether `why` asks about an action or a judgment, not a formula.
func (q Query) AboutDecision() bool {
	_, _, isAction := q.questioned()
	return isAction || q.asksOfJudgment()
}

func (q Query) asksOfJudgment() bool {
	if comparison, ok := q.Subject.(*syntax.Comparison); ok {
		return slices.ContainsFunc(comparison.Operands, namesJudgment)
	}
	return namesJudgment(q.Subject)
}

// questioned gives the action that `why` asks about. The resolver has made a written one a text.
func (q Query) questioned() (action string, not, isAction bool) {
	subject := q.Subject
	if negation, ok := subject.(*syntax.Not); ok {
		subject, not = negation.Operand, true
	}
	switch subject.(type) {
	case *syntax.Literal, *syntax.Template, *syntax.Name, *syntax.Field, *syntax.Index:
		// A mistake in the subject is reported when it is taken for a formula.
		v, _ := q.Evaluator.Value(subject)
		text, isText := v.(value.Text)
		return string(text), not, isText
	}
	return "", false, false
}

func (q Query) whyDecision() (result.Result, error) {
	action, not, isAction := q.questioned()
	switch {
	case !isAction:
		return q.whyJudgment()
	case q.Memory.decision == nil:
		return nil, q.Errorf(q.Subject, "`why` asks about an action after `plan` or `best` has chosen one, and none has")
	}
	return q.Memory.decision.why(q, action, not)
}

// position builds the query's problem or game, and plays what follows `after`.
func (q Query) position() (position, error) {
	v, err := q.Evaluator.Known(q.Subject)
	if err != nil {
		return position{}, err
	}
	instance, ok := v.(*machine.Instance)
	if !ok {
		advice := ""
		if b := syntax.BindingOf(q.Subject); b != nil && b.Declaration != nil && !namesJudgment(q.Subject) {
			advice = "; give `" + v.String() + "` its arguments"
		}
		return position{}, q.Errorf(q.Subject, "%s where a problem or game is needed%s", value.Describe(v), advice)
	}
	m, err := instance.Build(q.Ctx, q.Evaluator)
	if err != nil {
		return position{}, err
	}
	return q.after(position{Machine: m, state: m.Start})
}

// after plays the query's list of actions, if it has one.
func (q Query) after(at position) (position, error) {
	if q.After == nil {
		return at, nil
	}
	v, err := q.Evaluator.Known(q.After)
	if err != nil {
		return at, err
	}
	actions, ok := value.Parts(v)
	if !ok {
		return at, q.Errorf(q.After, "`after` takes a list of actions, not %s", value.Describe(v))
	}
	for i, action := range actions {
		where := q.After
		if written, ok := q.After.(*syntax.Collection); ok {
			where = written.Items[i]
		}
		text, ok := action.(value.Text)
		if !ok {
			return at, q.Errorf(where, "`after` takes actions or their texts, not %s", value.Describe(action))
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
func (at position) pictures() ([]result.Picture, error) {
	views, err := at.Views(at.state)
	return describe.Draw(views, noUnknowns{}), withPath(err, at.path)
}
