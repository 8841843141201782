// Package plans answers the queries about a problem: `plan`, `improve`, `compare`,
// `audit` of a heuristic and `why` of a plan's action. Its counts also serve a game.
package plans

import (
	"errors"
	"io/fs"
	"slices"

	"github.com/thus-lang/thus/compiler/machine"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/position"
	"github.com/thus-lang/thus/repl/internal/query"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/solver/search"
)

// Query is a query about a position.
type Query struct {
	*query.Env
	// Decision is where `plan` leaves what `why` needs.
	Decision *position.Decision
	// Files and WriteFile are where a search tree is saved.
	Files     fs.FS
	WriteFile func(path string, content []byte) error
}

// Answer answers the query about its position.
func (q Query) Answer(at position.Position) (result.Result, error) {
	switch {
	case q.Verb == syntax.CountStates || q.Verb == syntax.CountPaths:
		return q.count(at)
	case at.Game:
		return nil, q.Errorf(q.Subject, "`%s` is a game, and `%s` needs a problem; `best` picks a move", at.Name, q.Verb)
	case q.Verb == syntax.Improve:
		return q.improve(at)
	case !at.HasGoal():
		return nil, q.Errorf(q.Subject, "`%s` has no `goal`, and `%s` needs one", at.Name, q.Verb)
	case q.Verb == syntax.Audit:
		return q.auditHeuristic(at)
	case q.Verb == syntax.Compare:
		return q.compare(at)
	}
	return q.plan(at)
}

// searchFrom is the problem of a position, with the heuristic of that name, if any.
func (q Query) searchFrom(at position.Position, heuristic string, maxStates int) search.Problem {
	p := at.Problem(at.State, slices.Index(at.Heuristics, heuristic))
	p.MaxStates = maxStates
	p.Progress = func(expanded int64) { q.Progress("expanding states", int(expanded), 0) }
	return p
}

// movesAlong gives the moves of a path. A search has found them before, so only a context that has ended can fail them.
func movesAlong(m *machine.Machine, path search.Path) (along []machine.Move, err error) {
	var moves []machine.Move
	for i, choice := range path.Choices {
		if moves, err = m.Moves(path.States[i], moves[:0]); err != nil {
			break
		}
		along = append(along, moves[choice])
	}
	return along, err
}

// route words a path from a position.
func route(at position.Position, path search.Path, worded bool) (result.Route, error) {
	moves, err := movesAlong(at.Machine, path)
	if err != nil {
		return result.Route{}, err
	}
	return at.Route(moves, worded)
}

// searchError words an error of a search from a position. The advice is for one that ran out of room.
func searchError(at position.Position, err error, advice string) error {
	if full, ok := errors.AsType[*search.LimitError](err); ok {
		return source.Limitf(source.Span{}, "this search needs more than the limit of %s in memory; %s", value.Plural(full.States, "state"), advice)
	}
	if errors.Is(err, search.ErrEndlessChance) {
		return source.At(source.Span{}, err)
	}
	fault, ok := errors.AsType[*search.Fault](err)
	if !ok {
		return err
	}
	moves, _ := movesAlong(at.Machine, fault.Path)
	if failed, ok := errors.AsType[*machine.MoveError](err); ok {
		moves = append(moves, failed.Move)
	}
	return at.WithPath(fault.Err, moves...)
}
