// Package hashed finds numbered items by their hashes, so that a store can keep
// each distinct item once. Unlike a map it holds no keys and no pointers.
package hashed

import "iter"

// Hash is the hash of the words that were mixed into it.
type Hash uint64

// Mix adds a word.
func (h Hash) Mix(word uint64) Hash {
	const odd = 0x9e3779b97f4a7c15
	return (h ^ h>>29 + Hash(word) + 1) * odd
}

func (h Hash) short() uint32 { return uint32(h >> 32) }

// Index holds items, which are not zero, by open addressing.
type Index[Item ~int32] struct {
	slots []slot[Item]
	count int
}

// slot keeps the hash beside the item, so that a miss touches nothing else.
type slot[Item ~int32] struct {
	hash uint32
	item Item // zero if the slot is free
}

// NewIndex is empty.
func NewIndex[Item ~int32]() Index[Item] { return Index[Item]{slots: make([]slot[Item], 256)} }

// Candidates yields every item that was added with the hash, and seldom another.
func (x *Index[Item]) Candidates(h Hash) iter.Seq[Item] {
	return func(yield func(Item) bool) {
		mask := uint32(len(x.slots) - 1)
		for at := h.short() & mask; x.slots[at].item != 0; at = (at + 1) & mask {
			if x.slots[at].hash == h.short() && !yield(x.slots[at].item) {
				return
			}
		}
	}
}

// Add files an item under its hash.
func (x *Index[Item]) Add(h Hash, item Item) {
	x.place(slot[Item]{h.short(), item})
	if x.count++; 2*x.count <= len(x.slots) {
		return
	}
	old := x.slots
	x.slots = make([]slot[Item], 2*len(old))
	for _, s := range old {
		if s.item != 0 {
			x.place(s)
		}
	}
}

func (x *Index[Item]) place(s slot[Item]) {
	mask := uint32(len(x.slots) - 1)
	at := s.hash & mask
	for x.slots[at].item != 0 {
		at = (at + 1) & mask
	}
	x.slots[at] = s
}
