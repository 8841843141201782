package form

import (
	"math/bits"
	"math/rand/v2"
	"testing"
)

func TestShapesAgreeWithTheirPatterns(t *testing.T) {
	random, word, found := rand.New(rand.NewPCG(1, 2)), new(uint64), 0
	for range 20_000 {
		mask, want, stride := uint64(1), random.Uint64(), 1+random.IntN(10)
		for k := range random.IntN(6) {
			mask |= 1 << ((k + 1) * stride)
		}
		if random.IntN(3) == 0 {
			mask |= 1 << random.IntN(64)
		}
		if random.IntN(2) == 0 {
			want = -(want & 1) // all bits alike, as in a line on a board
		}
		want &= mask
		shifts := random.Uint64() >> (bits.Len64(mask) - 1)
		*word = random.Uint64()
		holds := false
		for shift := range 64 {
			holds = holds || shifts>>shift&1 == 1 && *word>>shift&mask == want
		}
		if got := isAnywhere([]shape{newShape(bitTest{word, mask, want}, shifts)}); got != holds {
			t.Fatalf("mask %b, want %b, shifts %b, word %b: got %v", mask, want, shifts, *word, got)
		}
		if holds {
			found++
		}
	}
	if found < 2000 || found > 18_000 {
		t.Errorf("%d shapes were found; the test needs plenty of both kinds", found)
	}
}
