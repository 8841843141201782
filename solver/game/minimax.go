package game

import "encoding/binary"

// textbook is the plain recursion: every move, in the game's order, with nothing remembered.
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
	for i := range options {
		s, rest := t.after(0, options[i].Move, depth)
		if t.err != nil {
			options = options[:i]
			break
		}
		options[i].score = s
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
func (t *textbook[M]) after(ply int, move M, depth int) (score, *line[M]) {
	if !t.play(ply, move) {
		return score{}, nil
	}
	step := t.tracer.enter(ply+1, move, lowest, highest)
	acts := t.frames[ply].mover != Chance
	if acts {
		depth--
	}
	s, rest := t.value(ply+1, depth)
	step.leave(t.frames[ply+1], s, lowest, highest)
	if acts {
		s = s.earlier()
	}
	return s, rest
}

func (t *textbook[M]) value(ply, depth int) (score, *line[M]) {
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
	return t.choose(ply, depth)
}

func (t *textbook[M]) choose(ply, depth int) (score, *line[M]) {
	f := t.frames[ply]
	best, chosen, reach := worst(f.mover), &line[M]{}, int32(0)
	for i := 0; i < len(f.moves) && t.err == nil; i++ {
		s, rest := t.after(ply, f.moves[i], depth)
		if reach = max(reach, s.reach); s.beats(best, f.mover) {
			best, *chosen = s, line[M]{f.moves[i], rest}
		}
	}
	best.reach = reach
	return best, chosen
}

func (t *textbook[M]) average(ply, depth int) score {
	t.chancy = true
	if t.circling(ply) {
		return t.drain(ply, func() score {
			s, _ := t.value(ply+1, depth)
			return s
		})
	}
	outcomes := t.frames[ply].moves
	m := t.meanOf(outcomes)
	for i := 0; i < len(outcomes) && t.err == nil; i++ {
		s, _ := t.after(ply, outcomes[i], depth)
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
