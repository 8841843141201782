package game

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
)

// Grid gives the points for a Survey of dials with these numbers of settings:
// all of them, or a sample if they are too many.
func Grid(sizes []int, random *rand.Rand) (points [][]int, whole bool) {
	const sampled = 2000
	count, most := 1, MaxSurveyed/max(1, len(sizes))
	for _, size := range sizes {
		count *= min(size, most+1)
		count = min(count, most+1)
	}
	if whole = count <= most; !whole {
		count = sampled
	}
	for n := range count {
		point := make([]int, len(sizes))
		for dial, size := range sizes {
			if point[dial], n = n%size, n/size; !whole {
				point[dial] = random.IntN(size)
			}
		}
		points = append(points, point)
	}
	return points, whole
}

// Tour gives the states for a Survey, and moves between them: all that can be
// reached from start, or if they are too many, those on some random walks.
func Tour(ctx context.Context, start State, random *rand.Rand, successors func(State) ([]State, error)) (states []State, steps [][2]int, whole bool, err error) {
	const mostWords, mostStates = 100_000, 10_000
	most := max(2, min(mostStates, mostWords/len(start)))
	seen := newStateSet(len(start))
	seen.add(start)
	for i := 0; i < seen.len() && seen.len() <= most; i++ {
		next, err := successors(seen.at(i))
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, nil, false, err
		}
		for _, state := range next {
			to, _ := seen.add(state)
			steps = append(steps, [2]int{i, to})
		}
	}
	if whole = seen.len() <= most; !whole {
		if seen, steps, err = wander(ctx, start, max(1, most/20), random, successors); err != nil {
			return nil, nil, false, err
		}
	}
	return slices.Collect(slices.Chunk(seen.words, seen.size)), steps, whole, nil
}

// wander takes random walks from start, of so many moves in all.
func wander(ctx context.Context, start State, moves int, random *rand.Rand, successors func(State) ([]State, error)) (seen *stateSet, steps [][2]int, err error) {
	const longestWalk = 200
	seen = newStateSet(len(start))
	seen.add(start)
	for at, walked := 0, 0; len(steps) < moves; walked++ {
		next, err := successors(seen.at(at))
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, nil, err
		}
		if len(next) == 0 || walked == longestWalk {
			at, walked = 0, -1
			continue
		}
		to, _ := seen.add(next[random.IntN(len(next))])
		steps, at = append(steps, [2]int{at, to}), to
	}
	return seen, steps, nil
}
