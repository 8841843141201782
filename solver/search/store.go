package search

import (
	"math"
	"slices"

	"github.com/thus-lang/thus/solver/internal/states"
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

// store keeps states up to a limit, and remembers where each came from.
type store struct {
	*states.Set
	limit   int
	parents column[int32]
}

// storeOf is a store that holds only a root.
func storeOf(root State, limit int) *store {
	s := &store{Set: states.Of(root), limit: limit}
	s.parents.push(none)
	return s
}

// add gives the number of a state, and whether it is new.
func (s *store) add(state State, parent int) (node int, added bool, err error) {
	if node, added = s.Add(state); added {
		s.parents.push(int32(parent))
	}
	if s.Len() > s.limit {
		err = &LimitError{s.limit}
	}
	return node, added, err
}

// find gives the number of a state, or none.
func (s *store) find(state State) int {
	node, _ := s.Find(state)
	return node
}

// trail lists the states from the root to a node.
func (s *store) trail(node int) (trail []State) {
	for ; node != none; node = int(*s.parents.at(node)) {
		trail = append(trail, slices.Clone(s.At(node)))
	}
	slices.Reverse(trail)
	return trail
}

// fault gives an error of the graph's the path to the node at which it came up.
func (s *store) fault(g Graph, node int, err error) error {
	return &Fault{err, retrace(g, s.trail(node))}
}
