package game

import (
	"slices"

	"github.com/thus-lang/thus/solver/internal/states"
)

// Depth counts only actions, so no limit stops chance from going round in a
// circle, as it does when a tie is thrown again. Such a state is replaced by
// the odds of where chance finally lets go.

// circling reports whether chance alone has led from the state at ply back to it.
func (w *walker[M]) circling(ply int) bool {
	for before := ply - 1; before >= 0 && w.frames[before].mover == Chance; before-- {
		if slices.Equal(w.frames[before].state, w.frames[ply].state) {
			return true
		}
	}
	return false
}

// averageExits averages value, which scores the state at ply+1, over the states in
// which a run of chance from ply can end.
func (w *walker[M]) averageExits(ply int, value func() score) score {
	exits, left := w.exits(ply)
	m := newMean(1)
	if left > negligible {
		m.add(left, score{reach: open})
	}
	for i, odds := range exits.odds {
		if w.err != nil {
			break
		}
		copy(w.frame(ply+1).state, exits.states.At(i))
		m.add(odds, value())
	}
	return m.score()
}

// exits follows chance from the state at ply until next to none of the odds are left with it.
func (w *walker[M]) exits(ply int) (exits *distribution, left float64) {
	size := len(w.frames[ply].state)
	exits, moving := newDistribution(size), newDistribution(size)
	moving.add(w.frames[ply].state, 1)
	var moves []M
	next := make(State, size)
	for round := 0; round < mostRounds && w.err == nil && moving.total() > negligible; round++ {
		from := moving
		moving = newDistribution(size)
		for i, odds := range from.odds {
			state := from.states.At(i)
			var err error
			if moves, err = outcomesOf(w.game, state, moves[:0]); len(moves) == 0 {
				exits.add(state, odds)
			}
			for k := 0; k < len(moves) && err == nil; k++ {
				err = w.game.Apply(state, moves[k], next)
				moving.add(next, odds*w.game.Odds(moves[k]))
			}
			if err != nil {
				w.fail(ply, err)
				return exits, 0
			}
		}
		w.err = w.ctx.Err()
	}
	return exits, moving.total()
}

// outcomesOf gives the moves from a state if they are chance's, and else none.
func outcomesOf[M any](g Game[M], state State, empty []M) ([]M, error) {
	if over, err := g.Over(state); over || err != nil {
		return empty, err
	}
	moves, err := g.Moves(state, empty)
	if err != nil || g.Odds(moves[0]) == 0 {
		return moves[:0], err
	}
	return moves, nil
}

// distribution gives odds to states.
type distribution struct {
	states *states.Set
	odds   []float64
}

func newDistribution(size int) *distribution { return &distribution{states: states.New(size)} }

func (s *distribution) add(state State, odds float64) {
	if i, added := s.states.Add(state); added {
		s.odds = append(s.odds, odds)
	} else {
		s.odds[i] += odds
	}
}

func (s *distribution) total() (sum float64) {
	for _, odds := range s.odds {
		sum += odds
	}
	return sum
}
