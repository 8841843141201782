package explain

import (
	"cmp"
	"slices"

	"github.com/thus-lang/thus/solver/sat"
)

// reason is a set of units and facts that entails something.
type reason struct {
	units   []int32
	facts   []sat.Lit
	weight  int  // what the method minimises: the cost, or the size for SMUS
	trimmed bool // nothing could be dropped
}

// cite is the fact to name for a known one: the function's value, where that
// is known, in place of a value that it does not have.
func (s *state) cite(fact sat.Lit) sat.Lit {
	if f := s.function[fact.Var()]; f >= 0 && fact.Negative() && s.valueOf[f] != none {
		return s.valueOf[f]
	}
	return fact
}

func (s *state) citeAll(facts []sat.Lit) []sat.Lit {
	cited := make([]sat.Lit, len(facts))
	for i, fact := range facts {
		cited[i] = s.cite(fact)
	}
	slices.Sort(cited)
	return slices.Compact(cited)
}

func (s *state) newReason(units []int32, facts []sat.Lit) *reason {
	r := &reason{units: slices.Clone(units), facts: s.citeAll(facts)}
	r.weight = len(r.facts)
	for _, u := range units {
		r.weight += s.weights[u]
	}
	return r
}

// recite brings a reason's facts up to date with the function values now known.
func (s *state) recite(r *reason) *reason {
	if slices.ContainsFunc(r.facts, func(l sat.Lit) bool { return s.cite(l) != l }) {
		return s.newReason(r.units, r.facts)
	}
	return r
}

func (s *state) applies(r *reason) bool {
	return r != nil && !slices.ContainsFunc(r.facts, func(l sat.Lit) bool { return s.known[l] <= 0 })
}

// usable returns the target's best reason if its facts are known, or nil.
func (s *state) usable(t *target) *reason {
	if s.applies(t.spare) {
		if !s.applies(t.best) || t.spare.weight < t.best.weight {
			t.best = t.spare
		}
		t.spare = nil
	}
	if !s.applies(t.best) {
		return nil
	}
	t.best = s.recite(t.best)
	return t.best
}

// upperBound is the weight of the target's best usable reason.
func (s *state) upperBound(t *target) int {
	if r := s.usable(t); r != nil {
		return r.weight
	}
	return infinite
}

// offer makes the reason the target's best, unless that is lighter.
func (s *state) offer(t *target, r *reason) {
	if r.weight < s.upperBound(t) || r.weight == s.upperBound(t) && r.trimmed {
		t.best = r
	}
}

func (s *state) byUpperBound(a, b *target) int {
	return cmp.Or(cmp.Compare(s.upperBound(a), s.upperBound(b)), cmp.Compare(a.rank, b.rank))
}
