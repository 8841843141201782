package term

import "slices"

// flattenLimit is the largest conjunction that is copied into an enclosing
// one. A larger one stays a shared node, so that nesting is never quadratic.
const flattenLimit = 16

// And holds when all the formulas do.
func (s *Store) And(formulas ...Formula) Formula {
	return s.junction(formulas, 0)
}

// Or holds when one of the formulas does.
func (s *Store) Or(formulas ...Formula) Formula {
	return s.junction(formulas, 1).Not()
}

// junction is the conjunction of the formulas, each negated if flip is 1.
func (s *Store) junction(formulas []Formula, flip Formula) Formula {
	var room [flattenLimit]Formula
	parts := room[:0]
	for _, f := range formulas {
		switch f ^= flip; f {
		case True:
		case False:
			return False
		default:
			if inner := s.conjuncts(f); 0 < len(inner) && len(inner) <= flattenLimit {
				parts = append(parts, inner...)
			} else {
				parts = append(parts, f)
			}
		}
	}
	slices.Sort(parts)
	parts = slices.Compact(parts)
	for i := 1; i < len(parts); i++ {
		if parts[i] == parts[i-1].Not() {
			return False
		}
	}
	switch len(parts) {
	case 0:
		return True
	case 1:
		return parts[0]
	}
	return s.formula(Node{Op: OpAnd, Formulas: parts})
}

func (s *Store) conjuncts(f Formula) []Formula {
	if f.Negated() || s.Op(f.ID()) != OpAnd {
		return nil
	}
	return s.Node(f.ID()).Formulas
}

// Conjuncts appends the formulas that f is the conjunction of, each once and
// none itself a conjunction.
func (s *Store) Conjuncts(list []Formula, f Formula) []Formula {
	if f == True {
		return list
	}
	if s.conjuncts(f) == nil {
		return append(list, f)
	}
	seen := map[Formula]bool{}
	var collect func(f Formula)
	collect = func(f Formula) {
		for _, part := range s.conjuncts(f) {
			switch {
			case seen[part]:
			case s.conjuncts(part) != nil:
				collect(part)
			default:
				list = append(list, part)
			}
			seen[part] = true
		}
	}
	collect(f)
	return list
}

// Implies holds unless a does and b does not.
func (s *Store) Implies(a, b Formula) Formula { return s.Or(a.Not(), b) }

// Iff holds when a and b agree.
func (s *Store) Iff(a, b Formula) Formula { return s.Xor(a, b).Not() }

// Xor holds when a and b differ.
func (s *Store) Xor(a, b Formula) Formula {
	flip := (a ^ b) & 1
	a, b = min(a, b)&^1, max(a, b)&^1
	switch a {
	case b:
		return False ^ flip
	case True:
		return b.Not() ^ flip
	}
	return s.formula(Node{Op: OpXor, Formulas: []Formula{a, b}}) ^ flip
}

// If is yes where the condition holds, and no elsewhere.
func (s *Store) If(condition, yes, no Formula) Formula {
	if condition.Negated() {
		condition, yes, no = condition.Not(), no, yes
	}
	switch {
	case condition == True || yes == no:
		return yes
	case yes == True:
		return s.Or(condition, no)
	case yes == False:
		return s.And(condition.Not(), no)
	case no == True:
		return s.Implies(condition, yes)
	case no == False:
		return s.And(condition, yes)
	case yes == no.Not():
		return s.Iff(condition, yes)
	}
	return s.formula(Node{Op: OpIf, Formulas: []Formula{condition, yes, no}})
}
