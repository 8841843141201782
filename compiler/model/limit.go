package model

import (
	"slices"

	"github.com/thus-lang/thus/compiler/term"
)

// Limit is a bound that a statement puts on an amount, in its author's own figures.
// A formula does not keep those: `8 * days <= 44` and `days <= 5` are one term.
type Limit struct {
	Amount term.Number
	Upper  bool
	Bound  int64
	// Formula is the comparison that states it. An equation states two limits.
	Formula term.Formula
}

// Excess is how far an amount is on the wrong side of the limit.
func (l Limit) Excess(amount int64) int64 {
	if l.Upper {
		return amount - l.Bound
	}
	return l.Bound - amount
}

// Opposite is the limit that holds where this one is broken.
func (l Limit) Opposite(terms *term.Store) Limit {
	if l.Upper {
		return Limit{l.Amount, false, l.Bound + 1, terms.AtLeast(l.Amount, l.Bound+1)}
	}
	return Limit{l.Amount, true, l.Bound - 1, terms.AtMost(l.Amount, l.Bound-1)}
}

// Beyond lists the conjuncts of the unit that are none of its limits.
func (u *Unit) Beyond(terms *term.Store) []term.Formula {
	stated := map[term.Formula]bool{}
	for _, limit := range u.Limits {
		for _, f := range terms.Conjuncts(nil, limit.Formula) {
			stated[f] = true
		}
	}
	return slices.DeleteFunc(terms.Conjuncts(nil, u.Formula), func(f term.Formula) bool { return stated[f] })
}
