package encode

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/solver/sat"
)

func atoms(s *term.Store, n int) (formulas []term.Formula) {
	for range n {
		formulas = append(formulas, s.Atom(s.NewAtom()))
	}
	return formulas
}

func integer(s *term.Store, low, high int64) term.Number {
	return s.Variable(s.NewVariable(term.Domain{Low: low, High: high}))
}

func weightedSum(s *term.Store, weights []int64, numbers ...term.Number) term.Number {
	sum := s.NewSum()
	for i, n := range numbers {
		sum.Add(weights[i], n)
	}
	total, _ := sum.Total()
	return total
}

func TestEncodingsAreCompact(t *testing.T) {
	for name, c := range map[string]struct {
		build         func(s *term.Store) term.Formula
		vars, clauses int // at most; the clauses of domains aside
	}{
		"clauses stay as they are": {func(s *term.Store) term.Formula {
			p := atoms(s, 9)
			return s.And(s.Or(p[0], p[1].Not()), s.Implies(s.And(p[1], p[2]), p[3]), p[0])
		}, 4, 3},
		"or is not distributed over and": {func(s *term.Store) term.Formula {
			var options []term.Formula
			for range 20 {
				options = append(options, s.And(atoms(s, 2)...))
			}
			return s.Or(options...)
		}, 60, 41},
		"at most one is linear": {func(s *term.Store) term.Formula { return s.AtMost(s.Count(atoms(s, 1000)...), 1) }, 1100, 2300},
		"at most five":          {func(s *term.Store) term.Formula { return s.AtMost(s.Count(atoms(s, 1000)...), 5) }, 5000, 10000},
		"a disequality is binary clauses": {func(s *term.Store) term.Formula {
			return s.Is(weightedSum(s, []int64{1, -1}, integer(s, 1, 8), integer(s, 1, 8)), 3).Not()
		}, 16, 5},
		"a wide integer is its bits": {func(s *term.Store) term.Formula { return s.Is(integer(s, 0, 1e9), 77) }, 60, 90},
		"wide integers are compared": {func(s *term.Store) term.Formula {
			return s.Less(integer(s, 0, 1<<30-1), integer(s, 0, 1<<30-1))
		}, 90, 90},
	} {
		s := term.NewStore()
		e := New(s, Portable, 1<<30)
		must(t, e.Require(t.Context(), source.Span{}, c.build(s)))
		out := e.Take()
		if clauses := out.Required.Len() + out.Definitions.Len(); e.Vars() > c.vars || clauses > c.clauses {
			t.Errorf("%s: %d variables and %d clauses", name, e.Vars(), clauses)
		}
	}
}

func TestACountPropagates(t *testing.T) {
	for k := 1; k < 8; k++ {
		s := term.NewStore()
		p, e := atoms(s, 30), New(s, Portable, 1<<30)
		must(t, e.Require(t.Context(), source.Span{}, s.AtMost(s.Count(p...), int64(k))))
		var literals []sat.Lit
		for _, i := range rand.New(rand.NewPCG(uint64(k), 0)).Perm(len(p)) {
			l, _ := e.Implying(t.Context(), source.Span{}, p[i])
			literals = append(literals, l)
		}
		implied, _ := solverOf(e, e.Take().All()...).Propagate(literals[:k]...)
		if slices.ContainsFunc(literals[k:], func(l sat.Lit) bool { return !slices.Contains(implied, l.Not()) }) {
			t.Errorf("%d true atoms leave another open", k)
		}
	}
}

// TestArithmeticNearTheLimits fixes huge operands, and asks the solver for the result.
func TestArithmeticNearTheLimits(t *testing.T) {
	const huge = term.MaxMagnitude
	random := rand.New(rand.NewPCG(1, 0))
	for name, c := range map[string]struct {
		magnitude int64
		build     func(s *term.Store, x, y term.Number) term.Number
	}{
		"first":   {huge, func(_ *term.Store, x, _ term.Number) term.Number { return x }},
		"sum":     {huge / 10, func(s *term.Store, x, y term.Number) term.Number { return weightedSum(s, []int64{3, -7}, x, y) }},
		"product": {1<<31 - 1, func(s *term.Store, x, y term.Number) term.Number { n, _ := s.Product(x, y); return n }},
		"div":     {huge, (*term.Store).Div},
		"mod":     {huge, (*term.Store).Mod},
		"min":     {huge, func(s *term.Store, x, y term.Number) term.Number { return s.Min(s.Abs(x), y) }},
	} {
		for _, style := range []Style{Portable, ForSearch} {
			s := term.NewStore()
			x, y, z := integer(s, -c.magnitude, c.magnitude), integer(s, -c.magnitude, c.magnitude), integer(s, -huge, huge)
			result, e := c.build(s, x, y), New(s, style, 1<<30)
			must(t, e.Require(t.Context(), source.Span{}, s.Equal(z, result)))
			solver := e.Solver()
			for range 12 {
				pick := func() int64 {
					return []int64{c.magnitude, random.Int64N(c.magnitude) + 1, 7}[random.IntN(3)] * (1 - 2*random.Int64N(2))
				}
				operands := term.Assignment{pick(), pick(), 0}
				l, err := e.Implying(t.Context(), source.Span{}, s.And(s.Is(x, operands[0]), s.Is(y, operands[1])))
				must(t, err)
				e.Take().AddTo(solver)
				status := solver.Solve(t.Context(), l)
				if got, want := e.Decode(solver.Value)[2], s.Evaluate(operands).Value(result); status != sat.Sat || got != want {
					t.Errorf("%s of %v: %v, got %d, want %d", name, operands[:2], status, got, want)
				}
			}
		}
	}
}

func TestEncodingStopsWhenCancelled(t *testing.T) {
	s := term.NewStore()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := New(s, Portable, 1<<30).Require(ctx, source.Span{}, s.Or(atoms(s, 3)...)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestManyIntegersOfMiddlingRangeAreStoredAsBits(t *testing.T) {
	for variables, want := range map[int]int{2: 1000, 2000: 10} {
		s := term.NewStore()
		for range variables {
			integer(s, 0, 999)
		}
		e := New(s, Portable, 1<<30)
		must(t, e.Require(t.Context(), source.Span{}, s.Is(s.Variable(0), 5).Not()))
		if got := len(e.Carriers(nil, 0)); got != want {
			t.Errorf("one of %d integers has %d carriers, want %d", variables, got, want)
		}
	}
}
