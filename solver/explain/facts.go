package explain

import (
	"slices"

	"github.com/thus-lang/thus/solver/sat"
)

// factAttempt is a search for the fewest facts with which the active units
// entail a literal. The members of its correction sets are facts.
type factAttempt struct {
	*state
	lit  sat.Lit
	best []sat.Lit
	sets []*correctionSet

	tradable bool    // whether to collect broken
	broken   []int32 // the units that the counter-models break
}

// minimise starts from the probe's refutation with all facts. It returns a
// lower bound on the facts needed, which best attains if that is below room.
func (f *factAttempt) minimise(room int) int {
	f.keepCore(true)
	var held []int32
	for len(f.sets) < min(len(f.best), room) {
		n := f.counter(held)
		if n == nil {
			break
		}
		held = append(held, n.members...)
	}
	// These correction sets are disjoint, so each takes a fact of its own.
	if len(f.sets) >= min(len(f.best), room) {
		return len(f.sets)
	}
	search := f.factSearch
	search.search(f.sets, min(len(f.best), room)-1, func(chosen []int32, _ int) (*correctionSet, bool) {
		n := f.counter(chosen)
		search.limit = min(search.limit, len(f.best)-1)
		return n, true
	})
	for _, n := range f.sets {
		n.used = true
	}
	return min(len(f.best), search.beyond)
}

func (f *factAttempt) keepCore(first bool) {
	_, facts := f.core()
	if facts = f.citeAll(facts); first || len(facts) < len(f.best) {
		f.best = facts
	}
}

// counter returns a correction set that the held facts do not meet, or nil if they are enough.
func (f *factAttempt) counter(held []int32) *correctionSet {
	f.holdOnly(convert[sat.Lit](held))
	switch f.deny(f.lit) {
	case sat.Unsat:
		f.keepCore(false)
		return nil
	case sat.Unknown:
		return nil
	}
	n, broken := f.witness(nil)
	// Look for models that keep all facts but some of these.
	f.holdKnown()
	for _, kept := range slices.Clone(n.members) {
		if len(n.members) == 1 {
			break
		}
		if !slices.Contains(n.members, kept) {
			continue
		}
		released := n.members
		f.release(released, kept, unset)
		if f.deny(f.lit) == sat.Sat {
			n, broken = f.witness(released)
		}
		f.undo(0)
		f.release(released, kept, set)
	}
	f.sets, f.broken = append(f.sets, n), append(f.broken, broken...)
	return n
}

// witness describes the probe's model: the facts it falsifies, which are known
// or released, and the units it breaks.
func (f *factAttempt) witness(released []int32) (n *correctionSet, broken []int32) {
	n = &correctionSet{flips: f.flips(), used: true}
	for _, v := range n.flips {
		fact := v.Lit()
		if !f.reference[fact] {
			fact = fact.Not()
		}
		if f.holding && f.known[fact] > 0 && f.cite(fact) == fact || slices.Contains(released, int32(fact)) {
			n.members = append(n.members, int32(fact))
		}
	}
	if f.tradable {
		broken, _ = f.brokenUnits()
	}
	return n, broken
}

// release applies set or unset to all the facts but one, and to what they bring with them.
func (f *factAttempt) release(facts []int32, but int32, apply func([]int8, sat.Lit)) {
	for _, member := range facts {
		if member == but {
			continue
		}
		fact := sat.Lit(member)
		apply(f.every, fact)
		for _, sibling := range f.siblings(fact) {
			if excluded := sibling.Lit().Not(); f.reference[excluded] && f.cite(excluded) == fact {
				apply(f.every, excluded)
			}
		}
	}
}
