package term

import (
	"cmp"
	"math"
	"slices"

	"github.com/thus-lang/thus/lang/value"
)

// Constant is the number k.
func (s *Store) Constant(k int64) Number {
	return Number(s.intern(Node{Op: OpSum, Ints: []int64{k}}, k, k))
}

// Fixed gives the value of n if it has only one.
func (s *Store) Fixed(n Number) (int64, bool) {
	low, high := s.Bounds(n)
	return low, low == high
}

func (s *Store) constants(numbers []Number) ([]int64, bool) {
	constants := make([]int64, len(numbers))
	for i, n := range numbers {
		var ok bool
		if constants[i], ok = s.Fixed(n); !ok {
			return nil, false
		}
	}
	return constants, true
}

// Sum gathers a weighted sum. Make one with NewSum.
type Sum struct {
	store    *Store
	parts    []weighted
	constant int64
	overflow bool
}

// weighted is a part of a sum: a number, or a formula that counts 1 when it holds.
type weighted struct {
	id     ID
	weight int64
}

// NewSum starts a sum at zero.
func (s *Store) NewSum() Sum { return Sum{store: s} }

// AddConstant adds k.
func (b *Sum) AddConstant(k int64) { b.constant = b.plus(b.constant, k) }

// AddIf adds weight where f holds.
func (b *Sum) AddIf(weight int64, f Formula) {
	if f.Negated() {
		b.AddConstant(weight)
		weight = b.times(weight, -1)
	}
	if f.ID() == True.ID() {
		b.AddConstant(weight)
	} else {
		b.parts = append(b.parts, weighted{f.ID(), weight})
	}
}

// Add adds weight * n.
func (b *Sum) Add(weight int64, n Number) {
	if k, ok := b.store.Fixed(n); ok {
		b.AddConstant(b.times(weight, k))
		return
	}
	node := b.store.Node(n.ID())
	if node.Op != OpSum {
		b.parts = append(b.parts, weighted{n.ID(), weight})
		return
	}
	formulaWeights, numberWeights, constant := node.Linear()
	b.parts = slices.Grow(b.parts, len(node.Ints))
	for i, f := range node.Formulas {
		b.parts = append(b.parts, weighted{f.ID(), b.times(weight, formulaWeights[i])})
	}
	for i, part := range node.Numbers {
		b.parts = append(b.parts, weighted{part.ID(), b.times(weight, numberWeights[i])})
	}
	b.AddConstant(b.times(weight, constant))
}

func (b *Sum) plus(x, y int64) int64 {
	sum, fits := value.AddInts(x, y)
	b.overflow = b.overflow || !fits || sum == math.MinInt64
	return sum
}

func (b *Sum) times(x, y int64) int64 {
	product, fits := value.MultiplyInts(x, y)
	b.overflow = b.overflow || !fits || product == math.MinInt64
	return product
}

// Total is the sum so far.
func (b *Sum) Total() (Number, error) {
	b.merge()
	magnitude := abs(b.constant)
	for _, part := range b.parts {
		node := &b.store.nodes[part.id]
		magnitude = b.plus(magnitude, b.times(abs(part.weight), max(abs(node.low), abs(node.high))))
	}
	if b.overflow || magnitude > MaxMagnitude {
		return 0, ErrOverflow
	}
	return b.build(), nil
}

// merge orders the parts, and leaves one for each node whose weight is not zero.
func (b *Sum) merge() {
	slices.SortFunc(b.parts, func(x, y weighted) int { return cmp.Compare(x.id, y.id) })
	merged := b.parts[:0]
	for _, part := range b.parts {
		if last := len(merged) - 1; last >= 0 && merged[last].id == part.id {
			merged[last].weight = b.plus(merged[last].weight, part.weight)
		} else {
			merged = append(merged, part)
		}
	}
	b.parts = slices.DeleteFunc(merged, func(part weighted) bool { return part.weight == 0 })
}

// build makes the node for a merged sum that is known not to overflow.
func (b *Sum) build() Number {
	s := b.store
	if len(b.parts) == 1 && b.parts[0].weight == 1 && b.constant == 0 && s.Op(b.parts[0].id).IsNumber() {
		return Number(b.parts[0].id)
	}
	const room = 32
	formulas, numbers, ints := make([]Formula, 0, room), make([]Number, 0, room), make([]int64, 0, room)
	low, high := b.constant, b.constant
	for _, part := range b.parts {
		node := &s.nodes[part.id]
		low += min(part.weight*node.low, part.weight*node.high)
		high += max(part.weight*node.low, part.weight*node.high)
		if !node.op.IsNumber() {
			formulas, ints = append(formulas, part.id.Formula()), append(ints, part.weight)
		}
	}
	for _, part := range b.parts {
		if s.Op(part.id).IsNumber() {
			numbers, ints = append(numbers, Number(part.id)), append(ints, part.weight)
		}
	}
	return s.number(Node{Op: OpSum, Formulas: formulas, Numbers: numbers, Ints: append(ints, b.constant)}, low, high)
}

// primitive splits the sum into factor * n + constant, where the weights of n
// have no common divisor and the first is positive. Comparisons that differ
// only by such a scaling then share n.
func (b *Sum) primitive() (factor int64, n Number, constant int64) {
	b.merge()
	constant, b.constant = b.constant, 0
	if len(b.parts) == 0 {
		return 1, b.build(), constant
	}
	for _, part := range b.parts {
		factor = value.GCD(factor, abs(part.weight))
	}
	if b.parts[0].weight < 0 {
		factor = -factor
	}
	for i := range b.parts {
		b.parts[i].weight /= factor
	}
	return factor, b.build(), constant
}

// Count is the number of formulas that hold.
func (s *Store) Count(formulas ...Formula) Number {
	sum := Sum{store: s, parts: make([]weighted, 0, len(formulas))}
	for _, f := range formulas {
		sum.AddIf(1, f)
	}
	sum.merge()
	return sum.build()
}

func abs(k int64) int64 { return max(k, -k) }
