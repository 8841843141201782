package totals

import (
	"slices"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/value"
)

// Remainder is a proof by divisibility, such as that nine teams cannot each play three others. Its shares are
// equations, of which the upper ones are taken away from the rest. Whatever values the Pins leave, what they count
// leaves the same remainder when divided by the Modulus, and their bounds leave another.
type Remainder struct {
	Sum
	Modulus, Left int64
}

// Total adds up the bounds.
func (r *Remainder) Total() int64 { return r.Shortfall() }

// Indivisible looks for a Remainder among the equations of one statement in the model's text, or of two or three.
func (t *Tally) Indivisible() *Remainder {
	// An equation has an entry for each side, one after the other.
	var families [][]int
	places := map[source.Span]int{}
	for i := 1; i < len(t.entries); i++ {
		if a, b := t.entries[i-1], t.entries[i]; a.Formula == b.Formula && a.Unit == b.Unit && a.limit == -b.limit && t.terms.Op(a.Formula.ID()) == term.OpEqual {
			if numberOf(places, a.Unit.At) == len(families) {
				families = append(families, nil)
			}
			families[places[a.Unit.At]] = append(families[places[a.Unit.At]], i-1)
		}
	}
	families = families[:min(len(families), mostFamilies)]
	b := t.newBalance(everyPin)
	var search func(from, more int) *Remainder
	search = func(from, more int) *Remainder {
		if more == 0 {
			return b.remainder()
		}
		for f := from; f < len(families); f++ {
			for _, upper := range []bool{false, true} {
				b.setSides(families[f], upper, 1)
				if r := search(f+1, more-1); r != nil {
					return r
				}
				b.setSides(families[f], upper, 0)
			}
		}
		return nil
	}
	for size := 1; size <= mostCombined; size++ {
		if r := search(0, size); r != nil {
			return r
		}
	}
	return nil
}

// setSides takes one side of each of some equations so many times.
func (b *balance) setSides(equations []int, upper bool, times int64) {
	for _, i := range equations {
		if b.entries[i].Upper != upper {
			i++
		}
		b.set(i, times)
	}
}

// remainder is nil unless all changes of the sum are multiples of something that its excess is not.
func (b *balance) remainder() *Remainder {
	var modulus int64
	for group, ids := range b.groups {
		options := b.options(group)
		for _, o := range options[min(1, len(options)):] {
			change := o.worth - options[0].worth
			if len(ids) == 1 {
				change = b.weights[o.id]
			}
			modulus = value.GCD(modulus, max(change, -change))
		}
	}
	if modulus < 2 || b.excess%modulus == 0 {
		return nil
	}
	r := &Remainder{Modulus: modulus}
	for i, e := range b.entries {
		if b.times[i] > 0 {
			r.Shares = append(r.Shares, b.share(e, 1))
		}
	}
	for _, ids := range b.groups {
		if slices.ContainsFunc(ids, func(id term.ID) bool { return b.weights[id]%modulus != 0 }) {
			r.Pins = append(r.Pins, b.pins[b.sole.Of(ids[0])]...)
		}
	}
	r.Left = ((r.Total()-b.excess)%modulus + modulus) % modulus
	return r
}

// Holds checks the proof anew, from the terms of its equations.
func (r *Remainder) Holds(terms *term.Store) bool {
	byVariable, pins, counted, ok := r.byVariable(terms)
	for v, parts := range byVariable {
		totals := totalsOf(terms, v, parts, pins[v])
		if fewValues(terms, v) == nil {
			for _, p := range parts {
				bounds := pinnedBounds(terms, p.id, pins[v])
				counted, ok = counted+p.weight*bounds.low, ok && (p.weight%r.Modulus == 0 || bounds.low == bounds.high)
			}
		} else if len(totals) > 0 {
			counted, ok = counted+totals[0], ok && !slices.ContainsFunc(totals, func(total int64) bool { return (total-totals[0])%r.Modulus != 0 })
		}
	}
	return ok && (counted+r.Left)%r.Modulus == 0 && (r.Total()-r.Left)%r.Modulus != 0
}

// Misreading holds where the statements do, and yet some share is no equation. It is for a solver to refute.
func (r *Remainder) Misreading(terms *term.Store) term.Formula {
	var doubts []term.Formula
	for _, share := range r.Shares {
		doubts = append(doubts, terms.And(share.Formula, terms.Is(share.Amount, share.Bound).Not()))
	}
	return terms.Or(doubts...)
}
