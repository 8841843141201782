package game

import (
	"context"
	"math"
	"slices"
)

// retrograde solves a graph. A state whose successors are all solved is solved
// as the search would. The others lie on or before a cycle: their values rise
// or fall from 0, which endless play is worth, until nothing changes.
type retrograde[M any] struct {
	*graph[M]
	ctx          context.Context
	predecessors func(int32) []int32
	moves        []int32
	looping      []int32 // the states on or before a cycle
	loops        []bool  // whether each state is one of those
	// slack is the difference below which values count as equal. Without chance it is 0.
	slack float64
	work  int // what is left of the allowance for values to settle
}

func solve[M any](ctx context.Context, g *graph[M]) (*Table, error) {
	r := &retrograde[M]{graph: g, ctx: ctx, predecessors: g.predecessors(), moves: make([]int32, len(g.movers))}
	r.solveAcyclic()
	if len(g.odds) > 0 {
		for _, s := range g.scores {
			r.slack = max(r.slack, 1e-11*math.Abs(s.value))
		}
	}
	r.work = settlingWork + settlingWorkPerState*len(r.looping)
	components, queued := r.components(), make([]queueing, len(r.movers))
	for len(r.looping) > 0 && r.work > 0 && ctx.Err() == nil {
		for _, component := range components {
			r.settle(component, queued)
		}
		if r.pace() {
			break
		}
	}
	return &Table{states: g.states, scores: g.scores, moves: r.moves, Cycles: len(r.looping) > 0, Exact: r.work > 0 || len(r.looping) == 0}, ctx.Err()
}

// backUp scores a state from its successors.
func (r *retrograde[M]) backUp(i int32) score {
	mover, successors := int(r.movers[i]), r.successors(i)
	if mover == Chance {
		odds := r.odds[r.first[i]:r.first[i+1]]
		m := newMean(slices.Min(odds))
		for k, next := range successors {
			m.add(odds[k], r.scores[next])
		}
		return m.score()
	}
	best := worst(mover)
	for place, next := range successors {
		if s := r.scores[next]; s.beats(best, mover) {
			best, r.moves[i] = s, int32(place)
		}
	}
	return best.earlier()
}

func (r *retrograde[M]) solveAcyclic() {
	waiting := make([]int32, len(r.movers))
	var solved []int32
	for i := range int32(len(waiting)) {
		if waiting[i] = int32(len(r.successors(i))); waiting[i] == 0 {
			solved = append(solved, i)
		}
	}
	for k := 0; k < len(solved) && r.ctx.Err() == nil; k++ {
		for _, i := range r.predecessors(solved[k]) {
			if waiting[i]--; waiting[i] == 0 {
				r.scores[i], solved = r.backUp(i), append(solved, i)
			}
		}
	}
	r.loops = make([]bool, len(waiting))
	for i, n := range slices.Backward(waiting) {
		if n > 0 {
			r.looping, r.loops[i] = append(r.looping, int32(i)), true
		}
	}
}

// queueing is where a state stands while a component settles.
type queueing uint8

const (
	outside queueing = iota
	idle
	due
)

// settle backs up the values of a component until they stop changing.
func (r *retrograde[M]) settle(component []int32, queued []queueing) {
	mark := func(as queueing) {
		for _, i := range component {
			queued[i] = as
		}
	}
	mark(due)
	defer mark(outside)
	var next []int32
	for round := slices.Clone(component); len(round) > 0 && r.work > 0; round, next = next, round[:0] {
		for _, i := range round {
			if r.work--; r.ctx.Err() != nil {
				return
			}
			queued[i] = idle
			value := r.backUp(i).value
			if math.Abs(value-r.scores[i].value) <= r.slack/1e3 {
				continue
			}
			r.scores[i] = score{value: value}
			for _, before := range r.predecessors(i) {
				if queued[before] == idle {
					queued[before], next = due, append(next, before)
				}
			}
		}
	}
}

// pace finds how far each looping state is from its end, nearest first, and a
// move that gets there: the player who gains takes the nearest of the best
// moves, and the other the furthest. It reports whether every state has one.
//
// One that has none was keeping up a value by going round in a circle, which
// chance can bring about by overshooting on the way. It starts again from 0.
func (r *retrograde[M]) pace() bool {
	waiting := make([]int32, len(r.movers)) // successors that must have a length first
	var byLength [][]int32
	reach := func(i, length int32) {
		for int(length) >= len(byLength) {
			byLength = append(byLength, nil)
		}
		byLength[length] = append(byLength[length], i)
		r.scores[i].pace = -sign(r.scores[i].value) * length
	}
	for i := range int32(len(waiting)) {
		if !r.loops[i] {
			reach(i, r.scores[i].length())
		} else if waiting[i] = r.needs(i); waiting[i] == 0 {
			reach(i, 0)
		}
	}
	for length := int32(0); int(length) < len(byLength); length++ {
		for k := 0; k < len(byLength[length]) && r.ctx.Err() == nil; k++ {
			next := byLength[length][k]
			for _, i := range r.predecessors(next) {
				if waiting[i] == 0 || r.movers[i] != Chance && !r.keeps(i, next) {
					continue
				}
				if waiting[i]--; waiting[i] > 0 {
					continue
				}
				if r.movers[i] == Chance {
					reach(i, length)
				} else {
					r.moves[i] = int32(slices.Index(r.successors(i), next))
					reach(i, length+1)
				}
			}
		}
	}
	r.work -= len(waiting)
	all := true
	for _, i := range r.looping {
		if waiting[i] > 0 {
			r.scores[i], all = score{}, false
		}
	}
	return all
}

// keeps reports whether going from state i to next leaves the value as it is.
func (r *retrograde[M]) keeps(i, next int32) bool {
	return math.Abs(r.scores[i].value-r.scores[next].value) <= r.slack
}

// needs is the number of successors that must have a length before state i has.
func (r *retrograde[M]) needs(i int32) (n int32) {
	value, mover := r.scores[i].value, r.movers[i]
	switch {
	case math.Abs(value) <= r.slack:
		r.scores[i] = score{}
		return 0
	case mover == Chance || value > 0 == (mover == 0):
		return 1
	}
	for _, next := range r.successors(i) {
		if r.keeps(i, next) {
			n++
		}
	}
	return n
}
