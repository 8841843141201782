package game

import (
	"math"
	"slices"
)

// rankedMove is a move's place among the moves of a state, under a priority that
// makes the most promising sort first.
type rankedMove uint64

const (
	placeBits   = 24
	topPriority = 1<<(64-placeBits) - 1
)

func newRankedMove(priority uint64, place int) rankedMove {
	return rankedMove((topPriority-priority)<<placeBits | uint64(place))
}

func (t rankedMove) place() int { return int(t & (1<<placeBits - 1)) }

// history says, for each hint, how often such moves of one player have refuted a line.
type history [1 << historyBits]uint32

// scramble is odd, and its bits have no pattern.
const scramble = 0x9E3779B97F4A7C15

func (h *history) of(hint uint64) *uint32 { return &h[hint*scramble>>(64-historyBits)] }

// arrange orders the moves of f: the one that was best here before, the one
// that last refuted a line at this ply, and the rest by their history.
func (s *searcher[M]) arrange(f *frame[M], remembered int) {
	order := slices.Grow(f.order[:0], len(f.moves))[:len(f.moves)]
	if f.order, f.guessed = order, false; s.plain || f.mover == Chance {
		for place := range order {
			order[place] = newRankedMove(0, place)
		}
		return
	}
	first, killer, history := rankedMove(math.MaxUint64), f.killer, &s.history[f.mover]
	for place, move := range f.moves {
		hint := s.game.Hint(move)
		priority := uint64(*history.of(hint))
		if hint == killer {
			priority = topPriority - 1
		}
		if place == remembered {
			priority = topPriority
		}
		t := newRankedMove(priority, place)
		order[place], first = t, min(first, t)
	}
	order[0], order[first.place()] = first, order[0]
}

// guess orders moves that are cheaper to try than to weigh: first the one in
// the place of the last refutation at this ply.
func (f *frame[M]) guess() {
	f.order = slices.Grow(f.order[:0], len(f.moves))[:len(f.moves)]
	for place := range f.order {
		f.order[place] = rankedMove(place)
	}
	if f.guessed = true; f.refuter < len(f.order) {
		f.order[0], f.order[f.refuter] = f.order[f.refuter], 0
	}
}

// next gives the move to try now. The first is often the last, so the others are not sorted before they are needed.
func (f *frame[M]) next() rankedMove {
	if f.tried == 1 && !f.guessed {
		slices.Sort(f.order[1:])
	}
	f.tried++
	return f.order[f.tried-1]
}

// reward notes that a move made the rest of f's needless.
func (s *searcher[M]) reward(f *frame[M], place int) {
	if f.refuter = place; f.guessed {
		return
	}
	f.killer = s.game.Hint(f.moves[place])
	*s.history[f.mover].of(f.killer)++
}
