// Package model is what grounding leaves behind: the declared unknowns, and
// what is known of them in labelled units. Everything that a solver finds is
// read back through it, so an answer can always name its statement and symbol.
package model

import (
	"maps"
	"slices"
	"sort"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/value"
)

// Model is a set of unknowns and knowledge about them. Its slices are only
// appended to or replaced, so a copy of the struct is a snapshot.
//
// Terms may hold variables that belong to no symbol. Those that a unit mentions
// are helpers; the rest are left over from undone statements and mean nothing.
type Model struct {
	Terms   *term.Store
	Symbols []*Symbol // in the order of their variables
	Units   []*Unit
	Settled []*Settled
	// Wishes need not hold, so only what ranks solutions looks at them.
	Wishes []*Unit

	// Only, if set, is all the variables that matter in a part of a model.
	Only map[term.Var]bool

	// Setter names the file of the first given or clue, in which the puzzle was set.
	Setter string

	made int // units so far, retracted ones too
}

// New is a model with nothing in it.
func New() *Model { return &Model{Terms: term.NewStore()} }

// Snapshot is a copy that later changes to m do not reach, nor its changes m.
func (m *Model) Snapshot() Model {
	return Model{Terms: m.Terms, Symbols: slices.Clip(m.Symbols), Units: slices.Clip(m.Units), Settled: slices.Clip(m.Settled), Wishes: slices.Clip(m.Wishes), Setter: m.Setter, made: m.made}
}

// Add numbers a unit, and puts it into the model.
func (m *Model) Add(unit *Unit) {
	m.made++
	if unit.Number = m.made; unit.Kind == Wish {
		m.Wishes = append(m.Wishes, unit)
	} else {
		m.Units = append(m.Units, unit)
	}
}

// Statements lists the units and then the wishes. The caller must not change it.
func (m *Model) Statements() []*Unit { return append(slices.Clip(m.Units), m.Wishes...) }

// Rejoin puts each Whole that is wanted in the place of its facts, if they are all still in force. It reports whether there was any.
func (m *Model) Rejoin(wanted func(*Unit) bool) bool {
	facts := map[*Unit][]term.Formula{}
	for _, unit := range m.Units {
		if unit.Whole != nil && wanted(unit.Whole) {
			facts[unit.Whole] = append(facts[unit.Whole], unit.Formula)
		}
	}
	maps.DeleteFunc(facts, func(whole *Unit, facts []term.Formula) bool { return m.Terms.And(facts...) != whole.Formula })
	if len(facts) == 0 {
		return false
	}
	m.Units = slices.Clone(m.Units)
	for i, unit := range m.Units {
		if facts[unit.Whole] != nil {
			m.Units[i] = unit.Whole
		}
	}
	m.Units = slices.Compact(m.Units)
	return true
}

// SymbolOf is the symbol that v belongs to, or nil.
func (m *Model) SymbolOf(v term.Var) *Symbol {
	i := sort.Search(len(m.Symbols), func(i int) bool { return m.Symbols[i].First > v }) - 1
	if i < 0 || int(v-m.Symbols[i].First) >= m.Symbols[i].Len() {
		return nil
	}
	return m.Symbols[i]
}

// Shown lists the variables that tell solutions apart: all but those of helpers.
func (m *Model) Shown() []term.Var {
	var vars []term.Var
	for _, symbol := range m.Symbols {
		for i := 0; i < symbol.Len() && !symbol.Helper; i++ {
			vars = append(vars, symbol.Var(i))
		}
	}
	return vars
}

// Kind is the sort of statement that a unit came from.
type Kind string

// The kinds of unit.
const (
	Given      Kind = "given"
	Rule       Kind = "rule"
	Clue       Kind = "clue"
	Definition Kind = "derive"
	Wish       Kind = "wish"
)

// What an explanation pays to cite a unit, unless its statement says otherwise.
const (
	GivenCost = 1
	RuleCost  = 60
	ClueCost  = 100
)

// Unit is what an explanation cites as a whole: one executed statement, or one
// fact of a `given`. It never changes.
type Unit struct {
	Kind     Kind
	At       source.Span
	Text     string // the label, or else the source with values in place of the loop variables
	Labelled bool
	Cost     int // 0 is background
	Formula  term.Formula

	Standing Standing
	// Priced is true if the model's author gave the cost, and it is not 0.
	Priced bool

	// Weight and Priority are those of a wish.
	Weight, Priority int64

	// Firm units are cited like any other, but no repair drops them.
	Firm bool
	// Limits are the bounds on amounts that Formula requires.
	Limits []Limit
	// ReadLeeway grounds the statement again for Leeway, if it may have limits that can give.
	ReadLeeway func() (*Leeway, error)

	// Whole is set in the facts that a limit on an unknown of few values was given as, and states that limit.
	Whole *Unit

	// Number tells apart the units of one text and line, as a loop makes them.
	Number int
	// Bindings has the variables of the loops around a statement whose label does not show them.
	Bindings []value.Field

	// Head and Body are set where Formula defines one derived atom: Head holds
	// exactly when Body does. Such units come after those that they rest on,
	// unless the two are recursive with each other.
	Head, Body term.Formula

	// Instances are the cases of the statement's outer `forall`, if it has one
	// of modest size. Formula is then their conjunction.
	Instances []Instance
}

// ByInstances gives a unit for each of the Instances, or else the unit itself.
func (u *Unit) ByInstances() []*Unit {
	if len(u.Instances) == 0 {
		return []*Unit{u}
	}
	units, limits := make([]*Unit, len(u.Instances)), map[term.Formula][]Limit{}
	for _, limit := range u.Limits {
		limits[limit.Formula] = append(limits[limit.Formula], limit)
	}
	for i, instance := range u.Instances {
		units[i] = new(*u)
		units[i].Formula, units[i].Instances, units[i].Limits, units[i].ReadLeeway = instance.Formula, u.Instances[i:i+1], limits[instance.Formula], nil
	}
	return units
}

// Excepting is a copy of the unit without the Instances at some places, counted from 0. It has no limits that can give.
func (u *Unit) Excepting(terms *term.Store, places []int) *Unit {
	rest, kept := *u, map[term.Formula]bool{}
	var formulas []term.Formula
	rest.Instances, rest.ReadLeeway = nil, nil
	for i, instance := range u.Instances {
		if !slices.Contains(places, i) {
			rest.Instances, formulas, kept[instance.Formula] = append(rest.Instances, instance), append(formulas, instance.Formula), true
		}
	}
	rest.Formula, rest.Limits = terms.And(formulas...), slices.DeleteFunc(slices.Clone(u.Limits), func(limit Limit) bool { return !kept[limit.Formula] })
	return &rest
}

// Instance is the body of a `forall` for one choice of its variables.
type Instance struct {
	Formula  term.Formula
	Bindings []value.Field
}

// Broken lists the Instances that fail in a solution. If one can never hold, grounding stopped there, so all are listed.
func (u *Unit) Broken(solution *term.Evaluation) []Instance {
	return slices.DeleteFunc(slices.Clone(u.Instances), func(i Instance) bool { return u.Formula != term.False && solution.Holds(i.Formula) })
}
