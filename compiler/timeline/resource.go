package timeline

import (
	"slices"

	"github.com/thus-lang/thus/compiler/term"
)

// resource is tasks that share a capacity. One statement says so, or one for each two of the tasks, or it is a pool of other resources.
type resource struct {
	tasks    []task
	capacity amount
	varies   bool // whether any task may be absent, or is of unknown size

	source Source
	apart  map[[2]int][]Source // by two tasks, the earlier first
	pooled []*resource
}

// task starts at the value of a side plus an offset.
type task struct {
	term.Task
	slot
	// present, long and large estimate its terms, if its resource varies.
	present, long, large estimate

	// In a pool, ways has the tasks of which this is one, and cover the statement that says that one of them is there, if that takes one.
	ways  []way
	cover []Source
}

// slot is a task with the size that it is known to have at least, and its window.
type slot struct {
	task, side             int
	offset, duration, need int64
	earliest, latest       int64 // start
}

// mirrored is the slot with time running backwards.
func (t slot) mirrored() slot {
	t.side, t.offset, t.earliest, t.latest = t.side^1, -t.offset-t.duration, -t.latest-t.duration, -t.earliest-t.duration
	return t
}

type amount struct {
	term.Number
	estimate
}

// way is a task of a resource.
type way struct {
	*resource
	at int
}

func (w way) task() *task { return &w.tasks[w.at] }

// offsetOf reads n as a time, or Zero, plus a constant.
func (r *reader) offsetOf(n term.Number) (time term.Number, offset int64, ok bool) {
	time, offset = withoutConstant(r.terms, n)
	return time, offset, max(offset, -offset) <= latestTime && (time == Zero || r.mayBeTime(time))
}

func (r *reader) addTask(to *resource, t term.Task) (added bool) {
	time, offset, isPlain := r.offsetOf(t.Start)
	duration, longest := r.terms.Bounds(t.Duration)
	need, largest := r.terms.Bounds(t.Need)
	if !isPlain || longest > 2*latestTime || largest > largestNeed {
		return false
	}
	side := r.sideOf(Zero, time)
	to.tasks, r.quantities[side/2].isStart = append(to.tasks, task{Task: t, slot: slot{task: len(to.tasks), side: side, offset: offset, duration: duration, need: need}}), true
	return true
}

func (r *reader) isFixed(t term.Task) bool {
	_, isTimed := r.terms.Fixed(t.Duration)
	_, isSized := r.terms.Fixed(t.Need)
	return t.Present == term.True && isTimed && isSized
}

// readResource also keeps apart each two tasks that are too large to run at once.
func (r *reader) readResource(stated term.Resource, source Source) {
	read := &resource{source: source, capacity: amount{Number: stated.Capacity}}
	addRule := func(f term.Formula) {
		if f != term.True {
			r.rest = append(r.rest, Source{Unit: source.Unit, Likewise: source.Likewise, formula: f})
		}
	}
	addRule(r.terms.AtLeast(stated.Capacity, 0))
	_, largest := r.terms.Bounds(stated.Capacity)
	for _, t := range stated.Tasks {
		if largest <= largestNeed && r.addTask(read, t) {
			addRule(r.terms.Implies(t.Present, r.terms.LessOrEqual(t.Need, stated.Capacity)))
		}
	}
	if len(read.tasks) < len(stated.Tasks) { // the rest count only once all is settled
		addRule(source.formula)
	}
	for i, b := range read.tasks {
		for _, a := range read.tasks[:i] {
			if !r.terms.Clash(stated, a.Task, b.Task) {
				continue
			}
			if source.clash = &[2]term.Task{a.Task, b.Task}; a.side != b.side && r.isFixed(a.Task) && r.isFixed(b.Task) {
				first, second := r.quantities[a.side/2].then, r.quantities[b.side/2].then
				r.addPair(Gap{first, second, a.offset + a.duration - b.offset}, Gap{second, first, b.offset + b.duration - a.offset}, source)
			} else {
				addRule(source.Formula(r.terms))
			}
		}
	}
	r.resources, r.evident = append(r.resources, read), true
}

// measureResources has each resource watch what it depends on.
func (r *reader) measureResources() {
	for i, res := range r.resources {
		res.varies = slices.ContainsFunc(res.tasks, func(t task) bool { return !r.isFixed(t.Task) })
		res.capacity.estimate = r.estimateNumber(res.capacity.Number)
		read := slices.Clone(res.capacity.reads)
		for k := range res.tasks {
			t := &res.tasks[k]
			if read = append(read, t.side/2); res.varies {
				t.present, t.long, t.large = r.estimateFormula(t.Present), r.estimateNumber(t.Duration), r.estimateNumber(t.Need)
				read = append(read, t.reads()...)
			}
		}
		slices.Sort(read)
		for _, q := range slices.Compact(read) {
			r.quantities[q].resources = append(r.quantities[q].resources, i)
		}
	}
}

// reads lists the quantities that settle whether a task is there, and its size.
func (t *task) reads() []int { return slices.Concat(t.present.reads, t.long.reads, t.large.reads) }

// sourcesFor gives the statements that make some of the tasks share the resource.
func (r *resource) sourcesFor(tasks []int) (sources []Source) {
	if r.apart == nil && r.pooled == nil {
		return []Source{r.source}
	}
	for _, member := range r.pooled {
		if there := r.waysIn(member, tasks); len(there) > 0 {
			sources = append(sources, member.sourcesFor(there)...)
		}
	}
	for i, a := range tasks {
		for _, b := range tasks[i+1:] {
			sources = append(sources, r.apart[[2]int{min(a, b), max(a, b)}]...)
		}
	}
	return sources
}

// waysIn gives the tasks that some of a pool are in one of its members.
func (r *resource) waysIn(member *resource, tasks []int) (there []int) {
	for _, t := range tasks {
		for _, w := range r.tasks[t].ways {
			if w.resource == member {
				there = append(there, w.at)
			}
		}
	}
	return there
}
