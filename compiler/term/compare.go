package term

import (
	"slices"

	"github.com/thus-lang/thus/lang/value"
)

// Is holds when n = k. Of a variable it stays a fact even if k is its only value.
func (s *Store) Is(n Number, k int64) Formula {
	low, high := s.Bounds(n)
	if k < low || k > high || low == high && s.Op(n.ID()) != OpVariable {
		return Truth(k == low)
	}
	switch node := s.Node(n.ID()); node.Op {
	case OpVariable:
		if len(node.Ints) > 1 && !s.Domain(node.Var()).Has(k) {
			return False
		}
	case OpSum:
		sum := s.NewSum()
		sum.Add(1, n)
		sum.AddConstant(-k)
		return sum.isZero()
	case OpAbs:
		return s.Or(s.Is(node.Numbers[0], k), s.Is(node.Numbers[0], -k))
	case OpTable, OpSelect:
		if f, ok := s.byCases(node, func(v int64) bool { return v == k }); ok {
			return f
		}
	}
	return s.compare(OpEqual, n, k)
}

// AtMost holds when n <= k.
func (s *Store) AtMost(n Number, k int64) Formula {
	if low, high := s.Bounds(n); k < low || k >= high {
		return Truth(k >= high)
	}
	switch node := s.Node(n.ID()); node.Op {
	case OpVariable:
		if listed := node.Ints[1:]; len(listed) > 0 {
			above, _ := slices.BinarySearch(listed, k+1)
			k = listed[above-1]
		}
	case OpSum:
		sum := s.NewSum()
		sum.Add(1, n)
		sum.AddConstant(-k)
		return sum.atMostZero()
	case OpAbs:
		return s.And(s.AtMost(node.Numbers[0], k), s.AtLeast(node.Numbers[0], -k))
	case OpMax:
		return s.And(s.eachAtMost(node.Numbers, k)...)
	case OpMin:
		return s.Or(s.eachAtMost(node.Numbers, k)...)
	case OpTable, OpSelect:
		if f, ok := s.byCases(node, func(v int64) bool { return v <= k }); ok {
			return f
		}
	}
	return s.compare(OpAtMost, n, k)
}

// AtLeast holds when n >= k.
func (s *Store) AtLeast(n Number, k int64) Formula {
	if low, _ := s.Bounds(n); k <= low {
		return True
	}
	return s.AtMost(n, k-1).Not()
}

func (s *Store) compare(op Op, n Number, k int64) Formula {
	return s.formula(Node{Op: op, Numbers: []Number{n}, Ints: []int64{k}})
}

func (s *Store) eachAtMost(numbers []Number, k int64) []Formula {
	each := make([]Formula, len(numbers))
	for i, n := range numbers {
		each[i] = s.AtMost(n, k)
	}
	return each
}

// byCases tests a Table, or a Select among constants, by testing its inputs.
func (s *Store) byCases(node Node, test func(int64) bool) (Formula, bool) {
	if node.Op == OpTable {
		var passing []int64
		from, to := node.Table()
		for i := range from {
			if test(to[i]) {
				passing = append(passing, from[i])
			}
		}
		return s.Among(node.Numbers[0], passing), true
	}
	constants, ok := s.constants(node.Numbers)
	var passing []Formula
	for i, k := range constants {
		if test(k) {
			passing = append(passing, node.Formulas[i])
		}
	}
	return s.Or(passing...), ok
}

// Equal holds when a = b.
func (s *Store) Equal(a, b Number) Formula {
	if s.Op(b.ID()) == OpVariable {
		a, b = b, a
	}
	if k, ok := s.Fixed(b); ok {
		return s.Is(a, k)
	}
	if k, ok := s.Fixed(a); ok {
		return s.Is(b, k)
	}
	difference := s.difference(a, b)
	return difference.isZero()
}

// LessOrEqual holds when a <= b.
func (s *Store) LessOrEqual(a, b Number) Formula {
	if k, ok := s.Fixed(b); ok {
		return s.AtMost(a, k)
	}
	if k, ok := s.Fixed(a); ok {
		return s.AtLeast(b, k)
	}
	difference := s.difference(a, b)
	return difference.atMostZero()
}

// Less holds when a < b.
func (s *Store) Less(a, b Number) Formula { return s.LessOrEqual(b, a).Not() }

func (s *Store) difference(a, b Number) Sum {
	sum := s.NewSum()
	sum.Add(1, a)
	sum.Add(-1, b)
	return sum
}

func (b *Sum) isZero() Formula {
	s := b.store
	factor, n, constant := b.primitive()
	if constant%factor != 0 {
		return False
	}
	k := -constant / factor
	low, high := s.Bounds(n)
	switch {
	case s.Op(n.ID()) != OpSum || k < low || k > high || low == high:
		return s.Is(n, k)
	case k == low:
		return s.sumAtMost(n, k)
	case k == high:
		return s.sumAtMost(n, k-1).Not()
	}
	return s.compare(OpEqual, n, k)
}

func (b *Sum) atMostZero() Formula {
	factor, n, constant := b.primitive()
	if factor > 0 {
		return b.store.sumAtMost(n, value.FloorDiv(-constant, factor))
	}
	return b.store.sumAtMost(n, -value.FloorDiv(-constant, -factor)-1).Not()
}

// sumAtMost is AtMost for a primitive n. A count at either extreme is a plain
// conjunction or disjunction.
func (s *Store) sumAtMost(n Number, k int64) Formula {
	low, high := s.Bounds(n)
	node := s.Node(n.ID())
	if node.Op != OpSum || k < low || k >= high {
		return s.AtMost(n, k)
	}
	if len(node.Numbers) > 0 || k != low && k != high-1 {
		return s.compare(OpAtMost, n, k)
	}
	raising := slices.Clone(node.Formulas)
	for i := range raising {
		if node.Ints[i] < 0 {
			raising[i] = raising[i].Not()
		}
	}
	if k == low {
		return s.Or(raising...).Not()
	}
	return s.And(raising...).Not()
}

// Among holds when n is one of the ascending values.
func (s *Store) Among(n Number, values []int64) Formula {
	domain := s.Values(n)
	values = slices.DeleteFunc(slices.Clone(values), func(k int64) bool { return !domain.Has(k) })
	var options []Formula
	switch missing := domain.Len() - int64(len(values)); {
	case missing < int64(len(values)) && missing <= MaxNarrow:
		// Few are missing: say which, so that `x != v` stays a fact.
		for i := range domain.Len() {
			if _, found := slices.BinarySearch(values, domain.At(i)); !found {
				options = append(options, s.Is(n, domain.At(i)))
			}
		}
		return s.Or(options...).Not()
	case domain.Len() <= MaxNarrow:
		for _, k := range values {
			options = append(options, s.Is(n, k))
		}
	default:
		for len(values) > 0 {
			run := 1
			for run < len(values) && values[run] == values[run-1]+1 {
				run++
			}
			options = append(options, s.Between(n, values[0], values[run-1]))
			values = values[run:]
		}
	}
	return s.Or(options...)
}

// Between holds when low <= n <= high.
func (s *Store) Between(n Number, low, high int64) Formula {
	if low == high {
		return s.Is(n, low)
	}
	return s.And(s.AtLeast(n, low), s.AtMost(n, high))
}

// Distinct holds when no two of the numbers are equal.
func (s *Store) Distinct(numbers ...Number) Formula {
	sorted := slices.Clone(numbers)
	for i, n := range sorted {
		if k, ok := s.Fixed(n); ok {
			sorted[i] = s.Constant(k) // a variable of one value equals that constant
		}
	}
	slices.Sort(sorted)
	switch {
	case len(sorted) < 2:
		return True
	case len(slices.Compact(sorted)) < len(numbers):
		return False
	case len(sorted) == 2:
		return s.Equal(sorted[0], sorted[1]).Not()
	}
	if _, ok := s.constants(sorted); ok {
		return True
	}
	return s.formula(Node{Op: OpDistinct, Numbers: sorted})
}
