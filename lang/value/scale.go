package value

import "github.com/thus-lang/thus/lang/source"

// The limits on a value with all that is inside it. A list that holds another
// twice is small in memory, but comparing or printing it visits both.
const (
	MaxWeight  = 5 * MaxItems
	MaxNesting = 1000
)

// Scale refuses values that are too large or too deep. It remembers the large
// ones that it has weighed, so that putting one inside another stays cheap.
type Scale struct {
	weighed map[identity]weight
}

// identity is the storage of a collection's items.
type identity struct {
	first *Value
	items int
}

type weight struct{ items, depth int }

// Check weighs a value that was just made.
func (s *Scale) Check(v Value) error { return s.weigh(v).check() }

// CheckJoined is Check for the list a + b, without going through it again.
func (s *Scale) CheckJoined(joined, a, b List) error {
	left, right := s.weigh(a), s.weigh(b)
	total := weight{left.items + right.items, max(left.depth, right.depth)}
	s.remember(joined, total)
	return total.check()
}

func (w weight) check() error {
	switch {
	case w.depth > MaxNesting:
		return source.Limitf(source.Span{}, "this value is nested more deeply than the limit of %s levels", Grouped(MaxNesting))
	case w.items > MaxWeight:
		return source.Limitf(source.Span{}, "this value is too large: with all that is inside it, it has more than the limit of %s items", Grouped(MaxWeight))
	}
	return nil
}

func (s *Scale) weigh(v Value) weight {
	switch v := v.(type) {
	case Tuple:
		return s.weighAll(v)
	case List:
		return s.weighAll(v)
	case *Set:
		if v.listed != nil {
			return s.weighAll(v.listed.items[:v.size])
		}
	case *Map:
		keys, values := s.weighAll(v.keys.items), s.weighAll(v.values)
		return weight{keys.items + values.items, max(keys.depth, values.depth)}
	}
	return weight{}
}

func (s *Scale) weighAll(items []Value) weight {
	if len(items) == 0 {
		return weight{}
	}
	total, known := s.weighed[identity{&items[0], len(items)}]
	if known {
		return total
	}
	for _, item := range items {
		inner := s.weigh(item)
		total = weight{total.items + inner.items + 1, max(total.depth, inner.depth+1)}
	}
	s.remember(items, total)
	return total
}

func (s *Scale) remember(items []Value, w weight) {
	// Remembering keeps a value alive, so only a few are kept.
	const leastWorthKeeping, mostKept = 64, 256
	if w.items < leastWorthKeeping {
		return
	}
	if s.weighed == nil || len(s.weighed) >= mostKept {
		s.weighed = map[identity]weight{}
	}
	s.weighed[identity{&items[0], len(items)}] = w
}
