package totals

import (
	"slices"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
)

// Holds checks that the sum adds up, and is a shortage.
func (s *Sum) Holds(terms *term.Store) bool { return s.Shortfall() > 0 && s.AddsUp(terms) }

// AddsUp checks the Rest and the Findings anew, from the terms of the limits and with none of the search's rows.
func (s *Sum) AddsUp(terms *term.Store) bool {
	sum, sole := terms.NewSum(), soleVariables{terms, map[term.ID]term.Var{}}
	for _, share := range s.Shares {
		if sum.Add(signOf(share.Limit)*share.Times, share.Amount); share.Bound != share.Stated && !share.isRounded(sole) {
			return false
		}
	}
	total, err := sum.Total()
	if err != nil {
		return false
	}
	byVariable, pins := map[term.Var][]part{}, map[term.Var][]term.Formula{}
	parts, least := known{terms: terms}.partsOf(total, 1)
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
	return -least <= s.Rest && !slices.ContainsFunc(s.Findings, func(finding Finding) bool {
		v := sole.of(finding.Fact.ID())
		before, _ := leastOf(terms, v, byVariable[v], pins[v])
		after, possible := leastOf(terms, v, byVariable[v], append(slices.Clip(pins[v]), finding.Fact.Not()))
		return possible && s.Shortfall()+s.Rest+least+after-before <= 0
	})
}

// isRounded checks that the amount has no value between the Bound and the one that was Stated.
func (s Share) isRounded(sole soleVariables) bool {
	parts, constant := known{terms: sole.terms}.partsOf(s.Amount, 1)
	return (s.Bound-constant)%s.Step == 0 && s.Excess(s.Stated) < s.Step && !slices.ContainsFunc(parts, func(p part) bool {
		values := fewValues(sole.terms, sole.of(p.id))
		return p.weight%s.Step != 0 && (values == nil || slices.ContainsFunc(values, func(k int64) bool { return p.weight*valueAt{sole.terms, k}.of(p.id)%s.Step != 0 }))
	})
}

// fewValues lists those of a variable, or none if it has many.
func fewValues(terms *term.Store, v term.Var) (values []int64) {
	if v < 0 || terms.Domain(v).Len() > term.MaxNarrow {
		return nil
	}
	for i := range terms.Domain(v).Len() {
		values = append(values, terms.Domain(v).At(i))
	}
	return values
}

// leastOf is the least sum of some parts. Where they depend on one variable of few values, it tries each that the pins allow.
func leastOf(terms *term.Store, v term.Var, parts []part, pins []term.Formula) (least int64, possible bool) {
	values := fewValues(terms, v)
	if values == nil {
		for _, p := range parts {
			bounds := known{terms: terms}.bounds(p.id)
			for _, pin := range pins {
				bounds = bounds.narrowed(terms, p.id, pin)
			}
			least += bounds.times(p.weight).low
		}
		return least, true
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

// Misreading holds where the statements do, and yet some limit or pin that none of them spells out does not. It is for a solver to refute.
func (s *Sum) Misreading(terms *term.Store) term.Formula {
	var premises, readings []term.Formula
	for _, share := range s.Shares {
		if stated := (model.Limit{Amount: share.Amount, Upper: share.Upper, Bound: share.Stated, Formula: share.Formula}); !slices.Contains(share.Unit.Limits, stated) {
			if readings = append(readings, stated.Opposite(terms).Formula); share.Form != Meaning {
				premises = append(premises, share.Formula)
			}
		}
	}
	for _, pin := range s.Pins {
		if pin.Implied {
			premises, readings = append(premises, pin.Unit.Formula), append(readings, pin.Formula.Not())
		} else {
			premises = append(premises, pin.Formula)
		}
	}
	return terms.And(append(premises, terms.Or(readings...))...)
}
