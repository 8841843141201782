package session_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/session"
)

// wishList is some random wishes of priorities 1 and 2.
type wishList []randomWish

type randomWish struct {
	formula
	weight, priority int
}

// broken has the weights by priority, the highest first.
func (wishes wishList) broken(w world) []int {
	weights := make([]int, 2)
	for _, wish := range wishes {
		if !wish.meaning(w) {
			weights[2-wish.priority] += wish.weight
		}
	}
	return weights
}

func differences(a, b world) (n int) {
	for _, differs := range []bool{a.x != b.x, a.y != b.y, a.c != b.c, a.f[0] != b.f[0], a.f[1] != b.f[1]} {
		if differs {
			n++
		}
	}
	for i := range a.p {
		if a.p[i] != b.p[i] {
			n++
		}
	}
	return n
}

// bestFor gives the world that a query finds.
func bestFor(s *tester, query string, worlds []world) world {
	s.t.Helper()
	found := s.field(query, "solutions").(value.List)[0].(*value.Map).Values()
	return worlds[slices.IndexFunc(worlds, func(w world) bool {
		return found.String() == fmt.Sprintf("[%d, %d, %d, %d, %v, %v, %v, %s]", w.x, w.y, w.f[0], w.f[1], w.p[0], w.p[1], w.p[2], colours[w.c])
	})]
}

func TestWishesAndWhatIfsAgainstBruteForce(t *testing.T) {
	worlds := allWorlds()
	for seed := range uint64(25) {
		g := &generator{Rand: rand.New(rand.NewPCG(seed, 2))}
		s, clue := newSession(t, session.Options{}), g.formula(1)
		solutions := slices.DeleteFunc(slices.Clone(worlds), func(w world) bool { return !clue.meaning(w) })
		if len(solutions) == 0 {
			continue
		}
		s.run(declarations + "\nclue " + clue.text)
		var wishes wishList
		for i := range 8 {
			wishes = append(wishes, randomWish{g.formula(1), 1 + g.IntN(4), 1 + i%2})
			s.run(fmt.Sprintf(`wish "w%d" weight %d priority %d: %s`, i, wishes[i].weight, wishes[i].priority, wishes[i].text))
		}
		s.want("count solutions", "count", fmt.Sprint(len(solutions)))
		best := wishes.broken(slices.MinFunc(solutions, func(a, b world) int { return slices.Compare(wishes.broken(a), wishes.broken(b)) }))
		ties := slices.DeleteFunc(slices.Clone(solutions), func(w world) bool { return !slices.Equal(wishes.broken(w), best) })
		s.run(fmt.Sprintf("solve 3; expect len(it.solutions) = %d", min(3, len(ties))))
		s.want("solve", "objective", fmt.Sprintf("(%d, %d)", best[0], best[1]))
		s.run(fmt.Sprintf("expect sum(w.weight for w in it.broken) = %d", best[0]+best[1]))
		s.run(fmt.Sprintf("why optimum; expect sum(k.cost for k in it.clashes) = %d", best[0]+best[1]))
		for i := range s.field("why optimum", "clashes").(value.List) {
			s.run(fmt.Sprintf("why clash %d; expect len(it.steps) > 0", i+1))
		}

		last := bestFor(s, "solve", solutions)
		check := func(query string, holds func(world) bool) {
			rank := func(w world) []int { return append(wishes.broken(w), differences(w, last)) }
			fitting := slices.DeleteFunc(slices.Clone(solutions), func(w world) bool { return !holds(w) })
			if len(fitting) == 0 {
				s.want(query, "status", `"unsat"`)
				return
			}
			want := rank(slices.MinFunc(fitting, func(a, b world) int { return slices.Compare(rank(a), rank(b)) }))
			s.run(fmt.Sprintf(`%s; expect it.status = "optimal" and it.objective = (%d, %d) and len(it.changes) = %d`, query, want[0], want[1], want[2]))
		}
		supposed := g.formula(1)
		check("what if "+supposed.text, supposed.meaning)
		if other := func(w world) bool { return supposed.meaning(w) != supposed.meaning(last) }; slices.ContainsFunc(solutions, other) {
			check("why ("+supposed.text+") and true", other)
		}
		if i := slices.IndexFunc(wishes, func(wish randomWish) bool { return !wish.meaning(last) }); i >= 0 {
			check(fmt.Sprintf(`why "w%d"`, i), wishes[i].meaning)
			s.run("expect len(it.clashes) > 0")
		}
		if slices.ContainsFunc(solutions, supposed.meaning) {
			s.run(fmt.Sprintf("let tried = what if %s\ntell %[1]s\nsolve\nexpect it.solutions = tried.solutions", supposed.text))
		}
	}
}

// TestWhatIfsAfterAnObjectiveAgainstBruteForce also changes the model under the last solution, which may then be none.
func TestWhatIfsAfterAnObjectiveAgainstBruteForce(t *testing.T) {
	worlds := allWorlds()
	for seed := range uint64(30) {
		g := &generator{Rand: rand.New(rand.NewPCG(seed, 3))}
		s, first, later, supposed := newSession(t, session.Options{}), randomWish{g.formula(1), 2, 1}, g.formula(1), g.formula(1)
		s.run(declarations + "\nwish weight 2: " + first.text)
		last := bestFor(s, "maximize (x + f(1) + y, -y)", worlds)
		wishes, fits := wishList{first}, supposed.meaning
		switch seed % 3 {
		case 1:
			s.run("tell " + later.text)
			fits = func(w world) bool { return supposed.meaning(w) && later.meaning(w) }
		case 2:
			s.run("wish weight 3: " + later.text)
			wishes = append(wishes, randomWish{later, 3, 1})
		}
		fitting := slices.DeleteFunc(slices.Clone(worlds), func(w world) bool { return !fits(w) })
		if len(fitting) == 0 {
			s.want("what if "+supposed.text, "status", `"unsat"`)
			continue
		}
		rank := func(w world) []int { return append(wishes.broken(w), -w.x-w.f[0]-w.y, w.y, differences(w, last)) }
		want := rank(slices.MinFunc(fitting, func(a, b world) int { return slices.Compare(rank(a), rank(b)) }))
		s.run(fmt.Sprintf(`what if %s; expect it.status = "optimal" and sum(w.weight for w in it.broken) = %d`, supposed.text, want[1]))
		s.run(fmt.Sprintf("expect it.objective = (%d, %d) and len(it.changes) = %d", -want[2], -want[3], want[4]))
	}
}
