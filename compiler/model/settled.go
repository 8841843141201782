package model

import (
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/value"
)

// MaxListed is the most facts that an answer lists from one Settled.
const MaxListed = 100_000

// Settled is the tuples of a large definition that have no variables, because
// known data decides them. No solver sees them, so an answer must add them itself.
type Settled struct {
	// Symbol has the tuples to list. Its variables are not those of the model.
	Symbol *Symbol
	// Cut is true if there were too many, so that Symbol has only the first of those that hold.
	Cut bool
	// Whole is true if the definition has no variables at all.
	Whole bool

	holding *value.Set
}

// Settle notes the rest of a definition's domain. If whole, just the possible
// tuples hold; otherwise those have variables, and the others never hold.
func (m *Model) Settle(definition *Symbol, domain, possible *value.Set, whole bool) {
	s := &Settled{Symbol: new(*definition), Cut: domain.Len() > MaxListed, Whole: whole, holding: possible}
	s.Symbol.First, s.Symbol.Tuples = 0, domain
	if s.Cut || !whole {
		from := domain
		if s.Cut {
			from = possible
		}
		var listed []value.Value
		for i := range min(from.Len(), MaxListed) {
			if tuple := from.At(i); whole || !possible.Has(tuple) {
				listed = append(listed, tuple)
			}
		}
		s.Symbol.Tuples = value.NewSet(listed...)
	}
	m.Settled = append(m.Settled, s)
}

// Fact is what is known of the i-th tuple.
func (s *Settled) Fact(i int) Fact {
	fact := Fact{Symbol: s.Symbol, Var: term.Var(i), Relation: value.NotEqual, Code: 1}
	if s.holding.Has(s.Symbol.Tuples.At(i)) {
		fact.Relation = value.Equal
	}
	return fact
}
