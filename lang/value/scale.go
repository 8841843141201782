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

// Scale refuses values that are too large or too deep. It remembers a bound for
// the large ones that it has seen, so that making one from another stays cheap.
type Scale struct {
	bounds map[identity]weight
}

// identity is the storage of a collection's items.
type identity struct {
	kind  Kind
	first *Value
	items int
}

type weight struct{ items, depth int }

func (w weight) beside(other weight) weight {
	return weight{w.items + other.items, max(w.depth, other.depth)}
}

// Check weighs a value that was just made.
func (s *Scale) Check(v Value) error {
	if s.weigh(v).check() == nil {
		return nil
	}
	clear(s.bounds) // they may be too high
	return s.weigh(v).check()
}

// CheckTakenFrom is Check for a collection whose items all come from the sources.
// It need not go through them again.
func (s *Scale) CheckTakenFrom(v Value, sources ...Value) error {
	var bound weight
	for _, source := range sources {
		bound = bound.beside(s.weigh(source))
	}
	s.remember(identityOf(v), bound)
	return s.Check(v)
}

// Weight is the number of items inside v, or 0 if it has none.
func (s *Scale) Weight(v Value) int { return s.weigh(v).items }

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

// stored gives the items that a collection keeps in memory; for a map, its values.
func stored(v Value) []Value {
	switch v := v.(type) {
	case Tuple:
		return v
	case List:
		return v
	case *Map:
		return v.values
	case *Set:
		if v.listed != nil {
			return v.listed.items[:v.size]
		}
	}
	return nil
}

func identityOf(v Value) identity {
	if items := stored(v); len(items) > 0 {
		return identity{v.Kind(), &items[0], len(items)}
	}
	return identity{}
}

func (s *Scale) weigh(v Value) (total weight) {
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
	if bound, known := s.bounds[id]; known {
		return bound
	}
	if m, ok := v.(*Map); ok {
		total = s.weighAll(m.keyItems())
	}
	total = total.beside(s.weighAll(stored(v)))
	s.remember(id, total)
	return total
}

func (s *Scale) weighAll(items []Value) (total weight) {
	for _, item := range items {
		total = total.beside(s.weighItem(item))
	}
	return total
}

func (s *Scale) weighItem(item Value) weight {
	inner := s.weigh(item)
	return weight{inner.items + 1, inner.depth + 1}
}

func (s *Scale) remember(id identity, w weight) {
	// Remembering keeps a value alive, so only a few are kept.
	const leastWorthKeeping, mostKept = 64, 256
	if w.items < leastWorthKeeping || id.items == 0 {
		return
	}
	if s.bounds == nil || len(s.bounds) >= mostKept {
		s.bounds = map[identity]weight{}
	}
	s.bounds[id] = w
}
