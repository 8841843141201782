package encode

import (
	"math/bits"
	"slices"

	"github.com/thus-lang/thus/lang/value"
)

// part is weight * n.
type part struct {
	weight int64
	n      *number
}

// sum is a constant and two or more parts. A comparison goes through a tree of
// partial sums in the order view if that is small enough, or else through adders.
type sum struct {
	parts    []part
	constant int64

	planned bool
	tree    *number // without the constant; nil if a part is too wide

	sides []side // nil until needed; the parts of positive weight, then of negative
}

// side adds up the distances of some parts from their origins.
type side struct {
	word []signal
	span uint64
}

func (e *Encoder) linear(offset int64, parts ...part) *number {
	parts = slices.DeleteFunc(parts, func(p part) bool {
		if p.n.fixed() {
			offset += p.weight * p.n.low
		}
		return p.n.fixed()
	})
	switch len(parts) {
	case 0:
		return constant(offset)
	case 1:
		return e.scale(parts[0].weight, parts[0].n, offset)
	}
	v, effort := values{low: offset, high: offset}, 0.0
	for _, p := range parts {
		v.low += min(p.weight*p.n.low, p.weight*p.n.high)
		v.high += max(p.weight*p.n.low, p.weight*p.n.high)
		v.step = value.GCD(v.step, magnitude(p.weight)*p.n.step)
		effort += float64(min(p.n.count(), e.limits.narrow)) / 2
	}
	s := &sum{parts: parts, constant: offset}
	n := e.newNumber(v, effort, s)
	if e.style == ForSearch {
		n.form = e.newNative(s, v)
	}
	return n
}

func (s *sum) plan(e *Encoder) *number {
	if !s.planned {
		s.planned, s.tree = true, e.planTree(s.parts)
	}
	return s.tree
}

// unary gives the tree, if comparing it with k is within the limits.
func (s *sum) unary(e *Encoder, k int64, l limits) (*number, bool) {
	if s.plan(e) == nil {
		return nil, false
	}
	k -= s.constant
	return s.tree, treeCost(s.tree, k-1, k, 1) <= l.unary+l.unaryPerPart*float64(len(s.parts))
}

func (s *sum) is(e *Encoder, _ *number, k int64) signal {
	switch tree, ok := s.unary(e, k, e.limits); {
	case !ok:
		return e.wordsEqual(s.balance(e, k))
	case len(s.parts) == 2:
		return tree.is(e, k-s.constant)
	default:
		return tree.isByBounds(e, k-s.constant)
	}
}

func (s *sum) atMost(e *Encoder, _ *number, k int64) signal {
	if tree, ok := s.unary(e, k, e.limits); ok {
		return tree.atMost(e, k-s.constant)
	}
	// Words are compared strictly for free, which may spare adding a constant.
	if left, right, shortfall := s.split(e, k); shortfall == [2]uint64{1, 0} {
		return e.wordAtMost(right.word, left.word).not()
	}
	return e.wordAtMost(s.balance(e, k))
}

func (s *sum) bits(e *Encoder, n *number) []signal {
	return e.addUp(n.width(), s.constant-n.origin(), s.parts...)
}

// balance gives two words that compare as the sum does with k. Neither wraps
// round, so bounds on their high bits propagate.
func (s *sum) balance(e *Encoder, k int64) (left, right []signal) {
	positive, negative, shortfall := s.split(e, k)
	return positive.plus(e, shortfall[0]), negative.plus(e, shortfall[1])
}

// split gives the two sides and the constant that each needs to balance k.
func (s *sum) split(e *Encoder, k int64) (positive, negative side, shortfall [2]uint64) {
	if s.sides == nil {
		s.sides = []side{e.side(s.parts, 1), e.side(s.parts, -1)}
	}
	positive, negative = s.sides[0], s.sides[1]
	base := s.constant
	for _, p := range s.parts {
		base += p.weight * p.n.origin()
	}
	if k < base {
		return positive, negative, [2]uint64{uint64(base - k), 0}
	}
	return positive, negative, [2]uint64{0, uint64(k - base)}
}

func (e *Encoder) side(parts []part, sign int64) side {
	var span uint64
	for _, p := range parts {
		span += uint64(max(0, sign*p.weight)) * uint64(p.n.high-p.n.origin())
	}
	total := newAdder(bits.Len64(span), 0)
	for _, p := range parts {
		if sign*p.weight > 0 {
			total.addWord(sign*p.weight, p.n.bits(e), 0)
		}
	}
	return side{total.total(e), span}
}

func (s side) plus(e *Encoder, k uint64) []signal {
	total := newAdder(bits.Len64(s.span+k), int64(k))
	total.addWord(1, s.word, 0)
	return total.total(e)
}

// tally is a constant plus the number of its signals that hold. Near either
// end a bound on it needs no counter.
type tally struct {
	signals []signal
	general *number // nil until needed
}

func (e *Encoder) count(signals []signal, offset int64) *number {
	return e.newNumber(between(offset, offset+int64(len(signals))), float64(len(signals)), &tally{signals: signals})
}

func (t *tally) asSum(e *Encoder, n *number) *number {
	if t.general == nil {
		parts := make([]part, len(t.signals))
		for i, flag := range e.flags(t.signals) {
			parts[i] = part{1, flag}
		}
		t.general = e.linear(n.low, parts...)
	}
	return t.general
}

func (t *tally) is(e *Encoder, n *number, k int64) signal {
	if k <= n.low+1 || k >= n.high-1 {
		return n.isByBounds(e, k)
	}
	return t.asSum(e, n).is(e, k)
}

func (t *tally) atMost(e *Encoder, n *number, k int64) signal {
	switch k {
	case n.low:
		return e.or(t.signals...).not()
	case n.high - 1:
		return e.and(t.signals...).not()
	case n.low + 1:
		return e.atMostOne(t.signals)
	case n.high - 2:
		return e.atMostOne(negations(t.signals)).not()
	}
	return t.asSum(e, n).atMost(e, k)
}

func (t *tally) bits(e *Encoder, n *number) []signal { return t.asSum(e, n).bits(e) }
