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

// confirm makes exact each option whose line ends the game, if its score holds up.
func (d *deepening[M]) confirm() {
	result := d.result
	if d.err != nil || result.Exact || !d.game.HasJudgment() || result.Mover == Chance {
		return
	}
	proof := d.unjudged(d.timed, Options[M]{Table: d.Table})
	proof.depth, proof.lastNode = MaxDepth, max(d.nodes, plainPassNodes)
	if d.Depth > 0 {
		proof.depth = d.Depth + 1 // the bounds are applied only where a move is left
	}
	result.Exact = true
	for i := range result.Options {
		option, among := &result.Options[i], d.options
		if d.Rank {
			among = result.Options[i : i+1]
		}
		proved := d.Rank && option.Exact || d.endsGame(option.Line) && proof.proves(slices.Clone(among))
		option.Exact, result.Exact = option.Exact || proved, result.Exact && proved
	}
}

// proves reports whether the first of some options is the best, with exactly the score that
// it has. Knowing that score, it searches in the narrowest window, where bounds prune the most.
func (s *searcher[M]) proves(options []Option[M]) bool {
	want := options[0]
	if !s.expand(0) {
		return false
	}
	s.scoreAll(options, want.score.below(), want.score.above())
	found := s.conclude(options)
	got := found.Options[0]
	return s.err == nil && found.Exact && got.place == want.place && !got.score.less(want.score) && !want.score.less(got.score)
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
