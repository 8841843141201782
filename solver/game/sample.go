package game

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
)

// Draw picks one of some moves of chance by their odds.
func Draw[M any](g Game[M], outcomes []M, random *rand.Rand) M {
	total := 0.0
	for _, outcome := range outcomes {
		total += g.Odds(outcome)
	}
	left := random.Float64() * total
	for _, outcome := range outcomes {
		if left -= g.Odds(outcome); left < 0 {
			return outcome
		}
	}
	return outcomes[len(outcomes)-1]
}

// thin draws sampledDeals states by their odds.
func thin(all *distribution, random *rand.Rand) *distribution {
	upTo, total := make([]float64, len(all.odds)), 0.0
	for i, odds := range all.odds {
		total += odds
		upTo[i] = total
	}
	sample := newDistribution(all.states.Width())
	for range sampledDeals {
		i, _ := slices.BinarySearch(upTo, random.Float64()*total)
		sample.add(all.states.At(i), 1)
	}
	return sample
}

// guess is a way that the game may have gone, as far as it fits what was seen.
type guess[M any] struct {
	outcomes []*M // at the places of the hidden moves; nil is yet to be drawn
	fits     int  // the number of observations that it fits; one more if it fits the present too
	state    State
	odds     float64 // of what was seen, given what was drawn
}

// sample deals at random. Few such deals fit a long game, where the other
// player must have held every card that they played, so a deal that does not
// fit is mended, by drawing one outcome again, for as long as that does no harm.
func (k *Knowledge[M]) sample(ctx context.Context, random *rand.Rand) (*distribution, error) {
	deals := newDistribution(len(k.start))
	var best guess[M]
	for replays, found, stuck := 0, 0, 0; found < sampledDeals && replays < mostReplays; replays++ {
		next, err := k.replay(k.vary(best, random), random)
		if err != nil || ctx.Err() != nil {
			return nil, cmp.Or(ctx.Err(), err)
		}
		if stuck++; next.fits >= best.fits {
			best = next
		}
		if best.fits > len(k.observations) {
			deals.add(best.state, best.odds)
			found++
		}
		if best.fits > len(k.observations) || stuck == replaysPerDeal {
			best, stuck = guess[M]{}, 0
		}
	}
	if deals.total() == 0 {
		return nil, ErrNoDeal
	}
	return deals, nil
}

// vary forgets one of the outcomes that were drawn before g stopped fitting.
func (k *Knowledge[M]) vary(g guess[M], random *rand.Rand) []*M {
	outcomes := make([]*M, len(k.observations))
	copy(outcomes, g.outcomes)
	var drawn []int
	for i, seen := range k.observations[:min(g.fits, len(k.observations))] {
		if seen.hidden {
			drawn = append(drawn, i)
		}
	}
	if len(drawn) > 0 {
		outcomes[drawn[random.IntN(len(drawn))]] = nil
	}
	return outcomes
}

// replay plays the game again with these hidden outcomes, and draws those that are missing or not possible.
func (k *Knowledge[M]) replay(outcomes []*M, random *rand.Rand) (guess[M], error) {
	g := guess[M]{outcomes: outcomes, state: slices.Clone(k.start), odds: 1}
	for i, seen := range k.observations {
		moves, err := k.fitting(g.state, seen)
		if len(moves) == 0 {
			return g, err
		}
		move, odds := moves[0], 0.0
		for _, move := range moves {
			odds += k.likelihood(move)
		}
		if seen.hidden {
			move = k.redraw(moves, outcomes[i], random)
			outcomes[i] = new(move)
		}
		if err := k.game.Apply(g.state, move, g.state); err != nil {
			return g, err
		}
		g.fits, g.odds = g.fits+1, g.odds*odds
	}
	fits, err := k.fitsNow(g.state)
	if fits {
		g.fits++
	}
	return g, err
}

// redraw keeps an outcome if it is among the moves, and else draws one.
func (k *Knowledge[M]) redraw(moves []M, outcome *M, random *rand.Rand) M {
	if outcome != nil {
		if i := index(k.game, moves, *outcome); i >= 0 {
			return moves[i]
		}
	}
	return Draw(k.game, moves, random)
}
