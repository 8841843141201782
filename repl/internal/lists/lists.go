// Package lists has what package slices lacks.
package lists

// Map changes each item. The list is never nil, so that JSON has an empty list and not null.
func Map[From, To any](items []From, change func(From) To) []To {
	changed := make([]To, len(items))
	for i, item := range items {
		changed[i] = change(item)
	}
	return changed
}

// Grouped gathers the items that have one key, in the order of their first.
func Grouped[T any, K comparable](items []T, key func(T) K) (groups [][]T) {
	places := map[K]int{}
	for _, item := range items {
		place, known := places[key(item)]
		if !known {
			place, places[key(item)], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[place] = append(groups[place], item)
	}
	return groups
}
