// Package search finds paths in graphs that are too large to write down.
//
// A state is a few words, and a Graph gives the successors of one. Plan runs
// the textbook algorithms on two engines: frontier.go keeps every state that it
// meets, and deepen.go keeps one path, with a cache of recent states and a
// probe that ends a hopeless search, as it does that of a tree. CountStates,
// CountPaths and Audit visit the whole graph, and Climb, Anneal and Beam improve
// a score. An observer sees the steps of the same code that runs at full speed.
//
// States are stored once, end to end, and known by their number; nothing is
// allocated for each. Ties are broken by the order of successors, so the same
// graph always gives the same result.
package search

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/thus-lang/thus/solver/internal/states"
	"github.com/thus-lang/thus/solver/work"
)

// State identifies a node. All states of one graph have the same length.
type State = []uint64

// Graph is a set of states with costly edges. Its methods must not keep a state.
type Graph interface {
	// Expand adds the successors of a state, always in the same order. No cost is negative.
	Expand(state State, next *Successors) error
	Goal(state State) (bool, error)
}

// Problem is a graph and where to start in it.
type Problem struct {
	Graph
	Start State
	// Estimate guesses the cost from a state to a goal, and is never negative. It may be nil.
	Estimate func(State) (float64, error)
	// FastExpand is a quicker way to do Goal, Expand and Estimate, which may be nil. At
	// a goal, and in place of an error, it gives false, and those are used instead.
	FastExpand func(state State, next *Expansion) bool
	// UniformCost promises that all edges cost the same, so that the shortest path is the cheapest.
	UniformCost bool
	// Chance reports whether the edges from a state add nothing to a depth that is counted. It may be nil.
	Chance func(State) (bool, error)

	// MaxStates bounds the states in memory; 0 means 30 million.
	MaxStates int
	// Progress hears now and then how many states have been expanded. It may be nil.
	Progress func(expanded int64)
}

func (p *Problem) maxStates() int {
	if p.MaxStates == 0 {
		return defaultStates
	}
	return min(p.MaxStates, maxNodes)
}

func (p *Problem) estimate(state State) (float64, error) {
	if p.Estimate == nil {
		return 0, nil
	}
	return p.Estimate(state)
}

// Successors is the edges from one state.
type Successors struct {
	width  int
	states []uint64
	costs  []float64
}

// Add makes room for a successor, which the caller fills before it adds another.
func (s *Successors) Add(cost float64) State {
	end := len(s.states) + s.width
	s.costs, s.states = append(s.costs, cost), slices.Grow(s.states, s.width)[:end]
	return s.states[end-s.width : end]
}

func (s *Successors) state(i int) State { return s.states[i*s.width : (i+1)*s.width] }

func (s *Successors) fill(g Graph, state State) error {
	s.width, s.states, s.costs = len(state), s.states[:0], s.costs[:0]
	return g.Expand(state, s)
}

// Path is a walk along edges.
type Path struct {
	States []State
	// Choices[i] tells which successor of States[i] comes next, and Costs[i] what that costs.
	Choices []int
	Costs   []float64
}

// Cost is the sum of the costs.
func (p Path) Cost() (sum float64) {
	for _, cost := range p.Costs {
		sum += cost
	}
	return sum
}

// retrace finds the cheapest edge between each state and the next. That is
// cheaper than storing an edge with every state.
func retrace(g Graph, trail []State) Path {
	path := Path{States: trail}
	var next Successors
	for i, state := range trail[1:] {
		// Only a context that has ended can fail an expansion that worked before.
		if next.fill(g, trail[i]) != nil {
			path.States = trail[:i+1]
			break
		}
		choice, cost := 0, math.Inf(1)
		for k, c := range next.costs {
			if c < cost && states.Equal(next.state(k), state) {
				choice, cost = k, c
			}
		}
		path.Choices, path.Costs = append(path.Choices, choice), append(path.Costs, cost)
	}
	return path
}

// Fault is an error of the graph's, with the path to the state that gave it.
type Fault struct {
	Err  error
	Path Path
}

func (f *Fault) Error() string { return f.Err.Error() }
func (f *Fault) Unwrap() error { return f.Err }

// LimitError says that a search would have to keep more states than it may.
type LimitError struct{ States int }

func (e *LimitError) Error() string {
	return fmt.Sprintf("the search needs more than the limit of %d states", e.States)
}

// meter counts the states that a search expands.
func (p *Problem) meter(ctx context.Context) work.Meter {
	return work.Meter{Context: ctx, Limit: work.Unlimited, Interval: int64(pollEvery / (1 + len(p.Start)/pollWords)), Progress: p.Progress}
}

// rounding is the relative error that a sum of costs may have.
const rounding = 1e-12

// Less reports whether one sum of costs is below another by more than rounding explains.
func Less(a, b float64) bool {
	return a < b && (b-a > rounding*b || math.IsInf(b, 1) || a == math.Trunc(a) && b == math.Trunc(b))
}
