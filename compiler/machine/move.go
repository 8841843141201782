package machine

import (
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// Move is an action with its arguments, as Moves found it enabled in some state.
type Move struct {
	// Cost is an action's cost, or the probability of a chance outcome.
	Cost float64

	rule *rule
	args *[]value.Value // of the action's names
}

// Chance reports whether the move is an outcome of chance, and no player's.
func (move Move) Chance() bool { return move.rule.action.syntax.Chance }

// Hidden reports whether the move is an outcome that only one player sees.
func (move Move) Hidden() bool { return move.rule.action.syntax.SeenBy != nil }

// Hint is a number for tables that order moves. Moves of one action with the
// same arguments mostly share it, and others mostly do not; nothing is promised.
func (move Move) Hint() uint64 { return move.rule.id }

// action is an `action` or a `chance`.
type action struct {
	syntax *syntax.Action
	names  []*syntax.Name // of its parameters
	plain  *rule          // of the moves that the interpreter finds
	used   bool           // whether it was ever enabled
}

// rule is a way to carry out an action.
type rule struct {
	action *action
	id     uint64
}

// moveSet is the actions, or the chances, of a machine.
type moveSet struct {
	actions []*action
}

func (m *Machine) declareAction(s *syntax.Action) {
	a := &action{syntax: s}
	a.plain = &rule{action: a, id: uint64(s.Start)}
	for _, binder := range s.Loop.Binders {
		for _, pattern := range binder.Patterns {
			a.names = append(a.names, pattern.Names()...)
		}
	}
	if s.Chance {
		m.chances.actions = append(m.chances.actions, a)
	} else {
		m.actions.actions = append(m.actions.actions, a)
	}
}

// Moves appends the moves from a state, in the order of their declarations and
// then of their parameters. If any chance outcome is enabled with a weight
// above 0, those are the moves. In a game, ask Over first: a state that is
// over may still have moves, and one that is not must have some.
func (m *Machine) Moves(state State, moves []Move) ([]Move, error) {
	m.load(state)
	first := len(moves)
	moves, err := m.gather(&m.chances, moves)
	if err != nil || len(moves) > first {
		normalise(moves[first:])
		return moves, err
	}
	if moves, err = m.gather(&m.actions, moves); err != nil || len(moves) > first || !m.Game {
		return moves, err
	}
	over, err := m.Over(state)
	if err == nil && !over {
		err = source.Errorf(m.over.syntax.Span, "the game is not over, and yet there is no move")
	}
	return moves, err
}

func (m *Machine) gather(set *moveSet, moves []Move) ([]Move, error) {
	return m.interpretMoves(set.actions, moves)
}

func normalise(outcomes []Move) {
	total := 0.0
	for _, outcome := range outcomes {
		total += outcome.Cost
	}
	for i := range outcomes {
		outcomes[i].Cost /= total
	}
}

// Apply writes into next the state that follows a move from state. The two may be the same slice.
func (m *Machine) Apply(state State, move Move, next State) error {
	m.load(state)
	if err := m.interpretMove(move); err != nil {
		return err
	}
	copy(next, m.words)
	return nil
}

// Unused names the actions that Moves has never found enabled.
func (m *Machine) Unused() []string {
	var names []string
	for _, a := range m.actions.actions {
		if !a.used {
			names = append(names, a.syntax.Name.Text)
		}
	}
	return names
}

// arguments gives the value of each of the action's names.
func (m *Machine) arguments(move Move) []value.Value { return *move.args }
