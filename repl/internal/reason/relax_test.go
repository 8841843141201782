package reason

import (
	"math/rand/v2"
	"testing"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/compiler/term/termtest"
	"github.com/thus-lang/thus/solver/sat"
)

// relaxed is a solver for m that bounds the objective, and the objective's integer.
func relaxed(t *testing.T, m *model.Model, objective term.Number) (*session, sat.Int) {
	s := must(New(m, noLimit).current(t.Context()))
	must(s.relax(t.Context(), objective))
	z := must(s.encoder.Integer(t.Context(), objective.ID()))
	s.feed()
	return s, z
}

// randomSum mixes all that a relaxation knows about.
func randomSum(random *rand.Rand, terms *term.Store, xs []term.Number) term.Number {
	sum := terms.NewSum()
	for range 3 + random.IntN(2) {
		x, y := xs[random.IntN(len(xs))], xs[random.IntN(len(xs))]
		gap := difference(terms, x, y)
		switch weight := random.Int64N(9) - 3; random.IntN(9) {
		case 0:
			sum.Add(weight, must(terms.Product(gap, gap)))
		case 1:
			sum.Add(weight, terms.Abs(gap))
		case 2:
			sum.Add(weight, []func(...term.Number) term.Number{terms.Max, terms.Min}[random.IntN(2)](x, y))
		case 3:
			sum.AddIf(3*weight, terms.Or(terms.Is(x, 1), terms.Is(y, 2)))
		default:
			sum.Add(weight, x)
		}
	}
	return must(sum.Total())
}

func difference(terms *term.Store, a, b term.Number) term.Number {
	sum := terms.NewSum()
	sum.Add(1, a)
	sum.Add(-1, b)
	return must(sum.Total())
}

func TestARelaxationLosesNoSolution(t *testing.T) {
	for seed := range uint64(200) {
		random, m := rand.New(rand.NewPCG(seed, 0)), model.New()
		terms, xs := m.Terms, variables(m, termtest.Declare(m, "x", termtest.Range(-1, 4), termtest.Range(1, 4)))
		for range 2 {
			termtest.Tell(m, terms.AtMost(randomSum(random, terms, xs), random.Int64N(12)))
		}
		if seed%2 == 0 {
			termtest.Tell(m, terms.Distinct(xs[0], xs[1], difference(terms, xs[2], xs[1]), difference(terms, xs[3], xs[0])))
		}
		objective, limit, want := randomSum(random, terms, xs), random.Int64N(8)-4, 0
		for a := range termtest.Assignments(terms) {
			if model.Confirm(terms.Evaluate(a), m.Units, terms.AtMost(objective, limit)) == nil {
				want++
			}
		}
		s, z := relaxed(t, m, objective)
		var ints []sat.Int
		for _, x := range xs {
			ints = append(ints, must(s.encoder.Integer(t.Context(), x.ID())))
		}
		s.feed()
		s.solver.Audit(func(err error) { t.Fatalf("seed %d: %v", seed, err) })
		got := 0
		s.solver.EnumerateWith(t.Context(), nil, ints, []sat.Lit{s.solver.Literal(z.AtMost(limit))}, func() bool { got++; return true })
		if got != want {
			t.Errorf("seed %d: %d solutions, want %d", seed, got, want)
		}
	}
}

func TestARelaxationBoundsWithoutSearch(t *testing.T) {
	for name, c := range map[string]struct {
		build func(m *model.Model, xs []term.Number) term.Number
		want  int64
	}{
		"squares with a fixed sum": {func(m *model.Model, xs []term.Number) term.Number {
			total, squares := m.Terms.NewSum(), m.Terms.NewSum()
			for _, x := range xs {
				total.Add(1, x)
				squares.Add(1, must(m.Terms.Product(x, x)))
			}
			termtest.Tell(m, m.Terms.Is(must(total.Total()), 5002))
			return must(squares.Total())
		}, 3*1000*1000 + 2*1001*1001},
		"steps that differ": {func(m *model.Model, xs []term.Number) term.Number {
			var steps []term.Number
			for i, x := range xs[1:] {
				steps = append(steps, difference(m.Terms, x, xs[i]))
				termtest.Tell(m, m.Terms.Less(xs[i], x))
			}
			termtest.Tell(m, m.Terms.Distinct(steps...))
			return xs[4]
		}, 1 + 2 + 3 + 4},
	} {
		m := model.New()
		s, z := relaxed(t, m, c.build(m, variables(m, termtest.Declare(m, "x", termtest.Range(0, 9999), termtest.Range(1, 5)))))
		if s.solver.Propagate(); s.solver.RootLow(z) != c.want {
			t.Errorf("%s: the bound is %d, want %d", name, s.solver.RootLow(z), c.want)
		}
	}
}
