package game

import "encoding/binary"

// textbook is the plain recursion: moves in the game's order, with nothing
// remembered. Without Prune, alpha and beta never narrow.
type textbook[M any] struct {
	*walker[M]
	// onPath has the states above the present one, in a search with no depth limit.
	onPath           map[string]bool
	repeated, chancy bool
}

// line is a list of moves that lines with a common end can share.
type line[M any] struct {
	move M
	rest *line[M]
}

func newTextbook[M any](w *walker[M]) *textbook[M] {
	return &textbook[M]{walker: w, onPath: map[string]bool{}}
}

func (t *textbook[M]) run() (*Result[M], error) {
	if s, ended := t.ended(0); ended {
		return t.finish(&Result[M]{Value: s.value, Exact: t.err == nil})
	}
	t.depth, t.tracer = t.Depth, newTracer[M](t.Trace)
	depth := t.Depth
	if depth == 0 {
		depth = maxPly
		t.onPath[keyOf(t.frames[0].state)] = true
	}
	options := t.firstMoves()
	t.chancy = t.frames[0].mover == Chance
	mover, alpha, beta := t.frames[0].mover, lowest, highest
	for i := range options {
		s, rest := t.after(0, options[i].Move, depth, alpha, beta)
		if t.err != nil {
			options = options[:i]
			break
		}
		if options[i].score = s; !t.Rank && mover != Chance {
			alpha, beta = t.narrow(mover, s, alpha, beta)
		}
		for l := (&line[M]{options[i].Move, rest}); l != nil; l = l.rest {
			options[i].Line = append(options[i].Line, l.move)
		}
	}
	// Scoring the first repetition as 0 gives the root its true value only if
	// whoever went round once can do so for ever, and chance may not let them.
	if t.repeated && t.chancy {
		for i := range options {
			options[i].score.reach = open
		}
	}
	result := t.conclude(options)
	result.Exact, result.Steps = result.Exact && t.err == nil, t.tracer.kept()
	return t.finish(result)
}

// after scores a move from the state at ply.
func (t *textbook[M]) after(ply int, move M, depth int, alpha, beta score) (score, *line[M]) {
	if !t.play(ply, move) {
		return score{}, nil
	}
	step := t.tracer.enter(ply+1, move, alpha, beta)
	acts := t.frames[ply].mover != Chance
	if acts {
		depth--
	}
	s, rest := t.value(ply+1, depth, alpha, beta)
	step.leave(t.frames[ply+1], s, alpha, beta)
	if acts {
		s = s.earlier()
	}
	if t.Prune {
		s.pace = 0
	}
	return s, rest
}

// narrow gives alpha and beta once the mover is sure of s.
func (t *textbook[M]) narrow(mover int, s, alpha, beta score) (_, _ score) {
	switch {
	case t.Prune && mover == 0 && alpha.less(s):
		alpha = s
	case t.Prune && mover == 1 && s.less(beta):
		beta = s
	}
	return alpha, beta
}

func (t *textbook[M]) value(ply, depth int, alpha, beta score) (score, *line[M]) {
	if s, ended := t.ended(ply); ended {
		return s, nil
	}
	if depth == 0 || ply >= maxPly {
		return t.judge(ply), nil
	}
	if !t.expand(ply) {
		return score{}, nil
	}
	f := t.frames[ply]
	if f.mover == Chance {
		return t.average(ply, depth), nil
	}
	if t.Depth == 0 {
		key := keyOf(f.state)
		if t.onPath[key] {
			t.leaves++
			t.repeated, f.source = true, Repeated
			return score{}, nil
		}
		t.onPath[key] = true
		defer delete(t.onPath, key)
	}
	return t.choose(ply, depth, alpha, beta)
}

func (t *textbook[M]) choose(ply, depth int, alpha, beta score) (score, *line[M]) {
	f := t.frames[ply]
	best, chosen, reach := worst(f.mover), &line[M]{}, int32(0)
	for i := 0; i < len(f.moves) && t.err == nil; i++ {
		s, rest := t.after(ply, f.moves[i], depth, alpha, beta)
		if reach = max(reach, s.reach); s.beats(best, f.mover) {
			best, *chosen = s, line[M]{f.moves[i], rest}
		}
		if alpha, beta = t.narrow(f.mover, s, alpha, beta); !alpha.less(beta) {
			for place := i + 1; place < len(f.moves); place++ {
				f.order = append(f.order, newRankedMove(0, place))
			}
			break
		}
	}
	best.reach = reach
	return best, chosen
}

func (t *textbook[M]) average(ply, depth int) score {
	t.chancy = true
	if t.circling(ply) {
		return t.averageExits(ply, func() score {
			s, _ := t.value(ply+1, depth, lowest, highest)
			return s
		})
	}
	outcomes := t.frames[ply].moves
	m := t.meanOf(outcomes)
	for i := 0; i < len(outcomes) && t.err == nil; i++ {
		s, _ := t.after(ply, outcomes[i], depth, lowest, highest)
		m.add(t.game.Odds(outcomes[i]), s)
	}
	return m.score()
}

func keyOf(state State) string {
	key := make([]byte, 0, 32)
	for _, word := range state {
		key = binary.LittleEndian.AppendUint64(key, word)
	}
	return string(key)
}
