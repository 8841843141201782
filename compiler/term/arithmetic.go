package term

import (
	"cmp"
	"slices"

	"github.com/thus-lang/thus/lang/value"
)

// Product is a * b.
func (s *Store) Product(a, b Number) (Number, error) {
	if _, ok := s.Fixed(b); ok {
		a, b = b, a
	}
	if k, ok := s.Fixed(a); ok {
		sum := s.NewSum()
		sum.Add(k, b)
		return sum.Total()
	}
	aLow, aHigh := s.Bounds(a)
	bLow, bHigh := s.Bounds(b)
	magnitude, fits := value.MultiplyInts(max(abs(aLow), abs(aHigh)), max(abs(bLow), abs(bHigh)))
	if !fits || magnitude > MaxMagnitude {
		return 0, ErrOverflow
	}
	// Without common factors, (3 * x) * x is seen to be a multiple of a square.
	aFactor, aRest := s.factored(a)
	if bFactor, bRest := s.factored(b); aFactor != 1 || bFactor != 1 {
		rest, err := s.Product(aRest, bRest)
		if err != nil {
			return 0, err
		}
		return s.Product(s.Constant(aFactor*bFactor), rest)
	}
	corners := []int64{aLow * bLow, aLow * bHigh, aHigh * bLow, aHigh * bHigh}
	low := slices.Min(corners)
	if a == b {
		low = max(low, 0)
	}
	return s.number(Node{Op: OpProduct, Numbers: []Number{min(a, b), max(a, b)}}, low, slices.Max(corners)), nil
}

// factored splits a number that is not fixed into a positive constant times the rest.
func (s *Store) factored(n Number) (factor int64, rest Number) {
	sum := s.NewSum()
	sum.Add(1, n)
	factor = abs(sum.constant)
	for _, part := range sum.parts {
		factor = value.GCD(factor, abs(part.weight))
	}
	if factor == 1 {
		return 1, n
	}
	for i := range sum.parts {
		sum.parts[i].weight /= factor
	}
	sum.constant /= factor
	sum.merge()
	return factor, sum.build()
}

// Div is a div b, and arbitrary where b is zero.
func (s *Store) Div(a, b Number) Number {
	aLow, aHigh := s.Bounds(a)
	bLow, bHigh := s.Bounds(b)
	if bLow == 1 && bHigh == 1 || bLow == 0 && bHigh == 0 {
		return a
	}
	// The extremes lie at the ends of the divisor's negative and positive stretches.
	var corners []int64
	for _, divisor := range []int64{bLow, -1, 1, bHigh} {
		if divisor != 0 && bLow <= divisor && divisor <= bHigh {
			corners = append(corners, value.FloorDiv(aLow, divisor), value.FloorDiv(aHigh, divisor))
		}
	}
	return s.number(Node{Op: OpDiv, Numbers: []Number{a, b}}, slices.Min(corners), slices.Max(corners))
}

// Mod is a mod b, and arbitrary where b is zero.
func (s *Store) Mod(a, b Number) Number {
	aLow, aHigh := s.Bounds(a)
	bLow, bHigh := s.Bounds(b)
	switch {
	case aLow >= 0 && aHigh < bLow || bLow == 0 && bHigh == 0:
		return a
	case aLow == aHigh && bLow == bHigh:
		return s.Constant(value.FloorMod(aLow, bLow))
	}
	low, high := min(0, bLow+1), max(0, bHigh-1)
	if aLow >= 0 {
		high = min(high, aHigh)
	}
	return s.number(Node{Op: OpMod, Numbers: []Number{a, b}}, low, high)
}

// Negative is -n.
func (s *Store) Negative(n Number) Number {
	negative := s.difference(s.Constant(0), n)
	negative.merge()
	return negative.build()
}

// Abs is the distance of n from zero.
func (s *Store) Abs(n Number) Number {
	low, high := s.Bounds(n)
	switch {
	case low >= 0:
		return n
	case high <= 0:
		return s.Negative(n)
	}
	if node := s.Node(n.ID()); node.Op == OpSum && node.Ints[0] < 0 {
		n = s.Negative(n) // so that |x - y| and |y - x| are one term
	}
	return s.number(Node{Op: OpAbs, Numbers: []Number{n}}, 0, max(-low, high))
}

// Max is the largest of one or more numbers.
func (s *Store) Max(numbers ...Number) Number {
	return s.extreme(OpMax, numbers, func(a, b int64) int64 { return max(a, b) })
}

// Min is the smallest of one or more numbers.
func (s *Store) Min(numbers ...Number) Number {
	return s.extreme(OpMin, numbers, func(a, b int64) int64 { return min(a, b) })
}

func (s *Store) extreme(op Op, numbers []Number, pick func(a, b int64) int64) Number {
	numbers = slices.Compact(slices.Sorted(slices.Values(numbers)))
	if len(numbers) == 1 {
		return numbers[0]
	}
	low, high := s.Bounds(numbers[0])
	for _, n := range numbers[1:] {
		nLow, nHigh := s.Bounds(n)
		low, high = pick(low, nLow), pick(high, nHigh)
	}
	return s.number(Node{Op: op, Numbers: numbers}, low, high)
}

// Select is options[i] where guards[i] is the only guard that holds, and
// arbitrary where none or several do.
func (s *Store) Select(guards []Formula, options []Number) Number {
	var live []int
	for i, guard := range guards {
		if guard == True {
			return options[i]
		}
		if guard != False {
			live = append(live, i)
		}
	}
	slices.SortStableFunc(live, func(i, j int) int { return cmp.Compare(guards[i], guards[j]) })
	node := Node{Op: OpSelect}
	for _, i := range live {
		node.Formulas, node.Numbers = append(node.Formulas, guards[i]), append(node.Numbers, options[i])
	}
	if len(node.Numbers) == 0 {
		return s.Constant(0)
	}
	low, high := s.Bounds(node.Numbers[0])
	allSame := true
	for _, n := range node.Numbers[1:] {
		nLow, nHigh := s.Bounds(n)
		low, high = min(low, nLow), max(high, nHigh)
		allSame = allSame && n == node.Numbers[0]
	}
	if allSame {
		return node.Numbers[0]
	}
	if n, ok := s.twoConstants(node); ok {
		return n
	}
	return s.number(node, low, high)
}

// Either is n where the condition holds, and the constant elsewhere.
func (s *Store) Either(condition Formula, n Number, otherwise int64) Number {
	if condition == True {
		return n
	}
	return s.Select([]Formula{condition, condition.Not()}, []Number{n, s.Constant(otherwise)})
}

// twoConstants turns `if c then 5 else 0` into a sum, which a larger sum absorbs.
func (s *Store) twoConstants(node Node) (Number, bool) {
	if len(node.Formulas) != 2 || node.Formulas[0] != node.Formulas[1].Not() {
		return 0, false
	}
	constants, ok := s.constants(node.Numbers)
	if !ok {
		return 0, false
	}
	sum := s.NewSum()
	sum.AddIf(constants[0], node.Formulas[0])
	sum.AddIf(constants[1], node.Formulas[1])
	n, err := sum.Total()
	return n, err == nil
}

// Table is to[i] where n = from[i], and arbitrary elsewhere. from ascends.
func (s *Store) Table(n Number, from, to []int64) Number {
	switch inner := s.Node(n.ID()); {
	case inner.Op == OpTable:
		return s.composeTables(inner, from, to)
	case inner.Op == OpSum && len(inner.Numbers) == 1 && len(inner.Formulas) == 0 && inner.Ints[0] == 1:
		// A lookup by x + k is one by x, which is what analyses of tables look for.
		keys := make([]int64, len(from))
		for i, key := range from {
			keys[i] = key - inner.Ints[1]
		}
		return s.Table(inner.Numbers[0], keys, to)
	}
	if len(from) == 0 {
		return s.Constant(0)
	}
	if shifted, ok := s.shift(n, from, to); ok {
		return shifted
	}
	node := Node{Op: OpTable, Numbers: []Number{n}, Ints: slices.Concat(from, to)}
	return s.number(node, slices.Min(to), slices.Max(to))
}

func (s *Store) composeTables(inner Node, outerFrom, outerTo []int64) Number {
	var from, to []int64
	innerFrom, innerTo := inner.Table()
	for i, middle := range innerTo {
		if at, found := slices.BinarySearch(outerFrom, middle); found {
			from, to = append(from, innerFrom[i]), append(to, outerTo[at])
		}
	}
	return s.Table(inner.Numbers[0], from, to)
}

// shift recognises a table that covers all of n and only adds a constant.
func (s *Store) shift(n Number, from, to []int64) (Number, bool) {
	if low, high := s.Bounds(n); from[0] > low || from[len(from)-1] < high {
		return 0, false
	}
	for i := range from {
		if to[i]-from[i] != to[0]-from[0] {
			return 0, false
		}
	}
	sum := s.NewSum()
	sum.Add(1, n)
	sum.AddConstant(to[0] - from[0])
	shifted, err := sum.Total()
	return shifted, err == nil
}
