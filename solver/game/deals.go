package game

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"time"
)

// ErrNoDeal says that sampling came upon no deal that fits.
var ErrNoDeal = errors.New("no deal that fits was found")

// Deal is a state that a player may be in.
type Deal struct {
	State State
	Odds  float64
}

// Knowledge is what a player has seen of a game. The outcomes that they did
// not see are not in it, so nothing that is worked out from it can depend on them.
type Knowledge[M any] struct {
	game         Game[M]
	player       int
	start        State
	observations []observation[M]
	// A player also knows who is to move now, or that the game is over, and on their own turn what they may do.
	mover int
	legal []M
}

// observation is a move as one player saw it.
type observation[M any] struct {
	mover  int
	hidden bool
	move   M // unless it was hidden
}

// Observe gives what a player knows after some moves from the start.
func Observe[M any](g Game[M], player int, start State, moves []M) (*Knowledge[M], error) {
	k := &Knowledge[M]{game: g, player: player, start: start}
	state := slices.Clone(start)
	for _, move := range moves {
		seen := observation[M]{}
		var err error
		if seen.mover, _, err = k.look(state); err != nil {
			return nil, err
		}
		if seen.hidden, err = k.hides(state, move); err != nil {
			return nil, err
		}
		if !seen.hidden {
			seen.move = move
		}
		if err := g.Apply(state, move, state); err != nil {
			return nil, err
		}
		k.observations = append(k.observations, seen)
	}
	var err error
	k.mover, k.legal, err = k.prospect(state)
	return k, err
}

// Complete reports whether the player has seen every move.
func (k *Knowledge[M]) Complete() bool {
	return !slices.ContainsFunc(k.observations, func(s observation[M]) bool { return s.hidden })
}

func (k *Knowledge[M]) hides(state State, move M) (bool, error) {
	witness, err := k.game.Witness(state, move)
	return witness != Both && witness != k.player, err
}

// look gives the mover and the moves in a state.
func (k *Knowledge[M]) look(state State) (mover int, moves []M, err error) {
	if over, err := k.game.Over(state); over || err != nil {
		return finished, nil, err
	}
	if moves, err = k.game.Moves(state, nil); err != nil || k.game.Odds(moves[0]) > 0 {
		return Chance, moves, err
	}
	mover, err = k.game.Turn(state)
	return mover, moves, err
}

func (k *Knowledge[M]) prospect(state State) (mover int, legal []M, err error) {
	mover, moves, err := k.look(state)
	if mover == k.player {
		legal = moves
	}
	return mover, legal, err
}

// fitsNow reports whether a state looks like the present one.
func (k *Knowledge[M]) fitsNow(state State) (bool, error) {
	mover, legal, err := k.prospect(state)
	missing := func(move M) bool { return index(k.game, legal, move) < 0 }
	return mover == k.mover && len(legal) == len(k.legal) && !slices.ContainsFunc(k.legal, missing), err
}

// fitting gives the moves from a state that would have looked like seen.
func (k *Knowledge[M]) fitting(state State, seen observation[M]) (fit []M, err error) {
	mover, moves, err := k.look(state)
	if err != nil || mover != seen.mover {
		return nil, err
	}
	if !seen.hidden {
		i := index(k.game, moves, seen.move)
		if i < 0 {
			return nil, nil
		}
		moves = moves[i : i+1]
	}
	for _, move := range moves {
		hidden, err := k.hides(state, move)
		if err != nil {
			return nil, err
		}
		if hidden == seen.hidden {
			fit = append(fit, move)
		}
	}
	return fit, nil
}

// index finds a move among those of another state, or gives -1. Hints are quicker to compare, so they go first.
func index[M any](g Game[M], moves []M, move M) int {
	hint := g.Hint(move)
	if i := slices.IndexFunc(moves, func(m M) bool { return g.Hint(m) == hint && g.Same(m, move) }); i >= 0 {
		return i
	}
	return slices.IndexFunc(moves, func(m M) bool { return g.Same(m, move) })
}

// likelihood is a move's part in the odds of a deal. What a player chose to do tells nothing.
func (k *Knowledge[M]) likelihood(move M) float64 {
	if odds := k.game.Odds(move); odds > 0 {
		return odds
	}
	return 1
}

// Deals gives the states that fit what the player has seen, with odds that add
// up to 1, and reports whether they are only a sample.
func (k *Knowledge[M]) Deals(ctx context.Context, seed uint64) (deals []Deal, sampled bool, err error) {
	random := rand.New(rand.NewPCG(seed, uint64(len(k.observations))))
	found, err := k.enumerate(ctx)
	switch {
	case err != nil:
	case found == nil:
		sampled = true
		found, err = k.sample(ctx, random)
	case len(found.odds) > maxDeals:
		sampled, found = true, thin(found, random)
	}
	if err != nil {
		return nil, false, err
	}
	total := found.total()
	for i, odds := range found.odds {
		deals = append(deals, Deal{found.states.At(i), odds / total})
	}
	return deals, sampled, nil
}

// enumerate follows every deal at once, or gives nil if that is too much work.
func (k *Knowledge[M]) enumerate(ctx context.Context) (*distribution, error) {
	work := listingWork
	next := make(State, len(k.start))
	deals := newDistribution(len(next))
	deals.add(k.start, 1)
	for _, seen := range k.observations {
		from, total := deals, deals.total()
		deals = newDistribution(len(next))
		for i, odds := range from.odds {
			moves, err := k.fitting(from.states.At(i), seen)
			if work -= len(moves) + 1; err != nil || work < 0 || ctx.Err() != nil {
				return nil, cmp.Or(ctx.Err(), err)
			}
			for _, move := range moves {
				if err := k.game.Apply(from.states.At(i), move, next); err != nil {
					return nil, err
				}
				deals.add(next, odds/total*k.likelihood(move))
			}
		}
	}
	fit := newDistribution(len(next))
	for i, odds := range deals.odds {
		if fits, err := k.fitsNow(deals.states.At(i)); err != nil {
			return nil, err
		} else if fits {
			fit.add(deals.states.At(i), odds)
		}
	}
	return fit, nil
}

// Average searches each deal as if both players could see it, and averages the
// values of each action. Limits on nodes and time are shared out among the
// deals. The options are moves from the first deal, and their lines go no further.
func Average[M any](ctx context.Context, g Game[M], deals []Deal, options Options[M]) (*Result[M], error) {
	each := shareOut(options, len(deals), g.HasJudgment())
	least := slices.MinFunc(deals, func(a, b Deal) int { return cmp.Compare(a.Odds, b.Odds) }).Odds
	result := &Result[M]{Exact: true}
	var moves []M // those of result.Options
	var means []mean
	var err error
	for i, deal := range deals {
		var one *Result[M]
		one, err = Search(ctx, g, deal.State, each)
		if result.Nodes, result.Leaves = result.Nodes+one.Nodes, result.Leaves+one.Leaves; err != nil {
			break
		}
		for _, option := range one.Options {
			if i == 0 {
				result.Options, moves, means = append(result.Options, option), append(moves, option.Move), append(means, newMean(least))
			}
			means[index(g, moves, option.Move)].add(deal.Odds, option.score)
		}
		if result.Mover = one.Mover; !one.Exact && (result.Depth == 0 || one.Depth < result.Depth) {
			result.Depth = one.Depth
		}
		if options.Progress != nil {
			options.Progress(one.Depth, result.Nodes)
		}
	}
	for i := range result.Options {
		option := &result.Options[i]
		option.score, option.Line = means[index(g, moves, option.Move)].score(), []M{option.Move}
		option.Value, option.Exact = option.score.value, option.score.exact() && err == nil
		result.Exact = result.Exact && option.Exact
	}
	if len(result.Options) == 0 {
		return &Result[M]{}, err
	}
	sortOptions(result.Options, result.Mover)
	if result.Value = result.Options[0].Value; !options.Rank {
		result.Options = result.Options[:1]
	}
	return result, err
}

// shareOut gives the options for one of n deals.
func shareOut[M any](options Options[M], n int, judged bool) Options[M] {
	if judged && options.Depth == 0 && options.Time == 0 && options.Nodes == 0 {
		options.Nodes = DefaultNodes
	}
	if options.Nodes > 0 {
		options.Nodes = max(1, options.Nodes/n)
	}
	if options.Time > 0 {
		options.Time = max(1, options.Time/time.Duration(n))
	}
	options.Rank, options.Trace, options.Progress = true, 0, nil
	return options
}
