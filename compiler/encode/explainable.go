package encode

import (
	"context"
	"slices"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/solver/explain"
	"github.com/thus-lang/thus/solver/sat"
)

// Explainable is a model as an explain.Problem, with the way back from its
// numbers. Given facts are no part of the Problem, so it outlasts changes to them.
type Explainable struct {
	Problem *explain.Problem

	// Units[i] is the origin of Problem.Units[i], whose parts are its Instances.
	Units []*model.Unit

	symbols []*model.Symbol
	encoded []*model.Unit // every unit but the given facts
	encoder *Encoder
	atoms   map[term.ID]sat.Lit
	facts   map[sat.Lit]term.Formula
}

// NewExplainable encodes m within about maxSize literals. The atoms are the
// predicates and the `f(a) = v` of every symbol that is not a helper, in order.
// An unknown of two values has just one, since to deny either is to state the other.
// A wide integer has atoms only for its given facts and those among facts.
func NewExplainable(ctx context.Context, m *model.Model, facts []term.Formula, maxSize int) (*Explainable, error) {
	x := &Explainable{
		Problem: &explain.Problem{}, symbols: slices.Clip(m.Symbols), encoder: New(m.Terms, Portable, maxSize),
		atoms: map[term.ID]sat.Lit{}, facts: map[sat.Lit]term.Formula{},
	}
	var given []*model.Unit
	given, x.encoded = splitGiven(m)
	wide := wideFacts(m, given, facts)
	for _, symbol := range m.Symbols {
		if err := x.encoder.run(ctx, symbol.At, func() { x.addAtoms(symbol, m.Only, wide) }); err != nil {
			return nil, err
		}
	}
	if err := x.addUnits(ctx, m); err != nil {
		return nil, err
	}
	rest := x.encoder.Take()
	appendClauses(&x.Problem.Background, &rest.Domains)
	x.Problem.Vars, x.Problem.Definitions, x.Problem.Defined = x.encoder.Vars(), rest.Definitions, rest.Defined
	return x, nil
}

// splitGiven separates the units that give one fact that explanations may cite.
func splitGiven(m *model.Model) (given, others []*model.Unit) {
	for _, unit := range m.Units {
		if fact, ok := m.Fact(unit.Formula); ok && unit.Kind == model.Given && !fact.Symbol.Helper {
			given = append(given, unit)
		} else {
			others = append(others, unit)
		}
	}
	return given, others
}

// wideFacts sorts the facts about wide integers by variable.
func wideFacts(m *model.Model, given []*model.Unit, facts []term.Formula) map[term.Var][]term.Formula {
	facts = slices.Clone(facts)
	for _, unit := range given {
		facts = append(facts, unit.Formula)
	}
	wide := map[term.Var][]term.Formula{}
	for _, f := range facts {
		if fact, ok := m.Fact(f); ok && fact.Symbol.Wide() {
			wide[fact.Var] = append(wide[fact.Var], f.ID().Formula())
		}
	}
	return wide
}

func (x *Explainable) addAtoms(symbol *model.Symbol, only map[term.Var]bool, wide map[term.Var][]term.Formula) {
	terms := x.encoder.terms
	for i := 0; i < symbol.Len() && !symbol.Helper; i++ {
		switch v := symbol.Var(i); {
		case only != nil && !only[v]:
		case terms.IsAtom(v):
			x.addAtom(terms.Atom(v))
		case symbol.Wide():
			for _, f := range wide[v] {
				if atom := x.addAtom(f); terms.Op(f.ID()) == term.OpAtMost {
					x.Problem.TwoSided = append(x.Problem.TwoSided, atom)
				}
			}
		case terms.Domain(v).Len() == 2:
			values := terms.Cases(v)
			// Asked for a bound, it is stored in one variable. With two, an inference could pass its atom by.
			n := x.encoder.number(terms.Variable(v))
			n.atMost(x.encoder, n.low)
			atom := x.addAtom(values[0])
			x.atoms[values[1].ID()], x.facts[atom.Lit().Not()] = atom.Lit().Not(), values[1]
			x.Problem.TwoSided = append(x.Problem.TwoSided, atom)
		default:
			var function []sat.Var
			for _, f := range terms.Cases(v) {
				function = append(function, x.addAtom(f))
			}
			x.Problem.Functions = append(x.Problem.Functions, function)
		}
	}
}

// addAtom gives a fact a variable of its own: its input if it is stored as one,
// or else a new one that the background makes equivalent to it.
func (x *Explainable) addAtom(f term.Formula) sat.Var {
	if atom, known := x.atoms[f.ID()]; known {
		return atom.Var()
	}
	e := x.encoder
	s := e.lower(f)
	if e.gate(s).kind != inputGate || e.terms.Op(f.ID()) == term.OpAtMost {
		own := e.input(e.newVar())
		e.clause(domains, own.not(), s)
		e.clause(domains, own, s.not())
		s = own
	}
	atom := e.gate(s).variable
	x.atoms[f.ID()], x.facts[atom.Lit()], x.facts[atom.Lit().Not()] = atom.Lit(), f, f.Not()
	x.Problem.Atoms = append(x.Problem.Atoms, atom)
	return atom
}

func (x *Explainable) addUnits(ctx context.Context, m *model.Model) error {
	for units := x.encoded; len(units) > 0; {
		run := helperDefinitions(units)
		if len(run) > 0 && selfContained(m, run) {
			if err := x.addDefinitions(ctx, run); err != nil {
				return err
			}
			units = units[len(run):]
			continue
		}
		for range max(1, len(run)) {
			if err := x.addUnit(ctx, units[0]); err != nil {
				return err
			}
			units = units[1:]
		}
	}
	return nil
}

func (x *Explainable) addUnit(ctx context.Context, unit *model.Unit) error {
	e := x.encoder
	var partEnds []int
	for _, instance := range unit.Instances {
		if err := e.Require(ctx, unit.At, instance.Formula); err != nil {
			return err
		}
		partEnds = append(partEnds, e.out.Required.Len())
	}
	if len(unit.Instances) == 0 {
		if err := e.Require(ctx, unit.At, unit.Formula); err != nil {
			return err
		}
	}
	clauses := e.out.Required
	e.out.Required = sat.CNF{}
	if unit.Cost == 0 || unit.Kind == model.Given && unit.Formula != term.False {
		appendClauses(&x.Problem.Background, &clauses)
		return nil
	}
	x.Units = append(x.Units, unit)
	x.Problem.Units = append(x.Problem.Units, explain.Unit{Cost: unit.Cost, Clue: unit.Kind == model.Clue, Clauses: clauses, PartEnds: partEnds})
	return nil
}

// Fits reports whether x serves for m too: only given facts have changed, and
// there is an atom for each of them and of facts.
func (x *Explainable) Fits(m *model.Model, facts []term.Formula) bool {
	given, others := splitGiven(m)
	lacks := func(f term.Formula) bool { _, known := x.Literal(f); return !known }
	return m.Terms == x.encoder.terms && slices.Equal(m.Symbols, x.symbols) && slices.Equal(others, x.encoded) &&
		!slices.ContainsFunc(facts, lacks) &&
		!slices.ContainsFunc(given, func(unit *model.Unit) bool { return lacks(unit.Formula) })
}

// Given lists the given facts of a model that x fits, each once, with the units that give each.
func (x *Explainable) Given(m *model.Model) (literals []sat.Lit, units map[sat.Lit][]*model.Unit) {
	units = map[sat.Lit][]*model.Unit{}
	given, _ := splitGiven(m)
	for _, unit := range given {
		l, _ := x.Literal(unit.Formula)
		if units[l] == nil {
			literals = append(literals, l)
		}
		units[l] = append(units[l], unit)
	}
	return literals, units
}

// Literal gives the literal of a fact, if it has an atom.
func (x *Explainable) Literal(fact term.Formula) (sat.Lit, bool) {
	atom, known := x.atoms[fact.ID()]
	if fact.Negated() {
		return atom.Not(), known
	}
	return atom, known
}

// Fact is the inverse of Literal.
func (x *Explainable) Fact(l sat.Lit) (term.Formula, bool) {
	fact, known := x.facts[l]
	return fact, known
}

// Goal gives a literal for any formula. It changes nothing in x, even if it fails.
func (x *Explainable) Goal(ctx context.Context, at source.Span, f term.Formula) (explain.Goal, error) {
	if l, isFact := x.Literal(f); isFact {
		return explain.Goal{Lit: l}, nil
	}
	e := x.encoder.fork()
	l, err := e.Equivalent(ctx, at, f)
	return explain.Goal{Lit: l, Definitions: *e.Take().Joined()}, err
}
