package encode

import (
	"fmt"
	"slices"
	"testing"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/compiler/term/termtest"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/solver/explain"
	"github.com/thus-lang/thus/solver/sat"
)

func TestEachUnitAndGoalStandsAlone(t *testing.T) {
	for seed := range uint64(rounds) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			g := termtest.New(seed)
			m, units, goal := g.Model(), []termtest.Formula{g.Formula(2), g.Formula(2)}, g.Formula(2)
			termtest.Tell(m, units[0].Term, units[1].Term)
			x, err := NewExplainable(t.Context(), m, nil, 1<<30)
			must(t, err)
			defined, err := x.Goal(t.Context(), source.Span{}, goal.Term)
			must(t, err)
			p := x.Problem
			for i, unit := range units {
				solver := solverOf(x.encoder, &p.Background, &p.Definitions, &p.Units[i].Clauses, &defined.Definitions)
				checkModels(t, x.encoder, solver, p.Atoms, g.And(unit, goal).Holds, defined.Lit)
				checkModels(t, x.encoder, solver, p.Atoms, g.And(unit, goal.Not()).Holds, defined.Lit.Not())
			}
		})
	}
}

func TestExplainingAWideBound(t *testing.T) {
	m := model.New()
	s, wide := m.Terms, termtest.Range(0, 1e6)
	x, y := s.Variable(termtest.Declare(m, "x", wide).First), s.Variable(termtest.Declare(m, "y", wide).First)
	helper := termtest.Declare(m, "_h", nil)
	helper.Helper = true
	give := func(f term.Formula) { m.Units = append(m.Units, &model.Unit{Kind: model.Given, Cost: 1, Formula: f}) }
	termtest.Tell(m, s.Implies(s.Atom(helper.First), s.Less(x, y)))
	give(s.Atom(helper.First))
	give(s.AtLeast(x, 500))
	facts := []term.Formula{s.AtLeast(y, 501)}

	e, err := NewExplainable(t.Context(), m, facts, 1<<30)
	must(t, err)
	given, units := e.Given(m)
	steps, err := explain.New(e.Problem).Hint(t.Context(), given, explain.Options{})
	must(t, err)
	derived, _ := e.Literal(facts[0])
	if len(given) != 1 || units[given[0]][0] != m.Units[2] || len(e.Units) != 1 || !slices.Equal(steps[0].Derives, []sat.Lit{derived}) {
		t.Errorf("given %v, step %+v", given, steps[0])
	}
	if back, _ := e.Fact(derived); back != facts[0] {
		t.Error("Fact is not the inverse of Literal")
	}
	if give(facts[0].Not()); !e.Fits(m, nil) {
		t.Error("a given that has an atom needs no new problem")
	}
	if give(s.Is(y, 7)); e.Fits(m, nil) {
		t.Error("a given that has no atom needs a new problem")
	}
}

func TestAHelpersDefinitionIsUsedButNotCited(t *testing.T) {
	for _, restsOnDerived := range []bool{false, true} {
		m := model.New()
		s, p, q, h := m.Terms, termtest.Declare(m, "p", nil), termtest.Declare(m, "q", nil), termtest.Declare(m, "_h", nil)
		h.Helper, h.Derived, p.Derived = true, true, restsOnDerived
		head, body := s.Atom(h.First), s.And(s.Atom(p.First), s.Atom(q.First))
		m.Units = []*model.Unit{{Kind: model.Definition, Formula: s.Iff(head, body), Head: head, Body: body}}
		termtest.Tell(m, head)

		x, err := NewExplainable(t.Context(), m, nil, 1<<30)
		must(t, err)
		steps, err := explain.New(x.Problem).Hint(t.Context(), nil, explain.Options{})
		must(t, err)
		if inBackground := x.Problem.Background.Len() > 0; inBackground != restsOnDerived || len(x.Units) != 1 || len(steps[0].Derives) != 2 {
			t.Errorf("resting on a derived atom: %v; in the background: %v; step %+v", restsOnDerived, inBackground, steps[0])
		}
	}
}
