package reason

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/compiler/term/termtest"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/solver/sat"
)

func integer(m *model.Model, name string, low, high int64) term.Number {
	return m.Terms.Variable(termtest.Declare(m, name, termtest.Range(low, high)).First)
}

func variables(m *model.Model, symbol *model.Symbol) (numbers []term.Number) {
	for i := range symbol.Len() {
		numbers = append(numbers, m.Terms.Variable(symbol.Var(i)))
	}
	return numbers
}

func allDifferentByPairs(m *model.Model, numbers []term.Number) {
	for i, a := range numbers {
		for _, b := range numbers[:i] {
			termtest.Tell(m, m.Terms.Equal(a, b).Not())
		}
	}
}

func TestWideIntegers(t *testing.T) {
	m := model.New()
	s, r := m.Terms, New(m, 200_000)
	x, y, z := integer(m, "x", 2, 1e6), integer(m, "y", 2, 1e6), integer(m, "z", -1e18, 1e18)
	termtest.Tell(m, s.Is(must(s.Product(x, y)), 999985), s.LessOrEqual(x, y), s.Is(s.Div(z, s.Constant(-1000)), 7))

	if got := must(r.Count(t.Context())); got.Int64() != 3*1000 {
		t.Errorf("counted %v", got)
	}
	termtest.Tell(m, s.Is(s.Mod(z, s.Constant(1000)), 1))
	facts, _, err := r.Consequences(t.Context())
	var texts []string
	for _, f := range facts {
		fact, _ := m.Fact(f)
		texts = append(texts, fact.String())
	}
	if diff := cmp.Diff([]string{"x >= 5", "x <= 35", "y >= 28571", "y <= 199997", "z = -7999"}, texts); diff != "" || err != nil {
		t.Errorf("%v (-want +got):\n%s", err, diff)
	}
}

func TestMinimizeTakesFewStepsOverAWideRange(t *testing.T) {
	m := model.New()
	x := integer(m, "x", 0, 1e15)
	sum := m.Terms.NewSum()
	sum.Add(3, x)
	sum.Add(1, integer(m, "y", 5, 1e6))
	termtest.Tell(m, m.Terms.AtMost(must(sum.Total()), 2e15))
	if got := must(New(m, noLimit).Minimize(t.Context(), least(m.Terms.Negative(x)))); !got.Proved || got.Values[0] != -(2e15-5)/3 {
		t.Errorf("got %+v", got)
	}
}

func TestRefusalNamesTheUnitAndTheFlag(t *testing.T) {
	m := model.New()
	x, y := integer(m, "x", 0, 1e9), integer(m, "y", 0, 1e9)
	termtest.Tell(m, m.Terms.Less(x, y), m.Terms.Is(must(m.Terms.Product(x, y)), 1e9))
	at := source.Span{File: source.NewFile("big.thus", "clue x * y = 10^9"), End: 4}
	m.Units[1].At = at
	r := New(m, 150)
	_, err := r.Find(t.Context(), CDCL, term.True)
	refusal, ok := errors.AsType[*source.Error](err)
	if !ok || refusal.Fault != source.OverLimit || refusal.Span != at || !strings.Contains(err.Error(), "--max-ground") {
		t.Fatalf("got %v", err)
	}
	m.Units = m.Units[:1]
	if must(r.Find(t.Context(), CDCL, term.True)) == nil {
		t.Error("no solution after the unit was taken back")
	}
}

func TestPigeonsAreRefuted(t *testing.T) {
	const holes = 20
	pigeons, places := termtest.Range(0, holes), termtest.Range(1, holes)
	for name, build := range map[string]func(m *model.Model){
		"function": func(m *model.Model) {
			allDifferentByPairs(m, variables(m, termtest.Declare(m, "sits", places, pigeons)))
		},
		"predicate": func(m *model.Model) {
			sits := termtest.Declare(m, "sits", nil, pigeons, places)
			rows, columns := make([][]term.Formula, holes+1), make([][]term.Formula, holes)
			for i := range sits.Len() {
				atom := m.Terms.Atom(sits.Var(i))
				rows[i/holes], columns[i%holes] = append(rows[i/holes], atom), append(columns[i%holes], atom)
			}
			for _, row := range rows {
				termtest.Tell(m, m.Terms.Or(row...))
			}
			for _, column := range columns {
				termtest.Tell(m, m.Terms.AtMost(m.Terms.Count(column...), 1))
			}
		},
	} {
		m := model.New()
		build(m)
		if got := must(New(m, noLimit).Solve(t.Context(), CDCL, math.MaxInt)); len(got.Found) > 0 || !got.Complete {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestSymmetryProvesAnOptimumAndHidesNoSolution(t *testing.T) {
	const clique = 14
	for name, objective := range map[string]func(m *model.Model, colours []term.Number) term.Number{
		"highest colour": func(m *model.Model, colours []term.Number) term.Number { return m.Terms.Max(colours...) },
		"bound on the colours": func(m *model.Model, colours []term.Number) term.Number {
			k := integer(m, "k", 1, 20)
			for _, colour := range colours {
				termtest.Tell(m, m.Terms.LessOrEqual(colour, k))
			}
			return k
		},
	} {
		m := model.New()
		colours := variables(m, termtest.Declare(m, "colour", termtest.Range(1, 20), termtest.Range(1, clique)))
		allDifferentByPairs(m, colours)
		r, goal := New(m, noLimit), objective(m, colours)
		if must(r.Find(t.Context(), CDCL, m.Terms.AtMost(m.Terms.Max(colours...), clique-1))) != nil {
			t.Errorf("%s: coloured with too few", name)
		}
		if must(r.Find(t.Context(), CDCL, m.Terms.Is(colours[0], 13))) == nil {
			t.Errorf("%s: the breaker of an earlier question is still in force", name)
		}
		if got := must(r.Minimize(t.Context(), least(goal))); !got.Proved || got.Values[0] != clique {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestDIMACSNamesItsAtoms(t *testing.T) {
	m := model.New()
	rain, x := m.Terms.Atom(termtest.Declare(m, "rain", nil).First), integer(m, "x", 1, 3)
	termtest.Tell(m, rain, m.Terms.Implies(rain, m.Terms.AtLeast(x, 3)), m.Terms.Is(integer(m, "w", 0, 1e6), 4))
	var text strings.Builder
	if err := New(m, noLimit).WriteDIMACS(t.Context(), &text); err != nil {
		t.Fatal(err)
	}
	file, solver := must(sat.ParseDIMACS(text.String())), sat.New()
	solver.AddCNF(&file.CNF)
	solver.Solve(t.Context())
	var holding []string
	for v, name := range file.Names {
		if solver.Value(v.Lit()) {
			holding = append(holding, name)
		}
	}
	slices.Sort(holding)
	if diff := cmp.Diff([]string{"bit 2 of w", "rain", "x = 3"}, holding); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestSizesGatherAStatement(t *testing.T) {
	m := model.New()
	p := termtest.Declare(m, "p", nil, termtest.Range(1, 3))
	a, b, c := m.Terms.Atom(p.Var(0)), m.Terms.Atom(p.Var(1)), m.Terms.Atom(p.Var(2))
	termtest.Tell(m, m.Terms.Or(a, b), m.Terms.And(a, c), m.Terms.Or(b, c))
	m.Units[1].At.End = 1
	sizes := must(New(m, noLimit).Sizes(t.Context()))
	for i := range sizes {
		sizes[i].Time = 0
	}
	want := []Size{{Units: 2, Variables: 2, Clauses: 2, Literals: 4}, {At: m.Units[1].At, Units: 1, Variables: 1, Clauses: 2, Literals: 2}}
	if !slices.Equal(sizes, want) {
		t.Errorf("got %+v", sizes)
	}
}

func TestTheProversSolutionIsHandedOver(t *testing.T) {
	m := model.New()
	colours := variables(m, termtest.Declare(m, "colour", termtest.Range(1, 6), termtest.Range(1, 6)))
	allDifferentByPairs(m, colours)
	termtest.Tell(m, m.Terms.Atom(termtest.Declare(m, "rain", nil).First).Not())
	s, descending := must(New(m, noLimit).current(t.Context())), term.True
	for i, colour := range colours[1:] {
		descending = m.Terms.And(descending, m.Terms.Less(colour, colours[i]))
	}
	status := must(s.takeTurns(t.Context(), term.True, descending))
	if got := must(s.solution(s.solver.Value, term.True)); status != sat.Sat || !slices.Equal(got, term.Assignment{6, 5, 4, 3, 2, 1, 0}) {
		t.Errorf("got %v, %v", status, got)
	}
}
