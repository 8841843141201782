package sat

import (
	"cmp"
	"container/heap"
	"slices"
)

// splits chooses among the integers that are still open when every literal has
// a value. The one with the least bound comes first and gets that value, which
// starts each task of a schedule as early as it can.
type splits struct {
	all    []split // by integer
	chosen int
	open   candidates
	fresh  bool // open has every integer that is not fixed

	taken map[side][]func(int64) bool // see Avoid
}

type split struct {
	from       side // whose low values are tried first
	chosen     bool
	aim        int64 // the value to try first for the even side,
	aimedUntil int64 // until there have been so many conflicts
	failures   int32 // decisions on it that met a conflict at once
}

type candidate struct {
	Bound
	chosen bool
}

type candidates []candidate

func (c candidates) Len() int      { return len(c) }
func (c candidates) Swap(i, j int) { c[i], c[j] = c[j], c[i] }
func (c *candidates) Push(x any)   { *c = append(*c, x.(candidate)) }
func (c *candidates) Pop() any     { *c = (*c)[:len(*c)-1]; return nil }

func (c candidates) Less(i, j int) bool {
	if c[i].chosen != c[j].chosen {
		return c[i].chosen
	}
	return cmp.Or(cmp.Compare(c[i].least, c[j].least), cmp.Compare(c[i].side, c[j].side)) < 0
}

func (p *splits) add(x side) { p.all, p.fresh = append(p.all, split{from: x}), false }

// Choose makes the search branch on x, low values first, before the integers
// that are not chosen. Those should be the ones that follow from the rest.
func (s *Solver) Choose(x Int) {
	s.splits.chosen++
	s.splits.all[x.side>>1], s.splits.fresh = split{from: x.side, chosen: true}, false
}

// Aim makes k the value to try first for x, and for the literals of its bounds, until the next conflict.
func (s *Solver) Aim(x Int, k int64) {
	if k -= x.offset; x.side&1 == 1 {
		k = -k
	}
	s.splits.all[x.side>>1].aim, s.splits.all[x.side>>1].aimedUntil = k, s.conflicts+1
}

// aimOf is the value to try first for a side, if there is one.
func (s *Solver) aimOf(x side) (k int64, ok bool) {
	split := &s.splits.all[x>>1]
	return split.aim * int64(1-2*(x&1)), split.aimedUntil > s.conflicts
}

// towardsAim is a decision that moves an open integer towards its aim, if it has one.
func (s *Solver) towardsAim(x side) (l Lit, aimed bool) {
	switch k, aimed := s.aimOf(x); {
	case !aimed || x == 0:
		return noLit, false
	case k > s.ints.lows[x]:
		return s.literal(Bound{x, min(k, -s.ints.lows[x^1])}), true
	}
	return s.lowPart(x, 0), true
}

// split is a decision that moves x towards its least value.
func (s *Solver) split(x side) Lit {
	if l, skips := s.skipTaken(x); skips {
		return l
	}
	return s.lowPart(x, s.splits.all[x>>1].stride())
}

// firstOpen is the side to split next, or 0 if every integer is fixed.
func (s *Solver) firstOpen() side {
	p, n := &s.splits, &s.ints
	if !p.fresh {
		p.open, p.fresh = p.open[:0], true
		for _, x := range p.all {
			if !n.fixed(x.from) {
				p.open = append(p.open, candidate{Bound{x.from, n.lows[x.from]}, x.chosen})
			}
		}
		heap.Init(&p.open)
		s.work += int64(len(p.all) / 4)
	}
	for len(p.open) > 0 {
		switch first := &p.open[0]; {
		case n.fixed(first.side):
			heap.Pop(&p.open)
		case first.least != n.lows[first.side]:
			first.least = n.lows[first.side]
			heap.Fix(&p.open, 0)
		default:
			return first.side
		}
	}
	return 0
}

// stride is how far above its least value an integer may stay. It doubles with
// each failure, so that a wide range is halved rather than tried value by value.
func (x split) stride() int64 { return 1 << min(x.failures, 62) >> patientFailures }

// lowPart is the literal that keeps x within stride of its least value, and in its lower half.
func (s *Solver) lowPart(x side, stride int64) Lit {
	low, high := s.ints.lows[x], -s.ints.lows[x^1]
	return s.literal(Bound{x, low + min(stride, (high-low)/2) + 1}.Not())
}

// Avoid has the search pass over the values of x that are taken at the time. It serves
// a propagator for which ruling each of them out of every integer would be too slow.
func (s *Solver) Avoid(x Int, taken func(k int64) bool) {
	p := &s.splits
	if p.taken == nil {
		p.taken = map[side][]func(int64) bool{}
	}
	p.taken[x.side] = append(p.taken[x.side], func(k int64) bool { return taken(x.offset + k) })
	p.taken[x.side^1] = append(p.taken[x.side^1], func(k int64) bool { return taken(x.offset - k) })
}

// skipTaken begins to give x its least value that is not taken, if that is not its least.
func (s *Solver) skipTaken(x side) (l Lit, skips bool) {
	low, high, tests := s.ints.lows[x], -s.ints.lows[x^1], s.splits.taken[x]
	free := low
	for free <= high && slices.ContainsFunc(tests, func(taken func(int64) bool) bool { return taken(free) }) {
		free++
	}
	if s.work += free - low; free == low || free > high {
		return noLit, false
	}
	if free < high {
		s.hints = []Lit{s.literal(Bound{x, free + 1}.Not())}
	}
	return s.literal(Bound{x, free}), true
}

// noteFailure is told the decision that led to a conflict.
func (s *Solver) noteFailure(decision Lit) {
	if b, ok := s.ladders.boundOf(decision); ok {
		x := &s.splits.all[b.side>>1]
		x.failures = min(x.failures+1, 64)
	}
}

// forgive is for when a model has been found.
func (p *splits) forgive() {
	for i := range p.all {
		p.all[i].failures /= 2
	}
}
