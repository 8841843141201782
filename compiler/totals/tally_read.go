package totals

import (
	"context"
	"maps"
	"slices"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
)

// NewTally reads the statements of m. If ctx ends, the result only says less.
func NewTally(ctx context.Context, m *model.Model) *Tally {
	return newTally(ctx, m, func(*model.Unit) bool { return false })
}

// newTally gives a row even to a bound on one integer, if that is to have a rate.
func newTally(ctx context.Context, m *model.Model, hasRate func(*model.Unit) bool) *Tally {
	t := &Tally{
		terms: m.Terms, groupOf: map[term.ID]int{}, choices: map[term.Var]bool{}, pins: map[term.Var][]Pin{},
		sole: m.Terms.NewSoleVars(),
	}
	for _, unit := range m.Units {
		if ctx.Err() == nil {
			t.readUnit(unit, hasRate(unit))
		}
	}
	return t
}

func (t *Tally) readUnit(unit *model.Unit, hasRate bool) {
	for _, limit := range unit.Limits {
		if v, op := t.sole.Of(limit.Formula.ID()), t.terms.Op(limit.Amount.ID()); v >= 0 && op != term.OpSum && (op != term.OpVariable || !hasRate) {
			t.pin(v, Pin{Unit: unit, Formula: limit.Formula})
		} else {
			t.readLimit(unit, limit)
		}
	}
	for _, f := range unit.Beyond(t.terms) {
		t.read(unit, f)
	}
}

// pin never writes to a list that a copy of the Tally has too.
func (t *Tally) pin(v term.Var, pin Pin) { t.pins[v] = append(slices.Clip(t.pins[v]), pin) }

func (t *Tally) read(unit *model.Unit, f term.Formula) {
	switch node, v := t.terms.Node(f.ID()), t.sole.Of(f.ID()); {
	case v >= 0:
		t.pin(v, Pin{Unit: unit, Formula: f})
	case node.Op == term.OpAnd && t.isLookup(node.Formulas):
		t.readLookup(unit, f, node.Formulas)
	case node.Op == term.OpAnd:
		t.readClause(unit, f, node.Formulas)
	case node.Op == term.OpDistinct && !f.Negated():
		t.readDistinct(unit, f, node.Numbers)
	case node.Op == term.OpCircuit && !f.Negated():
		t.readTour(unit, f, node.Tour())
	case node.Op == term.OpAtMost && f.Negated():
		t.readComparison(unit, model.Limit{Amount: node.Numbers[0], Bound: node.Ints[0] + 1, Formula: f})
	case node.Op == term.OpEqual && !f.Negated():
		t.readComparison(unit, model.Limit{Amount: node.Numbers[0], Bound: node.Ints[0], Formula: f})
		fallthrough
	case node.Op == term.OpAtMost:
		t.readComparison(unit, model.Limit{Amount: node.Numbers[0], Upper: true, Bound: node.Ints[0], Formula: f})
	}
}

// readComparison reads a limit whose author's figures are lost, and so is free to give it a bound that is not negative.
func (t *Tally) readComparison(unit *model.Unit, limit model.Limit) {
	if r, fits := t.rowOf(limit); fits {
		t.addRow(unit, limit.Formula, Total, r)
	}
}

func (t *Tally) readLimit(unit *model.Unit, limit model.Limit) {
	if r, fits := t.rowOf(limit); fits {
		t.add(tallied{row: r, Share: Share{Unit: unit, Limit: limit}})
	}
}

func (t *Tally) rowOf(limit model.Limit) (_ row, fits bool) {
	sign, k := signOf(limit), known{terms: t.terms}
	parts, constant := k.partsOf(limit.Amount, sign)
	return row{parts, sign*limit.Bound - constant}, k.within(parts, maxTallied) && max(limit.Bound, -limit.Bound, constant, -constant) < maxTallied
}

func signOf(limit model.Limit) int64 {
	if limit.Upper {
		return 1
	}
	return -1
}

// readClause reads that not all of some formulas hold.
func (t *Tally) readClause(unit *model.Unit, f term.Formula, formulas []term.Formula) {
	t.addRow(unit, f, Clause, atMost(len(formulas)-1, formulas...))
	if !slices.ContainsFunc(formulas, func(f term.Formula) bool { return t.sole.Of(f.ID()) < 0 }) {
		t.exclusions = append(t.exclusions, &exclusion{unit, formulas})
	}
}

// addRow adds a row that follows from f: as room for some things, or else as a need.
func (t *Tally) addRow(unit *model.Unit, f term.Formula, form Form, r row) {
	r = t.spelt(tallied{row: r}).row
	limit := model.Limit{Upper: r.limit > 0, Bound: max(r.limit, -r.limit), Formula: f}
	t.add(tallied{row: r, Share: Share{Unit: unit, Limit: limit, Form: form}})
}

// A lookup by an unknown, such as `open(supplier)`, is grounded as `supplier = 1 and open(1) or supplier = 2 and open(2)`.
// guardIn gives the part of one such way that says which value v has, or any variable if v is none.
func (t *Tally) guardIn(way term.Formula, v term.Var) (guard term.Formula, of term.Var) {
	for _, f := range t.terms.Conjuncts(nil, way) {
		node := t.terms.Node(f.ID())
		if of := t.sole.Of(f.ID()); !f.Negated() && node.Op == term.OpEqual && t.terms.Op(node.Numbers[0].ID()) == term.OpVariable && (v < 0 || of == v) {
			return f, of
		}
	}
	return term.False, term.NoVar
}

// isLookup reports whether each of the ways that are denied is for another value of one variable.
func (t *Tally) isLookup(denied []term.Formula) bool {
	_, v := t.guardIn(denied[0].Not(), term.NoVar)
	seen := map[term.Formula]bool{term.False: true}
	return v >= 0 && t.isChoice(v) && int64(len(denied)) == t.terms.Domain(v).Len() && !slices.ContainsFunc(denied, func(way term.Formula) bool {
		guard, _ := t.guardIn(way.Not(), v)
		again := seen[guard]
		seen[guard] = true
		return again
	})
}

// readLookup reads that each value implies the rest of its way.
func (t *Tally) readLookup(unit *model.Unit, f term.Formula, denied []term.Formula) {
	_, v := t.guardIn(denied[0].Not(), term.NoVar)
	for _, way := range denied {
		guard, _ := t.guardIn(way.Not(), v)
		for _, implied := range t.terms.Conjuncts(nil, way.Not()) {
			if implied != guard {
				t.readClause(unit, f, []term.Formula{guard, implied.Not()})
			}
		}
	}
}

// readDistinct reads that each value is taken at most once.
func (t *Tally) readDistinct(unit *model.Unit, f term.Formula, members []term.Number) {
	takers := map[int64][]term.Formula{}
	for _, n := range members {
		if v := t.sole.Of(n.ID()); v >= 0 && t.isChoice(v) {
			for _, is := range t.terms.Cases(v) {
				k := valueAt{t.terms, t.terms.Node(is.ID()).Ints[0]}.Value(n)
				takers[k] = append(takers[k], is)
			}
		}
	}
	for _, k := range slices.Sorted(maps.Keys(takers)) {
		t.addRow(unit, f, Values, atMost(1, takers[k]...))
	}
}

// readTour reads that no place leads to itself, and no two to each other. That each is entered once stands beside it.
func (t *Tally) readTour(unit *model.Unit, f term.Formula, tour term.Tour) {
	if len(tour.Codes) < 3 || slices.ContainsFunc(tour.Visited, func(visited term.Formula) bool { return visited != term.True }) {
		return
	}
	for a := range tour.Codes {
		if stays := t.terms.Arc(tour, a, a); t.sole.Of(stays.ID()) >= 0 {
			t.pin(t.sole.Of(stays.ID()), Pin{Unit: unit, Formula: stays.Not()})
		}
		for b := range a {
			if there, back := t.terms.Arc(tour, a, b), t.terms.Arc(tour, b, a); there.ID() != term.True.ID() && back.ID() != term.True.ID() {
				t.addRow(unit, f, Clause, atMost(1, there, back))
			}
		}
	}
}
