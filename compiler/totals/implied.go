package totals

import (
	"slices"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
)

// exclusion is a clause over single variables: not all of its formulas hold.
// What those imply is taken as pins, since a rate for "a motor needs disc brakes" is hard to follow.
type exclusion struct {
	unit     *model.Unit
	formulas []term.Formula
}

// watch files the exclusions under their variables.
func (p *Pricing) watch() {
	p.watchers = map[term.Var][]*exclusion{}
	for _, x := range p.exclusions {
		for _, f := range x.formulas {
			v := p.sole.Of(f.ID())
			p.watchers[v] = append(p.watchers[v], x)
		}
	}
}

// imply pins what follows once some variables have new pins.
func (p *Pricing) imply(changed []term.Var) {
	for ; len(changed) > 0; changed = changed[1:] {
		for _, x := range p.watchers[changed[0]] {
			open := slices.DeleteFunc(slices.Clone(x.formulas), func(f term.Formula) bool { return !p.allows(p.pins[p.sole.Of(f.ID())], f.Not()) })
			if len(open) != 1 {
				continue
			}
			v, pin := p.sole.Of(open[0].ID()), Pin{Unit: x.unit, Formula: open[0].Not(), Implied: true}
			if !p.allows(p.pins[v], open[0]) || p.terms.Domain(v).Len() > term.MaxNarrow {
				continue
			}
			for _, f := range x.formulas {
				if f != open[0] {
					p.because[pin] = append(slices.Clip(p.because[pin]), p.pinsFor(f)...)
				}
			}
			p.pin(v, pin)
			changed = append(changed, v)
		}
	}
}

// allows is false only if some pins leave a variable no value for which f holds.
func (t *Tally) allows(pins []Pin, f term.Formula) bool {
	if len(pins) == 0 {
		return true
	}
	values := t.valuesLeft(t.sole.Of(f.ID()), pins)
	return values == nil || slices.ContainsFunc(values, func(k int64) bool { return valueAt{t.terms, k}.Holds(f) })
}

// valuesLeft is nil for a variable of many values.
func (t *Tally) valuesLeft(v term.Var, pins []Pin) []int64 {
	return slices.DeleteFunc(fewValues(t.terms, v), func(k int64) bool {
		return slices.ContainsFunc(pins, func(pin Pin) bool { return !(valueAt{t.terms, k}).Holds(pin.Formula) })
	})
}

// pinsFor gives pins by which f holds, with none to spare.
func (t *Tally) pinsFor(f term.Formula) []Pin {
	pins := t.pins[t.sole.Of(f.ID())]
	for i := len(pins) - 1; i >= 0; i-- {
		if fewer := slices.Delete(slices.Clone(pins), i, i+1); !t.allows(fewer, f.Not()) {
			pins = fewer
		}
	}
	return pins
}

// withReasons puts before each pin that is implied those that it rests on.
func (p *Pricing) withReasons(pins []Pin) (all []Pin) {
	seen := map[Pin]bool{}
	var visit func(pins []Pin)
	visit = func(pins []Pin) {
		for _, pin := range pins {
			if !seen[pin] {
				seen[pin] = true
				visit(p.because[pin])
				all = append(all, pin)
			}
		}
	}
	visit(pins)
	return all
}
