package search

import (
	"math"
	"slices"
)

// column is a list that grows without moving, so growth leaves no garbage of its own size behind.
type column[T any] struct {
	chunks [][]T
	len    int
}

const (
	chunkBits = 12
	chunkSize = 1 << chunkBits
)

func (c *column[T]) at(i int) *T { return &c.chunks[i>>chunkBits][i&(chunkSize-1)] }

func (c *column[T]) push(item T) {
	if c.len>>chunkBits == len(c.chunks) {
		c.chunks = append(c.chunks, make([]T, chunkSize))
	}
	c.len++
	*c.at(c.len - 1) = item
}

func (c *column[T]) pop() T {
	c.len--
	return *c.at(c.len)
}

// The number of a node fits an int32, and none is the parent of the root.
const (
	maxNodes = math.MaxInt32 - 1
	none     = -1
)

// store numbers states in the order they are added, and remembers where each came from.
type store struct {
	width   int
	limit   int
	shift   int        // a chunk holds 1<<shift states
	chunks  [][]uint64 // of states, end to end
	parents column[int32]
	// slots is a hash table, or nil in a tree, where a state may come twice. An entry is a
	// number plus one. The bits that this leaves hold more of the hash, and spare most looks at a state.
	slots []uint32
}

func newStore(width, limit int, tree bool) *store {
	s := &store{width: width, limit: limit, shift: chunkBits}
	for s.shift > 0 && width<<s.shift > 16*chunkSize {
		s.shift--
	}
	if !tree {
		s.slots = make([]uint32, 256)
	}
	return s
}

// storeOf is a store that holds only a root.
func storeOf(root State, limit int) *store {
	s := newStore(len(root), limit, false)
	_, _, _ = s.add(root, none) // there is room for one
	return s
}

func (s *store) len() int { return s.parents.len }

func (s *store) state(node int) State {
	at := (node & (1<<s.shift - 1)) * s.width
	return s.chunks[node>>s.shift][at : at+s.width]
}

// add gives the number of a state, and whether it is new.
func (s *store) add(state State, parent int) (node int, added bool, err error) {
	var slot *uint32
	var tag uint32
	if s.slots != nil {
		if slot, tag = s.slot(state); *slot != 0 {
			return int(*slot-tag) - 1, false, nil
		}
	}
	if node = s.len(); node >= s.limit {
		return 0, false, &LimitError{s.limit}
	}
	if node>>s.shift == len(s.chunks) {
		s.chunks = append(s.chunks, make([]uint64, s.width<<s.shift))
	}
	copy(s.state(node), state)
	s.parents.push(int32(parent))
	if slot != nil {
		if *slot = tag | uint32(node+1); 8*s.len() > 5*len(s.slots) {
			s.grow()
		}
	}
	return node, true, nil
}

// find gives the number of a state, or none.
func (s *store) find(state State) int {
	if slot, tag := s.slot(state); *slot != 0 {
		return int(*slot-tag) - 1
	}
	return none
}

// home is the first slot to try for a state, and the high bits of its entry.
func (s *store) home(state State) (at, tag uint32) {
	h, mask := hash(state), uint32(len(s.slots)-1)
	return uint32(h) & mask, uint32(h>>32) &^ mask
}

// slot is where a state is, or where it belongs.
func (s *store) slot(state State) (_ *uint32, tag uint32) {
	mask := uint32(len(s.slots) - 1)
	for at, tag := s.home(state); ; at = (at + 1) & mask {
		if entry := s.slots[at]; entry == 0 || entry&^mask == tag && equal(s.state(int(entry&mask)-1), state) {
			return &s.slots[at], tag
		}
	}
}

func (s *store) grow() {
	s.slots = make([]uint32, 2*len(s.slots))
	mask := uint32(len(s.slots) - 1)
	for node := range s.len() {
		at, tag := s.home(s.state(node))
		for s.slots[at] != 0 {
			at = (at + 1) & mask
		}
		s.slots[at] = tag | uint32(node+1)
	}
}

// trail lists the states from the root to a node.
func (s *store) trail(node int) (states []State) {
	for ; node != none; node = int(*s.parents.at(node)) {
		states = append(states, slices.Clone(s.state(node)))
	}
	slices.Reverse(states)
	return states
}

// fault gives an error of the graph's the path to the node at which it came up.
func (s *store) fault(g Graph, node int, err error) error {
	return &Fault{err, retrace(g, s.trail(node))}
}

func hash(state State) (h uint64) {
	for _, word := range state {
		h = (h ^ word) * 0x9e3779b97f4a7c15
		h ^= h >> 32
	}
	h *= 0xd6e8feb86659fd93
	return h ^ h>>32
}

func equal(a, b State) bool {
	b = b[:len(a)]
	for i, word := range a {
		if word != b[i] {
			return false
		}
	}
	return true
}
