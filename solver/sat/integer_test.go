package sat

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
)

// A world is a solver with a few small integers, and the same constraints as tests of values.
type world struct {
	*Solver
	random *rand.Rand
	ints   []Int
	ranges [][2]int64
	tests  []func(values []int64) bool
}

// operand is an Int with its value.
type operand struct {
	Int
	value func(values []int64) int64
}

func newWorld(t *testing.T, seed int) *world {
	w := &world{Solver: New(), random: seeded(seed)}
	w.Audit(func(err error) { t.Fatalf("seed %d: %v", seed, err) })
	for i := range 4 {
		low := w.random.Int64N(4) - 3*int64(i%2)
		high := low + w.random.Int64N(9)
		w.ints, w.ranges = append(w.ints, w.NewInt(low, high)), append(w.ranges, [2]int64{low, high})
	}
	return w
}

func (w *world) operand() operand {
	i, sign, offset := w.random.IntN(len(w.ints)), 1-2*w.random.Int64N(2), w.random.Int64N(5)-2
	x := w.ints[i]
	if sign < 0 {
		x = x.Neg()
	}
	return operand{x.Plus(offset), func(values []int64) int64 { return sign*values[i] + offset }}
}

func (w *world) natural() operand {
	x := w.operand()
	shift := -w.RootLow(x.Int)
	return operand{x.Plus(shift), func(values []int64) int64 { return x.value(values) + shift }}
}

// condition is a literal that implies a random inequality.
func (w *world) condition() (Lit, func([]int64) bool) {
	var terms []Term
	var operands []operand
	for range 1 + w.random.IntN(3) {
		x := w.operand()
		terms, operands = append(terms, Term{[]int64{1, 1, -1, -1, 2, -3}[w.random.IntN(6)], x.Int}), append(operands, x)
	}
	l, limit := w.NewVar().Lit(), w.random.Int64N(7)-4
	w.AddLinear(l, terms, limit)
	return l, func(values []int64) bool {
		total := int64(0)
		for i, x := range operands {
			total += terms[i].Weight * x.value(values)
		}
		return total <= limit
	}
}

func (w *world) constrain() {
	switch w.random.IntN(8) {
	case 0:
		z, x, y := w.natural(), w.natural(), w.natural()
		if w.random.IntN(3) == 0 {
			y = x
		}
		w.AddProduct(z.Int, x.Int, y.Int)
		w.tests = append(w.tests, func(v []int64) bool { return z.value(v) == x.value(v)*y.value(v) })
	case 1:
		z, x, y := w.operand(), w.operand(), w.operand()
		w.AddAtLeastOneOf(z.Int, []Option{{w.NewVar().Lit(), x.Int}, {w.NewVar().Lit(), y.Int}})
		w.tests = append(w.tests, func(v []int64) bool { return z.value(v) >= min(x.value(v), y.value(v)) })
	case 2:
		x, y, l := w.operand(), w.operand(), w.NewVar().Lit()
		w.Link(l, x.AtMost(1))
		w.Link(l.Not(), y.AtLeast(0))
		w.tests = append(w.tests, func(v []int64) bool { return (x.value(v) <= 1) != (y.value(v) >= 0) })
	default:
		a, aHolds := w.condition()
		b, bHolds := w.condition()
		w.AddClause(a, b)
		w.tests = append(w.tests, func(v []int64) bool { return aHolds(v) || bHolds(v) })
	}
}

func (w *world) bruteForce(values []int64, found map[string]int) {
	if len(values) < len(w.ints) {
		for k := w.ranges[len(values)][0]; k <= w.ranges[len(values)][1]; k++ {
			w.bruteForce(append(values, k), found)
		}
	} else if !slices.ContainsFunc(w.tests, func(test func([]int64) bool) bool { return !test(values) }) {
		found[fmt.Sprint(values)]++
	}
}

func TestIntegersAgreeWithBruteForce(t *testing.T) {
	for seed := range 400 {
		w := newWorld(t, seed)
		for range 4 + seed%6 {
			w.constrain()
		}
		x := w.operand()
		assumed := w.Literal(x.AtMost(2))
		w.tests = append(w.tests, func(v []int64) bool { return x.value(v) <= 2 })
		got, want := map[string]int{}, map[string]int{}
		w.EnumerateWith(t.Context(), nil, w.ints, []Lit{assumed}, func() bool {
			values := make([]int64, len(w.ints))
			for i, x := range w.ints {
				values[i] = w.IntValue(x)
			}
			got[fmt.Sprint(values)]++
			w.recycle()
			return true
		})
		if w.bruteForce(nil, want); !maps.Equal(got, want) {
			t.Fatalf("seed %d: %d models, want %d", seed, len(got), len(want))
		}
	}
}

func TestWideRangesTakeLittleWork(t *testing.T) {
	const wide = 1_000_000_000_000
	equal := func(s *Solver, k int64, terms ...Term) {
		s.AddLinear(s.True(), terms, k)
		for i := range terms {
			terms[i].Weight *= -1
		}
		s.AddLinear(s.True(), terms, -k)
	}
	for name, c := range map[string]struct {
		build func(s *Solver, x, y, z Int)
		want  Status
	}{
		"a circle": {func(s *Solver, x, y, z Int) {
			for _, pair := range [][2]Int{{x, y}, {y, z}, {z, x}} {
				a, b := s.NewVar().Lit(), s.NewVar().Lit()
				s.AddLinear(a, []Term{{1, pair[0]}, {-1, pair[1]}}, -1)
				s.AddLinear(b, []Term{{1, pair[0]}, {-1, pair[1]}}, -2)
				s.AddClause(a, b)
			}
		}, Unsat},
		"above the mean": {func(s *Solver, x, y, z Int) {
			s.AddLinear(s.True(), []Term{{-2, x}, {1, y}, {1, z}}, -1)
			equal(s, 0, Term{1, x}, Term{-1, y})
			equal(s, 0, Term{1, x}, Term{-1, z})
		}, Unsat},
		"even and odd": {func(s *Solver, x, y, z Int) {
			equal(s, 0, Term{1, x}, Term{-2, y})
			equal(s, 1, Term{1, x}, Term{-2, z})
		}, Unsat},
		"slow convergence": {func(s *Solver, x, y, _ Int) {
			s.AddLinear(s.True(), []Term{{-100_000, x}, {99_999, y}}, -1_000_000)
			equal(s, 0, Term{1, x}, Term{-1, y})
		}, Sat},
		"a square": {func(s *Solver, x, y, _ Int) {
			s.AddProduct(y, x, x)
			s.AddClause(s.Literal(y.AtLeast(wide - 5)))
		}, Sat},
	} {
		s := New()
		s.Audit(func(err error) { t.Errorf("%s: %v", name, err) })
		c.build(s, s.NewInt(0, wide), s.NewInt(0, wide), s.NewInt(0, wide))
		s.SetBudget(100_000)
		if got := s.Solve(t.Context()); got != c.want {
			t.Errorf("%s: %v", name, got)
		}
	}
}

// TestAPlantedSolutionSurvives asks hard questions of wide integers under nearly tight
// constraints, where bounds creep. Nothing that is inferred on the way may rule out the solution.
func TestAPlantedSolutionSurvives(t *testing.T) {
	for seed := range 60 {
		s, random := New(), seeded(seed)
		s.Audit(func(err error) { t.Fatalf("seed %d: %v", seed, err) })
		width := []int64{300, 100_000, 1 << 30, 1 << 58}[seed%4]
		ints, planted := make([]Int, 6), make([]int64, 6)
		for i := range ints {
			ints[i], planted[i] = s.NewInt(0, width), random.Int64N(width)
		}
		if width <= 1<<30 {
			ints[0], planted[0] = s.NewInt(0, width*width), planted[1]*planted[2]
			s.AddProduct(ints[0], ints[1], ints[2])
		}
		inequality := func(slack int64) Lit {
			l, terms := s.NewVar().Lit(), make([]Term, 2+random.IntN(2))
			for i, x := range random.Perm(len(ints))[:len(terms)] {
				terms[i] = Term{[]int64{1, -1, 1, -1, 2, -3}[random.IntN(6)], ints[x]}
				slack += terms[i].Weight * planted[x]
			}
			s.AddLinear(l, terms, slack)
			return l
		}
		var wishes []Lit
		for range 12 {
			wishes = append(wishes, inequality(-random.Int64N(3)))
			s.AddClause(inequality(random.Int64N(3)), wishes[len(wishes)-1])
		}
		for i := range wishes[:4] {
			s.SetBudget(5000)
			s.Solve(t.Context(), wishes[3*i:][:3]...)
		}
		var assumed []Lit
		for i, x := range ints {
			assumed = append(assumed, s.Literal(x.AtLeast(planted[i])), s.Literal(x.AtMost(planted[i])))
		}
		if s.SetBudget(Unlimited); s.Solve(t.Context(), assumed...) != Sat {
			t.Fatalf("seed %d: the solution is lost", seed)
		}
	}
}
