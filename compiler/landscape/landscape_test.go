package landscape

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/compiler/term/termtest"
	"github.com/thus-lang/thus/solver/local"
)

func isSolution(m *model.Model, assignment term.Assignment) bool {
	check := m.Terms.Evaluate(assignment)
	return !slices.ContainsFunc(m.Units, func(unit *model.Unit) bool { return !check.Holds(unit.Formula) })
}

// wander makes random changes, keeps some, and compares each score with a fresh evaluation.
func wander(t *testing.T, random *rand.Rand, m *model.Model, cost term.Number) {
	t.Helper()
	l := must(Minimizing(t.Context(), m, cost))
	state := make(local.State, len(l.Space.Sizes))
	for step := 0; step < 40 && len(state) > 0 && len(l.Space.Permutations) == 0; step++ {
		before, next := l.Score(), slices.Clone(state)
		for range 1 + random.IntN(3) {
			variable := random.IntN(len(next))
			next[variable] = random.Int64N(l.Space.Sizes[variable])
			l.Set(variable, next[variable])
		}
		score := l.Score()
		if culprit := l.Culprit(random); culprit >= len(state) || score.Violation == 0 && culprit >= 0 {
			t.Fatalf("%v blames %d", score, culprit)
		}
		if l.Undo(); l.Score() != before {
			t.Fatalf("undoing gave %v, not %v", l.Score(), before)
		}
		state = next
		assignment := l.Assignment(state)
		if score != l.Score() || score.Violation == 0 != isSolution(m, assignment) || score.Cost != m.Terms.Evaluate(assignment).Value(cost) {
			t.Fatalf("%v scores %v", assignment, score)
		}
	}
}

func TestScoresFollowTheTerms(t *testing.T) {
	for seed := range uint64(3000) {
		g := termtest.New(seed)
		m := g.Model()
		termtest.Tell(m, g.Formula(3).Term, g.Formula(1).Term)
		wander(t, g.Rand, m, g.Number(3).Term)
	}
}

// No solution may be lost by what is made to hold by construction.
func TestSearchReachesTheOptimumOfSmallModels(t *testing.T) {
	for seed := range uint64(400) {
		g := termtest.New(seed)
		m, cost := g.Model(), g.Number(2).Term
		termtest.Tell(m, g.Formula(2).Term, g.Formula(0).Term)
		want := local.Score{Violation: 1}
		for assignment := range termtest.Assignments(g.Store) {
			if score := (local.Score{Cost: m.Terms.Evaluate(assignment).Value(cost)}); isSolution(m, assignment) && score.Compare(want) < 0 {
				want = score
			}
		}
		l := must(Minimizing(t.Context(), m, cost))
		got, _ := local.Search(t.Context(), l.Space, l, local.Hill{Restarts: 15, Sideways: local.Automatic}, local.Options{Seed: seed})
		if want.Violation == 0 && got.Score != want || got.Score.Violation == 0 != isSolution(m, l.Assignment(got.State)) {
			t.Errorf("seed %d: got %v, want %v", seed, got.Score, want)
		}
	}
}

func variablesOf(m *model.Model, symbol *model.Symbol) (numbers []term.Number) {
	for i := range symbol.Len() {
		numbers = append(numbers, m.Terms.Variable(symbol.Var(i)))
	}
	return numbers
}

func TestViolationIsGraded(t *testing.T) {
	m := model.New()
	x := variablesOf(m, termtest.Declare(m, "x", termtest.Range(0, 1_000_000), termtest.Range(1, 4)))
	sum := m.Terms.NewSum()
	sum.Add(1, x[0])
	sum.Add(1, x[1])
	total, _ := sum.Total()
	for want, f := range map[int64]term.Formula{
		3:   m.Terms.Distinct(x...),
		500: m.Terms.AtLeast(total, 500),
		70:  m.Terms.Or(m.Terms.AtLeast(total, 500), m.Terms.AtLeast(x[2], 70)),
	} {
		m.Units = nil
		if termtest.Tell(m, f); must(New(t.Context(), m)).Score().Violation != want {
			t.Errorf("got %v, want %d", must(New(t.Context(), m)).Score(), want)
		}
	}
}

func TestFactsAndEquationsLeaveFewerVariables(t *testing.T) {
	m := model.New()
	x := variablesOf(m, termtest.Declare(m, "x", termtest.Range(1, 6), termtest.Range(1, 4)))
	wide := variablesOf(m, termtest.Declare(m, "wide", termtest.Range(0, 1<<40), termtest.Range(1, 1)))[0]
	product, _ := m.Terms.Product(x[1], x[2])
	termtest.Tell(m, m.Terms.Distinct(x...), m.Terms.Is(x[0], 3), m.Terms.Equal(wide, product))
	l := must(New(t.Context(), m))
	if p := l.Space.Permutations; len(l.Space.Sizes) != 5 || len(p) != 1 || p[0].Len != 5 || p[0].Used != 3 {
		t.Fatalf("%+v", l.Space)
	}
	if got := l.Assignment(local.State{4, 2, 0, 1, 3}); !slices.Equal(got, term.Assignment{3, 6, 4, 1, 24}) {
		t.Error(got)
	}
}

func TestCountsOfEveryValueMakeAPermutation(t *testing.T) {
	for _, c := range []struct {
		variables, counted        int64
		permutations, constraints int
	}{{4, 4, 1, 0}, {3, 4, 1, 4}, {4, 3, 0, 3}} {
		m := model.New()
		x := variablesOf(m, termtest.Declare(m, "x", termtest.Range(1, 4), termtest.Range(1, c.variables)))
		for value := range c.counted {
			var having []term.Formula
			for _, n := range x {
				having = append(having, m.Terms.Is(n, value+1))
			}
			termtest.Tell(m, m.Terms.Is(m.Terms.Count(having...), 1))
		}
		if l := must(New(t.Context(), m)); len(l.Space.Permutations) != c.permutations || len(l.constraints) != c.constraints {
			t.Errorf("%+v: %+v and %d constraints", c, l.Space, len(l.constraints))
		}
	}
}

func TestATableOfTwoUnknownsIsOneSharedGrid(t *testing.T) {
	const cities = 6
	m := model.New()
	tour := variablesOf(m, termtest.Declare(m, "tour", termtest.Range(1, cities), termtest.Range(1, cities)))
	length := m.Terms.NewSum()
	for i, from := range tour {
		var guards []term.Formula
		var rows []term.Number
		for a := int64(1); a <= cities; a++ {
			var keys, distances []int64
			for b := int64(1); b <= cities; b++ {
				keys, distances = append(keys, b), append(distances, max(a-b, b-a))
			}
			guards, rows = append(guards, m.Terms.Is(from, a)), append(rows, m.Terms.Table(tour[(i+1)%cities], keys, distances))
		}
		length.Add(1, m.Terms.Select(guards, rows))
	}
	cost, _ := length.Total()
	wander(t, rand.New(rand.NewPCG(1, 0)), m, cost)

	termtest.Tell(m, m.Terms.Distinct(tour...))
	l, grids := must(Minimizing(t.Context(), m, cost)), map[*table]int{}
	for _, g := range l.gates {
		if g.kind == matrix {
			grids[g.table]++
		}
	}
	if near := l.Space.Permutations[0].Near; len(grids) != 1 || !slices.Equal(near[2], []int64{1, 3, 0, 4, 5}) {
		t.Errorf("%d grids, and neighbours %v", len(grids), near)
	}
}

func TestACycleDoesNotSupportItself(t *testing.T) {
	m := model.New()
	source, p, q := m.Terms.Atom(m.Terms.NewAtom()), m.Terms.Atom(m.Terms.NewAtom()), m.Terms.Atom(m.Terms.NewAtom())
	m.Units = []*model.Unit{{Kind: model.Definition, Head: p, Body: q}, {Kind: model.Definition, Head: q, Body: m.Terms.Or(p, source)}}
	l := must(New(t.Context(), m))
	for _, value := range []int64{0, 1, 0} {
		if got := l.Assignment(local.State{value}); !slices.Equal(got, term.Assignment{value, value, value}) {
			t.Errorf("source %d gives %v", value, got)
		}
	}
}

func must(l *Landscape, err error) *Landscape {
	if err != nil {
		panic(err)
	}
	return l
}

func TestBuildingCanBeStopped(t *testing.T) {
	m := model.New()
	termtest.Tell(m, m.Terms.Atom(m.Terms.NewAtom()))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := New(ctx, m); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
