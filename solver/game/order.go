package game

import "slices"

// ticket is a move's place among the moves of a state, under a priority that
// makes the most promising sort first.
type ticket uint64

const (
	placeBits   = 24
	topPriority = 1<<(64-placeBits) - 1
)

func newTicket(priority uint64, place int) ticket {
	return ticket((topPriority-priority)<<placeBits | uint64(place))
}

func (t ticket) place() int { return int(t & (1<<placeBits - 1)) }

// history says, for each player and hint, how much work such moves have cut off.
type history [2][1 << historyBits]uint32

const historyBits = 10

func (h *history) of(player int, hint uint64) *uint32 {
	return &h[player&1][hint*scramble>>(64-historyBits)]
}

// arrange orders the moves of f: the one that was best here before, the one
// that last refuted a line at this ply, and the rest by their history.
func (s *searcher[M]) arrange(f *frame[M], remembered int) {
	if s.plain || f.mover == Chance {
		for place := range f.moves {
			f.order = append(f.order, newTicket(0, place))
		}
		return
	}
	first := 0
	for place, move := range f.moves {
		hint := s.game.Hint(move)
		priority := uint64(*s.history.of(f.mover, hint))
		switch {
		case place == remembered:
			priority = topPriority
		case hint == f.killer:
			priority = topPriority - 1
		}
		if f.order = append(f.order, newTicket(priority, place)); f.order[place] < f.order[first] {
			first = place
		}
	}
	f.order[0], f.order[first] = f.order[first], f.order[0]
}

// next gives the move to try now. The first is often the last, so the others are not sorted before they are needed.
func (f *frame[M]) next() ticket {
	if f.tried == 1 {
		slices.Sort(f.order[1:])
	}
	f.tried++
	return f.order[f.tried-1]
}

// reward notes that a move made the rest of f's needless.
func (s *searcher[M]) reward(f *frame[M], place int) {
	f.killer = s.game.Hint(f.moves[place])
	*s.history.of(f.mover, f.killer)++
}
