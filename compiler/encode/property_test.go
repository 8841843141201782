package encode

import (
	"fmt"
	"maps"
	"testing"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/compiler/term/termtest"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/solver/sat"
)

// forced are limits under which small terms meet every encoding.
var forced = map[string]struct {
	style  Style
	limits limits
}{
	"default":           {Portable, defaultLimits},
	"chained":           {ForCounting, defaultLimits},
	"native":            {ForSearch, limits{narrow: 1024, small: 128, pairwise: 2, cases: 100, products: 100, nativeValues: 100, orderedTasks: 3, valueSignals: 1000}},
	"search":            {ForSearch, searchLimits},
	"lazy":              {ForSearch, limits{pairwise: 2}},
	"partly lazy":       {ForSearch, limits{narrow: 5, small: 3, pairwise: 2, cases: 6, products: 6, unary: 10, nativeParts: 3, nativeValues: 3, valueSignals: 12}},
	"binary":            {Portable, limits{pairwise: 2}},
	"adders over unary": {Portable, limits{narrow: 1024, small: 1024, pairwise: 2}},
	"narrow as bits":    {Portable, limits{narrow: 1024, pairwise: 3, unary: 10}},
	"mixed":             {Portable, limits{narrow: 3, small: 2, pairwise: 2, cases: 6, products: 6, unary: 30}},
}

const rounds = 150

func solverOf(e *Encoder, cnfs ...*sat.CNF) *sat.Solver {
	solver := sat.New()
	solver.Reserve(e.Vars())
	solver.AddCNF(cnfs...)
	return solver
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// mentionAll gives every variable carriers, and lists them.
func mentionAll(t *testing.T, e *Encoder) (carriers []sat.Var) {
	for v := range term.Var(e.terms.Vars()) {
		f := e.terms.Atom(v)
		if !e.terms.IsAtom(v) {
			f = e.terms.Is(e.terms.Variable(v), e.terms.Domain(v).Low)
		}
		_, err := e.Implying(t.Context(), source.Span{}, f)
		must(t, err)
		carriers = e.Carriers(carriers, v)
	}
	return carriers
}

// checkModels compares the models under the assumptions with those that holds accepts.
func checkModels(t *testing.T, e *Encoder, solver *sat.Solver, over []sat.Var, holds func(term.Assignment) bool, assumptions ...sat.Lit) {
	t.Helper()
	got, want := map[string]int{}, map[string]int{}
	var ints []sat.Int
	for v := range term.Var(e.terms.Vars()) {
		ints = e.Integers(ints, v)
	}
	solver.EnumerateWith(t.Context(), over, ints, assumptions, func() bool {
		got[fmt.Sprint(e.Decode(solver.Value))]++
		return true
	})
	for a := range termtest.Assignments(e.terms) {
		if holds(a) {
			want[fmt.Sprint(a)]++
		}
	}
	if !maps.Equal(got, want) {
		t.Fatalf("got %d models, want %d:\n%v\n%v", len(got), len(want), got, want)
	}
}

func TestClausesHaveTheModelsOfTheFormulas(t *testing.T) {
	for name, way := range forced {
		for seed := range uint64(rounds) {
			t.Run(fmt.Sprint(name, " ", seed), func(t *testing.T) {
				g := termtest.New(seed)
				e := New(g.Store, way.style, 1<<30)
				e.limits = way.limits
				unit, goal := g.Formula(3), g.Formula(2)
				l, err := e.Equivalent(t.Context(), source.Span{}, goal.Term)
				must(t, err)
				must(t, e.Require(t.Context(), source.Span{}, unit.Term))
				over, out := mentionAll(t, e), e.Take()
				solver := e.engine()
				solver.Audit(func(err error) { t.Fatal(err) })
				out.AddTo(solver)
				checkModels(t, e, solver, over, g.And(unit, goal).Holds, l)
				checkModels(t, e, solver, over, g.And(unit, goal.Not()).Holds, l.Not())
				if way.style != ForSearch {
					// Without the unit's own clauses, nothing is left of it.
					checkModels(t, e, solverOf(e, &out.Domains, &out.Definitions), over, goal.Holds, l)
				}
			})
		}
	}
}
