package value

import "math/bits"

// gaps is a set of places in an index, as a binary trie that is never changed:
// adding a place copies one path. It is how a set leaves out items of a list that
// it shares, and still finds its i-th item quickly. nil is the empty set.
type gaps struct {
	count  int
	halves [2]*gaps
	leaf   uint64 // a bit for each place, at the bottom
}

const (
	// gapSpan is past every place, since a set has no more gaps than items.
	gapSpan  = 1 << 27
	leafSpan = 64
)

func (g *gaps) len() int {
	if g == nil {
		return 0
	}
	return g.count
}

// with adds a place, below span, that g lacks.
func (g *gaps) with(place, span int) *gaps {
	next := &gaps{}
	if g != nil {
		*next = *g
	}
	if next.count++; span == leafSpan {
		next.leaf |= 1 << place
		return next
	}
	span /= 2
	next.halves[place/span] = next.halves[place/span].with(place%span, span)
	return next
}

// rank counts the places before this one that are not gaps, and reports whether it is not one itself.
func (g *gaps) rank(place int) (before int, filled bool) {
	before = place
	for span := gapSpan / 2; g != nil && span >= leafSpan; span /= 2 {
		if place&span == 0 {
			g = g.halves[0]
		} else {
			before, g = before-g.halves[0].len(), g.halves[1]
		}
	}
	if g == nil {
		return before, true
	}
	bit := uint64(1) << (place % leafSpan)
	return before - bits.OnesCount64(g.leaf&(bit-1)), g.leaf&bit == 0
}

// place is the inverse of rank.
func (g *gaps) place(rank int) int {
	start := 0
	for span := gapSpan / 2; g != nil && span >= leafSpan; span /= 2 {
		if filled := span - g.halves[0].len(); rank < filled {
			g = g.halves[0]
		} else {
			start, rank, g = start+span, rank-filled, g.halves[1]
		}
	}
	if g == nil {
		return start + rank
	}
	filled := ^g.leaf
	for range rank {
		filled &= filled - 1
	}
	return start + bits.TrailingZeros64(filled)
}
