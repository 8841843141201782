package totals

import (
	"slices"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
)

// Holds checks that the sum adds up, and is a shortage.
func (s *Sum) Holds(terms *term.Store) bool { return s.Shortfall() > 0 && s.AddsUp(terms) }

// byVariable adds the amounts up anew, with none of the search's rows, and sorts the parts and the pins by their variables.
func (s *Sum) byVariable(terms *term.Store) (parts map[term.Var][]part, pins map[term.Var][]term.Formula, constant int64, ok bool) {
	sum, sole := terms.NewSum(), terms.NewSoleVars()
	for _, share := range s.Shares {
		if sum.Add(signOf(share.Limit)*share.Times, share.Amount); share.Bound != share.Stated && !share.isRounded(terms, sole) {
			return nil, nil, 0, false
		}
	}
	total, err := sum.Total()
	if err != nil {
		return nil, nil, 0, false
	}
	parts, pins = map[term.Var][]part{}, map[term.Var][]term.Formula{}
	all, constant := known{terms: terms}.partsOf(total, 1)
	for _, p := range all {
		parts[sole.Of(p.id)] = append(parts[sole.Of(p.id)], p)
	}
	for _, pin := range s.Pins {
		v := sole.Of(pin.Formula.ID())
		parts[v], pins[v] = append(parts[v], part{terms.VarID(v), 0}), append(pins[v], pin.Formula)
	}
	return parts, pins, constant, true
}

// AddsUp checks the Rest and the Findings.
func (s *Sum) AddsUp(terms *term.Store) bool {
	byVariable, pins, least, ok := s.byVariable(terms)
	for v, parts := range byVariable {
		share, possible := leastOf(terms, v, parts, pins[v])
		if !possible {
			return true
		}
		least += share
	}
	return ok && -least <= s.Rest && !slices.ContainsFunc(s.Findings, func(finding Finding) bool {
		v := terms.VarsOf(finding.Fact.ID())[0]
		before, _ := leastOf(terms, v, byVariable[v], pins[v])
		after, possible := leastOf(terms, v, byVariable[v], append(slices.Clip(pins[v]), finding.Fact.Not()))
		return possible && s.Shortfall()+s.Rest+least+after-before <= 0
	})
}

// isRounded checks that the amount has no value between the Bound and the one that was Stated.
func (s Share) isRounded(terms *term.Store, sole term.SoleVars) bool {
	parts, constant := known{terms: terms}.partsOf(s.Amount, 1)
	return (s.Bound-constant)%s.Step == 0 && s.Excess(s.Stated) < s.Step && !slices.ContainsFunc(parts, func(p part) bool {
		values := fewValues(terms, sole.Of(p.id))
		return p.weight%s.Step != 0 && (values == nil || slices.ContainsFunc(values, func(k int64) bool { return p.weight*valueAt{terms, k}.of(p.id)%s.Step != 0 }))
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
	if fewValues(terms, v) == nil {
		for _, p := range parts {
			least += pinnedBounds(terms, p.id, pins).times(p.weight).low
		}
		return least, true
	}
	if totals := totalsOf(terms, v, parts, pins); len(totals) > 0 {
		return slices.Min(totals), true
	}
	return 0, false
}

func pinnedBounds(terms *term.Store, id term.ID, pins []term.Formula) interval {
	bounds := known{terms: terms}.bounds(id)
	for _, pin := range pins {
		bounds = bounds.narrowed(terms, id, pin)
	}
	return bounds
}

// totalsOf adds some parts up for each of a variable's few values that the pins allow.
func totalsOf(terms *term.Store, v term.Var, parts []part, pins []term.Formula) (totals []int64) {
	for _, k := range fewValues(terms, v) {
		at, total := valueAt{terms, k}, int64(0)
		for _, p := range parts {
			total += p.weight * at.of(p.id)
		}
		if !slices.ContainsFunc(pins, func(pin term.Formula) bool { return !at.Holds(pin) }) {
			totals = append(totals, total)
		}
	}
	return totals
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
