// Package position is what the queries about problems, games and judgments
// share: a state with the moves that led to it, and its wording in the model's terms.
package position

import (
	"errors"
	"slices"
	"strings"

	"github.com/thus-lang/thus/compiler/machine"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/query"
)

// Position is a state of a problem or game, and the moves that led to it from the start.
type Position struct {
	*machine.Machine
	State   machine.State
	History []machine.Move
}

// Of builds the problem or game that a query is about, and plays what follows its `after`.
func Of(q *query.Env) (Position, error) {
	v, err := q.Evaluator.Known(q.Subject)
	if err != nil {
		return Position{}, err
	}
	instance, ok := v.(*machine.Instance)
	if !ok {
		advice := ""
		if b := syntax.BindingOf(q.Subject); b != nil && b.Declaration != nil && !machine.NamesJudgment(q.Subject) {
			advice = "; give `" + v.String() + "` its arguments"
		}
		return Position{}, q.Errorf(q.Subject, "%s where a problem or game is needed%s", value.Describe(v), advice)
	}
	m, err := instance.Build(q.Ctx, q.Evaluator)
	if err != nil {
		return Position{}, err
	}
	return Position{Machine: m, State: m.Start}.After(q)
}

// After plays the query's list of actions, if it has one.
func (at Position) After(q *query.Env) (Position, error) {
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
		move, err := at.Written(string(text), where)
		if err == nil {
			at, err = at.Then(move)
		}
		if err != nil {
			return at, err
		}
	}
	return at, nil
}

// Written gives the move that a person wrote at a place, or refuses it with the legal ones.
func (at Position) Written(text string, where syntax.Node) (machine.Move, error) {
	move, err := at.Find(at.State, text)
	if refusal, ok := errors.AsType[*source.Error](err); ok && refusal.Span.File == nil {
		refusal.Span = where.Where()
	}
	return move, at.WithPath(err)
}

// Then gives the position after some moves.
func (at Position) Then(moves ...machine.Move) (Position, error) {
	at.State, at.History = slices.Clone(at.State), slices.Clip(at.History)
	for _, move := range moves {
		at.History = append(at.History, move)
		if err := at.Apply(at.State, move, at.State); err != nil {
			return at, at.WithPath(err)
		}
	}
	return at, nil
}

// WithPath adds to a mistake in the model the moves that lead to it: the
// position's own, and any beyond them. Other errors pass.
func (at Position) WithPath(err error, beyond ...machine.Move) error {
	mistake, ok := errors.AsType[*source.Error](err)
	if !ok {
		return err
	}
	const ends = 15
	path := lists.Map(slices.Concat(at.History, beyond), at.Text)
	switch steps := len(path); {
	case steps == 0:
		return mistake.Notef(source.Span{}, "in the start state")
	case steps > 4*ends:
		path = slices.Concat(path[:ends], []string{"... " + prose.Whole(steps-2*ends) + " more ..."}, path[steps-ends:])
	}
	return mistake.Notef(source.Span{}, "the path from the start: %s", strings.Join(path, ", "))
}
