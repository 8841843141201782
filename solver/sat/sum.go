package sat

import (
	"cmp"
	"slices"
)

// Weighted is a literal that adds a positive weight to a sum when it holds.
type Weighted struct {
	Lit    Lit
	Weight int64
}

// sums holds the constraints that limit a weighted sum of literals. Each keeps a
// stack of its literals that have been propagated as true. That gives the weight
// in use, and the reason for anything it implies: the bottom of the stack.
type sums struct {
	handle  Handle
	all     []sum
	entries []entry // those of each sum together, heaviest first; a tag or a cue is a place here

	// Each sum has the same stretch of these as of entries.
	stack  []Lit
	totals []int64 // the weight up to and including that place
}

type sum struct {
	start, end, top int32
	limit, slack    int64
}

type entry struct {
	weight int64
	lit    Lit
	sum    int32
}

// AddAtMost requires the weights of the literals that hold to add up to at most
// limit. All the weights together must fit in an int64. It reorders the slice,
// but does not keep it.
//
// This takes far less memory than clauses would, and finds models sooner. But
// there are no variables for partial sums to learn about, which some refutations need.
func (s *Solver) AddAtMost(parts []Weighted, limit int64) {
	s.backtrack(0)
	parts, limit = s.simplifySum(parts, limit)
	if s.refuted = s.refuted || limit < 0; s.refuted {
		return
	}
	slices.SortStableFunc(parts, func(a, b Weighted) int { return cmp.Compare(b.Weight, a.Weight) })
	for len(parts) > 0 && parts[0].Weight > limit {
		s.assign(parts[0].Lit.Not(), noReason)
		parts = parts[1:]
	}
	if len(parts) < 2 {
		return
	}
	s.MakeRoomForSums(len(parts))
	c, start := s.sums, int32(len(s.sums.entries))
	for _, part := range parts {
		s.Listen(part.Lit, c.handle, int32(len(c.entries)))
		c.entries = append(c.entries, entry{part.Weight, part.Lit, int32(len(c.all))})
	}
	c.stack, c.totals = c.stack[:len(c.entries)], c.totals[:len(c.entries)]
	c.all = append(c.all, sum{start: start, end: int32(len(c.entries)), top: start, limit: limit, slack: limit})
}

// MakeRoomForSums spares the copying that many calls of AddAtMost, with so many parts in all, would cause.
func (s *Solver) MakeRoomForSums(parts int) {
	if parts == 0 {
		return
	}
	if s.sums == nil {
		s.sums = &sums{}
		s.sums.handle = s.register(s.sums, Cheap)
	}
	c := s.sums
	c.entries, c.stack, c.totals = withRoom(c.entries, parts), withRoom(c.stack, parts), withRoom(c.totals, parts)
	s.propagators.watchers = withRoom(s.propagators.watchers, parts)
}

// simplifySum leaves one part for each variable that has no value yet.
func (s *Solver) simplifySum(parts []Weighted, limit int64) ([]Weighted, int64) {
	slices.SortFunc(parts, func(a, b Weighted) int { return cmp.Compare(a.Lit, b.Lit) })
	merged := parts[:0]
	for _, part := range parts {
		s.reserveFor(part.Lit)
		switch last := len(merged) - 1; {
		case s.values[part.Lit] == isTrue:
			limit -= part.Weight
		case s.values[part.Lit] == isFalse:
		case last < 0 || merged[last].Lit.Var() != part.Lit.Var():
			merged = append(merged, part)
		case merged[last].Lit == part.Lit:
			merged[last].Weight += part.Weight
		default:
			// One of two opposite literals holds, so the lesser weight is always there.
			other := merged[last]
			if other.Weight > part.Weight {
				part, other = other, part
			}
			merged[last], limit = Weighted{part.Lit, part.Weight - other.Weight}, limit-other.Weight
		}
	}
	return slices.DeleteFunc(merged, func(part Weighted) bool { return part.Weight == 0 }), limit
}

// Propagate has nothing to do, since Notify does it all.
func (c *sums) Propagate(*Solver) bool { return true }

// Notify counts a literal that has just turned true, and falsifies those that no longer fit.
func (c *sums) Notify(s *Solver, tag int32) bool {
	entries := c.entries
	e := &entries[tag]
	sum := &c.all[e.sum]
	sum.slack -= e.weight
	c.stack[sum.top], c.totals[sum.top] = e.lit, sum.limit-sum.slack
	sum.top++
	if sum.slack < 0 {
		return s.ImplyOnCue(e.lit.Not(), tag)
	}
	at := sum.start
	for ; at < sum.end && entries[at].weight > sum.slack; at++ {
		switch l := entries[at].lit; {
		case s.values[l] != unset:
		case e.weight+entries[at].weight > sum.limit:
			s.assign(l.Not(), binaryReason(e.lit.Not())) // the two alone are too much, as in any at-most-one
		default:
			s.ImplyOnCue(l.Not(), at)
		}
	}
	s.work += int64(at-sum.start) / 2
	return true
}

func (c *sums) Undo(tag int32) {
	e := &c.entries[tag]
	c.all[e.sum].slack += e.weight
	c.all[e.sum].top--
}

// Explain gives the earliest literals that leave no room for an entry.
func (c *sums) Explain(_ *Solver, cue int32, _ Bound, why *Reason) {
	e := &c.entries[cue]
	sum := &c.all[e.sum]
	last, _ := slices.BinarySearch(c.totals[sum.start:sum.top], sum.limit-e.weight+1)
	why.Lit(c.stack[sum.start:][:last+1]...)
}
