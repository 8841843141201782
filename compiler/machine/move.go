package machine

import (
	"slices"

	"github.com/thus-lang/thus/compiler/machine/form"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// Move is an action with its arguments, as Moves found it enabled in some state.
type Move struct {
	// Cost is an action's cost, or the probability of a chance outcome.
	Cost float64

	rule *rule
	// The arguments that the rule does not fix are packed in code, or else all are in args.
	code uint64
	args *[]value.Value
}

// Chance reports whether the move is an outcome of chance, and no player's.
func (move Move) Chance() bool { return move.rule.action.syntax.Chance }

// Hidden reports whether the move is an outcome that only one player sees.
func (move Move) Hidden() bool { return move.rule.action.syntax.SeenBy != nil }

// Hint is a number for tables that order moves. Moves of one action with the
// same arguments mostly share it, and others mostly do not; nothing is promised.
func (move Move) Hint() uint64 { return move.rule.id + move.code*0x9e3779b97f4a7c15 }

// Same reports whether two moves are one action with the same arguments, wherever they were found.
func (m *Machine) Same(a, b Move) bool {
	if a.rule == b.rule && a.code == b.code && a.args == b.args {
		return true
	}
	return a.rule.action == b.rule.action && slices.EqualFunc(m.arguments(a), m.arguments(b), value.Same)
}

// action is an `action` or a `chance`.
type action struct {
	syntax *syntax.Action
	names  []*syntax.Name // of its parameters
	plain  *rule          // for moves whose arguments are not packed
	used   bool           // whether it was ever enabled
}

// rule is an action's body, compiled for what is known of its parameters.
type rule struct {
	routine[bool]
	action *action
	params []form.Form // they read Machine.move
	id     uint64
}

// newRule is a rule whose body is compiled in a scope that has the parameters added.
func (m *Machine) newRule(a *action, in *scope, params []form.Form) *rule {
	m.rules++
	r := &rule{action: a, params: params, id: m.rules}
	r.compile = func(c *compiler) func() bool { return c.body(r, in) }
	return r
}

// moveSet is the actions, or the chances, of a machine.
type moveSet struct {
	routine[bool]
	actions []*action
}

func (s *moveSet) init() {
	s.compile = func(c *compiler) func() bool { return c.moves(s.actions) }
}

func (m *Machine) declareAction(s *syntax.Action) {
	a := &action{syntax: s}
	for _, binder := range s.Loop.Binders {
		for _, pattern := range binder.Patterns {
			a.names = append(a.names, pattern.Names()...)
		}
	}
	params := make([]form.Form, len(a.names))
	for i := range params {
		params[i] = form.Boxed(form.Any, func() value.Value {
			arg := (*m.move.args)[i]
			if form.SortOf(arg) == form.Unsettled {
				form.Bail()
			}
			return arg
		})
	}
	a.plain = m.newRule(a, nil, params)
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
	if m.Game {
		return m.gameMoves(state, moves)
	}
	list, first := m.moveCache.current(), len(moves)
	if list != nil && list.ready {
		return append(moves, list.moves...), nil
	}
	moves, err := m.gather(&m.actions, moves)
	if err != nil {
		return moves, err
	}
	for i := first; i < len(moves); i++ {
		moves[i].rule.action.used = true
	}
	if list != nil {
		m.noteMoves(list, moves[first:])
	}
	return moves, nil
}

func (m *Machine) gameMoves(state State, moves []Move) ([]Move, error) {
	first := len(moves)
	moves, err := m.gather(&m.chances, moves)
	if err != nil || len(moves) > first {
		normalise(moves[first:])
		return moves, err
	}
	if moves, err = m.gather(&m.actions, moves); err != nil || len(moves) > first {
		return moves, err
	}
	over, err := m.Over(state)
	if err == nil && !over {
		err = source.Errorf(m.over.syntax.Span, "the game is not over, and yet there is no move")
	}
	return moves, err
}

func (m *Machine) gather(set *moveSet, moves []Move) ([]Move, error) {
	if len(set.actions) == 0 {
		return moves, nil
	}
	m.found, m.mostFound = moves, len(moves)+maxMoves
	if _, done := set.run(m); done && len(m.found) <= m.mostFound {
		return m.found, nil
	}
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
	m.move = move
	if _, done := move.rule.run(m); !done {
		m.load(state)
		if err := m.interpretMove(move); err != nil {
			return err
		}
	}
	copyState(next, m.words)
	return nil
}

// UniformCost reports whether all actions cost one and the same constant.
func (m *Machine) UniformCost() bool {
	costs := map[float64]bool{}
	for _, a := range m.actions.actions {
		cost := 1.0
		if a.syntax.Cost != nil {
			var constant bool
			if cost, constant = value.Float(form.ValueOf(m.newCompiler().fold(a.syntax.Cost, nil))); !constant {
				return false
			}
		}
		costs[cost] = true
	}
	return len(costs) <= 1
}

// Unused names the actions of a problem that Moves has never found enabled.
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
func (m *Machine) arguments(move Move) []value.Value {
	if move.args != nil {
		return *move.args
	}
	m.move = move
	return value.ListOf(move.rule.params, func(param form.Form) value.Value { return form.Box(param)() })
}
