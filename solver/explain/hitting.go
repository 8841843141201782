package explain

import (
	"math"
	"math/bits"
	"slices"

	"github.com/thus-lang/thus/solver/sat"
)

// infinite is above every cost, and safe to add to itself.
const infinite = math.MaxInt / 4

// correctionSet is a set of which a solution must hold a member. In the search for a
// step it comes from a counter-model, and lists what that model breaks.
type correctionSet struct {
	members []int32
	flips   []sat.Var // the atoms on which the model differs from the reference
	refuted bool      // a fact learnt since is false in the model
	used    bool      // the last search relied on it
}

// oracle looks at the members chosen so far, which meet every correction set stated, and
// states a further correction set, or nil when there is nothing more to find by adding
// members. A correction set that is not general holds only for supersets of chosen.
type oracle func(chosen []int32, cost int) (n *correctionSet, general bool)

// bitset is a set of correction sets, by their place in the search. Missing words are zero.
type bitset []uint64

func (b bitset) with(i int) bitset {
	for len(b) <= i>>6 {
		b = append(b, 0)
	}
	b[i>>6] |= 1 << (i & 63)
	return b
}

// remove takes the other set away, from the given word on.
func (b bitset) remove(other bitset, from int) {
	for w := from; w < len(other) && w < len(b); w++ {
		b[w] &^= other[w]
	}
}

// hittingSearch enumerates hitting sets up to a cost, by branch and bound. The correction sets
// are implicit: it asks an oracle for more whenever it has met those it has.
type hittingSearch struct {
	meter *searchBudget
	cost  []int

	// limit is the highest cost of interest. The oracle may lower it.
	limit int
	// beyond is a lower bound on the cost of the sets that were passed over.
	beyond int

	ask      oracle
	sets     []*correctionSet
	meets    []bitset // for each member, the correction sets that hold it
	chosen   []int32
	unmet    []bitset // for each prefix of chosen
	excluded []bool
	tried    []int32

	paid    []int
	payers  []*correctionSet
	scratch bitset
}

func newHittingSearch(m *searchBudget, cost []int) *hittingSearch {
	return &hittingSearch{
		meter:    m,
		cost:     cost,
		meets:    make([]bitset, len(cost)),
		unmet:    make([]bitset, 1),
		excluded: make([]bool, len(cost)),
		paid:     make([]int, len(cost)),
	}
}

// search shows the oracle every set within the limit that it cannot rule out.
// It sorts the correction sets by size, and reports false if the meter stopped it.
func (h *hittingSearch) search(sets []*correctionSet, limit int, ask oracle) bool {
	for _, n := range h.sets {
		for _, member := range n.members {
			h.meets[member] = h.meets[member][:0]
		}
	}
	h.limit, h.beyond, h.ask = limit, infinite, ask
	h.sets, h.unmet[0] = h.sets[:0], h.unmet[0][:0]
	slices.SortStableFunc(sets, func(a, b *correctionSet) int { return len(a.members) - len(b.members) })
	for _, n := range sets {
		h.add(n, 0)
	}
	h.branch(0)
	return !h.meter.stopped()
}

// add states a correction set that the prefixes of chosen do not meet, from that length on.
func (h *hittingSearch) add(n *correctionSet, from int) {
	for _, member := range n.members {
		h.meets[member] = h.meets[member].with(len(h.sets))
	}
	for depth := from; depth <= len(h.chosen); depth++ {
		h.unmet[depth] = h.unmet[depth].with(len(h.sets))
	}
	h.sets = append(h.sets, n)
	h.meter.Spent += 2 + int64(len(n.members)>>1)
}

// branch explores the supersets of chosen.
func (h *hittingSearch) branch(cost int) {
	depth, tried := len(h.chosen), len(h.tried)
	for !h.meter.stopped() {
		if bound := cost + h.bound(h.unmet[depth], h.limit-cost); bound > h.limit {
			h.beyond = min(h.beyond, bound)
			break
		}
		if tightest := h.tightest(h.unmet[depth]); tightest != nil {
			tightest.used = true
			member := h.cheapest(tightest)
			h.descend(cost, member)
			h.excluded[member], h.tried = true, append(h.tried, member)
			continue
		}
		n, general := h.ask(h.chosen, cost)
		if n == nil {
			break
		}
		if general {
			h.add(n, 0)
		} else {
			h.add(n, depth)
		}
	}
	for _, member := range h.tried[tried:] {
		h.excluded[member] = false
	}
	h.tried = h.tried[:tried]
}

// descend explores the sets that add the member.
func (h *hittingSearch) descend(cost int, member int32) {
	depth := len(h.chosen)
	if len(h.unmet) == depth+1 {
		h.unmet = append(h.unmet, nil)
	}
	h.unmet[depth+1] = append(h.unmet[depth+1][:0], h.unmet[depth]...)
	h.unmet[depth+1].remove(h.meets[member], 0)
	h.chosen = append(h.chosen, member)
	h.branch(cost + h.cost[member])
	h.chosen = h.chosen[:depth]
}

// tightest returns a correction set with few members left, or nil if all are met.
func (h *hittingSearch) tightest(unmet bitset) (tightest *correctionSet) {
	fewest, looks := math.MaxInt, tightestAmong
	for w, word := range unmet {
		for ; word != 0 && looks > 0; word, looks = word&(word-1), looks-1 {
			n, left := h.sets[w<<6+bits.TrailingZeros64(word)], 0
			for _, member := range n.members {
				if !h.excluded[member] {
					left++
				}
			}
			if h.meter.Spent += 1 + int64(len(n.members)>>2); left < fewest {
				tightest, fewest = n, left
			}
		}
	}
	return tightest
}

func (h *hittingSearch) cheapest(n *correctionSet) int32 {
	best := int32(none)
	for _, member := range n.members {
		if !h.excluded[member] && (best == none || h.cost[member] < h.cost[best]) {
			best = member
		}
	}
	return best
}

// bound is a lower bound on the cost of meeting the correction sets; it stops early once
// that exceeds room. Each set in turn pays what its cheapest member still
// costs towards all its members. A correction set that holds a paid-up member is free.
func (h *hittingSearch) bound(unmet bitset, room int) (bound int) {
	h.scratch = append(h.scratch[:0], unmet...)
	unpaid := h.scratch
	h.meter.Spent += 2 + int64(len(unpaid)>>2)
	for w := 0; w < len(unpaid); {
		if unpaid[w] == 0 {
			w++
			continue
		}
		n, price := h.sets[w<<6+bits.TrailingZeros64(unpaid[w])], infinite
		for _, member := range n.members {
			if !h.excluded[member] {
				price = min(price, h.cost[member]-h.paid[member])
			}
		}
		n.used = true
		if bound += price; bound > room {
			break
		}
		for _, member := range n.members {
			if h.paid[member] += price; h.paid[member] == h.cost[member] && !h.excluded[member] {
				unpaid.remove(h.meets[member], w)
			}
		}
		h.payers = append(h.payers, n)
		h.meter.Spent += int64(len(n.members) * (1 + len(unpaid)>>3))
	}
	for _, n := range h.payers {
		for _, member := range n.members {
			h.paid[member] = 0
		}
	}
	h.payers = h.payers[:0]
	return min(bound, infinite)
}
