package search

import (
	"context"

	"github.com/thus-lang/thus/solver/work"
)

// Algorithm is a way to look for a goal.
type Algorithm string

// The algorithms.
const (
	AStar              Algorithm = "astar"
	IDAStar            Algorithm = "idastar"
	Greedy             Algorithm = "greedy"
	UniformCost        Algorithm = "ucs"
	BreadthFirst       Algorithm = "bfs"
	DepthFirst         Algorithm = "dfs"
	DepthLimited       Algorithm = "dls"
	IterativeDeepening Algorithm = "ids"
)

// Informed reports whether the algorithm uses an estimate.
func (a Algorithm) Informed() bool { return a == AStar || a == IDAStar || a == Greedy }

// Deepens reports whether the algorithm keeps one path and not a frontier, and so needs little memory.
func (a Algorithm) Deepens() bool {
	return a == IDAStar || a == DepthLimited || a == IterativeDeepening
}

// Options chooses how to plan.
type Options struct {
	Algorithm Algorithm
	// Tree makes no effort to notice a state that comes up again.
	Tree bool
	// Weight multiplies the estimate for AStar and IDAStar; the usual one is 1.
	Weight float64
	// NoReopening keeps AStar from expanding a state twice, which is safe only with a consistent estimate.
	NoReopening bool
	// Limit is the most edges on a path for DepthLimited.
	Limit int
	// Observe is told of each step until it gives false. It may be nil.
	Observe func(Step) bool
}

// Status is how a search ended.
type Status string

// The statuses.
const (
	Found   Status = "found"
	None    Status = "none"    // no goal can be reached
	Cutoff  Status = "cutoff"  // none within the limit on depth
	Unknown Status = "unknown" // the search was stopped
)

// Guarantee is what is known of the cost of a path.
type Guarantee string

// The guarantees.
const (
	Cheapest             Guarantee = "cheapest"
	CheapestIfAdmissible Guarantee = "cheapest if admissible"
	NoGuarantee          Guarantee = "none"
)

// Result is what Plan found.
type Result struct {
	Status    Status
	Path      Path
	Guarantee Guarantee
	// Overestimate is the first state of Path whose estimate is above the cost of the rest.
	Overestimate *Overestimate

	Expanded     int
	PeakFrontier int
	Reopened     int // expanded states to which a cheaper path turned up
}

// Overestimate is a state whose estimate is above the cost of some path to a goal.
type Overestimate struct {
	Step           int // the place of the state on a path
	Estimate, Cost float64
}

// Node is a state as a search holds it.
type Node struct {
	// ID is the same for two nodes exactly when the search treats them as one.
	ID      int
	State   State
	G, H, F float64 // the cost so far, the estimate, and what the algorithm goes by
}

// Fate is what became of a successor.
type Fate uint8

// The fates.
const (
	Added    Fate = iota
	Cheaper       // it was in the frontier, by a dearer path
	Reopened      // it had been expanded, by a dearer path
	Repeated      // it is dropped, having come up before
	Beyond        // it is dropped, being past the bound
)

// Child is a successor of the node of a Step.
type Child struct {
	Node
	Choice int
	Fate   Fate
}

// Step is one node taken from the frontier.
type Step struct {
	// Round counts the searches of a deepening algorithm from 1; Bound is the limit on F in this one.
	Round int
	Bound float64

	Node     Node
	Goal     bool
	AtLimit  bool // it is not expanded, being as deep as is allowed
	Children []Child
	Frontier []Node // afterwards, the next first
}

// Plan looks for a path to a goal. With an error the status is Unknown, and the counts still hold.
func Plan(ctx context.Context, p Problem, o Options) (Result, error) {
	if !o.Algorithm.Informed() {
		p.Estimate, p.FastExpand = nil, nil
	}
	r := &run{Problem: p, Options: o, expanded: p.meter(ctx)}
	search := r.byFrontier
	if o.Algorithm.Deepens() {
		search = r.byDeepening
	}
	states, err := search()
	if err == nil && states != nil {
		err = r.conclude(states)
	}
	if r.Expanded = int(r.expanded.Spent); err != nil {
		r.Status, r.Path = Unknown, Path{}
	}
	if r.Status != Found {
		r.Guarantee = NoGuarantee
	}
	return r.Result, err
}

// run is one call of Plan.
type run struct {
	Problem
	Options
	Result
	expanded work.Meter
}

func (r *run) conclude(states []State) (err error) {
	if r.Status, r.Path = Found, retrace(r.Graph, states); len(r.Path.States) < len(states) {
		return r.expanded.Context.Err()
	}
	rest := 0.0
	for step := len(states) - 1; step >= 0; step-- {
		if step < len(r.Path.Costs) {
			rest += r.Path.Costs[step]
		}
		h, err := r.estimate(states[step])
		if err != nil {
			return err
		}
		if Less(rest, h) {
			r.Overestimate = &Overestimate{step, h, rest}
		}
	}
	r.Guarantee = r.guarantee()
	return nil
}

func (r *run) guarantee() Guarantee {
	switch r.Algorithm {
	case UniformCost:
		return Cheapest
	case BreadthFirst, IterativeDeepening:
		if r.UniformCost {
			return Cheapest
		}
	case AStar, IDAStar:
		if r.Estimate == nil || r.Weight == 0 {
			return Cheapest
		}
		if r.Weight <= 1 && r.Overestimate == nil && (r.Tree || !r.NoReopening) {
			return CheapestIfAdmissible
		}
	}
	return NoGuarantee
}

func (r *run) observe(step Step) {
	if !r.Observe(step) {
		r.Observe = nil
	}
}
