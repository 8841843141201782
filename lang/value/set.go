package value

import (
	"math"
	"slices"

	"github.com/thus-lang/thus/lang/source"
)

// Set is a collection without repeats that keeps its order. Ranges and
// products are never spelled out, so they cost nothing however large.
type Set struct {
	// Name is set when a `type` declared the set.
	Name string
	// label is Name as a value, which tells apart types with the same items.
	label *Member

	size int

	// A set is listed, a product, or else the range that starts at first.
	listed  *index // of which the first size items count, not counting gaps
	gaps    *gaps
	factors []*Set
	first   int64
}

// NewSet keeps the first of each group of equal items.
func NewSet(items ...Value) *Set {
	listed := &index{}
	for _, item := range items {
		listed.add(item)
	}
	return &Set{size: len(listed.items), listed: listed}
}

// NewRange is first..last.
func NewRange(first, last int64) (*Set, error) {
	if last < first {
		return &Set{first: first}, nil
	}
	if span := uint64(last) - uint64(first); span >= math.MaxInt {
		return nil, errTooMany()
	}
	return &Set{first: first, size: int(last-first) + 1}, nil
}

// Product holds a tuple for each way to pick an item from every set.
func Product(sets ...*Set) (*Set, error) {
	product := &Set{size: 1, factors: append([]*Set{}, sets...)}
	for _, set := range sets {
		if set.size != 0 && product.size > math.MaxInt/set.size {
			return nil, errTooMany()
		}
		product.size *= set.size
	}
	return product, nil
}

// flatFactors is what s brings to `*`, whose tuples are flat.
func (s *Set) flatFactors() []*Set {
	if s.factors != nil {
		return s.factors
	}
	return []*Set{s}
}

func errTooMany() error {
	return source.Limitf(source.Span{}, "this set is too large: it has 2^63 items or more")
}

// with is s followed by more. Where s ends at the end of its index, the index
// grows and is shared, which makes a loop that adds to a set linear.
func (s *Set) with(more []Value) (*Set, error) {
	if s.listed == nil || s.extent() < len(s.listed.items) {
		items, err := Items(s)
		if err != nil {
			return nil, err
		}
		s = NewSet(items...)
	}
	for _, item := range more {
		if _, filled := s.gaps.rank(s.listed.add(item)); !filled {
			s.listed.repeat(item)
		}
	}
	size := len(s.listed.items) - s.gaps.len()
	return &Set{size: size, listed: s.listed, gaps: s.gaps}, CheckItems(size)
}

// without is s - other. A few items become gaps, until there are as many gaps as
// items, which makes a loop that takes from a set near linear.
func (s *Set) without(other *Set) (*Set, error) {
	if s.listed == nil || max(other.size, 1) > s.size/leastSharedRatio || s.gaps.len() > s.size {
		items, err := Items(s)
		return NewSet(slices.DeleteFunc(items, other.Has)...), err
	}
	rest := &Set{size: s.size, listed: s.listed, gaps: s.gaps}
	for i := range other.size {
		if rank, found := s.Find(other.At(i)); found {
			rest.size, rest.gaps = rest.size-1, rest.gaps.with(s.gaps.place(rank), gapSpan)
		}
	}
	return rest, nil
}

// extent is how much of its index a listed set covers.
func (s *Set) extent() int { return s.size + s.gaps.len() }

var typeOfLabels = &Type{Name: "type"}

// Named is s under the name of a type.
func (s *Set) Named(name string) *Set {
	named := *s
	named.Name, named.label = name, &Member{Name: name, Type: typeOfLabels}
	return &named
}

// Len is the number of items.
func (s *Set) Len() int { return s.size }

// At is the i-th item, from 0.
func (s *Set) At(i int) Value {
	switch {
	case s.gaps != nil:
		return s.listed.items[s.gaps.place(i)]
	case s.listed != nil:
		return s.listed.items[i]
	case s.factors != nil:
		tuple := make(Tuple, len(s.factors))
		for k := len(tuple) - 1; k >= 0; k-- {
			tuple[k] = s.factors[k].At(i % s.factors[k].size)
			i /= s.factors[k].size
		}
		return tuple
	}
	return Int(s.first + int64(i))
}

// Find gives the place of v in s.
func (s *Set) Find(v Value) (int, bool) {
	switch {
	case s.listed != nil:
		place, found := s.listed.find(v, s.extent())
		if found && s.gaps != nil {
			return s.gaps.rank(place)
		}
		return place, found
	case s.factors != nil:
		parts, ok := Parts(v)
		if !ok {
			return 0, false
		}
		return s.findInProduct(parts)
	}
	n, ok := Whole(v)
	if !ok || n < s.first || uint64(n)-uint64(s.first) >= uint64(s.size) {
		return 0, false
	}
	return int(n - s.first), true
}

// FindTuple is Find for the tuple of parts, which it need not build.
func (s *Set) FindTuple(parts []Value) (int, bool) {
	if s.factors != nil {
		return s.findInProduct(parts)
	}
	return s.Find(Tuple(slices.Clone(parts)))
}

func (s *Set) findInProduct(parts []Value) (int, bool) {
	if len(parts) != len(s.factors) {
		return 0, false
	}
	place := 0
	for k, factor := range s.factors {
		i, ok := factor.Find(parts[k])
		if !ok {
			return 0, false
		}
		place = place*factor.size + i
	}
	return place, true
}

// Has reports whether v is in s.
func (s *Set) Has(v Value) bool {
	_, ok := s.Find(v)
	return ok
}

// Range gives the ends of s if it was made as a range.
func (s *Set) Range() (first, last int64, ok bool) {
	return s.first, s.first + int64(s.size) - 1, s.listed == nil && s.factors == nil
}

// Listed reports whether s stores its items, as a range or a product does not.
func (s *Set) Listed() bool { return s.listed != nil }

// Factors gives the sets of which s is the product, or nil.
func (s *Set) Factors() []*Set { return s.factors }
