package global

// Overload checking, and on a machine edge finding, after Vilím.
//
// Rule: the tasks that lie within a window of time cannot take more energy, which is
// duration times need, than the capacity gives in that window. An optional task
// that would overload a window is absent. On a machine, a task that would overload
// a window by ending in it comes after all of the window's tasks.
//
// Reason: the tasks of the window, each with the bounds of the widest window
// that is still overloaded, which are weaker than its own.

import (
	"math"
	"math/bits"
	"slices"

	"github.com/thus-lang/thus/solver/sat"
)

type energy struct {
	tasks    []Task
	capacity sat.Int
	machine  bool
	pace     pace

	byStart, byEnd []ranked // by earliest start, and by latest end
	sizes          []size   // by task
	tree           envelopeTree
}

// size is the least that a task takes, and its leaf of the tree.
type size struct {
	duration, need int64
	leaf           int
}

// addEnergy does nothing if an energy could overflow.
func addEnergy(s *sat.Solver, when sat.Lit, tasks []Task, capacity sat.Int, machine bool) {
	total := 0.0
	for _, t := range tasks {
		reach := math.Abs(float64(s.Low(t.Start))) + math.Abs(float64(s.High(t.End)))
		total += float64(max(1, s.High(t.Duration)))*float64(max(1, s.High(t.Need))) + reach*float64(max(1, s.High(capacity)))
	}
	if total > -noEnvelope/2 {
		return
	}
	n := len(tasks)
	e := &energy{
		tasks: tasks, capacity: capacity, machine: machine, byStart: newRanking(n), byEnd: newRanking(n),
		sizes: make([]size, n), tree: make(envelopeTree, 2<<bits.Len(uint(n-1))),
	}
	wakeOnTasks(s, s.Add(e, when, sat.Costly), tasks, capacity)
}

// Propagate takes the tasks out of the window from the last end to the first.
func (e *energy) Propagate(s *sat.Solver) bool {
	capacity := s.High(e.capacity)
	if capacity < 1 || !e.pace.due(max(1, energyPatience/len(e.tasks))) {
		return true
	}
	e.fill(s, capacity)
	for _, last := range slices.Backward(e.byEnd) {
		task, size := &e.tasks[last.index], e.sizes[last.index]
		alone := envelopeOf(capacity*e.byStart[size.leaf].key, size.duration*size.need)
		present := e.tree.leaf(size.leaf).energy > 0
		if !present && !s.Holds(task.Present.Not()) {
			e.tree.set(size.leaf, alone.asCandidate())
		}
		if e.tree[1].reach > capacity*last.key {
			e.pace.paid()
			first := e.tree.firstOfReach()
			return s.Fail(e.window(s, first, first, floorDiv(e.tree[1].reach-1, capacity), capacity))
		}
		for e.tree[1].reachWithOne > capacity*last.key {
			first, candidate := e.tree.firstOfReachWithOne()
			if !e.expel(s, first, candidate, capacity) {
				return false
			}
			e.tree.set(candidate, emptyEnvelope)
		}
		if present && e.machine {
			e.tree.set(size.leaf, alone.asCandidate())
		} else if present {
			e.tree.set(size.leaf, emptyEnvelope)
		}
	}
	return true
}

// fill puts every task that is present in the tree.
func (e *energy) fill(s *sat.Solver, capacity int64) {
	s.Charge(len(e.tasks) * bits.Len(uint(len(e.tree))))
	for k := range e.tasks {
		e.byStart[k].key, e.byEnd[k].key = s.Low(e.tasks[e.byStart[k].index].Start), s.High(e.tasks[e.byEnd[k].index].End)
	}
	resort(e.byStart)
	resort(e.byEnd)
	for leaf := range len(e.tree) / 2 {
		if *e.tree.leaf(leaf) = emptyEnvelope; leaf >= len(e.tasks) {
			continue
		}
		start := e.byStart[leaf]
		task := &e.tasks[start.index]
		size := size{max(1, s.Low(task.Duration)), max(1, s.Low(task.Need)), leaf}
		if e.sizes[start.index] = size; s.Holds(task.Present) {
			*e.tree.leaf(leaf) = envelopeOf(capacity*start.key, size.duration*size.need)
		}
	}
	e.tree.rebuild()
}

// expel draws the conclusion for a candidate that overloads the window from the leaf first on.
func (e *energy) expel(s *sat.Solver, first, candidate int, capacity int64) bool {
	index, end := e.byStart[candidate].index, floorDiv(e.tree[1].reachWithOne-1, capacity)
	task := &e.tasks[index]
	because := func(other int) *sat.Reason {
		e.pace.paid()
		why := e.window(s, min(first, other), max(first, other), end, capacity)
		why.Bound(task.Start.AtLeast(e.byStart[first].key))
		e.takes(why, index)
		return why
	}
	switch {
	case !s.Holds(task.Present) && s.High(task.End) <= end:
		why := because(first)
		why.Bound(task.End.AtMost(end))
		return s.Imply(task.Present.Not(), why)
	case e.machine && s.Holds(task.Present) && e.tree[1].reach > s.Low(task.Start):
		why := because(e.tree.firstOfReach())
		why.Lit(task.Present)
		return s.Tighten(task.Start.AtLeast(e.tree[1].reach), why)
	}
	return true
}

// window says that the tasks in the tree, from the leaf outer on, end in time, and
// start no sooner than that leaf does; and that those from inner on start no sooner than it.
func (e *energy) window(s *sat.Solver, outer, inner int, end, capacity int64) *sat.Reason {
	why := s.Because()
	why.Bound(e.capacity.AtMost(capacity))
	start := e.byStart[outer].key
	for leaf := outer; leaf < len(e.tasks); leaf++ {
		if leaf == inner {
			start = e.byStart[inner].key
		}
		if index := e.byStart[leaf].index; e.tree.leaf(leaf).energy > 0 {
			task := &e.tasks[index]
			why.Lit(task.Present)
			why.Bound(task.Start.AtLeast(start), task.End.AtMost(end))
			e.takes(why, index)
		}
	}
	return why
}

func (e *energy) takes(why *sat.Reason, index int) {
	task, size := &e.tasks[index], e.sizes[index]
	if needs(why, task, size.need); size.duration > 1 {
		why.Bound(task.Duration.AtLeast(size.duration))
	}
}

// floorDiv rounds down, for a positive divisor.
func floorDiv(a, b int64) int64 {
	if a < 0 {
		return (a+1)/b - 1
	}
	return a / b
}
