package ground

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/resolve"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
)

// plainly tries every choice and every tuple, and the others take each shortcut at once.
var (
	plainly   = thresholds{indexLeastItems: math.MaxInt, completedTuples: math.MaxInt, eliminatedVertices: math.MaxInt}
	shortcuts = []thresholds{
		{joinEffort: 1000, filterCases: 64},
		{joinEffort: 1, filterCases: 2, indexAfterPasses: 1, eliminatedVertices: math.MaxInt},
	}
)

// script runs programs that use no module or file, and keeps what they print.
type script struct {
	*Evaluator
	printed strings.Builder
}

func (*script) Load(*syntax.Use) (*source.File, error)         { return nil, errors.ErrUnsupported }
func (*script) Identify(file *source.File) string              { return file.Name }
func (*script) Parse(file *source.File) (*syntax.File, error)  { return syntax.Parse(file) }
func (*script) Solution() term.Assignment                      { return nil }
func (*script) Open(string, source.Span) (*source.File, error) { return nil, errors.ErrUnsupported }
func (*script) Random() *rand.Rand                             { return nil }
func (*script) Standard(*source.File) bool                     { return false }

func (s *script) Possible(_ context.Context, f term.Formula) (bool, error) {
	formulas := []term.Formula{f}
	for _, unit := range s.Model.Units {
		formulas = append(formulas, unit.Formula)
	}
	return s.satisfy(formulas, &syntax.Literal{}) != nil, nil
}

func (s *script) simple(ctx context.Context, statement syntax.Statement) error {
	assign := func(name *syntax.Name, x syntax.Expr) error {
		v, err := s.Value(x)
		s.Set(name, v)
		return err
	}
	switch statement := statement.(type) {
	case *syntax.Let:
		return assign(statement.Pattern.Name, statement.Value.Expr)
	case *syntax.Var:
		return assign(statement.Name, statement.Value.Expr)
	case *syntax.Assign:
		return assign(statement.Target.(*syntax.Name), statement.Value.Expr)
	case *syntax.Print:
		v, err := s.Known(statement.Value)
		fmt.Fprintln(&s.printed, v)
		return err
	case *syntax.Query: // `why`, whose units must settle the question as the definitions do
		defer s.Restore(s.State())
		f, err := s.Question(statement.Subject)
		holds, _ := s.Possible(ctx, f)
		fails, _ := s.Possible(ctx, f.Not())
		fmt.Fprintln(&s.printed, holds, fails)
		return err
	}
	return s.Run(statement)
}

func output(t *testing.T, program string, with thresholds) string {
	t.Helper()
	s := &script{}
	s.Evaluator = New(s, DefaultMaxGround)
	s.thresholds = with
	file, err := syntax.Parse(source.NewFile("test.thus", program))
	if err == nil {
		_, err = resolve.New(s).File(file)
	}
	if err == nil {
		err = Control{Evaluator: s.Evaluator, Simple: s.simple}.Block(t.Context(), file.Statements)
	}
	if err != nil {
		t.Fatalf("%v\nwith %+v in:%s", err, with, program)
	}
	return s.printed.String()
}

// agree runs a program plainly and with the shortcuts, and expects what the reference prints when run plainly.
func agree(t *testing.T, reference, program string) {
	t.Helper()
	want := output(t, reference, plainly)
	for _, with := range append([]thresholds{plainly}, shortcuts...) {
		if got := output(t, program, with); got != want {
			t.Fatalf("with %+v:%s\n got: %s\nwant: %s", with, program, got, want)
		}
	}
}

const sharedData = `
	type N = 0..7
	find x: 1..3
	find q(N)
	var k = 2
	var seen = {}
	let pairs = {(n, (n * 3 + d) mod 8) for n in N, d in 0..1}
	let near = {n: {(n + 1) mod 8, n div 2} for n in N}
	let half = {n: n div 2 for n in N}
	def joined(a, b) = (a, b) in pairs or (b, a) in pairs
	def apart(a, b) = a != b or a != 5
	def typed(a: -9..20, b: -9..20) = a != b
	def fresh(n) = n not in seen
	let test = fresh`

type generator struct {
	*rand.Rand
	terms, atoms []string
}

func newGenerator(seed int, terms, atoms []string) generator {
	return generator{
		Rand:  rand.New(rand.NewPCG(uint64(seed), 3)),
		terms: append(terms, "i", "i", "j", "j", "5", "k", "i - 1", "j + 2", "abs(i - j)", "i + j", "j mod 3", "half[j]"),
		atoms: append(atoms, "$ = $", "$ = $", "$ != $", "($, $) in pairs", "($, $) not in pairs", "($, 1) != ($, 1)", "$ < $",
			"joined($, $)", "apart($, $)", "not apart($, $)", "typed($, $)", "$ in near[j]", "(i, j) + (1, 0) = ($, $)",
			"(let (a, b) = ($, $): a = b + 1)"),
	}
}

func (g generator) pick(options ...string) string { return options[g.IntN(len(options))] }

// fill puts a term in place of each `$`, and a condition in place of each `@`.
func (g generator) fill(form string, depth int) string {
	var text strings.Builder
	for _, character := range form {
		switch {
		case character == '$':
			text.WriteString(g.pick(g.terms...))
		case character != '@':
			text.WriteRune(character)
		case depth == 0 || g.IntN(3) == 0:
			text.WriteString(g.fill(g.pick(g.atoms...), 0))
		default:
			text.WriteString(g.fill(g.pick("(@ and @)", "(@ or @)", "(@ => @)", "not (@ or @)", "not (@ and @)", "(if @ then @ else @)",
				"(exists (m, j) in pairs where m = i: @ and @)", "(forall j in near[j]: @ or @)"), depth-1))
		}
	}
	return text.String()
}

func TestIndexedLoopsAgainstPlainOnes(t *testing.T) {
	for seed := range 100 {
		g := newGenerator(seed, []string{"x", "[1, 5][x]", "j + x", "(if x in half then half[x] else 0)"}, nil)
		program := sharedData + strings.ReplaceAll(`
			let counts = [count(C for i, j in N), count(true for i, j in N where not C), int(forall i, j in N: i < 6 or C)]
			print [[v for v in 0..64 where possible(x = w and n = v)] for n in counts, w in 1..3]`, "C", "("+g.fill("@", 2)+")")
		agree(t, program, program)
	}
}

func TestGuardsOfStatementsAgainstConditions(t *testing.T) {
	for seed := range 200 {
		g := newGenerator(seed, []string{"k"}, []string{"$ not in seen", "fresh($)", "test($)", "possible(q(i))", "not known(q(j))"})
		head := "\nfor " + g.pick("i, j in N", "i in N, j in N", "i in N, j in N, m in {k}", "i in N, j in near[i] + {k}")
		guard := g.fill(g.pick("i != k and @", "fresh(i) and @", "test(i) and @", "not known(q(i)) and @", "i > 1 and @", "@ and @"), 1)
		body := "{ print (i, j); " + g.pick("k := (k + 1) mod 8", "seen := seen + {i}", "seen := seen + {j}; k := j", "given q(i)", "") + " }"
		agree(t, sharedData+head+" { if "+guard+" "+body+" }", sharedData+head+" where "+guard+" "+body)
	}
}

func TestLargeDefinitionsAgainstSmallOnes(t *testing.T) {
	for seed := range 40 {
		g := newGenerator(seed, nil, nil)
		steps := []string{
			"(exists m in N: r(i, m) and (m, j) in pairs)", "(exists m in N: r(i, m) and r(m, j) and @)", "r(j, i) and @", "r((j, i))",
			"(exists d in {(0, 1), (-1, 0)} where (i, j) + d in Pair: r((i, j) + d))", "(exists d in {1, -2}: i + d in N and r(i + d, j))",
			"(forall m in near[i]: r(m, j))", "count(r(m, j) for m in near[i]) >= 2", "r(half[j], (i * j) mod 8)", "r(half[j], j)", "q(i) and r(half[i], j)",
		}
		body := g.fill("i = $ and @ or "+g.pick(steps...)+" or "+g.pick(steps...), 1)
		program := sharedData + "\ntype Pair = N * N\n" + g.pick("derive r(i: N, j: N) = ", "derive r(c: Pair) = let (i, j) = c: ") + body + `
			k := 6
			given q(1) and not q(2) and not q(5)
			print [(possible(r(c)), known(r(c))) for c in Pair]
			why r(3, 4); why r(7, 0); why r(2, 2)`
		agree(t, program, program)
	}
}
