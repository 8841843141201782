package game

import (
	"math/bits"
	"slices"
)

// scramble is odd, and its bits have no pattern.
const scramble = 0x9E3779B97F4A7C15

func mix(h, word uint64) uint64 {
	high, low := bits.Mul64(h^word, scramble)
	return high ^ low
}

func hash(state State) uint64 {
	h := uint64(scramble)
	for _, word := range state {
		h = mix(h, word)
	}
	return mix(h, 0)
}

// stateSet numbers states in the order in which they are added.
type stateSet struct {
	size  int      // of a state
	words []uint64 // of all the states
	slots []int32  // open addressing: a state's number plus 1, or 0
}

func newStateSet(size int) *stateSet { return &stateSet{size: size, slots: make([]int32, 16)} }

func (s *stateSet) len() int { return len(s.words) / s.size }

func (s *stateSet) at(i int) State { return s.words[i*s.size : (i+1)*s.size : (i+1)*s.size] }

// slot gives the slot that has the state, or else the empty one where it belongs.
func (s *stateSet) slot(state State) *int32 {
	for h := hash(state); ; h++ {
		slot := &s.slots[h&uint64(len(s.slots)-1)]
		if *slot == 0 || slices.Equal(s.at(int(*slot-1)), state) {
			return slot
		}
	}
}

func (s *stateSet) find(state State) (int, bool) {
	n := *s.slot(state)
	return int(n - 1), n != 0
}

func (s *stateSet) add(state State) (i int, added bool) {
	slot := s.slot(state)
	if *slot != 0 {
		return int(*slot - 1), false
	}
	s.words = append(s.words, state...)
	n := s.len()
	if *slot = int32(n); 2*n > len(s.slots) {
		s.slots = make([]int32, 2*len(s.slots))
		for i := range n {
			*s.slot(s.at(i)) = int32(i + 1)
		}
	}
	return n - 1, true
}
