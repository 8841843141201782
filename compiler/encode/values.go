package encode

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/thus-lang/thus/lang/value"
)

// values encloses what an integer can be: low, low+step and so on up to high,
// or only those that are listed. Distances are unsigned, since the difference
// of two terms can span nearly 2^64.
type values struct {
	low, high int64
	step      uint64
	listed    []int64
}

func between(low, high int64) values { return values{low: low, high: high, step: 1} }

// listing encloses exactly the given ascending values.
func listing(listed []int64) values {
	v := values{low: listed[0], high: listed[len(listed)-1]}
	for _, k := range listed {
		v.step = value.GCD(v.step, uint64(k-v.low))
	}
	if v.step = max(v.step, 1); v.count() != uint64(len(listed)) {
		v.listed = listed
	}
	return v
}

func (v *values) span() uint64 { return uint64(v.high - v.low) }

func (v *values) count() uint64 {
	if v.listed != nil {
		return uint64(len(v.listed))
	}
	return v.span()/v.step + 1
}

func (v *values) at(i uint64) int64 {
	if v.listed != nil {
		return v.listed[i]
	}
	return v.low + int64(i*v.step)
}

// place is the index of the largest value that is at most k, or 0 if there is none.
func (v *values) place(k int64) uint64 {
	switch k = min(k, v.high); {
	case k <= v.low:
		return 0
	case v.listed != nil:
		i, found := slices.BinarySearch(v.listed, k)
		if !found {
			i--
		}
		return uint64(i)
	case v.step == 1:
		return uint64(k - v.low)
	}
	return uint64(k-v.low) / v.step
}

func (v *values) has(k int64) bool { return v.at(v.place(k)) == k }

// from yields the values in order, starting with the one at a place.
func (v *values) from(place uint64) iter.Seq[int64] {
	return func(yield func(int64) bool) {
		for i, count := place, v.count(); i < count && yield(v.at(i)); i++ {
		}
	}
}

func (v *values) all() iter.Seq[int64] { return v.from(0) }

// coveredBy reports whether every value is among the given different ones.
func (v *values) coveredBy(different []int64) bool {
	covered := uint64(0)
	for _, k := range different {
		if v.has(k) {
			covered++
		}
	}
	return covered == v.count()
}

// origin is the value that bits count from. Zero is worth one more bit, since
// it spares every sum and product the addition of a constant.
func (v *values) origin() int64 {
	if 0 <= v.low && uint64(v.low) <= v.span() {
		return 0
	}
	return v.low
}

// width is the number of bits.
func (v *values) width() int { return bits.Len64(uint64(v.high - v.origin())) }

func magnitude(k int64) uint64 { return uint64(max(k, -k)) }
