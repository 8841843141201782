package term

import (
	"errors"
	"slices"
)

// MaxMagnitude bounds every term and every partial sum, so that the difference
// of two terms still fits in 64 bits.
const MaxMagnitude = 1<<62 - 1

// ErrOverflow refuses a term that could pass MaxMagnitude.
var ErrOverflow = errors.New("overflow: a term over unknowns must stay between -2^62 and 2^62")

// MaxNarrow is the most values that an integer variable may have while each
// `x = v` and `x != v` is a fact. Facts about a wider one are bounds.
const MaxNarrow = 1024

// Domain is the values of an integer variable.
type Domain struct {
	Low, High int64
	Listed    []int64 // ascending; empty if the domain is all of Low..High
}

// Len is the number of values.
func (d Domain) Len() int64 {
	if len(d.Listed) > 0 {
		return int64(len(d.Listed))
	}
	return d.High - d.Low + 1
}

// At is the i-th value in ascending order.
func (d Domain) At(i int64) int64 {
	if len(d.Listed) > 0 {
		return d.Listed[i]
	}
	return d.Low + i
}

// Has reports whether k is one of the values.
func (d Domain) Has(k int64) bool {
	if len(d.Listed) > 0 {
		_, found := slices.BinarySearch(d.Listed, k)
		return found
	}
	return d.Low <= k && k <= d.High
}

// Listing is the domain of the given values, of which there is at least one.
// It reorders them.
func Listing(values []int64) Domain {
	slices.Sort(values)
	values = slices.Compact(values)
	domain := Domain{Low: values[0], High: values[len(values)-1]}
	if domain.Len() != int64(len(values)) {
		domain.Listed = values
	}
	return domain
}

// NewAtom adds a Boolean variable.
func (s *Store) NewAtom() Var {
	return s.newVar(Node{Op: OpAtom, Ints: []int64{int64(len(s.vars))}}, 0, 1)
}

// NewVariable adds an integer variable. Its values are within MaxMagnitude.
func (s *Store) NewVariable(domain Domain) Var {
	ints := append([]int64{int64(len(s.vars))}, domain.Listed...)
	return s.newVar(Node{Op: OpVariable, Ints: ints}, domain.Low, domain.High)
}

func (s *Store) newVar(node Node, low, high int64) Var {
	s.vars = append(s.vars, s.intern(node, low, high))
	return Var(len(s.vars) - 1)
}

// Vars is the number of variables.
func (s *Store) Vars() int { return len(s.vars) }

// IsAtom reports whether v is Boolean.
func (s *Store) IsAtom(v Var) bool { return s.Op(s.vars[v]) == OpAtom }

// VarID is the node of a variable of either kind.
func (s *Store) VarID(v Var) ID { return s.vars[v] }

// Atom is the formula for a Boolean variable.
func (s *Store) Atom(v Var) Formula { return s.vars[v].Formula() }

// Variable is the term for an integer variable.
func (s *Store) Variable(v Var) Number { return Number(s.vars[v]) }

// Domain is the values of v; those of a Boolean variable are 0 and 1.
func (s *Store) Domain(v Var) Domain {
	id := s.vars[v]
	return Domain{Low: s.nodes[id].low, High: s.nodes[id].high, Listed: s.Node(id).Ints[1:]}
}

// Values encloses the values of n, more tightly than Bounds where they have gaps.
func (s *Store) Values(n Number) Domain {
	low, high := s.Bounds(n)
	switch node := s.Node(n.ID()); node.Op {
	case OpVariable:
		return s.Domain(node.Var())
	case OpTable:
		_, to := node.Table()
		return Listing(slices.Clone(to))
	case OpSelect:
		if constants, ok := s.constants(node.Numbers); ok {
			return Listing(constants)
		}
	case OpSum:
		if values, ok := s.sumValues(node); ok {
			return Listing(values)
		}
	}
	return Domain{Low: low, High: high}
}

// sumValues lists the values of a sum of one part, if they may have gaps and are few.
func (s *Store) sumValues(node Node) ([]int64, bool) {
	if len(node.Formulas)+len(node.Numbers) != 1 {
		return nil, false
	}
	weight, constant := node.Ints[0], node.Ints[1]
	part := Domain{High: 1}
	if len(node.Numbers) == 1 {
		part = s.Values(node.Numbers[0])
	}
	if len(part.Listed) == 0 && (weight == 1 || weight == -1 || part.Len() > MaxNarrow) {
		return nil, false
	}
	values := make([]int64, part.Len())
	for i := range values {
		values[i] = weight*part.At(int64(i)) + constant
	}
	return values, true
}

// Has holds when a variable of either kind has the value k.
func (s *Store) Has(v Var, k int64) Formula {
	if s.IsAtom(v) {
		return s.Iff(s.Atom(v), Truth(k == 1))
	}
	return s.Is(s.Variable(v), k)
}

// Cases lists the formulas that say what v is: the atom, or `v = k` for each value.
func (s *Store) Cases(v Var) []Formula {
	if s.IsAtom(v) {
		return []Formula{s.Atom(v)}
	}
	domain := s.Domain(v)
	cases := make([]Formula, domain.Len())
	for i := range cases {
		cases[i] = s.Is(s.Variable(v), domain.At(int64(i)))
	}
	return cases
}
