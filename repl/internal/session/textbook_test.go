package session_test

import (
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/repl/internal/render"
	"github.com/thus-lang/thus/repl/internal/session"
)

// agree runs a program whose `expect`s compare an algorithm with the default one. Traces are written too.
func agree(t *testing.T, program string) {
	t.Helper()
	s := session.New(session.Options{Output: render.NewText(io.Discard, render.TextOptions{})})
	if err := s.Run(t.Context(), source.NewFile("random.thus", program)); err != nil {
		t.Fatalf("%v\n%s", err, program)
	}
}

// writer makes random formulas from some atoms.
type writer struct {
	*rand.Rand
	atoms []string
}

func (w writer) atom() string { return w.atoms[w.IntN(len(w.atoms))] }

func (w writer) formula(depth int) string {
	if depth == 0 {
		return []string{"", "not "}[w.IntN(2)] + w.atom()
	}
	operator := []string{"and", "or", "or", "=>", "<=>", "xor"}[w.IntN(6)]
	return fmt.Sprintf("(%s %s %s)", w.formula(depth-1), operator, w.formula(w.IntN(depth)))
}

func askEach(question string, methods ...string) string {
	program := "let expected = ask " + question + "\n"
	for _, method := range methods {
		program += fmt.Sprintf("trace ask %s using %s\nexpect it.answer = expected.answer\n", question, method)
	}
	return program
}

const mixedDeclarations = `
type N = 1..3
type Colour = {red, green}
find p(N), _h
find f(1..2): N
find c: Colour
derive r(n: N) = n = 1 and p(1) or exists m in N where m != n: r(m) and p(m) and p(n)
`

func TestEveryMethodAgreesWithTheDefault(t *testing.T) {
	atoms := []string{
		"p(1)", "p(2)", "p(f(1))", "_h", "r(3)", "c = red", "f(1) = 2", "f(1) < f(2)", "f(1) * f(2) != 2",
		"count(p(n) for n in N) = 2", "all_different([f(1), f(2), 3])", "f(f(1)) = 1",
	}
	for seed := range uint64(15) {
		w := writer{rand.New(rand.NewPCG(seed, 0)), atoms}
		program := mixedDeclarations
		for range 1 + w.IntN(4) {
			program += "clue " + w.formula(w.IntN(3)) + "\n"
		}
		program += askEach(w.formula(w.IntN(2)), "dpll", "resolution", "truth_table") + "let every = solve all\n"
		for _, method := range []string{"dpll", "truth_table"} {
			program += "let found = solve all using " + method + "\n" +
				"expect found.status = every.status and len(found.solutions) = len(every.solutions)\n" +
				"expect forall s in found.solutions: s in every.solutions\n"
			program = strings.ReplaceAll(program, "found", method+"_result")
		}
		for _, method := range []string{"walksat(flips = 5000)", "hill(restarts = 5)", "annealing(steps = 3000)"} {
			program += "trace solve using " + method + "\n" +
				`expect if every.status = "sat" then it.solutions[1] in every.solutions else it.status = "unknown"` + "\n"
		}
		agree(t, program)
	}
}

func TestChainingAgreesWithTheDefault(t *testing.T) {
	for seed := range uint64(150) {
		w := writer{rand.New(rand.NewPCG(seed, 0)), []string{"a", "b", "c", "d", "e", "x = 2"}}
		program := "find a, b, c, d, e\nfind x: 1..3\ngiven x = " + fmt.Sprint(1+w.IntN(3)) + "\n"
		if seed%3 == 0 {
			program += "derive r(n: 1..2) = a and n = 1 or b and r(3 - n)\n"
			w.atoms = append(w.atoms, "r(2)")
		}
		for range w.IntN(8) {
			shape := []string{"%[1]s", "%[1]s => %[2]s", "%s and %s => %s", "%s or %s => %s", "%[1]s <=> %[2]s", "count([%s, %s, %s]) <= 1"}[w.IntN(6)]
			program += "clue " + fmt.Sprintf(shape, w.atom(), w.atom(), w.atom()) + "\n"
		}
		agree(t, program+askEach(w.formula(w.IntN(3)), "forward", "backward"))
	}
}
