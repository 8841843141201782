// Package grow appends to slices that may get very long.
package grow

import "slices"

// Append is the built-in append, but doubles a slice that is full. The built-in
// grows a large one by a quarter, which leaves four times its size as garbage.
func Append[T any](items []T, more ...T) []T {
	if len(items)+len(more) > cap(items) {
		items = slices.Grow(items, len(items)+len(more))
	}
	return append(items, more...)
}
