package game

import (
	"context"
	"errors"
	"slices"

	"github.com/thus-lang/thus/solver/work"
)

func (s *searcher[M]) run() (*Result[M], error) {
	if found, ended := s.ended(0); ended {
		return s.finish(&Result[M]{Value: found.value, Exact: s.err == nil})
	}
	if s.judged && s.Depth == 0 && s.Time == 0 && s.Nodes == 0 {
		s.Nodes = DefaultNodes
	}
	options := s.firstMoves()
	if len(options) == 0 {
		return s.finish(s.conclude(nil))
	}
	d := &deepening[M]{searcher: s, options: options, result: s.conclude(nil), whole: s.ctx, timed: s.ctx}
	if s.Time > 0 {
		var cancel context.CancelFunc
		d.timed, cancel = work.WithTimeout(s.ctx, s.Time)
		defer cancel()
	}
	if d.plainPass() {
		d.confirm()
	} else {
		d.deepen()
	}
	if d.spent() {
		s.err = nil
	}
	d.solveUnjudged()
	d.result.Passes = d.passes
	return s.finish(d.result)
}

// deepening searches ever deeper until the answer is exact or a limit is reached.
type deepening[M any] struct {
	*searcher[M]
	options []Option[M] // the first moves, in the order of the last pass
	result  *Result[M]  // of the last pass that was completed
	passes  []Pass[M]

	whole, timed context.Context // without and with the time limit
	// graph is explored alongside the search in case it is small enough to solve.
	graph *graph[M]
}

// spent reports whether the error is just that one of the search's own limits was reached.
func (d *deepening[M]) spent() bool {
	return errors.Is(d.err, errSpent) || interrupted(d.err) && d.whole.Err() == nil
}

func (d *deepening[M]) deepest() int {
	if d.Depth > 0 {
		return d.Depth
	}
	return MaxDepth
}

// plainPass tries a plain pass to the full depth, and reports whether that ends the search.
func (d *deepening[M]) plainPass() bool {
	d.plain = true
	if d.Depth != 1 {
		d.ctx, d.lastNode = d.timed, min(plainPassNodes, max(1, d.budget()/4))
	}
	d.pass(d.deepest())
	if d.result.Depth == MaxDepth {
		d.result.Depth = 0
	}
	if d.plain, d.ctx, d.lastNode = false, d.whole, 0; d.spent() {
		d.err = nil
		return false
	}
	return true
}

// budget is the number of nodes that the search may take.
func (d *deepening[M]) budget() int {
	const unlimited = 1 << 62
	switch {
	case d.Nodes > 0:
		return d.Nodes
	case d.repeats && d.Depth == 0 && d.Time == 0:
		return PatientNodes
	}
	return unlimited
}

func (d *deepening[M]) deepen() {
	stride, lastCost := 1, 0
	for depth := 1; ; depth = min(depth+stride, d.deepest()) {
		before := d.nodes
		d.pass(depth)
		cost := d.nodes - before
		d.ctx, d.lastNode = d.timed, d.budget()
		// A pass that has no hope of ending is not begun.
		last := d.spent() || depth == d.deepest() || lastCost > 0 && cost/lastCost*cost/2 > d.budget()-d.nodes
		if last || d.Depth == 0 {
			d.confirm()
		}
		if d.err != nil && !d.spent() || d.result.Exact || d.tabulate(last) || last {
			return
		}
		// Where a deeper pass costs little more, small steps would only repeat work.
		if depth > 4 && 2*cost < 3*lastCost {
			stride *= 2
		} else {
			stride = max(1, stride/2)
		}
		lastCost = cost
	}
}

// pass searches every first move to a depth. If it is cut short, the last result stands.
func (d *deepening[M]) pass(depth int) {
	d.depth, d.tracer = depth, newTracer[M](d.Trace)
	d.memo.pass++
	before, options := d.nodes, slices.Clone(d.options)
	if d.scoreAll(options, lowest, highest); d.err != nil {
		return
	}
	result := d.conclude(options)
	result.Steps, d.tracer = d.tracer.kept(), nil
	d.followTable(result)
	d.options, d.result = options, result
	if d.Trace > 0 {
		d.passes = append(d.passes, Pass[M]{depth, d.nodes - before, options[0].Move, result.Value})
	}
	// Reading off the lines is no part of the search's counts or limits.
	nodes, leaves, lastNode := d.nodes, d.leaves, d.lastNode
	d.lastNode = 0
	for i := range result.Options {
		result.Options[i].Line = d.line(result.Options[i], depth)
	}
	d.nodes, d.leaves, d.lastNode = nodes, leaves, lastNode
}

// scoreAll scores the first moves, the first of them within a window. Unless all values are wanted,
// one that is not the best gets a bound. Of equals the game's first wins, whatever the order here.
func (s *searcher[M]) scoreAll(options []Option[M], low, high score) {
	mover := s.frames[0].mover
	var best *Option[M]
	for i := 0; i < len(options) && s.err == nil; i++ {
		option, alpha, beta := &options[i], lowest, highest
		if best == nil || s.Rank || mover == Chance {
			option.score, best = s.after(0, option.Move, s.depth, low, high), option
			continue
		}
		switch winsTies := option.place < best.place; {
		case mover == 0 && winsTies:
			alpha = best.score.below()
		case mover == 0:
			alpha = best.score
		case winsTies:
			beta = best.score.above()
		default:
			beta = best.score
		}
		option.score = s.after(0, option.Move, s.depth, alpha, beta)
		if alpha.less(option.score) && option.score.less(beta) {
			best = option
		}
	}
}
