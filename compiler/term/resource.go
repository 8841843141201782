package term

import (
	"cmp"
	"slices"
	"sort"

	"github.com/thus-lang/thus/lang/value"
)

// Task takes Need of a resource from Start until just before Start + Duration, if it is Present.
type Task struct {
	Start, Duration, Need Number
	Present               Formula
}

// Resource is tasks that share a capacity. A machine has capacity 1, and each of its tasks needs 1.
type Resource struct {
	Tasks    []Task
	Capacity Number
}

// Resource reads an OpCumulative. A task that is present has a positive duration and need.
func (n Node) Resource() Resource {
	r := Resource{Tasks: make([]Task, len(n.Formulas)), Capacity: n.Numbers[3*len(n.Formulas)]}
	for i, present := range n.Formulas {
		r.Tasks[i] = Task{n.Numbers[3*i], n.Numbers[3*i+1], n.Numbers[3*i+2], present}
	}
	return r
}

// Cumulative holds when the tasks never need more than the capacity at one time.
// Each task's end, and the total of the needs, must be within MaxMagnitude.
func (s *Store) Cumulative(r Resource) Formula {
	var tasks []Task
	for _, t := range r.Tasks {
		if t.Present = s.And(t.Present, s.AtLeast(t.Duration, 1), s.AtLeast(t.Need, 1)); t.Present != False {
			tasks = append(tasks, Task{t.Start, s.wherePositive(t.Duration), s.wherePositive(t.Need), t.Present})
		}
	}
	// One order makes tasks that are alike interchangeable.
	slices.SortFunc(tasks, func(a, b Task) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.Duration, b.Duration), cmp.Compare(a.Need, b.Need), cmp.Compare(a.Present, b.Present))
	})
	if len(tasks) <= 2 {
		return s.decomposeResource(Resource{tasks, r.Capacity}, func(int) bool { return true })
	}
	node := Node{Op: OpCumulative}
	for _, t := range tasks {
		node.Formulas, node.Numbers = append(node.Formulas, t.Present), append(node.Numbers, t.Start, t.Duration, t.Need)
	}
	node.Numbers = append(node.Numbers, r.Capacity)
	return s.formula(node)
}

// wherePositive is a constant for `if c then 5 else 0`, and otherwise n.
func (s *Store) wherePositive(n Number) Number {
	if values := s.Values(n); values.Len() == 2 && values.Low <= 0 {
		return s.Constant(values.High)
	}
	return n
}

func (r Resource) holds(operands Operands) bool {
	return value.Fit(r.present(operands), operands.Value(r.Capacity))
}

// Peak is the least capacity in which the tasks fit.
func (r Resource) Peak(operands Operands) int64 {
	tasks, total := r.present(operands), int64(0)
	for _, t := range tasks {
		total += max(t.Need, 0)
	}
	return int64(sort.Search(int(total), func(capacity int) bool { return value.Fit(tasks, int64(capacity)) }))
}

func (r Resource) present(operands Operands) (tasks []value.Task) {
	for _, t := range r.Tasks {
		if operands.Holds(t.Present) {
			tasks = append(tasks, value.Task{Start: operands.Value(t.Start), Duration: operands.Value(t.Duration), Need: operands.Value(t.Need)})
		}
	}
	return tasks
}

// End is the time at which the task has finished.
func (s *Store) End(t Task) Number {
	end := s.NewSum()
	end.Add(1, t.Start)
	end.Add(1, t.Duration)
	end.merge()
	return end.build()
}

// Precedes holds when a ends by the time that b starts.
func (s *Store) Precedes(a, b Task) Formula { return s.LessOrEqual(s.End(a), b.Start) }

// Clash reports whether two tasks always need too much to run at once.
func (s *Store) Clash(r Resource, a, b Task) bool {
	first, _ := s.Bounds(a.Need)
	second, _ := s.Bounds(b.Need)
	_, capacity := s.Bounds(r.Capacity)
	return max(first, 1)+max(second, 1) > capacity
}

// Apart holds when one task ends before the other starts, or one is absent.
func (s *Store) Apart(a, b Task) Formula {
	return s.Or(a.Present.Not(), b.Present.Not(), s.Precedes(a, b), s.Precedes(b, a))
}

// decomposeResource keeps the pairs that clash apart. The load only rises when a
// task starts, so at each start it adds up the other tasks that are running.
func (s *Store) decomposeResource(r Resource, spend func(int) bool) Formula {
	const sizeOfPair = 8
	conditions := []Formula{s.AtLeast(r.Capacity, 0)}
	for i, a := range r.Tasks {
		if !spend(sizeOfPair * len(r.Tasks)) {
			return False
		}
		load := s.NewSum()
		load.Add(1, a.Need)
		for j, b := range r.Tasks {
			switch {
			case i == j:
			case !s.Clash(r, a, b):
				running := s.And(b.Present, s.LessOrEqual(b.Start, a.Start), s.Precedes(b, a).Not())
				load.Add(1, s.Either(running, b.Need, 0))
			case i < j:
				conditions = append(conditions, s.Apart(a, b))
			}
		}
		load.Add(-1, r.Capacity)
		conditions = append(conditions, s.Implies(a.Present, load.atMostZero()))
	}
	return s.And(conditions...)
}
