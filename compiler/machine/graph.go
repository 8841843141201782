package machine

import (
	"github.com/thus-lang/thus/solver/search"
)

// MoveError is an error in carrying out one move, which belongs at the end of the path to it.
type MoveError struct {
	Move Move
	Err  error
}

func (e *MoveError) Error() string { return e.Err.Error() }
func (e *MoveError) Unwrap() error { return e.Err }

// Expand makes the machine a search.Graph. The successors are in the order of
// Moves, and a game that is over has none.
func (m *Machine) Expand(state State, next *search.Successors) (err error) {
	if m.Game {
		if over, err := m.Over(state); over || err != nil {
			return err
		}
	}
	if m.expanding, err = m.Moves(state, m.expanding[:0]); err != nil {
		return err
	}
	if err := m.eval.Reserve(successorWordBytes * float64(len(m.expanding)) * float64(len(state))); err != nil {
		return err
	}
	for _, move := range m.expanding {
		if err := m.Apply(state, move, next.Add(move.Cost)); err != nil {
			return &MoveError{move, err}
		}
	}
	return nil
}

// Problem is the search from a state, guided by one of Heuristics, or by none if that is negative.
func (m *Machine) Problem(from State, heuristic int) search.Problem {
	p := search.Problem{Graph: m, Start: from, UniformCost: m.UniformCost()}
	if heuristic >= 0 {
		p.Estimate = func(state State) (float64, error) { return m.Estimate(heuristic, state) }
		p.FastExpand = m.fastExpand(m.heuristics[heuristic])
	}
	if len(m.chances.actions) > 0 {
		p.Chance = m.byChance
	}
	return p
}

func (m *Machine) byChance(state State) (_ bool, err error) {
	if over, err := m.Over(state); over || err != nil {
		return false, err
	}
	m.expanding, err = m.gather(&m.chances, m.expanding[:0])
	return len(m.expanding) > 0, err
}
