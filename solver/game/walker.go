package game

import (
	"context"
	"errors"
	"slices"
)

// maxPly bounds the moves on a path, those of chance included.
const maxPly = 4 * MaxDepth

// errSpent ends a pass that has used up its nodes.
var errSpent = errors.New("out of nodes")

// frame is one state on the path from the root.
type frame[M any] struct {
	state State
	moves []M
	mover int
	via   M // the move that led here

	// order has the moves as they are tried, and tried counts those that were.
	order []rankedMove
	tried int
	// killer is the hint of the last move that refuted a line at this ply.
	killer uint64
	// refuter is the place of that move, and guessed says that order rests on that alone.
	refuter int
	guessed bool
	source  Source
}

// walker is what both searches need to walk a tree. The first error is kept
// in err, and scores mean nothing from then on.
type walker[M any] struct {
	Options[M]
	ctx    context.Context
	game   Game[M]
	judged bool
	frames []*frame[M]
	err    error

	depth         int // of the present pass
	nodes, leaves int
	lastNode      int // after which the pass is given up, or 0
	tracer        *tracer[M]
}

func newWalker[M any](ctx context.Context, g Game[M], root State, options Options[M]) *walker[M] {
	return &walker[M]{
		Options: options, ctx: ctx, game: g, judged: g.HasJudgment(),
		frames: []*frame[M]{{state: slices.Clone(root)}},
	}
}

func (w *walker[M]) frame(ply int) *frame[M] {
	if ply == len(w.frames) {
		w.frames = append(w.frames, &frame[M]{state: make(State, len(w.frames[0].state))})
	}
	return w.frames[ply]
}

// fail keeps an error of the game's, met in the state at ply.
func (w *walker[M]) fail(ply int, err error) {
	fault := &Fault[M]{Err: err}
	for _, f := range w.frames[1 : ply+1] {
		fault.Path = append(fault.Path, f.via)
	}
	w.err = fault
}

// play makes the state at ply+1, and reports whether it could.
func (w *walker[M]) play(ply int, move M) bool {
	next := w.frame(ply + 1)
	next.via = move
	if err := w.game.Apply(w.frames[ply].state, move, next.state); err != nil {
		w.fail(ply+1, err)
	}
	return w.err == nil
}

// count counts a node, and now and then sees whether to go on.
func (w *walker[M]) count() {
	if w.nodes++; w.nodes%pollEvery != 0 || w.err != nil {
		return
	}
	if w.err = w.ctx.Err(); w.err == nil && w.lastNode > 0 && w.nodes >= w.lastNode {
		w.err = errSpent
	}
	if w.nodes%reportEvery == 0 && w.Progress != nil {
		w.Progress(w.depth, w.nodes)
	}
}

// ended visits the state at ply. It is true if the game is over there, or the search is.
func (w *walker[M]) ended(ply int) (score, bool) {
	w.count()
	f := w.frames[ply]
	over, err := w.game.Over(f.state)
	var s score
	if over && err == nil {
		w.leaves++
		f.source = Ended
		s.value, err = w.game.Utility(f.state)
	}
	if err != nil {
		w.fail(ply, err)
	}
	return s, over || w.err != nil
}

// judge scores the state at ply, where the search stops short of the end.
func (w *walker[M]) judge(ply int) score {
	w.leaves++
	f, s := w.frames[ply], score{reach: open}
	f.source = Judged
	if w.judged {
		var err error
		if s.value, err = w.game.Judge(f.state); err != nil {
			w.fail(ply, err)
		}
	}
	return s
}

// expand finds the moves at ply and whose they are, and reports whether it could.
func (w *walker[M]) expand(ply int) bool {
	f := w.frames[ply]
	var err error
	f.source, f.mover, f.order, f.tried = Searched, Chance, f.order[:0], 0
	if f.moves, err = w.game.Moves(f.state, f.moves[:0]); err == nil && w.game.Odds(f.moves[0]) == 0 {
		f.mover, err = w.game.Turn(f.state)
	}
	if err != nil {
		w.fail(ply, err)
	}
	return err == nil
}

func (w *walker[M]) meanOf(outcomes []M) mean {
	least := 1.0
	for _, outcome := range outcomes {
		least = min(least, w.game.Odds(outcome))
	}
	return newMean(least)
}

// firstMoves expands the root, and lists the moves that are to be considered.
func (w *walker[M]) firstMoves() (options []Option[M]) {
	if !w.expand(0) {
		return nil
	}
	for place, move := range w.frames[0].moves {
		if w.Among == nil || w.Among(move) {
			options = append(options, Option[M]{Move: move, place: place})
		}
	}
	return options
}

// conclude makes a result of the first moves, which have their scores. Unless
// all are wanted, any but the best may have a mere bound.
func (w *walker[M]) conclude(options []Option[M]) *Result[M] {
	root := w.frames[0]
	result := &Result[M]{Options: options, Mover: root.mover, Exact: len(options) > 0, Depth: w.depth}
	for i := range options {
		option := &options[i]
		option.Value, option.Exact = option.score.value, option.score.exact()
		result.Exact = result.Exact && option.Exact
	}
	if len(options) == 0 {
		return result
	}
	if root.mover == Chance {
		m := w.meanOf(root.moves)
		for _, option := range options {
			m.add(w.game.Odds(option.Move), option.score)
		}
		result.Value = m.score().value
		return result
	}
	sortOptions(options, root.mover)
	if result.Value = options[0].Value; !w.Rank {
		result.Options = options[:1]
	}
	return result
}

// sortOptions puts the best first, and equals in the game's order.
func sortOptions[M any](options []Option[M], mover int) {
	slices.SortFunc(options, func(a, b Option[M]) int {
		switch {
		case a.score.beats(b.score, mover):
			return -1
		case b.score.beats(a.score, mover):
			return 1
		}
		return a.place - b.place
	})
}

// finish adds the counts to a result.
func (w *walker[M]) finish(result *Result[M]) (*Result[M], error) {
	result.Nodes, result.Leaves = result.Nodes+w.nodes, result.Leaves+w.leaves
	return result, w.err
}
