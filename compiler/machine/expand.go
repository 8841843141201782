package machine

import (
	"github.com/thus-lang/thus/compiler/machine/form"
	"github.com/thus-lang/thus/solver/search"
)

// expander tests a state of a problem, expands it and estimates its successors in
// one Attempt, each while it is loaded. It gives up on anything not compiled.
type expander struct {
	*Machine
	estimate *property
	from     State
	into     *search.Expansion
}

// fastExpand gives a search.Problem its FastExpand.
func (m *Machine) fastExpand(estimate *property) func(State, *search.Expansion) bool {
	if m.goal == nil {
		return nil
	}
	s := &expander{Machine: m, estimate: estimate}
	run := s.run
	return func(state State, next *search.Expansion) bool {
		if m.goal.code == nil || estimate.code == nil {
			return false
		}
		s.from, s.into = state, next
		complete, _ := form.Attempt(run)
		return complete
	}
}

func (s *expander) run() bool {
	words, from, into := s.words, s.from, s.into
	if copyState(words, from); s.goal.code() != 0 {
		return false
	}
	moves, known := s.moves()
	for i := range moves {
		move := &moves[i]
		if move.rule.code == nil {
			return false
		}
		copyState(words, from)
		s.move.code, s.move.args = move.code, move.args
		if move.rule.code(); into.Wants(words) {
			h := s.estimate.code()
			if h < 0 {
				return false
			}
			into.Offer(words, move.Cost, h)
		}
	}
	return known
}

// moves lends those of the loaded state, unless it takes the interpreter to find them.
func (s *expander) moves() (moves []Move, known bool) {
	list := s.moveCache.current()
	switch {
	case list != nil && list.ready:
		return list.moves, true
	case s.actions.code == nil:
		return nil, false
	}
	s.found, s.mostFound = s.expanding[:0], min(maxMoves, maxFastWords/len(s.words))
	s.actions.code()
	if s.expanding = s.found; len(s.found) > s.mostFound {
		return nil, false
	}
	if list != nil {
		s.noteMoves(list, s.found)
	}
	return s.found, true
}
