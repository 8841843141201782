package global

// Values that must all differ, where there are too many to have a literal for each.
//
// Rule: two integers that are fixed cannot be equal. The search is told which values
// are taken, so that it seldom tries one.
//
// Reason: the bounds of the two.

import "github.com/thus-lang/thus/solver/sat"

type distinct struct {
	numbers []sat.Int
	handle  sat.Handle

	owners  map[int64]int32 // the last integer to have each value; it may have lost it since
	owned   []int64         // by integer
	pending []int32         // integers that were fixed, and are not among the owners yet
	waiting []bool          // by integer: whether it is pending
}

// AddDistinct requires the integers to differ.
func AddDistinct(s *sat.Solver, when sat.Lit, numbers []sat.Int) {
	d := &distinct{numbers: numbers, owners: map[int64]int32{}, owned: make([]int64, len(numbers)), waiting: make([]bool, len(numbers))}
	d.handle = s.Add(d, when, sat.Cheap)
	taken := func(k int64) bool { _, taken := d.owner(s, k); return taken }
	for i, x := range numbers {
		s.ListenToLow(x, d.handle, int32(i))
		s.ListenToLow(x.Neg(), d.handle, int32(i))
		s.Avoid(x, taken)
		d.Notify(s, int32(i))
	}
}

// AddHallIntervals keeps integers that differ out of any interval that others fill. It only
// adds strength. They are tasks of length 1 on one machine, and this is edge finding.
func AddHallIntervals(s *sat.Solver, when sat.Lit, numbers []sat.Int) {
	tasks := make([]Task, len(numbers))
	for i, x := range numbers {
		tasks[i] = Task{Start: x, Duration: sat.Constant(1), End: x.Plus(1), Need: sat.Constant(1), Present: s.True()}
	}
	AddMachine(s, when, tasks)
}

func (d *distinct) Notify(s *sat.Solver, i int32) bool {
	if x := d.numbers[i]; s.Low(x) == s.High(x) {
		if !d.waiting[i] {
			d.pending, d.waiting[i] = append(d.pending, i), true
		}
		s.Wake(d.handle)
	}
	return true
}

func (d *distinct) Undo(int32) {}

func (d *distinct) owner(s *sat.Solver, k int64) (i int32, taken bool) {
	i, taken = d.owners[k]
	return i, taken && s.Low(d.numbers[i]) == k && s.High(d.numbers[i]) == k
}

// Propagate leaves an integer pending while it clashes, since it may be the other that is undone.
func (d *distinct) Propagate(s *sat.Solver) bool {
	for len(d.pending) > 0 {
		i := d.pending[len(d.pending)-1]
		if x := d.numbers[i]; s.Low(x) == s.High(x) {
			k := s.Low(x)
			if other, taken := d.owner(s, k); taken && other != i {
				why, y := s.Because(), d.numbers[other]
				why.Bound(x.AtLeast(k), x.AtMost(k), y.AtLeast(k), y.AtMost(k))
				return s.Fail(why)
			}
			if d.owners[d.owned[i]] == i {
				delete(d.owners, d.owned[i])
			}
			d.owners[k], d.owned[i] = i, k
		}
		d.pending, d.waiting[i] = d.pending[:len(d.pending)-1], false
		s.Charge(4)
	}
	return true
}
