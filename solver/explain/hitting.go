package explain

import (
	"math"
	"slices"

	"github.com/thus-lang/thus/solver/sat"
)

// infinite is above every cost, and safe to add to itself.
const infinite = math.MaxInt / 4

// need is a set of which a solution must hold a member. In the search for a
// step it comes from a counter-model, and lists what that model breaks.
type need struct {
	members []int32
	flips   []sat.Var // the atoms on which the model differs from the reference
	refuted bool      // a fact learnt since is false in the model
	used    bool      // the last search relied on it
}

// oracle looks at the members chosen so far, which meet every need stated, and
// states a further need, or nil when there is nothing more to find by adding
// members. A need that is not general holds only for supersets of chosen.
type oracle func(chosen []int32, cost int) (n *need, general bool)

// hitter enumerates hitting sets up to a cost, by branch and bound. The needs
// are implicit: it asks an oracle for more whenever it has met those it has.
type hitter struct {
	meter *meter
	cost  []int

	// limit is the highest cost of interest. The oracle may lower it.
	limit int
	// beyond is a lower bound on the cost of the sets that were passed over.
	beyond int

	ask      oracle
	chosen   []int32
	excluded []bool
	stack    []*need // the unmet needs of each node on the current path
	stated   []*need // the general needs that this search has been given

	paid    []int
	touched []int32
}

func newHitter(m *meter, cost []int) *hitter {
	return &hitter{meter: m, cost: cost, excluded: make([]bool, len(cost)), paid: make([]int, len(cost))}
}

// search shows the oracle every set within the limit that it cannot rule out.
// It reports false if the meter stopped it.
func (h *hitter) search(needs []*need, limit int, ask oracle) bool {
	h.limit, h.beyond, h.ask = limit, infinite, ask
	h.stack, h.stated = append(h.stack[:0], needs...), h.stated[:0]
	slices.SortStableFunc(h.stack, func(a, b *need) int { return len(a.members) - len(b.members) })
	h.meter.spent += int64(2 * len(needs))
	h.branch(0, 0)
	return !h.meter.stopped()
}

// branch explores the supersets of chosen, whose unmet needs are stack[from:].
func (h *hitter) branch(from, cost int) {
	var tried []int32
	for !h.meter.stopped() {
		tightest, bound := h.bound(h.stack[from:], h.limit-cost)
		if cost+bound > h.limit {
			h.beyond = min(h.beyond, cost+bound)
			break
		}
		if tightest == nil {
			n, general := h.ask(h.chosen, cost)
			if n == nil {
				break
			}
			if h.stack = append(h.stack, n); general {
				h.stated = append(h.stated, n)
			}
			continue
		}
		tightest.used = true
		member := h.cheapest(tightest)
		h.descend(from, cost, member)
		h.excluded[member], tried = true, append(tried, member)
	}
	for _, member := range tried {
		h.excluded[member] = false
	}
}

// descend explores the sets that add the member.
func (h *hitter) descend(from, cost int, member int32) {
	end, stated := len(h.stack), len(h.stated)
	for _, n := range h.stack[from:end] {
		if !slices.Contains(n.members, member) {
			h.stack = append(h.stack, n)
		}
	}
	h.meter.spent += int64(end - from)
	h.chosen = append(h.chosen, member)
	h.branch(end, cost+h.cost[member])
	h.chosen = h.chosen[:len(h.chosen)-1]
	// What a superset does not meet, this set does not either.
	h.stack = append(h.stack[:end], h.stated[stated:]...)
}

func (h *hitter) cheapest(n *need) int32 {
	best := int32(none)
	for _, member := range n.members {
		if !h.excluded[member] && (best == none || h.cost[member] < h.cost[best]) {
			best = member
		}
	}
	return best
}

// bound returns the need with the fewest members left, and a lower bound on the
// cost of meeting all needs; it stops early once that exceeds room. Each need
// in turn pays as much as all its members still cost, and takes that off each.
func (h *hitter) bound(needs []*need, room int) (tightest *need, bound int) {
	fewest := math.MaxInt
	for _, n := range needs {
		h.meter.spent += 1 + int64(len(n.members)>>2)
		price, left := infinite, 0
		for _, member := range n.members {
			if !h.excluded[member] {
				price, left = min(price, h.cost[member]-h.paid[member]), left+1
			}
		}
		if left < fewest {
			tightest, fewest = n, left
		}
		if price == 0 {
			continue
		}
		n.used = true
		if bound += price; bound > room {
			break
		}
		for _, member := range n.members {
			h.paid[member] += price
		}
		h.touched = append(h.touched, n.members...)
	}
	for _, member := range h.touched {
		h.paid[member] = 0
	}
	h.touched = h.touched[:0]
	return tightest, min(bound, infinite)
}
