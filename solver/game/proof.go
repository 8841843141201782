package game

import (
	"context"
	"slices"
)

// A judgment hides a forced result from the search in two ways. Its values may
// lie outside the bounds on the utility, which then prune nothing, and a promising
// position may outrank a win. So proofs are sought by searches that leave it out.
// Their work is bounded, and they give up in silence: an error that matters
// will come up in the search itself.

// unjudged is a new search of the same root, which scores an unfinished position 0.
func (s *searcher[M]) unjudged(ctx context.Context, options Options[M]) *searcher[M] {
	w := newWalker(ctx, s.game, s.frames[0].state, options)
	w.judged = false
	return newSearcher(w)
}

// solveUnjudged replaces an estimate by the exact result, if no depth or time was asked for and a short search finds it.
func (d *deepening[M]) solveUnjudged() {
	if d.err != nil || d.result.Exact || !d.judged || d.Depth > 0 || d.Time > 0 || d.Rank {
		return
	}
	options := d.Options
	options.Nodes = unjudgedNodes
	if proof, err := d.unjudged(d.whole, options).run(); err == nil && proof.Exact {
		d.result, d.passes = proof, proof.Passes
	}
}

// confirm makes exact a result whose line ends the game, if that holds up. Knowing
// the score, it searches in the narrowest window, where bounds prune the most.
func (d *deepening[M]) confirm() {
	result := d.result
	if d.err != nil || result.Exact || !d.game.HasJudgment() || d.Rank || result.Mover == Chance || !d.endsGame(result.Options[0].Line) {
		return
	}
	proof := d.unjudged(d.timed, Options[M]{Table: d.Table})
	proof.depth, proof.lastNode = MaxDepth, max(d.nodes, plainPassNodes)
	if d.Depth > 0 {
		proof.depth = d.Depth + 1 // the bounds are applied only where a move is left
	}
	if !proof.expand(0) {
		return
	}
	want, options := result.Options[0], slices.Clone(d.options)
	proof.scoreAll(options, want.score.below(), want.score.above())
	found := proof.conclude(options)
	if got := found.Options[0]; proof.err == nil && found.Exact && got.place == want.place && !got.score.less(want.score) && !want.score.less(got.score) {
		result.Exact, result.Options[0].Exact = true, true
	}
}

func (w *walker[M]) endsGame(line []M) bool {
	state := slices.Clone(w.frames[0].state)
	for _, move := range line {
		if w.game.Apply(state, move, state) != nil {
			return false
		}
	}
	over, _ := w.game.Over(state)
	return over
}
