package totals

import (
	"slices"

	"github.com/thus-lang/thus/compiler/term"
)

// Holds checks the proof anew, from the terms of its limits and with none of the search's rows.
func (s *Shortage) Holds(terms *term.Store) bool {
	sum, short := terms.NewSum(), -s.Rest
	for _, share := range s.Shares {
		sum.Add(signOf(share.Limit)*share.Times, share.Amount)
		short -= signOf(share.Limit) * share.Times * share.Bound
	}
	total, err := sum.Total()
	if err != nil {
		return false
	}
	sole, byVariable, pins := soleVariables{terms, map[term.ID]term.Var{}}, map[term.Var][]part{}, map[term.Var][]term.Formula{}
	parts, least := (&Constraints{known: known{terms: terms}}).partsOf(total, 1)
	for _, p := range parts {
		byVariable[sole.of(p.id)] = append(byVariable[sole.of(p.id)], p)
	}
	for _, pin := range s.Pins {
		v := sole.of(pin.Formula.ID())
		pins[v] = append(pins[v], pin.Formula)
		byVariable[v] = append(byVariable[v], part{terms.VarID(v), 0})
	}
	for v, parts := range byVariable {
		share, possible := leastOf(terms, v, parts, pins[v])
		if !possible {
			return true
		}
		least += share
	}
	return short > 0 && -least <= s.Rest
}

// leastOf is the least sum of some parts. Where they depend on one variable of few values, it tries each that the pins allow.
func leastOf(terms *term.Store, v term.Var, parts []part, pins []term.Formula) (least int64, possible bool) {
	if v < 0 || terms.Domain(v).Len() > term.MaxNarrow {
		for _, p := range parts {
			bounds := known{terms: terms}.bounds(p.id)
			for _, pin := range pins {
				bounds = bounds.narrowed(terms, p.id, pin)
			}
			least += bounds.times(p.weight).low
		}
		return least, true
	}
	values := []int64{0, 1}
	if !terms.IsAtom(v) {
		values = values[:0]
		for _, is := range terms.Cases(v) {
			values = append(values, terms.Node(is.ID()).Ints[0])
		}
	}
	for _, k := range values {
		at, total := valueAt{terms, k}, int64(0)
		for _, p := range parts {
			total += p.weight * at.of(p.id)
		}
		if !slices.ContainsFunc(pins, func(pin term.Formula) bool { return !at.Holds(pin) }) && (!possible || total < least) {
			least, possible = total, true
		}
	}
	return least, possible
}
