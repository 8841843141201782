package value

import "github.com/thus-lang/thus/lang/source"

// The limits on a value with all that is inside it. A list that holds another
// twice is small in memory, but comparing or printing it visits both.
const (
	MaxWeight  = 5 * MaxItems
	MaxNesting = 1000
	// bytesPerItem is how much of a text weighs as much as an item.
	bytesPerItem = 16
)

// SizeChecker refuses values that are too large or too deep. It remembers a bound for
// the large ones that it has seen, so that making one from another stays cheap.
type SizeChecker struct {
	young, old map[identity]weight
}

// identity is a set or a map, or else the storage of a list's items.
type identity struct {
	whole Value
	first *Value
	items int
}

type weight struct{ items, depth int }

func (w weight) beside(other weight) weight {
	return weight{w.items + other.items, max(w.depth, other.depth)}
}

// Check weighs a value that was just made.
func (s *SizeChecker) Check(v Value) error {
	if s.weigh(v).check() == nil {
		return nil
	}
	*s = SizeChecker{} // the bounds may be too high
	return s.weigh(v).check()
}

// CheckTakenFrom is Check for a collection whose items all come from the sources.
// It need not go through them again.
func (s *SizeChecker) CheckTakenFrom(v Value, sources ...Value) error {
	var bound weight
	for _, source := range sources {
		bound = bound.beside(s.weigh(source))
	}
	s.remember(identityOf(v), bound)
	return s.Check(v)
}

// Weight is the number of items inside v, or 0 if it has none.
func (s *SizeChecker) Weight(v Value) int { return s.weigh(v).items }

// CheckWeight refuses a value with that many items inside it, if that is past the limit.
func CheckWeight(items int) error {
	if items > MaxWeight {
		return source.Limitf(source.Span{}, "this value is too large: with all that is inside it, it has more than the limit of %s items", Grouped(MaxWeight))
	}
	return nil
}

func (w weight) check() error {
	if w.depth > MaxNesting {
		return source.Limitf(source.Span{}, "this value is nested more deeply than the limit of %s levels", Grouped(MaxNesting))
	}
	return CheckWeight(w.items)
}

// identityOf has no items for what stores none, such as a range.
func identityOf(v Value) identity {
	switch v := v.(type) {
	case *Map:
		return identity{whole: v, items: v.Len()}
	case *Set:
		if v.listed != nil {
			return identity{whole: v, items: v.size}
		}
	}
	if items, _ := Parts(v); len(items) > 0 {
		return identity{first: &items[0], items: len(items)}
	}
	return identity{}
}

func (s *SizeChecker) weigh(v Value) (total weight) {
	switch v := v.(type) {
	case Int, *Member:
		return total
	case Text:
		return weight{items: len(v) / bytesPerItem}
	case *Set:
		for _, factor := range v.factors {
			total = total.beside(s.weighItem(factor))
		}
	}
	id := identityOf(v)
	if id.items == 0 {
		return total
	}
	if bound, known := s.young[id]; known {
		return bound
	}
	if bound, known := s.old[id]; known {
		s.remember(id, bound)
		return bound
	}
	items := v.(Sequence)
	m, isMap := v.(*Map)
	for i := range id.items {
		if total = total.beside(s.weighItem(items.At(i))); isMap {
			total = total.beside(s.weighItem(m.valueAt(i)))
		}
	}
	s.remember(id, total)
	return total
}

func (s *SizeChecker) weighItem(item Value) weight {
	inner := s.weigh(item)
	return weight{inner.items + 1, inner.depth + 1}
}

func (s *SizeChecker) remember(id identity, w weight) {
	if w.items < leastCachedWeight || id.items == 0 {
		return
	}
	if s.young == nil || len(s.young) >= cachedWeights {
		s.young, s.old = map[identity]weight{}, s.young
	}
	s.young[id] = w
}
