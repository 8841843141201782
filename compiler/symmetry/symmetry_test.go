package symmetry

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/compiler/term/termtest"
)

// world has a predicate and two functions over sets that are easily confused.
type world struct {
	*rand.Rand
	*term.Store
	model   *model.Model
	r, f, g *model.Symbol
}

func newWorld(seed uint64) *world {
	m := model.New()
	w := &world{Rand: rand.New(rand.NewPCG(seed, 0)), Store: m.Terms, model: m}
	three, two := termtest.Range(1, 3), termtest.Range(1, 2)
	values := three
	if w.IntN(2) == 0 {
		values = termtest.Range(1, 3)
	}
	w.r, w.f, w.g = termtest.Declare(m, "r", nil, three, two), termtest.Declare(m, "f", values, three), termtest.Declare(m, "g", values)
	return w
}

// A template is a formula about two members of 1..3 and one of 1..2.
type template func(a, b, c int64) term.Formula

func (w *world) literal() template {
	r := func(a, c int64) term.Formula { return w.Atom(termtest.At(w.r, a, c)) }
	f := func(a int64) term.Number { return w.Variable(termtest.At(w.f, a)) }
	g, k := w.Variable(w.g.First), w.Int64N(2)+1
	options := []template{
		func(a, _, c int64) term.Formula { return r(a, c) },
		func(_, b, c int64) term.Formula { return r(b, c) },
		func(a, b, c int64) term.Formula { return w.Xor(r(a, c), r(b, 3-c)) },
		func(_, _, c int64) term.Formula { return w.Is(w.Count(r(1, c), r(2, c), r(3, c)), k) },
		func(a, b, _ int64) term.Formula { return w.Equal(f(a), f(b)) },
		func(a, b, _ int64) term.Formula { return w.Is(f(a), b) },
		func(a, _, _ int64) term.Formula { return w.Is(f(a), a) },
		func(a, _, _ int64) term.Formula { return w.Is(f(a), k) },
		func(a, _, _ int64) term.Formula { return w.Equal(f(a), g) },
		func(a, _, _ int64) term.Formula { return w.Is(g, a) },
		func(a, b, _ int64) term.Formula { return w.Distinct(f(a), f(b), g) },
		func(a, _, _ int64) term.Formula { return w.AtMost(f(a), k) },
		func(a, b, _ int64) term.Formula { return w.Less(f(a), f(b)) },
		func(a, _, c int64) term.Formula {
			return w.Equal(w.Table(f(a), []int64{1, 2, 3}, []int64{1, 0, 1}), w.Count(r(a, c), r(a, 3-c)))
		},
	}
	chosen, flip := options[w.IntN(len(options))], term.Formula(w.IntN(2))
	return func(a, b, c int64) term.Formula { return chosen(a, b, c) ^ flip }
}

// constraint is one instance of a random clause, or says how many of its instances hold.
func (w *world) constraint() term.Formula {
	first, second := w.literal(), w.literal()
	var instances []term.Formula
	for _, pair := range [][2]int64{{1, 2}, {1, 3}, {2, 1}, {2, 3}, {3, 1}, {3, 2}} {
		for c := int64(1); c <= 2; c++ {
			instances = append(instances, w.Or(first(pair[0], pair[1], c), second(pair[0], pair[1], c)))
		}
	}
	switch w.IntN(6) {
	case 0:
		return instances[w.IntN(len(instances))]
	case 1, 2:
		return w.And(instances...)
	}
	return w.Is(w.Count(instances...), 2*w.Int64N(4)+4)
}

func TestBreakingKeepsASolution(t *testing.T) {
	const rounds = 400
	pruned := 0
	for seed := range uint64(rounds) {
		w := newWorld(seed)
		termtest.Tell(w.model, w.constraint(), w.constraint())
		extra := w.constraint()
		breaker, err := Breaker(t.Context(), w.model, extra)
		if err != nil {
			t.Fatal(err)
		}
		solutions, kept, check := 0, 0, w.Evaluate(nil)
		for a := range termtest.Assignments(w.Store) {
			if check.Reset(a); check.Holds(extra) && check.Holds(w.model.Units[0].Formula) && check.Holds(w.model.Units[1].Formula) {
				if solutions++; check.Holds(breaker) {
					kept++
				}
			}
		}
		// No family is larger than all renamings of the four columns of three and the one of two.
		if kept*6*6*6*6*2 < solutions {
			t.Fatalf("seed %d: %d of %d solutions are kept", seed, kept, solutions)
		}
		if kept < solutions {
			pruned++
		}
	}
	if pruned < rounds/5 {
		t.Errorf("only %d of %d models lost a solution", pruned, rounds)
	}
}

func TestEverySwapMapsSolutionsToSolutions(t *testing.T) {
	for seed := range uint64(150) {
		w := newWorld(seed)
		f := w.constraint()
		d := newDetector(t.Context(), w.model, f)
		swaps, check := d.neighbourSwaps(d.findClasses()), w.Evaluate(nil)
		image := make(term.Assignment, w.Vars())
		for a := range termtest.Assignments(w.Store) {
			if check.Reset(a); !check.Holds(f) || w.IntN(8) > 0 {
				continue
			}
			for _, s := range swaps {
				for v := range term.Var(len(a)) {
					image[s.variable(v)] = s.code(d.tableOf[w.model.SymbolOf(v)], a[v])
				}
				if check.Reset(image); !check.Holds(f) {
					t.Fatalf("seed %d: the solution %v becomes %v, which is none", seed, a, image)
				}
			}
		}
	}
}

func classSizes(t *testing.T, m *model.Model) (sizes []int) {
	for _, c := range newDetector(t.Context(), m, term.True).findClasses() {
		sizes = append(sizes, len(c.members))
	}
	slices.Sort(sizes)
	return sizes
}

func TestAGivenSinglesOutOnlyItsMembers(t *testing.T) {
	m := model.New()
	sits := termtest.Declare(m, "sits", termtest.Range(1, 6), termtest.Range(1, 9))
	for a := range sits.Len() {
		for b := range a {
			termtest.Tell(m, m.Terms.Equal(m.Terms.Variable(sits.Var(a)), m.Terms.Variable(sits.Var(b))).Not())
		}
	}
	for _, step := range []struct {
		given term.Formula
		want  []int
	}{
		{term.True, []int{6, 9}},
		{m.Terms.Is(m.Terms.Variable(sits.Var(3)), 2), []int{5, 8}},
		{m.Terms.AtMost(m.Terms.Variable(sits.Var(0)), 4), []int{2, 3, 7}},
		{m.Terms.Less(m.Terms.Variable(sits.Var(1)), m.Terms.Variable(sits.Var(2))), []int{5}},
	} {
		termtest.Tell(m, step.given)
		if diff := cmp.Diff(step.want, classSizes(t, m)); diff != "" {
			t.Errorf("after %d units (-want +got):\n%s", len(m.Units), diff)
		}
	}
}

func TestMembersAreSwappedAcrossSymbols(t *testing.T) {
	m := model.New()
	people, days := termtest.Range(1, 5), termtest.Range(1, 5)
	works, hired := termtest.Declare(m, "works", nil, people, days), termtest.Declare(m, "hired", nil, people)
	for p := int64(1); p <= 5; p++ {
		for d := int64(1); d < 5; d++ {
			today, tomorrow := m.Terms.Atom(termtest.At(works, p, d)), m.Terms.Atom(termtest.At(works, p, d+1))
			termtest.Tell(m, m.Terms.Or(today.Not(), tomorrow, m.Terms.Atom(termtest.At(hired, p))))
		}
	}
	if diff := cmp.Diff([]int{5}, classSizes(t, m)); diff != "" {
		t.Errorf("only the people are alike (-want +got):\n%s", diff)
	}
}
