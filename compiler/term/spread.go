package term

// widestSpread is the most comparisons that Spread makes of one.
const widestSpread = 4096

// Spread says the same as a comparison, or as a choice of some, with a comparison for each
// operand of a max, min or abs that it adds up: `max(a, b) <= c` becomes `a <= c and b <= c`.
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
	if operands == nil || len(operands) > room {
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
