package value

import (
	"hash/maphash"
	"math"
)

// index is a list of values that can be searched. Order never depends on the hash.
// It only grows, so sets and maps can share one, each with its own length. An item
// stands in it again only if it came back to a set that had left it out.
type index struct {
	items []Value
	slots []slot // open addressing, for the last place of each item
	// earlier leads from the place of an item that came back to its place before.
	earlier map[int]int
}

// slot keeps an item's hash beside its place, so that a probe seldom has to fetch the item.
type slot struct {
	hash  uint32
	place int32 // plus one; 0 is a free slot
}

// find gives the last place of v among the first n.
func (x *index) find(v Value, n int) (int, bool) {
	place, found := x.last(v)
	for found && place >= n {
		place, found = x.earlier[place]
	}
	return place, found
}

func (x *index) last(v Value) (int, bool) {
	if x.slots == nil {
		for i, item := range x.items {
			if Same(item, v) {
				return i, true
			}
		}
		return 0, false
	}
	place := x.slotFor(v, uint32(hash(v))).place
	return int(place) - 1, place != 0
}

// slotFor is where v is, or where it belongs. A nil v is equal to no item.
func (x *index) slotFor(v Value, hash uint32) *slot {
	mask := uint32(len(x.slots) - 1)
	for at := hash & mask; ; at = (at + 1) & mask {
		if s := &x.slots[at]; s.place == 0 || s.hash == hash && v != nil && Same(x.items[s.place-1], v) {
			return s
		}
	}
}

// add gives the place of v, appending it if it is new.
func (x *index) add(v Value) int {
	if x.slots == nil {
		if i, ok := x.last(v); ok {
			return i
		}
		if len(x.items) < scanLimit {
			x.items = append(x.items, v)
			return len(x.items) - 1
		}
	}
	if 2*len(x.items) >= len(x.slots) {
		x.grow()
	}
	h := uint32(hash(v))
	s := x.slotFor(v, h)
	if s.place == 0 {
		x.items = append(x.items, v)
		*s = slot{h, int32(len(x.items))}
	}
	return int(s.place) - 1
}

// repeat appends an item that is there already. The index must be past scanLimit.
func (x *index) repeat(v Value) {
	if x.earlier == nil {
		x.earlier = map[int]int{}
	}
	s := x.slotFor(v, uint32(hash(v)))
	x.earlier[len(x.items)] = int(s.place) - 1
	x.items = append(x.items, v)
	s.place = int32(len(x.items))
}

func (x *index) grow() {
	filled := x.slots
	if filled == nil {
		for i, item := range x.items {
			filled = append(filled, slot{uint32(hash(item)), int32(i + 1)})
		}
	}
	x.slots = make([]slot, max(4*scanLimit, 2*len(x.slots)))
	for _, s := range filled {
		if s.place != 0 {
			*x.slotFor(nil, s.hash) = s
		}
	}
}

var seed = maphash.MakeSeed()

// hash agrees with Same.
func hash(v Value) uint64 {
	if n, ok := Whole(v); ok {
		return mix(uint64(n))
	}
	switch v := v.(type) {
	case Real:
		return mix(math.Float64bits(float64(v)))
	case Text:
		return maphash.String(seed, string(v))
	case *Member:
		return maphash.Comparable(seed, v)
	case Bool:
		return maphash.Comparable(seed, v)
	case Tuple, List:
		parts, _ := Parts(v)
		sum := uint64(len(parts))
		for _, part := range parts {
			sum = mix(sum*31 + hash(part))
		}
		return sum
	case *Set:
		return hashUnordered(v)
	case *Map:
		sum := uint64(0)
		for i, item := range v.Values() {
			sum += mix(hash(v.At(i))*31 + hash(item))
		}
		return sum
	}
	return uint64(v.Kind())
}

func hashUnordered(set *Set) uint64 {
	const hashedItems = 1 << 16 // a larger set is told apart by its size
	sum := uint64(set.size)
	if set.size <= hashedItems {
		for i := range set.size {
			sum += hash(set.At(i))
		}
	}
	return mix(sum)
}

func mix(n uint64) uint64 {
	n = (n ^ n>>32) * 0x9e3779b97f4a7c15
	return n ^ n>>29
}
