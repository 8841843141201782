package totals

import (
	"testing"

	"github.com/thus-lang/thus/compiler/encode"
	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/compiler/term/termtest"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/solver/sat"
)

func refutes(t *testing.T, m *model.Model, extra term.Formula) bool {
	terms, relaxed := Read(t.Context(), m, extra).Relax(t.Context())
	encoder, solver := encode.New(terms, encode.Portable, 1<<30), sat.New()
	if err := encoder.Require(t.Context(), source.Span{}, relaxed); err != nil {
		t.Fatal(err)
	}
	solver.AddCNF(encoder.Take().All()...)
	return solver.Solve(t.Context()) == sat.Unsat
}

// tellAt adds the formulas as executions of the statement at an offset.
func tellAt(m *model.Model, offset int, formulas ...term.Formula) {
	for _, f := range formulas {
		m.Units = append(m.Units, &model.Unit{At: source.Span{End: int32(offset)}, Formula: f})
	}
}

func TestAModelWithASolutionIsNeverRefuted(t *testing.T) {
	for seed := range uint64(1500) {
		g := termtest.New(seed)
		m, solution := g.Model(), make(term.Assignment, g.Store.Vars())
		for v := range term.Var(len(solution)) {
			solution[v] = g.Store.Domain(v).At(g.Int64N(g.Store.Domain(v).Len()))
		}
		for range 8 {
			f, n := g.Formula(2), g.Number(2)
			if !f.Holds(solution) {
				f = f.Not()
			}
			if tellAt(m, g.IntN(3), f.Term); n.Defined.Holds(solution) {
				tellAt(m, g.IntN(3), n.Defined.Term, g.Store.Is(n.Term, n.Value(solution)))
			}
		}
		for _, goal := range m.Units {
			if !g.Store.Evaluate(solution).Holds(Read(t.Context(), m, goal.Formula).Combine(t.Context())) {
				t.Fatalf("seed %d: a combination rules out the solution %v", seed, solution)
			}
		}
		if refutes(t, m, term.True) || Read(t.Context(), m, term.True).FailInFractions(t.Context(), 10_000) {
			t.Fatalf("seed %d: %v is a solution", seed, solution)
		}
	}
}

func TestHoursThatDoNotAddUpAreRefuted(t *testing.T) {
	const people, days, off, day, night = 12, 20, 0, 1, 2
	const hoursNeeded = days * (3*8 + 2*12)
	m := model.New()
	s, shift := m.Terms, termtest.Declare(m, "shift", termtest.Range(off, night), termtest.Range(1, people), termtest.Range(1, days))
	for d := int64(1); d <= days; d++ {
		var onDay, onNight []term.Formula
		for p := int64(1); p <= people; p++ {
			x := s.Variable(termtest.At(shift, p, d))
			onDay, onNight = append(onDay, s.Is(x, day)), append(onNight, s.Is(x, night))
		}
		tellAt(m, 1, s.AtLeast(s.Count(onDay...), 3))
		tellAt(m, 2, s.Is(s.Count(onNight...), 2))
	}
	everyoneWorksAtMost := func(limit int64) term.Formula {
		var limits []term.Formula
		for p := int64(1); p <= people; p++ {
			hours := s.NewSum()
			for d := int64(1); d <= days; d++ {
				hours.Add(1, s.Table(s.Variable(termtest.At(shift, p, d)), []int64{off, day, night}, []int64{0, 8, 12}))
			}
			total, _ := hours.Total()
			limits = append(limits, s.AtMost(total, limit))
		}
		return s.And(limits...)
	}
	if !refutes(t, m, everyoneWorksAtMost(hoursNeeded/people-1)) {
		t.Error("too few hours are not refuted")
	}
	if refutes(t, m, everyoneWorksAtMost(hoursNeeded/people)) {
		t.Error("enough hours are refuted")
	}
}

func TestCountsOfValuesBoundTheTotalOfATable(t *testing.T) {
	m := model.New()
	s, kind := m.Terms, termtest.Declare(m, "kind", termtest.Range(1, 3), termtest.Range(1, 6))
	hours, isFirst, isSecond := s.NewSum(), []term.Formula{}, []term.Formula{}
	for i := range kind.Len() {
		x := s.Variable(kind.Var(i))
		hours.Add(1, s.Table(x, []int64{1, 2, 3}, []int64{8, -5, 0}))
		isFirst, isSecond = append(isFirst, s.Is(x, 1)), append(isSecond, s.Is(x, 2))
	}
	total, _ := hours.Total()
	tellAt(m, 1, s.Is(s.Count(isFirst...), 2), s.Between(s.Count(isSecond...), 2, 3), s.AtMost(total, 20))
	if Read(t.Context(), m, term.True).TableTotals() != s.Between(total, 1, 6) {
		t.Error("the total is not found to lie in 1..6")
	}
}

func TestCombiningAKnapsackForcesItsBestItem(t *testing.T) {
	m := model.New()
	s, take := m.Terms, termtest.Declare(m, "take", nil, termtest.Range(1, 4))
	total := func(weights ...int64) term.Number {
		sum := s.NewSum()
		for i, weight := range weights {
			sum.AddIf(weight, s.Atom(take.Var(i)))
		}
		n, _ := sum.Total()
		return n
	}
	fits, pays := s.AtMost(total(2, 5, 6, 7), 10), s.AtLeast(total(9, 10, 9, 8), 18)
	tellAt(m, 1, fits)
	combined := Read(t.Context(), m, pays).Combine(t.Context())
	for a := range termtest.Assignments(s) {
		if check := s.Evaluate(a); check.Holds(combined) && a[0] == 0 || check.Holds(s.And(fits, pays, combined.Not())) {
			t.Errorf("the combination is %v at %v", check.Holds(combined), a)
		}
	}
}
