package game

import (
	"math"
	"math/bits"
	"slices"
)

// memo is the transposition table. It holds whole states, so that no collision
// can pass for a match. It starts small and grows fourfold as it fills; at
// its full size a bucket keeps its costliest entry and its newest.
//
// An entry is a word for the value, a word for the note, and the state.
type memo struct {
	words   []uint64
	stride  int // of an entry
	buckets uint64
	most    uint64 // buckets
	filled  uint64
	pass    uint8
}

// The sides from which a score is known to bound the truth.
const (
	atLeast = 1 << iota
	atMost
)

// note is an entry's pace (16 bits), depth (16), best move (14), sides (2),
// openness (1), cost (7) and pass (8). That of an empty entry is 0.
type note uint64

const noMove = 1<<14 - 1

func (n note) pace() int32 { return int32(int16(n)) }
func (n note) depth() int  { return int(uint16(n >> 16)) }
func (n note) move() int   { return int(n >> 32 & noMove) }
func (n note) sides() int  { return int(n >> 46 & 3) }
func (n note) open() bool  { return n>>48&1 != 0 }
func (n note) cost() int   { return int(n >> 49 & 127) }
func (n note) pass() uint8 { return uint8(n >> 56) }

// serves reports whether the entry holds for a search of that depth. One that
// leant on the depth limit holds for no other depth, not even a smaller one.
func (n note) serves(depth int) bool { return n.depth() == depth || !n.open() && n.depth() < depth }

func newMemo(stateSize int) *memo {
	m := &memo{stride: 2 + stateSize}
	// A quarter is set aside for the smaller tables that were outgrown.
	m.most = max(1, uint64(maxMemoBytes*3/4/(2*8*m.stride)))
	m.buckets = m.most
	for m.buckets > firstBuckets {
		m.buckets /= 4
	}
	m.words = make([]uint64, int(m.buckets)*2*m.stride)
	return m
}

func (m *memo) bucket(h uint64) (first, second []uint64) {
	i, _ := bits.Mul64(h, m.buckets)
	pair := m.words[int(i)*2*m.stride:][:2*m.stride]
	return pair[:m.stride], pair[m.stride:]
}

func (m *memo) find(h uint64, state State) []uint64 {
	first, second := m.bucket(h)
	switch {
	case slices.Equal(first[2:], state) && first[1] != 0:
		return first
	case slices.Equal(second[2:], state) && second[1] != 0:
		return second
	}
	return nil
}

// hash is that of a state's first entry. Mixing in one more word gives those of its others.
func hash(state State) uint64 {
	h := uint64(scramble)
	for _, word := range state {
		h = mix(h, word)
	}
	return mix(h, 0)
}

func mix(h, word uint64) uint64 {
	high, low := bits.Mul64(h^word, scramble)
	return high ^ low
}

// A pass may meet a state at several depths. The first goes where the state's
// hash says, and the others aside, by the hash of the state and the depth.
func aside(h uint64, depth int) uint64 { return mix(h, uint64(depth)+1) }

// recall gives what is known of a state at a depth, from no sides if nothing
// is, and the place of the move that was best when it was last searched.
func (m *memo) recall(h uint64, state State, depth int) (s score, sides, move int) {
	entry := m.find(h, state)
	if entry == nil {
		return s, 0, noMove
	}
	n := note(entry[1])
	if !n.serves(depth) {
		if n.pass() != m.pass {
			return s, 0, n.move()
		}
		if entry = m.find(aside(h, depth), state); entry == nil || !note(entry[1]).serves(depth) {
			return s, 0, n.move()
		}
		n = note(entry[1])
	}
	s = score{math.Float64frombits(entry[0]), n.pace(), int32(n.depth())}
	if n.open() {
		s.reach = open
	}
	return s, n.sides(), n.move()
}

// remember stores what a search of so many nodes found.
func (m *memo) remember(h uint64, state State, depth int, s score, sides, move, nodes int) {
	if s.length() > math.MaxInt16 {
		return
	}
	n := note(uint16(s.pace)) | note(min(move, noMove))<<32 | note(sides)<<46 | note(bits.Len(uint(nodes)))<<49 | note(m.pass)<<56
	if s.exact() {
		n |= note(s.reach) << 16
	} else {
		n |= note(depth)<<16 | 1<<48
	}
	entry := m.find(h, state)
	if entry != nil && !s.exact() && note(entry[1]).pass() == m.pass && !note(entry[1]).serves(depth) {
		h = aside(h, depth)
		entry = m.find(h, state)
	}
	if entry == nil {
		entry = m.vacate(h, n)
		copy(entry[2:], state)
	}
	entry[0], entry[1] = math.Float64bits(s.value), uint64(n)
	if m.filled > m.buckets/2 && m.buckets < m.most {
		m.grow()
	}
}

// vacate finds room in a bucket for an entry with the note n.
func (m *memo) vacate(h uint64, n note) []uint64 {
	first, second := m.bucket(h)
	if second[1] == 0 {
		m.filled++
	}
	kept := note(first[1])
	if stale := kept.open() && kept.pass() != m.pass; !stale && kept.cost() > n.cost() {
		return second
	}
	copy(second, first)
	return first
}

func (m *memo) grow() {
	old := m.words
	if m.buckets *= 4; m.buckets > m.most/4 {
		m.buckets = m.most
	}
	m.words, m.filled = make([]uint64, int(m.buckets)*2*m.stride), 0
	for entry := range slices.Chunk(old, m.stride) {
		if n := note(entry[1]); n != 0 {
			h := hash(entry[2:])
			if m.find(h, entry[2:]) != nil {
				h = aside(h, n.depth())
			}
			copy(m.vacate(h, n), entry)
		}
	}
}
