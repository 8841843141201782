package model

import (
	"cmp"
	"slices"

	"github.com/thus-lang/thus/compiler/term"
)

// Tier is the wishes of one priority.
type Tier struct {
	Priority int64
	Wishes   []*Unit
	// Broken is the weight of those that do not hold.
	Broken term.Number
}

// Tiers groups the wishes, from the highest priority down.
func (m *Model) Tiers() (tiers []Tier) {
	wishes := slices.SortedStableFunc(slices.Values(m.Wishes), func(a, b *Unit) int { return cmp.Compare(b.Priority, a.Priority) })
	for len(wishes) > 0 {
		tier, broken := Tier{Priority: wishes[0].Priority}, m.Terms.NewSum()
		for ; len(wishes) > 0 && wishes[0].Priority == tier.Priority; wishes = wishes[1:] {
			tier.Wishes = append(tier.Wishes, wishes[0])
			broken.AddIf(wishes[0].Weight, wishes[0].Formula.Not())
		}
		tier.Broken, _ = broken.Total() // weights are far too small to overflow
		tiers = append(tiers, tier)
	}
	return tiers
}
