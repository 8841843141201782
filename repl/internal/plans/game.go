package plans

import (
	"errors"
	"slices"

	"github.com/thus-lang/thus/compiler/machine"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/render"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/solver/game"
	"github.com/thus-lang/thus/solver/search"
)

// aboutGame answers `best`, `rank`, `tabulate` and `play`.
func (q Query) aboutGame() (result.Result, error) {
	at, err := q.position()
	if err != nil {
		return nil, err
	}
	if !at.Game {
		return nil, q.Errorf(q.Subject, "`%s` takes a game, and `%s` is a problem; ask for a `plan`", q.Verb, at.Name)
	}
	start, err := newGameRules(at.Machine).start().follow(at.path)
	if err != nil {
		return nil, err
	}
	switch q.Verb {
	case syntax.Tabulate:
		return q.tabulate(start)
	case syntax.Play:
		return q.play(start)
	}
	return q.best(start)
}

// gameRules is a machine as package game wants it.
type gameRules struct {
	*machine.Machine
	bounds *machine.Bounds
	// decidedIn, if set, is the state of the coefficients, wherever a search starts.
	decidedIn machine.State
}

func newGameRules(m *machine.Machine) *gameRules { return &gameRules{Machine: m, bounds: m.Bounds()} }

func (g *gameRules) Hint(move machine.Move) uint64 { return move.Hint() }

func (g *gameRules) Odds(move machine.Move) float64 {
	if move.Chance() {
		return move.Cost
	}
	return 0
}

func (g *gameRules) Witness(state machine.State, move machine.Move) (int, error) {
	if !move.Hidden() {
		return game.Both, nil
	}
	return g.SeenBy(state, move)
}

func (g *gameRules) Freeze(state machine.State) error {
	if g.decidedIn != nil {
		state = g.decidedIn
	}
	return g.Machine.Freeze(state)
}

func (g *gameRules) UtilityBounds(state machine.State) (low, high float64) {
	return g.bounds.Utility(state)
}

func (g *gameRules) JudgmentBounds() (low, high float64) { return g.bounds.Judgment() }

func (g *gameRules) players() render.Players {
	return render.Players{value.Display(g.Players.At(0)), value.Display(g.Players.At(1))}
}

func (g *gameRules) start() gamePosition {
	return gamePosition{position: position{Machine: g.Machine, state: g.Start}, rules: g}
}

// gamePosition is a position with the moves that led to it, which decide what each player knows.
type gamePosition struct {
	position
	rules   *gameRules
	history []machine.Move
}

func (at gamePosition) then(moves ...machine.Move) (gamePosition, error) {
	at.history = slices.Concat(at.history, moves)
	at.state, at.path = slices.Clone(at.state), slices.Clip(at.path)
	for _, move := range moves {
		at.path = append(at.path, at.Text(move))
		if err := at.Apply(at.state, move, at.state); err != nil {
			return at, withPath(err, at.path)
		}
	}
	return at, nil
}

// follow plays moves by their texts, which are known to be legal.
func (at gamePosition) follow(texts []string) (gamePosition, error) {
	moves, state := make([]machine.Move, len(texts)), slices.Clone(at.state)
	for i, text := range texts {
		var err error
		if moves[i], err = at.Find(state, text); err == nil {
			err = at.Apply(state, moves[i], state)
		}
		if err != nil {
			return at, err
		}
	}
	return at.then(moves...)
}

// options gives the player to move, or game.Chance, and the moves. If the game is over there are none.
func (at gamePosition) options() (mover int, moves []machine.Move, err error) {
	over, err := at.Over(at.state)
	if err == nil && !over {
		moves, err = at.Moves(at.state, nil)
	}
	if mover = game.Chance; err == nil && !over && !moves[0].Chance() {
		mover, err = at.Turn(at.state)
	}
	return mover, moves, withPath(err, at.path)
}

// line puts moves from the position in the model's terms; with worded, also for people to read.
func (at gamePosition) line(moves []machine.Move, worded bool) (render.Route, error) {
	if !worded {
		legs := make([]render.Leg, len(moves))
		for i, move := range moves {
			legs[i].Action = at.Text(move)
		}
		return render.Route{Legs: legs}, nil
	}
	path := search.Path{States: []machine.State{at.state}}
	for i, move := range moves {
		legal, err := at.Moves(path.States[i], nil)
		text, next := at.Text(move), slices.Clone(at.state)
		if err == nil {
			err = at.Apply(path.States[i], move, next)
		}
		if err != nil {
			return render.Route{}, err
		}
		path.Choices = append(path.Choices, slices.IndexFunc(legal, func(m machine.Move) bool { return at.Text(m) == text }))
		path.States, path.Costs = append(path.States, next), append(path.Costs, 1)
	}
	return at.route(path, true)
}

// gameError words an error of a search from the position.
func (at gamePosition) gameError(err error) error {
	if errors.Is(err, game.ErrNoDeal) {
		return source.Limitf(source.Span{}, "the deals are too many to list, and sampling found none that fits what has been seen")
	}
	fault, ok := errors.AsType[*game.Fault[machine.Move]](err)
	if !ok {
		return err
	}
	path := slices.Clone(at.path)
	for _, move := range fault.Path {
		path = append(path, at.Text(move))
	}
	return withPath(fault.Err, path)
}
