// Package states stores the states of a problem or game. A state is a few
// words, and all the states of one Set have the same length.
package states

// A chunk holds 1<<chunkBits states, or fewer if they would take more than chunkWords.
const (
	chunkBits  = 12
	chunkWords = 1 << 16
)

// Set numbers states in the order in which they are added. They lie end to end
// in chunks, so nothing is allocated for each, and growth leaves little garbage.
type Set struct {
	width  int
	len    int
	shift  int // a chunk holds 1<<shift states
	chunks [][]uint64
	// slots is a hash table, or nil if a state may come twice. An entry is a number plus
	// one. The bits that this leaves hold more of the hash, and spare most looks at a state.
	slots []uint32
}

// NewList is a Set that takes every state as new, and cannot Find one.
func NewList(width int) *Set {
	s := &Set{width: width, shift: chunkBits}
	for s.shift > 0 && width<<s.shift > chunkWords {
		s.shift--
	}
	return s
}

// New is an empty Set of states of so many words.
func New(width int) *Set {
	s := NewList(width)
	s.slots = make([]uint32, 16)
	return s
}

// Of is a Set that holds one state.
func Of(first []uint64) *Set {
	s := New(len(first))
	s.Add(first)
	return s
}

// Len is the number of states.
func (s *Set) Len() int { return s.len }

// Width is the number of words in a state.
func (s *Set) Width() int { return s.width }

// At lends the state that has a number.
func (s *Set) At(i int) []uint64 {
	at := (i & (1<<s.shift - 1)) * s.width
	return s.chunks[i>>s.shift][at : at+s.width]
}

// Add gives the number of a state, and whether it is new.
func (s *Set) Add(state []uint64) (i int, added bool) {
	if s.slots == nil {
		return s.push(state), true
	}
	slot, tag := s.slot(state)
	if *slot != 0 {
		return int(*slot-tag) - 1, false
	}
	i = s.push(state)
	if *slot = tag | uint32(i+1); 8*s.len > 5*len(s.slots) {
		s.grow()
	}
	return i, true
}

// Find gives the number of a state, if the Set has it.
func (s *Set) Find(state []uint64) (i int, found bool) {
	if slot, tag := s.slot(state); *slot != 0 {
		return int(*slot-tag) - 1, true
	}
	return -1, false
}

// Truncate keeps the first n states of a list.
func (s *Set) Truncate(n int) { s.len = n }

func (s *Set) push(state []uint64) int {
	i, chunk := s.len, s.len>>s.shift
	if chunk == len(s.chunks) {
		// The first chunk grows as it fills, since most sets stay small.
		s.chunks = append(s.chunks, make([]uint64, 0, min(chunk, 1)*s.width<<s.shift))
	}
	s.chunks[chunk] = append(s.chunks[chunk][:(i&(1<<s.shift-1))*s.width], state...)
	s.len++
	return i
}

// home is the first slot to try for a state, and the high bits of its entry.
func (s *Set) home(state []uint64) (at, tag uint32) {
	h, mask := Hash(state), uint32(len(s.slots)-1)
	return uint32(h) & mask, uint32(h>>32) &^ mask
}

// slot is where a state is, or where it belongs.
func (s *Set) slot(state []uint64) (_ *uint32, tag uint32) {
	mask := uint32(len(s.slots) - 1)
	for at, tag := s.home(state); ; at = (at + 1) & mask {
		if entry := s.slots[at]; entry == 0 || entry&^mask == tag && Equal(s.At(int(entry&mask)-1), state) {
			return &s.slots[at], tag
		}
	}
}

func (s *Set) grow() {
	s.slots = make([]uint32, 2*len(s.slots))
	mask := uint32(len(s.slots) - 1)
	for i := range s.len {
		at, tag := s.home(s.At(i))
		for s.slots[at] != 0 {
			at = (at + 1) & mask
		}
		s.slots[at] = tag | uint32(i+1)
	}
}

// Hash mixes a state into all 64 bits.
func Hash(state []uint64) (h uint64) {
	for _, word := range state {
		h = (h ^ word) * 0x9e3779b97f4a7c15
		h ^= h >> 32
	}
	h *= 0xd6e8feb86659fd93
	return h ^ h>>32
}

// Equal compares two states of the same length.
func Equal(a, b []uint64) bool {
	b = b[:len(a)]
	for i, word := range a {
		if word != b[i] {
			return false
		}
	}
	return true
}
