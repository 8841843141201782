package explain

import (
	"cmp"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/thus-lang/thus/solver/sat"
)

// The members of a random family can hold together if they are within one of its worlds.
func TestSetsAgainstBruteForce(t *testing.T) {
	for seed := range uint64(400) {
		r := rand.New(rand.NewPCG(seed, 0))
		n := 1 + r.IntN(8)
		all := uint64(1)<<n - 1
		worlds, prices := make([]uint64, r.IntN(7)), make([]int, n)
		for i := range worlds {
			worlds[i] = (r.Uint64() | r.Uint64()) & all &^ (1 << r.IntN(n))
		}
		for i := range prices {
			prices[i] = []int{1, 1, 2, 60, 100}[r.IntN(5)]
		}
		worldOf := func(set uint64) int { return slices.IndexFunc(worlds, func(w uint64) bool { return set&^w == 0 }) }
		membersOf := func(set uint64) (members []int32) {
			for ; set != 0; set &= set - 1 {
				members = append(members, int32(bits.TrailingZeros64(set)))
			}
			return members
		}
		priceOf := func(set uint64) int { return (&enumeration{Sets: Sets{Prices: prices}}).priceOf(membersOf(set)) }
		sets := Sets{Prices: prices, Effort: int64(seed % 2), Test: func(members []int32, _ Persistence) (Trial, error) {
			if w := worldOf(mask(members)); w >= 0 {
				return Trial{Status: sat.Sat, Members: membersOf(worlds[w]), Hard: seed%3 == 0}, nil
			}
			return Trial{Status: sat.Unsat, Members: members, Hard: seed%3 == 0}, nil
		}}
		for _, use := range []purpose{dropping, keeping} {
			enough := func(set uint64) bool {
				return use == dropping && worldOf(all&^set) >= 0 || use == keeping && worldOf(set) < 0
			}
			var left []uint64
			for set := range all + 1 {
				if enough(set) && !slices.ContainsFunc(membersOf(set), func(m int32) bool { return enough(set &^ (1 << m)) }) {
					left = append(left, set)
				}
			}
			complete, err := sets.enumerate(t.Context(), use, nil, func(found Found) (bool, error) {
				at := slices.Index(left, mask(found.Members))
				if at < 0 {
					t.Fatalf("seed %d: %v is no new minimal set", seed, found)
				}
				beaten := slices.ContainsFunc(left, func(other uint64) bool { return priceOf(other) < priceOf(left[at]) })
				if found.Cheapest && beaten || !found.Cheapest && sets.Effort == 0 {
					t.Fatalf("seed %d: %v is out of order", seed, found)
				}
				left = slices.Delete(left, at, at+1)
				return true, nil
			})
			if err != nil || !complete || len(left) > 0 {
				t.Fatalf("seed %d: complete %v, error %v, missed %b", seed, complete, err, left)
			}
		}
	}
}

// Any four of six members can hold together, but a test of exactly four has no answer.
func TestRepairsPastTestsWithoutAnAnswer(t *testing.T) {
	sets := Sets{Prices: slices.Repeat([]int{1}, 6), Effort: DefaultEffort, Test: func(members []int32, _ Persistence) (Trial, error) {
		status := map[int]sat.Status{-1: sat.Sat, 0: sat.Unknown, 1: sat.Unsat}[cmp.Compare(len(members), 4)]
		return Trial{Status: status, Members: members, Hard: true}, nil
	}}
	seen := map[uint64]bool{}
	complete, err := sets.Repairs(t.Context(), func(found Found) (bool, error) {
		if len(found.Members) != 3 || !found.MaySpare || found.Cheapest || seen[mask(found.Members)] {
			t.Errorf("%+v is not a new set of three with no claim to be least", found)
		}
		seen[mask(found.Members)] = true
		return true, nil
	})
	if err != nil || complete || len(seen) != 20 {
		t.Errorf("complete %v, error %v, %d sets", complete, err, len(seen))
	}
}
