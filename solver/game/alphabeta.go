package game

import (
	"math"
	"math/bits"
	"slices"
)

// searcher is alpha-beta. A score that its methods give is the true one if it
// lies strictly between alpha and beta, and otherwise a bound from that side.
type searcher[M any] struct {
	*walker[M]
	memo    *memo
	history [2]history
	// plain makes a pass what a textbook would draw: moves in the game's order,
	// and no use of bounds.
	plain bool
	// stopLow and stopHigh bound the value of a line that does not reach an end.
	stopLow, stopHigh float64
	// repeats and chancy are true once a position has been seen to repeat, and chance to move.
	repeats, chancy bool
}

func newSearcher[M any](w *walker[M]) *searcher[M] {
	s := &searcher[M]{walker: w, memo: newMemo(len(w.frames[0].state))}
	if w.judged {
		low, high := w.game.JudgmentBounds()
		s.stopLow, s.stopHigh = min(low, 0), max(high, 0)
	}
	return s
}

// after scores a move from the state at ply.
func (s *searcher[M]) after(ply int, move M, depth int, alpha, beta score) score {
	if !s.play(ply, move) {
		return score{}
	}
	acts := s.frames[ply].mover != Chance
	if acts && depth == 1 && s.tracer == nil && s.Table == nil {
		// Most nodes are leaves, which need no window.
		found, ended := s.ended(ply + 1)
		if !ended {
			found = s.judge(ply + 1)
		}
		return found.earlier()
	}
	if acts {
		depth, alpha, beta = depth-1, alpha.later(), beta.later()
	}
	var found score
	if s.tracer == nil {
		found = s.value(ply+1, depth, alpha, beta)
	} else {
		step := s.tracer.enter(ply+1, move, alpha, beta)
		found = s.value(ply+1, depth, alpha, beta)
		step.leave(s.frames[ply+1], found, alpha, beta)
	}
	if acts {
		return found.earlier()
	}
	return found
}

// value scores the state at ply.
func (s *searcher[M]) value(ply, depth int, alpha, beta score) score {
	if found, ended := s.ended(ply); ended {
		return found
	}
	f := s.frames[ply]
	if s.Table != nil {
		if found, ok := s.Table.score(f.state); ok {
			s.leaves++
			f.source = Tabled
			return found
		}
	}
	if depth == 0 || ply >= maxPly {
		return s.judge(ply)
	}
	var h uint64
	found, sides, move := score{}, 0, noMove
	memorable := s.memorable(ply, depth)
	if memorable {
		h = hash(f.state)
		found, sides, move = s.memo.recall(h, f.state, depth)
	}
	if sides == atLeast|atMost || sides == atLeast && !found.less(beta) || sides == atMost && !alpha.less(found) {
		f.source = Remembered
		return found
	}
	if s.watch(ply); !s.expand(ply) {
		return score{}
	}
	before := s.nodes
	if f.mover == Chance {
		found = s.average(ply, depth, alpha, beta)
	} else {
		found, move = s.choose(ply, depth, alpha, beta, move)
	}
	if s.err == nil && f.source == Searched && memorable {
		s.memo.remember(h, f.state, depth, found, sidesOf(found, alpha, beta), move, s.nodes-before)
	}
	return found
}

// memorable reports whether the tree below ply is likely to cost more than a
// look into a large memo, which waits for main memory.
func (s *searcher[M]) memorable(ply, depth int) bool {
	return depth > shallowDepth || s.judged || s.chancy || s.plain || ply == 0 || len(s.frames[ply-1].moves) > narrowBranching
}

func sidesOf(found, alpha, beta score) (sides int) {
	if alpha.less(found) {
		sides |= atLeast
	}
	if found.less(beta) {
		sides |= atMost
	}
	return sides
}

// watch looks out for a cycle. Comparing with one state above, at a power of
// two, finds any cycle that a line keeps going round.
func (s *searcher[M]) watch(ply int) {
	if ply > 1 && slices.Equal(s.frames[ply].state, s.frames[1<<(bits.Len(uint(ply-1))-1)].state) {
		s.repeats = true
	}
	if s.plain && ply > plainPassDepth && s.lastNode > 0 {
		s.err = errSpent
	}
}

// bounds holds the value of a state, at any depth.
func (s *searcher[M]) bounds(state State) (low, high float64) {
	if s.plain {
		return math.Inf(-1), math.Inf(1)
	}
	low, high = s.game.UtilityBounds(state)
	return min(low, s.stopLow), max(high, s.stopHigh)
}

// choose scores the state at ply, where a player moves, and gives the place of
// the best move. The bounds take in 0, and no end is less than one action away.
func (s *searcher[M]) choose(ply, depth int, alpha, beta score, remembered int) (best score, chosen int) {
	f := s.frames[ply]
	low, high := s.bounds(f.state)
	floor, ceiling := score{value: low, pace: -sign(low)}, score{value: high, pace: -sign(high)}
	switch {
	case !alpha.less(ceiling):
		f.source = Bounded
		return ceiling, remembered
	case !floor.less(beta):
		f.source = Bounded
		return floor, remembered
	}
	// The mover raises their own side of the window, and stops on reaching the other.
	mine, theirs, ideal := &alpha, beta, ceiling
	if f.mover == 1 {
		mine, theirs, ideal = &beta, alpha, floor
	}
	if depth == 1 && !s.judged && !s.plain {
		f.guess()
	} else {
		s.arrange(f, remembered)
	}
	best, chosen = worst(f.mover), remembered
	reach := int32(0)
	for f.tried < len(f.order) {
		t := f.next()
		found := s.after(ply, f.moves[t.place()], depth, alpha, beta)
		if s.err != nil {
			return found, chosen
		}
		if !theirs.beats(found, f.mover) || !ideal.beats(found, f.mover) {
			s.reward(f, t.place())
			return found, t.place()
		}
		if reach = max(reach, found.reach); found.beats(best, f.mover) {
			best = found
		}
		if found.beats(*mine, f.mover) {
			*mine, chosen = found, t.place()
		}
	}
	best.reach = reach
	return best, chosen
}

// average scores the state at ply, where chance moves. Given bounds, it stops
// once the outcomes still to come cannot bring the mean into the window
// (Ballard's Star1). A margin keeps rounding from deciding that.
func (s *searcher[M]) average(ply, depth int, alpha, beta score) score {
	if s.chancy = true; s.circling(ply) {
		s.repeats = true
		return s.averageExits(ply, func() score { return s.value(ply+1, depth, lowest, highest) })
	}
	f := s.frames[ply]
	s.arrange(f, noMove)
	low, high := s.bounds(f.state)
	margin := 1e-9 * (high - low)
	m, sum, rest := s.meanOf(f.moves), 0.0, 1.0
	for _, outcome := range f.moves {
		odds := s.game.Odds(outcome)
		rest -= odds
		tooLow, tooHigh := lowest, highest
		if !math.IsInf(margin, 0) {
			tooLow = score{value: (alpha.value - margin - sum - rest*high) / odds, pace: -farPace}
			tooHigh = score{value: (beta.value + margin - sum - rest*low) / odds, pace: farPace}
		}
		found := s.after(ply, outcome, depth, tooLow, tooHigh)
		f.tried++
		m.add(odds, found)
		switch sum += odds * found.value; {
		case s.err != nil:
			return found
		case !tooLow.less(found):
			return score{value: min(alpha.value, sum+rest*high+margin/2), pace: min(alpha.pace, 0), reach: m.reach}
		case !found.less(tooHigh):
			return score{value: max(beta.value, sum+rest*low-margin/2), pace: max(beta.pace, 0), reach: m.reach}
		}
	}
	return m.score()
}
