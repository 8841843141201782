package timeline

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
)

// choose tries both sides of some ways to split. It takes the one that leaves least open for the steps that it needs, and
// puts first the side that is nearer to a contradiction. If the split is to be even, a side that is absurd at once counts for nothing.
func (s *state) choose(even bool) (best pair, exists bool) {
	splits := s.splits()
	if len(splits) == 0 {
		return best, false
	}
	best = splits[0]
	open, bestScore, enough := s.openness(), -1.0, s.meter.Spent+probingWork
	for _, split := range splits {
		// The first time round, it pays to learn which splits matter.
		if s.meter.Spent > enough && !even && (s.depth > 0 || s.cases > 0 || s.meter.Spent > s.meter.Limit/4) {
			break
		}
		var gains [2]float64
		steps := 0
		for i, b := range split.either {
			inner, _ := s.supposing(b)
			if inner.propagate(); inner.absurdity == nil {
				gains[i] = open - inner.openness()
			} else if inside, _ := ancestors(inner.depth, inner.absurdity); !even {
				gains[i], steps = open, steps+len(inside)
			}
		}
		if s.stopped() {
			break
		}
		score := (gains[0] + 1) * (gains[1] + 1) / math.Sqrt(math.Sqrt(float64(steps+mostParts)))
		if s.scores[split.key()] = score; gains[1] > gains[0] {
			split.either = [2]bound{split.either[1], split.either[0]}
		}
		if score > bestScore {
			best, bestScore = split, score
		}
	}
	return best, true
}

// key is the same for the ways to split one quantity.
func (p pair) key() [2]int { return [2]int{p.either[0].side, p.either[1].side} }

// promise is the score of a split when it was last tried. One that has not been tried comes first.
func (p *Prover) promise(split pair) float64 {
	if score, tried := p.scores[split.key()]; tried {
		return score
	}
	return math.Inf(1)
}

// openness adds up the widths of the windows and the values that the choices have to spare. The root keeps a few wide ones from drowning the rest.
func (s *state) openness() (total float64) {
	for _, side := range s.times {
		total += math.Sqrt(float64(-s.lows[side] - s.lows[side+1]))
	}
	for _, side := range s.choices {
		total += choiceWeight * math.Sqrt(float64(bits.OnesCount64(s.quantities[side/2].values&^uint64(s.lows[side]))-1))
	}
	return total
}

// splits lists the ways to split that promise most, or else have least slack.
func (s *state) splits() []pair {
	type candidate struct {
		pair
		promise float64
		slack   int64
	}
	var open []candidate
	for i := range s.pairs {
		if p := &s.pairs[i]; !s.isSettled(p) {
			spare := func(b bound) int64 { return s.spanOf(b.side).high - b.low }
			open = append(open, candidate{*p, s.promise(*p), max(spare(p.either[0]), spare(p.either[1]))})
		}
	}
	wanted, lastResort := s.unsettled()
	if len(open)+len(wanted) == 0 {
		wanted = lastResort
	}
	slices.Sort(wanted)
	for _, q := range slices.Compact(wanted) {
		halves, slack := s.halves(q)
		for _, p := range halves {
			open = append(open, candidate{p, s.promise(p), slack})
		}
	}
	slices.SortStableFunc(open, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(b.promise, a.promise), cmp.Compare(a.slack, b.slack))
	})
	splits := make([]pair, min(len(open), mostProbed))
	for i := range splits {
		splits[i] = open[i].pair
	}
	return splits
}

// unsettled lists the quantities that are worth splitting: what a resource depends on, but for the starts on a machine, which pairs put in
// order, and a rule's choices or else its orders. The other times of a rule are the last resort.
func (s *state) unsettled() (wanted, lastResort []int) {
	add := func(to *[]int, quantities []int, suits func(*quantity) bool) (some bool) {
		for _, q := range quantities {
			if suits(&s.quantities[q]) && s.canSplit(q) {
				*to, some = append(*to, q), true
			}
		}
		return some
	}
	isTime := func(q *quantity) bool { return !q.isChoice() && !q.isDifference() }
	isSingle := func(q *quantity) bool { return !q.isDifference() }
	for _, r := range s.resources {
		add(&lastResort, r.capacity.reads, isSingle)
		for i := range r.tasks {
			if t := &r.tasks[i]; r.pooled == nil && r.capacity.of(s.lows).high > 1 {
				add(&wanted, append(t.reads(), t.side/2), isSingle)
			}
		}
	}
	for i := range s.rules {
		r := &s.rules[i]
		if _, holds := s.openOptions(r); !holds && !add(&wanted, r.reads, (*quantity).isChoice) && !add(&wanted, r.reads, (*quantity).isDifference) {
			add(&lastResort, r.reads, isTime)
		}
	}
	return wanted, lastResort
}

func (s *state) canSplit(q int) bool {
	switch about := &s.quantities[q]; {
	case about.isChoice():
		return bits.OnesCount64(about.values&^uint64(s.lows[2*q])) > 1
	case about.isDifference():
		known := s.spanOf(2 * q)
		return known.low < 0 && known.high >= 0
	}
	return !s.spanOf(2 * q).isFixed()
}

// halves splits a choice by each of its values, a difference by which time comes first, and a window in the middle.
func (s *state) halves(q int) (splits []pair, slack int64) {
	about, side := &s.quantities[q], 2*q
	if about.isChoice() {
		left := about.values &^ uint64(s.lows[side])
		if bits.OnesCount64(left) == 2 {
			left &= -left
		}
		for ; left != 0; left &= left - 1 {
			v := left & -left
			splits = append(splits, pair{either: [2]bound{{side, int64(about.values &^ v)}, {side, int64(v)}}})
		}
		return splits, 0
	}
	known, at := s.spanOf(side), int64(0)
	if !about.isDifference() {
		at = known.low + (known.high-known.low+1)/2
	}
	return []pair{{either: [2]bound{{side, at}, {side + 1, 1 - at}}}}, known.high - known.low
}
