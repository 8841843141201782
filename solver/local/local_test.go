package local

import (
	"context"
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
)

// plain is a Landscape that scores the whole state every time.
type plain struct {
	state, kept State
	score       func(State) Score
	work        int64
}

func (p *plain) Set(variable int, value int64) { p.state[variable] = value }
func (p *plain) Keep()                         { copy(p.kept, p.state) }
func (p *plain) Undo()                         { copy(p.state, p.kept) }
func (p *plain) Culprit(*rand.Rand) int        { return -1 }
func (p *plain) Work() int64                   { return p.work }

func (p *plain) Score() Score {
	p.work += budget / 30_000 // so that a default run is short
	return p.score(p.state)
}

func run(ctx context.Context, space Space, score func(State) Score, method Method, options Options) (Result, error) {
	landscape := &plain{state: make(State, len(space.Sizes)), kept: make(State, len(space.Sizes)), score: score}
	return Search(ctx, space, landscape, method, options)
}

func permutations(size, used int, optimise bool) Space {
	return Space{Sizes: slices.Repeat([]int64{int64(size)}, size), Permutations: []Permutation{{Len: size, Used: used}}, Optimise: optimise}
}

func queens(state State) (score Score) {
	for i, a := range state {
		for j, b := range state[:i] {
			if max(a-b, b-a) == int64(i-j) {
				score.Violation++
			}
		}
	}
	return score
}

// roundTrip visits points on a line.
func roundTrip(state State) (score Score) {
	for i, a := range state {
		b := state[(i+1)%len(state)]
		score.Cost += max(a-b, b-a)
	}
	return score
}

var methods = map[string]Method{
	"hill":      Hill{Restarts: Automatic, Sideways: Automatic},
	"annealing": Annealing{Start: Automatic, Cooling: Automatic, Steps: Automatic},
	"beam":      Beam{Width: 5},
	"genetic":   Genetic{Population: 20, Mutation: 0.5, Climb: true},
}

func TestEveryMethodSolvesQueensAlikeEachTime(t *testing.T) {
	for name, method := range methods {
		for seed := range uint64(5) {
			result, err := run(t.Context(), permutations(10, 10, false), queens, method, Options{Seed: seed})
			again, _ := run(t.Context(), permutations(10, 10, false), queens, method, Options{Seed: seed, Observe: func(Event) {}})
			if err != nil || queens(result.State).Violation > 0 || !reflect.DeepEqual(result, again) {
				t.Errorf("%s, seed %d: %v, then %v; %v", name, seed, result, again, err)
			}
		}
	}
}

func TestEveryStateIsAPermutation(t *testing.T) {
	const size, used = 16, 13
	for name, method := range methods {
		var bounds []int64
		result, _ := run(t.Context(), permutations(size, used, true), func(state State) Score {
			sorted := slices.Compact(slices.Sorted(slices.Values(state)))
			if len(sorted) != size && slices.Max(state) > 0 {
				t.Fatalf("%s scored %v", name, state)
			}
			return roundTrip(state[:used])
		}, method, Options{Improved: func(cost int64) { bounds = append(bounds, cost) }})
		if result.Score != roundTrip(result.State[:used]) || result.Score.Cost != 2*(used-1) {
			t.Errorf("%s: %v", name, result)
		}
		if slices.Reverse(bounds); !slices.IsSorted(bounds) || bounds[0] != result.Score.Cost {
			t.Errorf("%s announced %v", name, bounds)
		}
	}
}

func TestLongMovesAreForToursAndNotForQueens(t *testing.T) {
	for _, isTour := range []bool{false, true} {
		score, reversed := queens, false
		if isTour {
			score = roundTrip
		}
		_, _ = run(t.Context(), permutations(60, 60, isTour), score, Annealing{Start: 1, Cooling: 1, Steps: 100}, Options{Observe: func(e Event) {
			reversed = reversed || len(e.Moves) > 0 && e.Moves[0].Kind == Reverse
		}})
		if reversed != isTour {
			t.Errorf("tour %v, reversed %v", isTour, reversed)
		}
	}
}

func TestAWideRangeIsSettledExactly(t *testing.T) {
	const target = 123_456_789_012
	for name, method := range methods {
		result, _ := run(t.Context(), Space{Sizes: []int64{1 << 50}}, func(state State) Score {
			return Score{Violation: max(state[0]-target, target-state[0])}
		}, method, Options{})
		if result.State[0] != target {
			t.Errorf("%s: %v", name, result)
		}
	}
}

func TestOnlyAutomaticRestartsShake(t *testing.T) {
	space := Space{Sizes: slices.Repeat([]int64{2}, 12)}
	var shaken bool
	options := Options{Observe: func(e Event) { shaken = shaken || e.Happening == Shaken }}
	hopeless := func(State) Score { return Score{Violation: 1} }
	if _, _ = run(t.Context(), space, hopeless, Hill{Restarts: 5}, options); shaken {
		t.Error("a given number of restarts is not the plain algorithm")
	}
	if _, _ = run(t.Context(), space, hopeless, methods["hill"], options); !shaken {
		t.Error("the default never shakes")
	}
}

func TestSettingsAreObeyed(t *testing.T) {
	var events []Event
	options := Options{Observe: func(e Event) { events = append(events, e) }}
	_, _ = run(t.Context(), permutations(3, 3, false), queens, Annealing{Start: 8, Cooling: 0.5, Steps: 3}, options)
	if len(events) != 4 || events[3].Temperature != 2 {
		t.Errorf("annealing: %v", events)
	}
	events = nil
	_, _ = run(t.Context(), permutations(3, 3, false), queens, Hill{Restarts: 2}, options)
	if events[len(events)-1].Round != 3 || slices.ContainsFunc(events, func(e Event) bool { return e.Happening == Sideways }) {
		t.Errorf("hill: %v", events)
	}
}

func TestCancellingKeepsTheBestSoFar(t *testing.T) {
	for name, method := range methods {
		ctx, cancel := context.WithCancel(t.Context())
		result, err := run(ctx, permutations(30, 30, true), roundTrip, method, Options{Progress: func(tries int) {
			if tries > 100 {
				cancel()
			}
		}})
		if cancel(); !errors.Is(err, context.Canceled) || result.Tries > 500 || result.Score != roundTrip(result.State) {
			t.Errorf("%s: %v, %v", name, result, err)
		}
	}
}
