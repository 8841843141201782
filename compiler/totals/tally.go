package totals

import (
	"context"
	"maps"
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
	pins map[term.Var][]Pin
	sole soleVariables
}

// tallied is a limit as a row.
type tallied struct {
	row
	Share
	counted  []term.Formula // whose count is the Amount, which is made only if it is needed
	isClause bool
	groups   []int
}

// Share is a limit that is added up so many times.
type Share struct {
	Unit *model.Unit
	model.Limit
	Times int64
}

// Pin is a part of a statement that narrows one variable.
type Pin struct {
	Unit    *model.Unit
	Formula term.Formula
}

// HasTotals reports whether a statement limits a sum, or says that some values differ.
func HasTotals(terms *term.Store, unit *model.Unit) bool {
	return slices.ContainsFunc(unit.Limits, func(l model.Limit) bool { return terms.Op(l.Amount.ID()) == term.OpSum }) ||
		slices.ContainsFunc(terms.Conjuncts(nil, unit.Formula), func(f term.Formula) bool { return terms.Op(f.ID()) == term.OpDistinct })
}

// NewTally reads the statements of m. If ctx ends, the result only says less.
func NewTally(ctx context.Context, m *model.Model) *Tally {
	t := &Tally{
		terms: m.Terms, groupOf: map[term.ID]int{}, choices: map[term.Var]bool{}, pins: map[term.Var][]Pin{},
		sole: soleVariables{m.Terms, map[term.ID]term.Var{}},
	}
	for _, unit := range m.Units {
		if ctx.Err() != nil {
			break
		}
		for _, limit := range unit.Limits {
			if v := t.sole.of(limit.Formula.ID()); v >= 0 && t.terms.Op(limit.Amount.ID()) != term.OpSum {
				t.pins[v] = append(t.pins[v], Pin{unit, limit.Formula})
			} else {
				t.readLimit(unit, limit)
			}
		}
		for _, f := range unit.Beyond(m.Terms) {
			t.read(unit, f)
		}
	}
	return t
}

func (t *Tally) read(unit *model.Unit, f term.Formula) {
	switch node, v := t.terms.Node(f.ID()), t.sole.of(f.ID()); {
	case v >= 0:
		t.pins[v] = append(t.pins[v], Pin{unit, f})
	case node.Op == term.OpAnd:
		t.readClause(unit, f, node.Formulas)
	case node.Op == term.OpDistinct && !f.Negated():
		t.readDistinct(unit, f, node.Numbers)
	case node.Op == term.OpAtMost && f.Negated():
		t.readLimit(unit, model.Limit{Amount: node.Numbers[0], Bound: node.Ints[0] + 1, Formula: f})
	case node.Op == term.OpEqual && !f.Negated():
		t.readLimit(unit, model.Limit{Amount: node.Numbers[0], Bound: node.Ints[0], Formula: f})
		fallthrough
	case node.Op == term.OpAtMost:
		t.readLimit(unit, model.Limit{Amount: node.Numbers[0], Upper: true, Bound: node.Ints[0], Formula: f})
	}
}

func (t *Tally) readLimit(unit *model.Unit, limit model.Limit) {
	sign, c := signOf(limit), Constraints{known: known{terms: t.terms}}
	if parts, constant := c.partsOf(limit.Amount, sign); c.within(parts, maxTallied) && max(limit.Bound, -limit.Bound, constant, -constant) < maxTallied {
		t.add(tallied{row: row{parts, sign*limit.Bound - constant}, Share: Share{Unit: unit, Limit: limit}})
	}
}

func signOf(limit model.Limit) int64 {
	if limit.Upper {
		return 1
	}
	return -1
}

// readClause reads that not all of some formulas hold: as a need for one of their opposites, unless none is itself a denial.
func (t *Tally) readClause(unit *model.Unit, f term.Formula, formulas []term.Formula) {
	e := tallied{row: atMost(len(formulas)-1, formulas...), counted: slices.Clone(formulas), isClause: true}
	e.Share = Share{Unit: unit, Limit: model.Limit{Upper: true, Bound: int64(len(formulas) - 1), Formula: f}}
	if slices.ContainsFunc(formulas, term.Formula.Negated) {
		e.Upper, e.Bound = false, 1
		for i, denied := range formulas {
			e.counted[i] = denied.Not()
		}
	}
	t.add(e)
}

// readDistinct reads that each value is taken at most once.
func (t *Tally) readDistinct(unit *model.Unit, f term.Formula, members []term.Number) {
	takers := map[int64][]term.Formula{}
	for _, n := range members {
		if v := t.sole.of(n.ID()); v >= 0 && t.isChoice(v) {
			for _, is := range t.terms.Cases(v) {
				k := valueAt{t.terms, t.terms.Node(is.ID()).Ints[0]}.Value(n)
				takers[k] = append(takers[k], is)
			}
		}
	}
	for _, k := range slices.Sorted(maps.Keys(takers)) {
		share := Share{Unit: unit, Limit: model.Limit{Upper: true, Bound: 1, Formula: f}}
		t.add(tallied{row: atMost(1, takers[k]...), Share: share, counted: takers[k]})
	}
}

func (t *Tally) isChoice(v term.Var) bool {
	return !t.terms.IsAtom(v) && t.terms.Domain(v).Len() <= term.MaxNarrow
}

// add spells out whatever depends on one variable of few values, such as the hours of a shift, value by value.
func (t *Tally) add(e tallied) {
	parts := e.parts
	e.parts = make([]part, 0, len(parts))
	for _, p := range parts {
		v := t.sole.of(p.id)
		if v < 0 || !t.isChoice(v) || t.terms.Op(p.id) == term.OpVariable {
			e.parts = append(e.parts, p)
			continue
		}
		if !t.choices[v] {
			t.choices[v] = true
			t.addGroup(idsOf(t.terms.Cases(v))...)
		}
		if _, isValue := t.groupOf[p.id]; isValue {
			e.parts = append(e.parts, p)
			continue
		}
		for _, is := range t.terms.Cases(v) {
			if worth := (valueAt{t.terms, t.terms.Node(is.ID()).Ints[0]}).of(p.id); worth != 0 {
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
	t.entries = append(t.entries, e)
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
		for _, pin := range t.pins[t.sole.of(id)] {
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
