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
