package game

import (
	"cmp"
	"context"
	"math/rand/v2"

	"github.com/thus-lang/thus/solver/internal/states"
)

// Grid gives the points for an Audit of axes with these numbers of settings:
// all of them, or a sample if they are too many.
func Grid(sizes []int, random *rand.Rand) (points [][]int, whole bool) {
	count, most := 1, MaxAudited/max(1, len(sizes))
	for _, size := range sizes {
		count *= min(size, most+1)
		count = min(count, most+1)
	}
	if whole = count <= most; !whole {
		count = sampledPoints
	}
	for n := range count {
		point := make([]int, len(sizes))
		for axis, size := range sizes {
			if point[axis], n = n%size, n/size; !whole {
				point[axis] = random.IntN(size)
			}
		}
		points = append(points, point)
	}
	return points, whole
}

// Explore gives the states for an Audit, and moves between them: all that can be
// reached from start, or if they are too many, those on some random walks.
func Explore(ctx context.Context, start State, random *rand.Rand, successors func(State) ([]State, error)) (all []State, steps [][2]int, whole bool, err error) {
	most := max(2, min(exploredStates, exploredWords/len(start)))
	seen := states.Of(start)
	for i := 0; i < seen.Len() && seen.Len() <= most; i++ {
		next, err := successors(seen.At(i))
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, nil, false, err
		}
		for _, state := range next {
			to, _ := seen.Add(state)
			steps = append(steps, [2]int{i, to})
		}
	}
	if whole = seen.Len() <= most; !whole {
		if seen, steps, err = randomWalks(ctx, start, max(1, most/20), random, successors); err != nil {
			return nil, nil, false, err
		}
	}
	for i := range seen.Len() {
		all = append(all, seen.At(i))
	}
	return all, steps, whole, nil
}

// randomWalks takes random walks from start, of so many moves in all.
func randomWalks(ctx context.Context, start State, moves int, random *rand.Rand, successors func(State) ([]State, error)) (seen *states.Set, steps [][2]int, err error) {
	seen = states.Of(start)
	for at, walked := 0, 0; len(steps) < moves; walked++ {
		next, err := successors(seen.At(at))
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, nil, err
		}
		if len(next) == 0 || walked == longestWalk {
			at, walked = 0, -1
			continue
		}
		to, _ := seen.Add(next[random.IntN(len(next))])
		steps, at = append(steps, [2]int{at, to}), to
	}
	return seen, steps, nil
}
