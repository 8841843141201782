package form

import "slices"

// appending is a step that adds known items to a list, each perhaps only where
// a test holds. A run of them is one loop over a table.
type appending interface {
	// onlyWhere gives nil if there is a test already.
	onlyWhere(test bitTest, negated bool) appending
	// join merges the leading parts that add to the same list, and says how many those are.
	join(parts []*truth) (appending, int)
	step() *truth
}

type appends[T any] struct {
	list    *[]T
	entries []appendEntry[T]
}

type appendEntry[T any] struct {
	bitTest // its mask is 0 if the item is always added
	negated bool
	item    T
}

// Append is the step that adds an item to a list.
func Append[T any](list *[]T, item T) Form {
	return appends[T]{list, []appendEntry[T]{{bitTest: bitTest{word: new(uint64)}, item: item}}}.step()
}

func (a appends[T]) onlyWhere(test bitTest, negated bool) appending {
	if slices.ContainsFunc(a.entries, func(e appendEntry[T]) bool { return e.mask != 0 || e.negated }) {
		return nil
	}
	a.entries = slices.Clone(a.entries)
	for i := range a.entries {
		a.entries[i].bitTest, a.entries[i].negated = test, negated
	}
	return a
}

func (a appends[T]) join(parts []*truth) (appending, int) {
	joined := appends[T]{list: a.list}
	for n, part := range parts {
		more, ok := part.appending.(appends[T])
		if !ok || more.list != a.list {
			return joined, n
		}
		joined.entries = append(joined.entries, more.entries...)
	}
	return joined, len(parts)
}

func (a appends[T]) step() *truth {
	to, entries := a.list, a.entries
	return &truth{appending: a, get: func() bool {
		list := *to
		for i := range entries {
			if e := &entries[i]; (*e.word&e.mask == e.want) != e.negated {
				list = append(list, e.item)
			}
		}
		*to = list
		return true
	}}
}
