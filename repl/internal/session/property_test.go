package session_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/session"
)

func TestRandomModelsAgainstBruteForce(t *testing.T) {
	worlds := allWorlds()
	for seed := range uint64(120) {
		g := &generator{Rand: rand.New(rand.NewPCG(seed, 1))}
		s := newSession(t, session.Options{})
		s.run(declarations)
		solutions := slices.Clone(worlds)
		for range 2 {
			clue := g.formula(2)
			s.run("clue " + clue.text)
			solutions = slices.DeleteFunc(solutions, func(w world) bool { return !clue.meaning(w) })
			s.want("count solutions", "count", fmt.Sprint(len(solutions)))
		}
		checkConsequences(s, solutions)
		checkQuestion(s, g.formula(1), solutions)
		checkOptimum(s, g.term(2), solutions)
	}
}

func checkConsequences(s *tester, solutions []world) {
	s.t.Helper()
	var facts []string
	function := func(name string, values []string, of func(world) string) {
		excluded := slices.DeleteFunc(slices.Clone(values), func(v string) bool {
			return slices.ContainsFunc(solutions, func(w world) bool { return of(w) == v })
		})
		if len(excluded) == len(values)-1 {
			facts, excluded = append(facts, name+" = "+of(solutions[0])), nil
		}
		for _, v := range excluded {
			facts = append(facts, name+" != "+v)
		}
	}
	if len(solutions) > 0 {
		function("x", strings.Fields("-2 -1 0 1 2"), func(w world) string { return fmt.Sprint(w.x) })
		function("y", strings.Fields("0 1 3"), func(w world) string { return fmt.Sprint(w.y) })
		for i := range 2 {
			function(fmt.Sprintf("f(%d)", i+1), strings.Fields("0 1 2"), func(w world) string { return fmt.Sprint(w.f[i]) })
		}
		for i, first := range solutions[0].p {
			if !slices.ContainsFunc(solutions, func(w world) bool { return w.p[i] != first }) {
				facts = append(facts, fmt.Sprintf("%sp(%d)", map[bool]string{false: "not "}[first], i))
			}
		}
		function("c", colours, func(w world) string { return colours[w.c] })
	}
	s.want("consequences", "facts", value.Texts(facts).String())

	var derived []string
	for _, step := range s.field("explain", "steps").(value.List) {
		for _, fact := range fieldOf(step, "derives").(value.List) {
			derived = append(derived, value.Display(fact))
		}
	}
	if len(solutions) == 0 {
		facts = []string{"false"}
	}
	for _, fact := range facts {
		if !slices.Contains(derived, fact) {
			s.t.Fatalf("explain never derives %s in:\n%s", fact, strings.Join(s.history, "\n"))
		}
	}
}

func checkQuestion(s *tester, question formula, solutions []world) {
	s.t.Helper()
	holds := slices.ContainsFunc(solutions, question.meaning)
	fails := slices.ContainsFunc(solutions, func(w world) bool { return !question.meaning(w) })
	answer := map[[2]bool]string{{true, true}: `"unknown"`, {true, false}: `"yes"`, {false, true}: `"no"`, {}: `"inconsistent"`}[[2]bool{holds, fails}]
	for _, query := range []string{"ask %s", "ask %s using gophersat", "why %s"} {
		s.want(fmt.Sprintf(query, question.text), "answer", answer)
	}
}

func checkOptimum(s *tester, objective term, solutions []world) {
	s.t.Helper()
	best := undefined
	for _, w := range solutions {
		best = max(best, objective.meaning(w))
	}
	if best == undefined && len(solutions) > 0 {
		if _, err := s.try("maximize " + objective.text); err == nil || !strings.Contains(err.Error(), "undefined in every solution") {
			s.t.Fatalf("maximize %s gave %v", objective.text, err)
		}
		return
	}
	if best == undefined {
		s.want("maximize "+objective.text, "status", `"unsat"`)
		return
	}
	s.want("maximize "+objective.text, "objective", fmt.Sprint(best))
	s.run(fmt.Sprintf(`expect it.status = "optimal" and solution(%s) = %d`, objective.text, best))
}

// Each definition is of r over nodes 0..n-1, with edges edge(a, b) and marks mark(a).
var definitions = []struct {
	body  string
	holds func(g graph, r []bool, n int) bool
}{
	{"mark(n) or exists m in Node: r(m) and edge(m, n)", func(g graph, r []bool, n int) bool {
		return g.mark[n] || g.count(n, r, true) > 0
	}},
	{"not mark(n) and forall m in Node where edge(m, n): r(m)", func(g graph, r []bool, n int) bool {
		return !g.mark[n] && g.count(n, r, false) == 0
	}},
	{"forall m in Node: edge(m, n) => r(m)", func(g graph, r []bool, n int) bool { return g.count(n, r, false) == 0 }},
	{"mark(n) or count(r(m) for m in Node where edge(m, n)) >= 2", func(g graph, r []bool, n int) bool {
		return g.mark[n] || g.count(n, r, true) >= 2
	}},
	{"n = 0 or not (forall m in Node: edge(m, n) => not r(m))", func(g graph, r []bool, n int) bool {
		return n == 0 || g.count(n, r, true) > 0
	}},
}

type graph struct {
	into [][]int
	mark []bool
}

func (g graph) count(n int, r []bool, is bool) (count int) {
	for _, m := range g.into[n] {
		if r[m] == is {
			count++
		}
	}
	return count
}

func (g graph) leastFixpoint(holds func(graph, []bool, int) bool) []bool {
	r := make([]bool, len(g.mark))
	for changed := true; changed; {
		changed = false
		for n := range r {
			if !r[n] && holds(g, r, n) {
				r[n], changed = true, true
			}
		}
	}
	return r
}

func TestDefinitionsOverUnknownsAgainstBruteForce(t *testing.T) {
	const nodes, edges = 4, 7
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 2))
		definition := definitions[int(seed)%len(definitions)]
		var pairs []string
		chosen := random.Perm(nodes * nodes)[:edges]
		for _, e := range chosen {
			pairs = append(pairs, fmt.Sprintf("(%d, %d)", e/nodes, e%nodes))
		}
		marked, wanted, unwanted := random.IntN(nodes), random.IntN(nodes), random.IntN(nodes)
		s := newSession(t, session.Options{})
		s.run(fmt.Sprintf(`type Node = 0..%d; type Pair = {%s}; find on(Pair), flag
			def edge(a, b) = (a, b) in Pair and on(a, b); def mark(n) = n = %d and flag
			derive r(n: Node) = %s`, nodes-1, strings.Join(pairs, ", "), marked, definition.body))
		s.want("count solutions", "count", fmt.Sprint(2<<edges))

		count := 0
		for bits := range 2 << edges {
			g := graph{into: make([][]int, nodes), mark: make([]bool, nodes)}
			g.mark[marked] = bits>>edges == 1
			for i, e := range chosen {
				if bits>>i&1 == 1 {
					g.into[e%nodes] = append(g.into[e%nodes], e/nodes)
				}
			}
			if r := g.leastFixpoint(definition.holds); r[wanted] && (wanted == unwanted || !r[unwanted]) {
				count++
			}
		}
		s.run(fmt.Sprintf("clue r(%d) and (%[1]d = %d or not r(%[2]d))", wanted, unwanted))
		s.want("count solutions", "count", fmt.Sprint(count))
	}
}

// The sizes lie on both sides of those at which loops are indexed and definitions become data.
func TestDefinitionsOverKnownDataAgainstBruteForce(t *testing.T) {
	for i, definition := range definitions {
		for _, nodes := range []int{6, 150, 10_050} {
			random := rand.New(rand.NewPCG(uint64(i), uint64(nodes)))
			g := graph{into: make([][]int, nodes), mark: make([]bool, nodes)}
			var pairs, marks []string
			for n := range nodes {
				if g.mark[n] = random.IntN(5) == 0; g.mark[n] {
					marks = append(marks, fmt.Sprint(n))
				}
				g.into[n] = []int{random.IntN(nodes)}
				if m := random.IntN(nodes); random.IntN(2) == 0 && m != g.into[n][0] {
					g.into[n] = append(g.into[n], m)
				} else if random.IntN(3) == 0 {
					g.into[n] = nil
				}
				for _, m := range g.into[n] {
					pairs = append(pairs, fmt.Sprintf("(%d, %d)", m, n))
				}
			}
			s := newSession(t, session.Options{})
			s.run(fmt.Sprintf(`type Node = 0..%d; let pairs = {%s}; let marks = {%s}
				def edge(a, b) = (a, b) in pairs; def mark(n) = n in marks
				derive r(n: Node) = %s`, nodes-1, strings.Join(pairs, ", "), strings.Join(marks, ", "), definition.body))
			r := g.leastFixpoint(definition.holds)
			if got, want := s.run("print [r(n) for n in Node]"), strings.ReplaceAll(fmt.Sprint(r), " ", ", "); got != want {
				t.Fatalf("%s over %d nodes differs from the least fixpoint", definition.body, nodes)
			}
			for n := nodes - 3; n < nodes; n++ {
				s.want(fmt.Sprintf("why r(%d)", n), "answer", map[bool]string{true: `"yes"`, false: `"no"`}[r[n]])
				s.run(fmt.Sprintf(`expect "%sr(%d)" in it.steps[len(it.steps)].derives`, map[bool]string{false: "not "}[r[n]], n))
			}
		}
	}
}

// A dense graph is too wide for vertex elimination, so its cycles are ruled out by levels.
func TestNoCycleSupportsItselfInADenseGraph(t *testing.T) {
	newSession(t, session.Options{}).run(`
		type Node = 1..150
		find lit
		derive r(n: Node) = n = 1 and lit or exists m in Node: m != n and r(m)
		expect known(r(77) => lit) and possible(r(77))`)
}
