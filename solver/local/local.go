// Package local searches by changing a complete assignment a little at a time:
// hill climbing, simulated annealing, beam search and a genetic algorithm.
//
// A Space says what the variables are, and a Landscape scores them. The four
// methods share one way of proposing moves. It prefers variables that the
// Landscape blames for a broken constraint, and keeps each permutation one.
//
// None of them can prove that there is no solution, or no better one. Unless
// told how long to run, they stop after a fixed count of work, never a time, so
// a seed always gives the same result.
package local

import (
	"cmp"
	"context"
	"math/rand/v2"
)

// State gives each variable a value, from 0 up to but not including its size.
type State []int64

// Space is the states to search.
type Space struct {
	Sizes        []int64 // of each variable; at least 2
	Permutations []Permutation

	// Optimise is true if states have a cost. None costs less than Floor.
	Optimise bool
	Floor    int64
}

// Permutation is Len consecutive variables that hold each of 0..Len-1 once.
// Only the first Used matter to the score; the rest park the spare values.
type Permutation struct {
	First, Len, Used int

	// Near may list, for each value, those that are cheapest beside it.
	Near [][]int64
}

// Score is how bad a state is. A state without violation is a solution.
type Score struct{ Violation, Cost int64 }

// Compare puts the better score first: any violation outweighs any cost.
func (s Score) Compare(other Score) int {
	if s.Violation != other.Violation {
		return cmp.Compare(s.Violation, other.Violation)
	}
	return cmp.Compare(s.Cost, other.Cost)
}

// Landscape scores one state as it changes. It starts with every variable at 0.
type Landscape interface {
	Set(variable int, value int64)
	Score() Score
	// Keep accepts the changes that have been scored, and Undo takes back those not kept.
	Keep()
	Undo()
	// Culprit picks a variable that takes part in a violation, or else gives -1.
	Culprit(*rand.Rand) int
	// Work counts the elementary steps taken so far, each a few nanoseconds' worth.
	Work() int64
}

// Method is a way to search, with its settings.
type Method interface{ run(*search) }

// Automatic leaves a setting to be chosen from the landscape.
const Automatic = -1

// Options is what every Method takes. The functions may be nil.
type Options struct {
	Seed uint64
	// Observe hears of every step.
	Observe func(Event)
	// Improved hears now and then of a cheaper solution, and always of the last.
	Improved func(cost int64)
	// Progress hears how many moves have been tried.
	Progress func(tries int)
}

// Result is the best state that was seen, which need not be a solution.
type Result struct {
	State State
	Score Score
	Tries int
}

// Search runs a method. If it is cancelled, it gives the best so far with the error.
func Search(ctx context.Context, space Space, landscape Landscape, method Method, options Options) (Result, error) {
	s := newSearch(ctx, space, landscape, options)
	if len(s.movable) > 0 {
		s.chooseMoves()
		method.run(s)
	}
	if s.best == nil {
		s.restart()
	}
	s.saveBest()
	s.announce()
	return Result{State: s.best, Score: s.bestScore, Tries: s.tries}, s.err
}

// Happening is the kind of an Event.
type Happening uint8

// What can happen in a search.
const (
	Started    Happening = iota // from a random state or population
	Better                      // a move was made to a better state
	Sideways                    // to one as good
	Worse                       // to a worse one
	Rejected                    // annealing turned a move down
	Stuck                       // no more progress is being made
	Shaken                      // a move was made, whatever its score, to leave a local optimum
	Returned                    // to the state from before the shake, which was better
	Generation                  // a beam or a population was replaced
)

// Event is a step of a search. Its slices are only valid while it is observed.
type Event struct {
	Happening Happening
	Round     int // counts the starts, from 1
	Step      int // the tries so far, or the generations of this round
	Moves     []Move
	// State and Score are those after the step; of a generation, those of its best member.
	State State
	Score Score

	Temperature, Chance float64 // in annealing; Chance is that of accepting the move
	Worst               Score   // of a generation
	Climbing            bool    // whether a generation's members have climbed
}
