package search

import (
	"context"
	"math"
	"slices"
)

// Verdict is what Audit found out about an estimate.
type Verdict struct {
	States  int
	AtStart float64 // the estimate there
	// Inconsistency is nil if the estimate is consistent, and Excess if it is admissible.
	Inconsistency *Inconsistency
	Excess        *Excess
}

// Inconsistency is an edge along which the estimate falls by more than the
// cost, or else a goal whose estimate is not 0. It is at the end of Path.
type Inconsistency struct {
	Path          Path
	AtGoal        bool
	Before, After float64
}

// Excess is a state whose estimate is above the cost of the cheapest path from it to a goal.
type Excess struct {
	To, From Path // from the start, and on to the goal
	Estimate float64
}

// auditor numbers states breadth first, so its counterexamples are those nearest the start.
type auditor struct {
	*traversal
	Verdict
	estimates column[float64]
	goals     column[bool]
}

// Audit checks the problem's estimate in every state that a search could reach.
func Audit(ctx context.Context, p Problem) (Verdict, error) {
	a := &auditor{traversal: newTraversal(ctx, p)}
	err := a.checkConsistency()
	// A consistent estimate is admissible.
	if err == nil && a.Inconsistency != nil {
		err = a.checkAdmissibility()
	}
	return a.Verdict, err
}

// note estimates and tests a node, if it is new.
func (a *auditor) note(node int) error {
	if node < a.estimates.len {
		return nil
	}
	h, err := a.estimate(a.nodes.At(node))
	goal := false
	if err == nil {
		goal, err = a.Goal(a.nodes.At(node))
	}
	if err != nil {
		return a.nodes.fault(a.Graph, node, err)
	}
	a.estimates.push(h)
	a.goals.push(goal)
	if goal && h > 0 && a.Inconsistency == nil {
		a.Inconsistency = &Inconsistency{Path: Path{States: a.nodes.trail(node)}, AtGoal: true, After: h}
	}
	return nil
}

// eachEdge visits the edges from every node that is no goal.
func (a *auditor) eachEdge(visit func(from, to int, cost float64) error) error {
	for node := 0; node < a.nodes.Len(); node++ {
		if *a.goals.at(node) {
			continue
		}
		if err := a.expand(node, func(choice, child int) error { return visit(node, child, a.next.costs[choice]) }); err != nil {
			return err
		}
	}
	return nil
}

func (a *auditor) checkConsistency() error {
	if err := a.note(0); err != nil {
		return err
	}
	err := a.eachEdge(func(from, to int, cost float64) error {
		if err := a.note(to); err != nil {
			return err
		}
		if before, after := *a.estimates.at(from), *a.estimates.at(to); a.Inconsistency == nil && Less(cost+after, before) {
			states := append(a.nodes.trail(from), slices.Clone(a.nodes.At(to)))
			a.Inconsistency = &Inconsistency{Path: Path{States: states}, Before: before, After: after}
		}
		return nil
	})
	if a.States, a.AtStart = a.nodes.Len(), *a.estimates.at(0); a.Inconsistency != nil {
		a.Inconsistency.Path = retrace(a.Graph, a.Inconsistency.Path.States)
	}
	return err
}

// backEdge is one of a list of the edges into a node.
type backEdge struct {
	cost       float64
	from, next int32
}

func (a *auditor) checkAdmissibility() error {
	var edges column[backEdge]
	into := slices.Repeat([]int32{none}, a.nodes.Len())
	err := a.eachEdge(func(from, to int, cost float64) error {
		if edges.len >= min(entriesPerState*a.maxStates(), maxNodes) {
			return &LimitError{a.maxStates()}
		}
		edges.push(backEdge{cost, int32(from), into[to]})
		into[to] = int32(edges.len - 1)
		return nil
	})
	if err != nil {
		return err
	}
	distances, onward, err := a.distancesToGoal(&edges, into)
	for node := 0; err == nil && node < len(distances); node++ {
		if h := *a.estimates.at(node); Less(distances[node], h) {
			var rest []State
			for at := node; at != none; at = int(onward[at]) {
				rest = append(rest, slices.Clone(a.nodes.At(at)))
			}
			a.Excess = &Excess{retrace(a.Graph, a.nodes.trail(node)), retrace(a.Graph, rest), h}
			break
		}
	}
	return err
}

// distancesToGoal is Dijkstra's algorithm, backwards. onward has the next node of each cheapest path.
func (a *auditor) distancesToGoal(edges *column[backEdge], into []int32) (distances []float64, onward []int32, err error) {
	distances, onward = slices.Repeat([]float64{math.Inf(1)}, len(into)), slices.Repeat([]int32{none}, len(into))
	var queue heap
	for node := range distances {
		if *a.goals.at(node) {
			distances[node] = 0
			queue.push(entry{node: int32(node)})
		}
	}
	for queue.len() > 0 && err == nil {
		nearest := queue.pop()
		if nearest.f > distances[nearest.node] {
			continue
		}
		for i := into[nearest.node]; i != none; i = edges.at(int(i)).next {
			if edge := edges.at(int(i)); nearest.f+edge.cost < distances[edge.from] {
				distances[edge.from], onward[edge.from] = nearest.f+edge.cost, nearest.node
				queue.push(entry{f: distances[edge.from], node: edge.from})
			}
		}
		err = a.expanded.Add(1)
	}
	return distances, onward, err
}
