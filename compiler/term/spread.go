package term

import "slices"

// widestSpread is the most comparisons that Spread makes of one.
const widestSpread = 4096

// Spread says the same as a comparison, or as a choice of some, with a comparison for each
// operand of a max, min or abs that it adds up: `max(a, b) <= c` becomes `a <= c and b <= c`.
// It also brings out a flag that turns the comparison off.
func (s *Store) Spread(f Formula) Formula {
	switch node := s.Node(f.ID()); {
	case node.Op == OpAnd && f.Negated():
		options := make([]Formula, len(node.Formulas))
		for i, denied := range node.Formulas {
			options[i] = s.spread(denied.Not(), widestSpread)
		}
		return s.Or(options...)
	case node.Op == OpEqual && !f.Negated():
		if _, _, operands := s.extremeIn(node.Numbers[0]); operands != nil {
			n, k := node.Numbers[0], node.Ints[0]
			return s.And(s.spread(s.AtMost(n, k), widestSpread), s.spread(s.AtLeast(n, k), widestSpread))
		}
	}
	return s.spread(f, widestSpread)
}

func (s *Store) spread(f Formula, room int) Formula {
	node := s.Node(f.ID())
	if node.Op != OpAtMost {
		return f
	}
	extreme, weight, operands := s.extremeIn(node.Numbers[0])
	if operands == nil {
		return s.unswitched(f)
	} else if len(operands) > room {
		return f
	}
	each := make([]Formula, len(operands))
	for i, operand := range operands {
		sum := s.NewSum()
		sum.Add(1, node.Numbers[0])
		sum.Add(-weight, extreme)
		sum.Add(weight, operand)
		n, err := sum.Total()
		if err != nil {
			return f
		}
		each[i] = s.spread(s.AtMost(n, node.Ints[0]), room/len(operands))
	}
	if (weight > 0) == (s.Op(extreme.ID()) == OpMin) {
		return s.Xor(s.Or(each...), Truth(f.Negated()))
	}
	return s.Xor(s.And(each...), Truth(f.Negated()))
}

// unswitched reads an inequality that a large multiple of a flag turns off as a choice: `a <= b + 1000 * x` becomes `x = 1 or a <= b`.
func (s *Store) unswitched(f Formula) Formula {
	node := s.Node(f.ID())
	sum := s.Node(node.Numbers[0].ID())
	if sum.Op != OpSum || len(sum.Formulas)+len(sum.Numbers) != 3 || len(sum.Numbers) < 2 {
		return f
	}
	rest, at := s.NewSum(), 0
	var flag Formula
	if rest.Add(1, node.Numbers[0]); len(sum.Formulas) == 1 {
		flag = sum.Formulas[0]
		rest.AddIf(-sum.Ints[0], flag)
	} else if at = slices.IndexFunc(sum.Numbers, func(n Number) bool { low, high := s.Bounds(n); return low == 0 && high == 1 }); at >= 0 {
		flag = s.Is(sum.Numbers[at], 1)
		rest.Add(-sum.Ints[at], sum.Numbers[at])
	} else {
		return f
	}
	n, _ := rest.Total() // it is a part of a sum
	on, off := s.AtMost(n, node.Ints[0]-sum.Ints[at]), s.AtMost(n, node.Ints[0])
	if on.ID() != True.ID() && off.ID() != True.ID() {
		return f
	}
	return s.Xor(s.If(flag, on, off), Truth(f.Negated()))
}

// extremeIn finds a part of a sum that is the largest or the smallest of some operands.
func (s *Store) extremeIn(n Number) (extreme Number, weight int64, operands []Number) {
	parts, weights := []Number{n}, []int64{1}
	if sum := s.Node(n.ID()); sum.Op == OpSum {
		parts, weights = sum.Numbers, sum.Ints[len(sum.Formulas):]
	}
	for i, part := range parts {
		switch node := s.Node(part.ID()); node.Op {
		case OpMax, OpMin:
			return part, weights[i], node.Numbers
		case OpAbs:
			return part, weights[i], []Number{node.Numbers[0], s.Negative(node.Numbers[0])}
		}
	}
	return 0, 0, nil
}
