package value

import (
	"hash/maphash"
	"math"
)

// scanLimit is the size up to which comparing every item beats hashing.
const scanLimit = 8

// index is a list of distinct values that can be searched. Order never depends
// on the hash.
type index struct {
	items []Value
	slots []int32 // open addressing; holds an item's place plus one
}

func (x *index) find(v Value) (int, bool) {
	if x.slots == nil {
		for i, item := range x.items {
			if Same(item, v) {
				return i, true
			}
		}
		return 0, false
	}
	place := *x.slot(v)
	return int(place) - 1, place != 0
}

// slot is where v is, or where it belongs.
func (x *index) slot(v Value) *int32 {
	mask := uint64(len(x.slots) - 1)
	for at := hash(v) & mask; ; at = (at + 1) & mask {
		if place := x.slots[at]; place == 0 || Same(x.items[place-1], v) {
			return &x.slots[at]
		}
	}
}

// add gives the place of v, appending it if it is new.
func (x *index) add(v Value) int {
	if i, ok := x.find(v); ok {
		return i
	}
	x.items = append(x.items, v)
	switch n := len(x.items); {
	case n <= scanLimit:
	case 2*n <= len(x.slots):
		*x.slot(v) = int32(n)
	default:
		x.slots = make([]int32, max(4*scanLimit, 2*len(x.slots)))
		for i, item := range x.items {
			*x.slot(item) = int32(i + 1)
		}
	}
	return len(x.items) - 1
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
		for i, item := range v.values {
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
