package search

import (
	"math"

	"github.com/thus-lang/thus/solver/internal/states"
)

// cache remembers some of the states that a round of deepening has reached, and
// at what cost. A newcomer takes the place of whatever is in its slot.
type cache struct {
	stride int      // a slot is the cost, and the state
	slots  []uint64 // end to end
	// tags has a few more bits of the hash of each slot's state, or 0 for none.
	// It stays in fast memory, and settles most questions without a look at the slot.
	tags []uint8
}

func newCache(width int) *cache {
	c := &cache{stride: width + 1}
	c.renew(leastCache / c.stride)
	return c
}

// renew empties the cache, which may be nil, and grows it towards room for so many states.
func (c *cache) renew(states int) {
	if c == nil {
		return
	}
	size := max(len(c.tags), 1)
	for size < 4*states && 2*size*c.stride <= mostCache {
		size *= 2
	}
	if size > len(c.tags) {
		c.tags, c.slots = make([]uint8, size), make([]uint64, size*c.stride)
	}
	clear(c.tags)
}

// seen reports whether the round has reached the state at no more cost, and otherwise notes it.
func (c *cache) seen(state State, g float64) bool {
	h := states.Hash(state)
	at, tag := int(h)&(len(c.tags)-1), uint8(h>>56)|1
	slot := c.slots[at*c.stride:][:c.stride]
	if c.tags[at] == tag && states.Equal(state, slot[1:]) && !Less(g, math.Float64frombits(slot[0])) {
		return true
	}
	c.tags[at], slot[0] = tag, math.Float64bits(g)
	for i, word := range state {
		slot[1+i] = word
	}
	return false
}
