package sat

import "testing"

func TestPolishRemovesSlackAndKeepsTheOrder(t *testing.T) {
	s := New()
	a, b, end, aFirst := s.NewInt(0, 1000), s.NewInt(0, 1000), s.NewInt(0, 1000), s.NewVar().Lit()
	before := func(when Lit, x Int, length int64, y Int) { s.AddLinear(when, []Term{{1, x}, {-1, y}}, -length) }
	before(aFirst, a, 30, b)
	before(aFirst.Not(), b, 20, a)
	before(s.True(), a, 30, end)
	before(s.True(), b, 25, end)
	s.Choose(a)
	s.Choose(b)
	if s.Solve(t.Context(), aFirst, s.Literal(a.AtLeast(400))) != Sat {
		t.Fatal("no model")
	}
	s.Polish(t.Context(), end)
	if got := s.IntValue(end); got != 55 || !s.Value(aFirst) {
		t.Errorf("the end is %d and a is first: %v; want 55 and true", got, s.Value(aFirst))
	}
	if s.Solve(t.Context(), s.Literal(end.AtMost(50))) != Sat {
		t.Error("the other order is lost")
	}
}
