package global

import (
	"cmp"
	"slices"

	"github.com/thus-lang/thus/solver/sat"
)

// Task takes Need of a resource from Start until just before End, if it is Present.
// The caller sees to it that End is Start + Duration, and that a task that is
// present has a positive duration and need.
type Task struct {
	Start, Duration, End, Need sat.Int
	Present                    sat.Lit
}

// mirrored runs time backwards, so that a rule for earliest starts also gives latest ends.
func mirrored(tasks []Task) []Task {
	mirror := slices.Clone(tasks)
	for i, t := range tasks {
		mirror[i].Start, mirror[i].End = t.End.Neg(), t.Start.Neg()
	}
	return mirror
}

// wakeOnTasks wakes a propagator whenever a task has less room or needs more.
func wakeOnTasks(s *sat.Solver, h sat.Handle, tasks []Task, capacity sat.Int) {
	s.WakeOnHigh(capacity, h)
	for _, t := range tasks {
		for _, x := range []sat.Int{t.Start, t.End, t.Duration, t.Need} {
			s.WakeOnLow(x, h)
		}
		s.WakeOnHigh(t.Start, h)
		s.WakeOnHigh(t.End, h)
		s.WakeOn(t.Present, h)
	}
}

// AddMachine keeps tasks, each of need 1, from overlapping. It only adds strength:
// the caller must also keep each pair apart, or call AddResource.
func AddMachine(s *sat.Solver, when sat.Lit, tasks []Task) {
	if len(tasks) > mostForEdgeFinding {
		addEnergy(s, when, tasks, sat.Constant(1), false)
		return
	}
	for _, side := range [][]Task{tasks, mirrored(tasks)} {
		addEnergy(s, when, side, sat.Constant(1), true)
	}
}

// AddResource keeps the tasks within a capacity, which must not be negative.
func AddResource(s *sat.Solver, when sat.Lit, tasks []Task, capacity sat.Int) {
	wakeOnTasks(s, s.Add(newTimetable(tasks, capacity), when, sat.Cheap), tasks, capacity)
	addEnergy(s, when, tasks, capacity, false)
}

// ranked is an index with the key that it is sorted by.
type ranked struct {
	key   int64
	index int
}

func newRanking(n int) []ranked {
	ranking := make([]ranked, n)
	for i := range ranking {
		ranking[i].index = i
	}
	return ranking
}

// resort sorts a ranking whose keys have changed. Few do between two runs, so it
// moves them one by one, unless that turns out to be slow.
func resort(ranking []ranked) {
	moves := 16 * len(ranking)
	for i := 1; i < len(ranking); i++ {
		item, at := ranking[i], i
		for ; at > 0 && ranking[at-1].key > item.key; at-- {
			ranking[at] = ranking[at-1]
		}
		ranking[at] = item
		if moves -= i - at; moves < 0 {
			slices.SortStableFunc(ranking, func(a, b ranked) int { return cmp.Compare(a.key, b.key) })
			return
		}
	}
}
