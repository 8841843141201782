package totals

import (
	"slices"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
)

// maxTallied bounds each figure in a limit, so that sums of multiples stay far from overflow.
const maxTallied = 1 << 30

// Tally is the limits of a model, each with the statement that it comes from. Where
// Constraints only says that a model is short of something, a Tally says how to see that.
type Tally struct {
	terms   *term.Store
	entries []tallied
	// A group is the values of one variable, of which exactly one holds, or else a term on its own.
	groups  [][]term.ID
	groupOf map[term.ID]int
	choices map[term.Var]bool
	// pins are the conjuncts that speak of just one variable.
	pins       map[term.Var][]Pin
	sole       term.SoleVars
	exclusions []*exclusion
}

// tallied is a limit as a row. Unless its statement has the Amount, that is made of the parts when it is needed.
type tallied struct {
	row
	Share
	groups []int
	// plain is the entry that a Lifted one was made of.
	plain int
}

// Share is a limit that is added up so many times.
type Share struct {
	Unit *model.Unit
	With []*model.Unit // further statements that the limit rests on
	model.Limit
	Times int64
	Form  Form
	// Step divides every change of the amount, so the Bound may be nearer than the one that was Stated.
	Step, Stated int64
}

// Form is how a statement sets a limit.
type Form uint8

// The forms, from the plainest.
const (
	Total   Form = iota
	Values       // that different numbers take each value at most once
	Lifted       // a total that has room only under a condition
	Clause       // that one of some things holds
	Meaning      // of a term in the statement, such as that a largest is no less than each of its operands
)

// Pin is a part of a statement that narrows one variable.
type Pin struct {
	Unit    *model.Unit
	Formula term.Formula
	// Implied is true if the statement says so only together with earlier pins.
	Implied bool
}

// HasTotals reports whether a statement limits a sum, or says that some values differ.
func HasTotals(terms *term.Store, unit *model.Unit) bool {
	return slices.ContainsFunc(unit.Limits, func(l model.Limit) bool { return terms.Op(l.Amount.ID()) == term.OpSum }) ||
		slices.ContainsFunc(terms.Conjuncts(nil, unit.Formula), func(f term.Formula) bool { return terms.Op(f.ID()) == term.OpDistinct })
}

func (t *Tally) isChoice(v term.Var) bool {
	return !t.terms.IsAtom(v) && t.terms.Domain(v).Len() <= term.MaxNarrow
}

// add rounds a limit to what is usable.
func (t *Tally) add(e tallied) {
	e = t.spelt(e)
	e.Step, e.Stated = e.step(), e.Bound
	e.limit, e.Bound = e.usable(), e.Bound-signOf(e.Limit)*(e.limit-e.usable())
	t.entries = append(t.entries, e)
}

// spelt has whatever depends on one variable of few values, such as the hours of a shift, value by value.
func (t *Tally) spelt(e tallied) tallied {
	parts := e.parts
	e.parts, e.groups = make([]part, 0, len(parts)), nil
	for _, p := range parts {
		v := t.sole.Of(p.id)
		if v < 0 || !t.isChoice(v) || t.terms.Op(p.id) == term.OpVariable && !t.choices[v] {
			e.parts = append(e.parts, p)
			continue
		}
		if !t.choices[v] {
			t.choices[v] = true
			t.addGroup(idsOf(t.terms.Cases(v))...)
		}
		if _, isValue := t.groupOf[p.id]; isValue && t.terms.Op(p.id) == term.OpEqual {
			e.parts = append(e.parts, p)
			continue
		}
		var idle int64 // `x > 0` is a denial as a term, but it is what a reader counts
		if t.terms.Op(p.id) == term.OpAtMost {
			idle, e.limit = 1, e.limit-p.weight
		}
		for _, is := range t.terms.Cases(v) {
			if worth := (valueAt{t.terms, t.terms.Node(is.ID()).Ints[0]}).of(p.id) - idle; worth != 0 {
				e.parts = append(e.parts, part{is.ID(), p.weight * worth})
			}
		}
	}
	for _, p := range e.parts {
		if _, placed := t.groupOf[p.id]; !placed {
			t.addGroup(p.id)
		}
		e.groups = append(e.groups, t.groupOf[p.id])
	}
	slices.Sort(e.groups)
	e.groups = slices.Compact(e.groups)
	return e
}

// share is an entry as it is shown.
func (t *Tally) share(e tallied, times int64) Share {
	if e.Times = times; e.Amount == 0 {
		sum := t.terms.NewSum()
		addParts(t.terms, &sum, signOf(e.Limit), e.parts)
		sum.AddConstant(e.Bound - signOf(e.Limit)*e.limit)
		e.Amount, _ = sum.Total() // its parts are small
	}
	return e.Share
}

func addParts(terms *term.Store, sum *term.Sum, times int64, parts []part) {
	for _, p := range parts {
		if terms.Op(p.id).IsNumber() {
			sum.Add(times*p.weight, term.Number(p.id))
		} else {
			sum.AddIf(times*p.weight, p.id.Formula())
		}
	}
}

func idsOf(formulas []term.Formula) []term.ID {
	ids := make([]term.ID, len(formulas))
	for i, f := range formulas {
		ids[i] = f.ID()
	}
	return ids
}

func (t *Tally) addGroup(ids ...term.ID) {
	for _, id := range ids {
		t.groupOf[id] = len(t.groups)
	}
	t.groups = append(t.groups, ids)
}

// pinned gives the bounds of a group's terms under the pins that are in force.
func (t *Tally) pinned(group int, inForce func(Pin) bool) []interval {
	ids := t.groups[group]
	bounds := make([]interval, len(ids))
	for i, id := range ids {
		b, node := &bounds[i], t.terms.Node(id)
		b.low, b.high = t.terms.Bounds(term.Number(id))
		for _, pin := range t.pins[t.sole.Of(id)] {
			switch {
			case !inForce(pin):
			case node.Op == term.OpAtom || node.Op == term.OpVariable:
				*b = b.narrowed(t.terms, id, pin.Formula)
			case len(ids) > 1 && !(valueAt{t.terms, node.Ints[0]}).Holds(pin.Formula):
				b.high = 0
			}
		}
	}
	return bounds
}

// narrowed is the interval of a variable where f holds, as far as that is plain and leaves a value.
func (i interval) narrowed(terms *term.Store, variable term.ID, f term.Formula) interval {
	to := i
	switch node := terms.Node(f.ID()); {
	case f.ID() == variable:
		to = truthOf(f)
	case len(node.Numbers) != 1 || node.Numbers[0].ID() != variable:
	case node.Op == term.OpAtMost && f.Negated():
		to.low = node.Ints[0] + 1
	case node.Op == term.OpAtMost:
		to.high = node.Ints[0]
	case node.Op == term.OpEqual && !f.Negated():
		to = exactly(node.Ints[0])
	}
	if to = (interval{max(i.low, to.low), min(i.high, to.high)}); to.low > to.high {
		return i
	}
	return to
}
