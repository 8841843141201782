// Package games answers the queries about a game: `best`, `rank`, `compare`,
// `tabulate`, `why` of a move, and `play`, which hands a Match to the front end.
package games

import (
	"errors"

	"github.com/thus-lang/thus/compiler/machine"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/position"
	"github.com/thus-lang/thus/repl/internal/query"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/solver/game"
)

// Query is a query about a position of a game.
type Query struct {
	*query.Env
	Memory *Memory
	// Decision is where `best` and `rank` leave what `why` needs.
	Decision *position.Decision
	// Play lets a person play a match until they leave. It is nil if there is no one to play.
	Play func(*Match) (*result.Played, error)
}

// Memory holds the tables of `tabulate`, the latest first. A copy is a snapshot.
type Memory struct{ endgames []endgame }

// Answer answers the query about its position.
func (q Query) Answer(at position.Position) (result.Result, error) {
	if !at.Game {
		return nil, q.Errorf(q.Subject, "`%s` takes a game, and `%s` is a problem; ask for a `plan`", q.Verb, at.Name)
	}
	switch q.Verb {
	case syntax.Tabulate:
		return q.tabulate(at)
	case syntax.Play:
		return q.play(at)
	case syntax.Compare:
		return q.compare(at)
	}
	return q.best(at)
}

// rules is a machine as package game wants it.
type rules struct {
	*machine.Machine
	bounds *machine.Bounds
	// decidedIn, if set, is the state of the coefficients, wherever a search starts.
	decidedIn machine.State
}

func rulesOf(at position.Position) *rules { return &rules{Machine: at.Machine, bounds: at.Bounds()} }

func (g *rules) Hint(move machine.Move) uint64 { return move.Hint() }

func (g *rules) Odds(move machine.Move) float64 {
	if move.Chance() {
		return move.Cost
	}
	return 0
}

func (g *rules) Witness(state machine.State, move machine.Move) (int, error) {
	if !move.Hidden() {
		return game.Both, nil
	}
	return g.SeenBy(state, move)
}

func (g *rules) Freeze(state machine.State) error {
	if g.decidedIn != nil {
		state = g.decidedIn
	}
	return g.Machine.Freeze(state)
}

func (g *rules) UtilityBounds(state machine.State) (low, high float64) {
	return g.bounds.Utility(state)
}

func (g *rules) JudgmentBounds() (low, high float64) { return g.bounds.Judgment() }

func playersOf(at position.Position) result.Players {
	return result.Players{value.Display(at.Players.At(0)), value.Display(at.Players.At(1))}
}

// movesAt gives the player to move, or game.Chance, and the moves. If the game is over there are none.
func movesAt(at position.Position) (mover int, moves []machine.Move, err error) {
	over, err := at.Over(at.State)
	if err == nil && !over {
		moves, err = at.Moves(at.State, nil)
	}
	if mover = game.Chance; err == nil && !over && !moves[0].Chance() {
		mover, err = at.Turn(at.State)
	}
	return mover, moves, at.WithPath(err)
}

// searchError words an error of a search from a position.
func searchError(at position.Position, err error) error {
	if errors.Is(err, game.ErrNoDeal) {
		return source.Limitf(source.Span{}, "the deals are too many to list, and sampling found none that fits what has been seen")
	}
	if fault, ok := errors.AsType[*game.Fault[machine.Move]](err); ok {
		return at.WithPath(fault.Err, fault.Path...)
	}
	return err
}
