package search

import (
	"errors"
	"slices"

	"github.com/thus-lang/thus/solver/internal/states"
)

// explorer runs the algorithms that keep a frontier. They differ in their
// queue, and in what they do with a state that comes up again.
type explorer struct {
	*run
	nodes   *store
	costs   column[float64] // of the best path to each node
	closed  column[bool]
	queue   queue // may hold closed nodes, which are skipped
	waiting int   // the open nodes
	next    Successors
	probe   *probe // nil unless the search is of a tree
}

func (r *run) byFrontier() ([]State, error) {
	x := &explorer{run: r, nodes: &store{Set: states.New(len(r.Start)), limit: r.maxStates()}, queue: &heap{}}
	if r.Tree {
		x.nodes.Set, x.probe = states.NewList(len(r.Start)), newProbe(r.Problem)
	}
	switch r.Algorithm {
	case BreadthFirst:
		x.queue = &fifo{}
	case DepthFirst:
		x.queue = &lifo{}
	}
	goal, err := x.search()
	if _, full := errors.AsType[*LimitError](err); full && r.Tree && x.probe.exhausts(r.expanded.Context, maxNodes) {
		err = nil
	}
	if goal == none || err != nil {
		r.Status = None
		return nil, err
	}
	return x.nodes.trail(goal), nil
}

func (x *explorer) search() (goal int, err error) {
	if _, _, err := x.reach(x.Start, none, 0); err != nil {
		return none, err
	}
	for x.queue.len() > 0 {
		x.PeakFrontier = max(x.PeakFrontier, x.waiting)
		node := int(x.queue.pop().node)
		if *x.closed.at(node) {
			continue
		}
		*x.closed.at(node) = true
		x.waiting--
		if x.Algorithm == DepthFirst && x.Tree { // all the nodes above it on the stack are done with
			x.nodes.Truncate(node + 1)
			x.nodes.parents.len, x.costs.len, x.closed.len = node+1, node+1, node+1
		}
		// Breadth-first search has tested every node but the root as it was generated.
		if x.Algorithm != BreadthFirst || node == 0 {
			if found, err := x.isGoal(node); found || err != nil {
				return node, err
			}
		}
		if goal, err = x.expand(node); goal != none || err != nil {
			return goal, err
		}
		if x.Tree && x.probe.isHopeless(&x.expanded) {
			break
		}
	}
	return none, nil
}

func (x *explorer) isGoal(node int) (bool, error) {
	found, err := x.Goal(x.nodes.At(node))
	if err != nil {
		return false, x.nodes.fault(x.Graph, node, err)
	}
	if found && x.Observe != nil {
		x.observe(Step{Node: x.describe(node), Goal: true})
	}
	return found, nil
}

func (x *explorer) expand(node int) (goal int, err error) {
	if err := x.expanded.Add(1); err != nil {
		return none, err
	}
	if err := x.next.fill(x.Graph, x.nodes.At(node)); err != nil {
		return none, x.nodes.fault(x.Graph, node, err)
	}
	var children []Child
	first := x.nodes.Len()
	for i := range x.next.costs {
		if x.Algorithm == DepthFirst { // a stack gives back the first successor first
			i = len(x.next.costs) - 1 - i
		}
		g := *x.costs.at(node) + x.next.costs[i]
		child, fate, err := x.reach(x.next.state(i), node, g)
		if err != nil {
			return none, err
		}
		if x.Observe != nil {
			children = append(children, Child{x.describeAt(child, g), i, fate})
		}
	}
	if x.Observe != nil {
		slices.SortFunc(children, func(a, b Child) int { return a.Choice - b.Choice })
		x.observe(Step{Node: x.describe(node), Children: children, Frontier: x.frontier()})
	}
	for child := first; x.Algorithm == BreadthFirst && child < x.nodes.Len(); child++ {
		if found, err := x.isGoal(child); found || err != nil {
			return child, err
		}
	}
	return none, nil
}

// reach deals with a path of cost g to a state.
func (x *explorer) reach(state State, parent int, g float64) (node int, fate Fate, err error) {
	node, added, err := x.nodes.add(state, parent)
	switch {
	case err != nil:
		return none, Repeated, err
	case added:
		x.costs.push(g)
		x.closed.push(false)
		x.waiting++
		return node, Added, x.enqueue(node)
	}
	if fate = x.again(node, g); fate == Repeated {
		return node, fate, nil
	}
	if fate == Reopened {
		*x.closed.at(node) = false
		x.waiting++
		x.Reopened++
	}
	*x.costs.at(node), *x.nodes.parents.at(node) = g, int32(parent)
	return node, fate, x.enqueue(node)
}

// again decides on another path to a known node.
func (x *explorer) again(node int, g float64) Fate {
	closed := *x.closed.at(node)
	switch {
	case x.Algorithm == BreadthFirst:
	case x.Algorithm == DepthFirst:
		if !closed { // the newest path goes first, as in the recursive form
			return Added
		}
	case !Less(g, *x.costs.at(node)):
	case !closed:
		return Cheaper
	case x.Algorithm == AStar && !x.NoReopening:
		return Reopened
	}
	return Repeated
}

func (x *explorer) enqueue(node int) error {
	if x.queue.len()/entriesPerState > x.nodes.limit {
		return &LimitError{x.nodes.limit}
	}
	h, err := x.estimate(x.nodes.At(node))
	if err != nil {
		return x.nodes.fault(x.Graph, node, err)
	}
	x.queue.push(entry{x.priority(*x.costs.at(node), h), float32(h), int32(node)})
	return nil
}

func (x *explorer) priority(g, h float64) float64 {
	if x.Algorithm == Greedy {
		return h
	}
	return g + float64(x.Weight*h) // the conversion stops a fused multiply-add, which would round differently
}

func (x *explorer) describe(node int) Node { return x.describeAt(node, *x.costs.at(node)) }

func (x *explorer) describeAt(node int, g float64) Node {
	state := slices.Clone(x.nodes.At(node))
	h, _ := x.estimate(state) // it worked when the node was queued
	return Node{node, state, g, h, x.priority(g, h)}
}

func (x *explorer) frontier() (nodes []Node) {
	listed := map[int32]bool{}
	for _, e := range x.queue.inOrder() {
		if !*x.closed.at(int(e.node)) && !listed[e.node] {
			listed[e.node], nodes = true, append(nodes, x.describe(int(e.node)))
		}
	}
	return nodes
}
