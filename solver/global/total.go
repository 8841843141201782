package global

// The total cost of a tour's arcs, from below.
//
// Rule: the total is at least the cost of the arcs that hold, and of the cheapest out of
// each other node. An arc that would take that past the limit cannot hold.
//
// Reason: the arcs that held at the time.

import (
	"cmp"
	"slices"

	"github.com/thus-lang/thus/solver/sat"
)

type total struct {
	arcs   [][]sat.Lit
	extra  [][]int64 // what each arc costs more than the cheapest out of its node
	dearer [][]int32 // by node, its arcs from the dearest down
	limit  sat.Int
	handle sat.Handle

	least int64
	held  []int32 // the tags of the arcs that hold, oldest first
	left  []int   // by node, how many of those leave it
}

func addTotal(s *sat.Solver, arcs [][]sat.Lit, costs [][]int64, limit sat.Int) {
	n := len(arcs)
	t := &total{arcs: arcs, limit: limit, left: make([]int, n)}
	t.handle = s.Add(t, s.True(), sat.Cheap)
	s.WakeOnHigh(limit, t.handle)
	for from, row := range costs {
		cheapest, extra, dearer := slices.Min(row), make([]int64, n), make([]int32, n)
		for to, cost := range row {
			extra[to], dearer[to] = cost-cheapest, int32(to)
		}
		slices.SortStableFunc(dearer, func(a, b int32) int { return cmp.Compare(extra[b], extra[a]) })
		t.least, t.extra, t.dearer = t.least+cheapest, append(t.extra, extra), append(t.dearer, dearer)
		for to, arc := range arcs[from] {
			if s.Listen(arc, t.handle, int32(from*n+to)); s.Holds(arc) {
				t.Notify(s, int32(from*n+to))
			}
		}
	}
}

func (t *total) arc(tag int32) (from, to int) { return int(tag) / len(t.arcs), int(tag) % len(t.arcs) }

// Notify counts only the first arc out of a node. A second is a conflict that others will find.
func (t *total) Notify(s *sat.Solver, tag int32) bool {
	from, to := t.arc(tag)
	if t.left[from]++; t.left[from] == 1 {
		t.least, t.held = t.least+t.extra[from][to], append(t.held, tag)
	}
	s.Wake(t.handle)
	return true
}

func (t *total) Undo(tag int32) {
	from, _ := t.arc(tag)
	if t.left[from]--; t.left[from] == 0 {
		from, to := t.arc(t.held[len(t.held)-1])
		t.least, t.held = t.least-t.extra[from][to], t.held[:len(t.held)-1]
	}
}

// Propagate gives as its cue how many arcs hold, doubled, and one more if it rules an arc out.
func (t *total) Propagate(s *sat.Solver) bool {
	cue := 2 * int32(len(t.held))
	if !s.TightenOnCue(t.limit.AtLeast(t.least), cue) {
		return false
	}
	slack, visits := s.High(t.limit)-t.least, len(t.arcs)
	for from, dearer := range t.dearer {
		for _, to := range dearer {
			if t.left[from] > 0 || t.extra[from][to] <= slack {
				break
			}
			if visits++; !s.ImplyOnCue(t.arcs[from][to].Not(), cue+1) {
				return false
			}
		}
	}
	s.Charge(visits / 2)
	return true
}

func (t *total) Explain(s *sat.Solver, cue int32, _ sat.Bound, why *sat.Reason) {
	for _, tag := range t.held[:cue/2] {
		if from, to := t.arc(tag); t.extra[from][to] > 0 {
			why.Lit(t.arcs[from][to])
		}
	}
	if cue&1 == 1 {
		why.Bound(t.limit.AtMost(-s.LowThen(t.limit.Neg())))
	}
}
