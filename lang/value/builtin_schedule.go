package value

import (
	"cmp"
	"fmt"
	"slices"
)

// Task takes Need of a resource from Start until just before Start + Duration.
type Task struct{ Start, Duration, Need int64 }

// Fit reports whether the tasks never need more than the capacity at one time.
// Their ends must not overflow. One whose duration or need is not positive takes nothing.
func Fit(tasks []Task, capacity int64) bool {
	type change struct{ time, need int64 }
	changes := make([]change, 0, 2*len(tasks))
	for _, t := range tasks {
		if t.Duration > 0 && t.Need > 0 {
			changes = append(changes, change{t.Start, t.Need}, change{t.Start + t.Duration, -t.Need})
		}
	}
	// At one time ends come before starts, so a task may begin as another ends.
	slices.SortFunc(changes, func(a, b change) int { return cmp.Or(cmp.Compare(a.time, b.time), cmp.Compare(a.need, b.need)) })
	free := capacity
	for _, c := range changes {
		if c.need > free {
			return false
		}
		free -= c.need
	}
	return capacity >= 0
}

// TaskShape is the parts that a task is written with.
type TaskShape []string

// The tasks of `no_overlap`, and those of `cumulative`.
var (
	MachineTask  = TaskShape{"start", "duration"}
	ResourceTask = TaskShape{"start", "duration", "need"}
)

// Split gives the parts of a task, and refuses any that is known and wrong.
func (shape TaskShape) Split(task Value) ([]Value, error) {
	parts, ok := Parts(task)
	if !ok || len(parts) != len(shape) {
		written := "(start, duration)"
		if len(shape) == len(ResourceTask) {
			written = "(start, duration, need)"
		}
		got := Describe(task)
		if ok {
			got = "one with " + Plural(len(parts), "part")
		}
		return nil, fmt.Errorf("a task is written %s here, and this is %s", written, got)
	}
	for i, part := range parts {
		if part.Kind() == KindUnknown {
			continue
		}
		if n, whole := Whole(part); !whole {
			return nil, fmt.Errorf("the %s of a task is a whole number, not %s", shape[i], Brief(part))
		} else if n < 0 && i > 0 {
			return nil, fmt.Errorf("the %s of a task cannot be negative, and this is %d", shape[i], n)
		}
	}
	return parts, nil
}

func noOverlap(args []Value) (Value, error) { return MachineTask.fit(args[0], Int(1)) }

func cumulative(args []Value) (Value, error) { return ResourceTask.fit(args[0], args[1]) }

func (shape TaskShape) fit(list, capacity Value) (Value, error) {
	items, err := itemsOf(list)
	if err != nil {
		return nil, err
	}
	most, whole := Whole(capacity)
	if !whole {
		return nil, wrongArgument{"a whole number as its capacity", capacity}
	}
	tasks := make([]Task, len(items))
	for i, item := range items {
		parts, err := shape.Split(item)
		if err != nil {
			return nil, err
		}
		numbers := [3]int64{2: 1}
		for k, part := range parts {
			numbers[k], _ = Whole(part)
		}
		if _, fits := AddInts(numbers[0], numbers[1]); !fits {
			return nil, ErrOverflow
		}
		tasks[i] = Task{numbers[0], numbers[1], numbers[2]}
	}
	return Bool(Fit(tasks, most)), nil
}

// TourFaults is 0 if going from each node i to next[i] makes one round trip through
// all the nodes that are not skipped. Otherwise it counts the separate paths but
// one, and those that do not close. -1 leads nowhere. It changes skipped.
func TourFaults(next []int, skipped []bool) int {
	faults := 0
	for start := range next {
		if skipped[start] {
			continue
		}
		at := start
		for ; at >= 0 && !skipped[at]; at = next[at] {
			skipped[at] = true
		}
		if faults++; at != start {
			faults++
		}
	}
	return max(0, faults-1)
}

// Successors reads the argument of `circuit`. A list is a map from 1, 2 and so on.
func Successors(v Value) (nodes *Set, next []Value, err error) {
	if m, ok := v.(*Map); ok {
		return m.Keys(), m.Values(), nil
	}
	next, ok := Parts(v)
	if !ok {
		return nil, nil, fmt.Errorf("`circuit` needs a map from each node to the next, not %s", Describe(v))
	}
	nodes, err = NewRange(1, int64(len(next)))
	return nodes, next, err
}

// NotANode is the error for a successor that is of another kind than the nodes.
func NotANode(successor Value, nodes *Set) error {
	return fmt.Errorf("`circuit` leads to %s here, and each node is %s", Describe(successor), Describe(nodes.At(0)))
}

func circuit(args []Value) (Value, error) {
	nodes, successors, err := Successors(args[0])
	if err != nil {
		return nil, err
	}
	next := make([]int, len(successors))
	for i, successor := range successors {
		place, found := nodes.Find(successor)
		if next[i] = place; !found {
			next[i] = -1
			if items, _ := Items(nodes); successor.Kind() != KindNull && !slices.ContainsFunc(items, func(node Value) bool { return Alike(node, successor) }) {
				return nil, NotANode(successor, nodes)
			}
			break
		}
	}
	return Bool(!slices.Contains(next, -1) && TourFaults(next, make([]bool, len(next))) == 0), nil
}
