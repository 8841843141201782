package machine

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/thus-lang/thus/solver/search"
)

var programs = flag.Int("programs", 150, "how many random programs to compare with the interpreter")

const prelude = `
type Colour = {red, green, blue}
type Fruit = {apple, green}
type Cell = (0..2) * (0..2)
let squares = [1, 4, 9, 16]
let price = {red: 2, Colour.green: 0.5, blue: -1}
let near = {c: {d for d in Cell where abs(c[1] - d[1]) + abs(c[2] - d[2]) = 1} for c in Cell}
let spots = {(0, 1), (2, 2), (5, -1), (1, 1)}
def twice(f, x) = f(f(x))
def half(x) = x div 2
def triangle(n) = if n <= 0 then 0 else n mod 9 + triangle(n mod 9 - 1)
def taxi(p: Cell) = p[1] + p[2]
def mix(a, b) = sum((a * i + b) mod 5 for i in 1..4)
judgment worth(n) { term "n" = n / 2 }
`

const variables = `
  var a: 0..3 = 0
  var b: -2..5 = 0
  var wide: -1000..1000 = 0
  var huge: {0, 7, 9223372036854775807, -9223372036854775807} = 0
  var on = false
  var hue: Colour = red
  var maybe: {null, 1, 2} = null
  var at: Cell = (0, 0)
  var spot: spots = (0, 1)
  var row(0..3): 0..4 = 0
  var lit(Cell) = false
  var paint(Colour, 0..1): Colour = red
  def upTo(i) = if i < 0 then 0 else row(i) + upTo(i - 1)
  def flood(i, n) = if n = 0 or row(i) = 0 then i else flood(row(i) - 1, n - 1)
`

// grammar has the shapes of each kind of phrase: I an integer, N any number, B a
// condition, C a colour, P a pair, L a collection of integers, X anything and S
// a statement. The first few shapes of each hold no others. $ is a new name,
// which the phrases after it may use as an integer.
var grammar = map[byte]struct {
	leaves int
	shapes []string
}{
	'I': {9, []string{
		"a", "b", "a", "0", "1", "2", "3", "wide", "row(2)",
		"huge", "maybe", "row(<I> mod 4)", "row(<I>)", "(<I> + <I>)", "(<I> - <I>)", "(<I> * <I>)", "(<I> div <I>)", "(<I> mod <I>)",
		"(<I> ^ 2)", "(-<I>)", "abs(<I>)", "min(<I>, <I>)", "max(<I>, <I>, <I>)", "(if <B> then <I> else <I>)", "squares[<I>]",
		"<P>[1]", "[<I>, <I>, <I>][<I> mod 3 + 1]", "len(<L>)", "sum(<L>)", "max(<L>)", "floor(<N>)", "round(<N>)", "int(<B>)",
		"sum([<I> for $ in <L>])", "sum([<I> for $ in 0..3 where <B>])", "count([<B> for $ in <L> where <B>])",
		"sum(row(i) * i for i in 0..3 where row(i) != <I>)", "count(lit(c) for c in Cell)", "min([<I> for $ in <L>])",
		"len([<I> for $ in <L> where <B>])", "(the $ in 0..3: <B>)", "(let $ = <I>: <I>)", "(let (_, $) = <P>: <I>)",
		"twice(half, <I>)", "twice(row, <I>)", "triangle(<I>)", "taxi(<P>)", "taxi(<I>, <I>)", "mix(<I>, <I>)", "upTo(3)", "upTo(a)",
		"flood(a, 3)", "flood(0, b + 2)", "sorted(<L>)[1]", "{1: <I>, 2: a}[<I>]", "<X>",
	}},
	'N': {3, []string{
		"0.5", "2.0", "b",
		"<I>", "<I>", "price[<C>]", "(<N> + <N>)", "(<N> - <N>)", "(<N> * <N>)", "(<N> / <N>)", "(<N> div <N>)", "(<N> mod <N>)",
		"(<N> ^ <I>)", "(-<N>)", "abs(<N>)", "sqrt(<N>)", "exp(<N>)", "log(<N>)", "real(<N>)", "sin(<N>)", "cos(<N>)", "ceil(<N>)", "int(<N>)", "min(<N>, <N>)", "max(0, <N>)",
		"(if <B> then <N> else <N>)", "sum([<N> for $ in <L>])", "max([<N> for $ in <L>])", "worth(<N>)",
	}},
	'B': {6, []string{
		"on", "true", "(a = 1)", "(row(0) != 2)", "lit(1, 2)", "(hue = green)",
		"lit(<P>)", "(not <B>)", "(<B> and <B>)", "(<B> and <B> and <B>)", "(<B> or <B>)", "(<B> => <B>)", "(<B> xor <B>)", "(<B> <=> <B>)",
		"(<I> = <I>)", "(<I> != <I>)", "(<I> < <I>)", "(<I> >= <I>)", "(<I> <= <I> < <I>)", "(<N> > <N>)", "(<N> = <N>)", "(<C> = <C>)",
		"(<C> < <C>)", "(<P> = <P>)", "(<P> != <P>)", "(<P> < <P>)", "(<I> in <L>)", "(<N> not in <L>)", "(<P> in spots)", "(<P> in Cell)",
		"(<P> in {<P>, <P>})", "(<X> = null)", "(forall $ in <L>: <B>)", "(exists $ in <L> where <B>: <B>)",
		"(exists _, $ in <L>: <B>)", "(exists c in near[<P>]: lit(c))", "(forall (_, $) in near[at]: <B>)",
		"(exists i in 0..2: forall k in 0..2: lit(i, k))", "(if <B> then <B> else <B>)", "all_different(<I>, <I>)",
		`("{<X>}" < "2")`, "(exists $ in 1..1100: <I> = 3)", "(<I> in <I>..<I>)",
		"(exists r, c in 0..1: lit(r, c) and not lit(r + 1, c + 1))", "(forall (r, c) in Cell where c < 2: lit(r, c) or lit(r, c + 1))",
	}},
	'C': {4, []string{"hue", "red", "blue", "Colour.green", "green", "paint(<C>, <I> mod 2)", "(if <B> then <C> else <C>)", "Colour[<I>]"}},
	'P': {4, []string{
		"at", "spot", "(1, 0)", "(a, 1)",
		"(<I>, <I>)", "(<I> mod 3, <I> mod 3)", "(<P> + <P>)", "(<P> - <P>)", "(if <B> then <P> else <P>)", "spots[<I>]",
	}},
	'L': {4, []string{
		"(0..3)", "squares", "(1..a)", "[]",
		"(<I> mod 5..<I> mod 7)", "[<I>, <I>]", "{<I>, <I>}", "[<I> for $ in <L>]", "{<I> for $ in <L> where <B>}",
		"([<I> for $ in <L> where <B>] + [a, 7])", "(<L> + <L>)", "(if <B> then <L> else <L>)", "<P>", "[[1], [], [2, 3], [0, 0]][a + 1]",
	}},
	'X': {1, []string{"maybe", "<I>", "<N>", "<B>", "<C>", "<P>", "<L>"}},
	'S': {3, []string{
		"on := not on", "a := (a + 1) mod 4", "hue := green",
		"a := <I> mod 4", "b := <I>", "wide := <N>", "on := <B>", "hue := <C>", "at := <P>", "spot := <P>", "maybe := <X>",
		"row(<I> mod 4) := <I> mod 5", "lit(<P>) := <B>", "paint(<P>) := red", "paint(<C>, 1) := <C>", "<S>; <S>; <S>",
		"if <B> { <S> }", "if <B> { <S> } else { <S> }", "if true { let $ = <I>; <S>; wide := <I> }",
		"if true { let p = <P>; at := (0, 0); a := 0; spot := (1, 1); wide := p[1] }",
		"for $ in <L> where <B> { <S>; if <B> { break }; <S> }",
		"if true { var $ = <I>; for i in 1..2 { <S>; $ := <N> }; wide := $ }",
		"if true { var flag = <B>; var other = <X>; if flag { flag := <B>; other := <X> }; on := flag; maybe := other }",
		"if true { var p = <P>; var n = 0; while n < a { p := (p[2], p[1]) + <P>; n := n + 1 }; at := p }",
	}},
}

var hole = regexp.MustCompile(`<[A-Z]>`)

type writer struct {
	*rand.Rand
	names int
}

// fill puts random phrases in the holes of a shape.
func (w *writer) fill(shape string, depth int, names []string) string {
	w.names++
	name := fmt.Sprint("n", w.names)
	// A name is in scope in the item before its `for`, and otherwise only after its set or value.
	declared := strings.IndexByte(shape, '$')
	var text strings.Builder
	end := 0
	for _, at := range hole.FindAllStringIndex(shape, -1) {
		visible := names
		if declared >= 0 && (at[0] < declared || strings.ContainsAny(shape[declared:at[0]], ":;{") || strings.Contains(shape[declared:at[0]], "where")) {
			visible = append(slices.Clip(names), name)
		}
		text.WriteString(shape[end:at[0]] + w.phrase(shape[at[0]+1], depth, visible))
		end = at[1]
	}
	return strings.ReplaceAll(text.String()+shape[end:], "$", name)
}

func (w *writer) phrase(kind byte, depth int, names []string) string {
	shapes := grammar[kind].shapes
	if depth == 0 || w.IntN(6) == 0 {
		shapes = shapes[:grammar[kind].leaves]
		if kind == 'I' && len(names) > 0 && w.IntN(2) == 0 {
			return names[w.IntN(len(names))]
		}
	}
	return w.fill(shapes[w.IntN(len(shapes))], max(depth-1, 0), names)
}

func (w *writer) program() string {
	parts := []string{
		"action one($ in <L>) when <B> { <S>; <S> }",
		"action two(c in near[at], colour in Colour) when c[1] = 1 and colour = hue { <S>; at := c }",
		"judgment { let $ = <I>; coefficient k = <N>; term \"t\" = k * <N>; term \"u\" = <N> }",
	}
	head := "problem P {"
	switch w.IntN(4) {
	case 0: // The moves depend on few small variables, and so have moveCache.
		parts = []string{
			"action one($ in 0..a) when on or a != 2 cost a { <S>; <S>; <S> }",
			"action two(colour in [green, red], i in 0..3) when i != a { <S>; row(a) := row(i); row(i) := 0; a := i; hue := colour; <S> }",
			"goal <B> and b = 5", "heuristic h = sum(abs(row(i) - i) for i in 0..3)",
		}
	case 1:
		head, parts = "game G {", append(parts, "players {false, true}", "turn on", "over <B>", "utility <N>", "chance roll($ in 1..2) when a = 3 weight <N> { <S> }")
	default:
		parts = append(parts, "goal <B>", "heuristic h = <N>", "heuristic g = abs(<I>)", "action three cost abs(<N>) { <S> }")
	}
	for i, part := range parts {
		parts[i] = w.fill(part, 1+w.IntN(3), nil)
	}
	return prelude + head + variables + strings.Join(parts, "\n") + "\n}"
}

// deepen writes down how a short search ends. On compiled code it uses the expander.
func deepen(t *testing.T, m *Machine) string {
	if m.Game {
		return ""
	}
	p := m.Problem(m.Start, 0)
	p.MaxStates = 40
	ctx, stop := context.WithCancel(t.Context())
	stop() // the search first looks at it after a few hundred expansions
	result, err := search.Plan(ctx, p, search.Options{Algorithm: search.IDAStar, Weight: 1})
	return fmt.Sprint(result.Status, result.Path, result.Expanded, err)
}

func TestCompiledCodeAgreesWithTheInterpreter(t *testing.T) {
	for seed := range uint64(*programs) {
		w := &writer{Rand: rand.New(rand.NewPCG(seed, 0))}
		program := w.program()
		interpreted, compiled := twins(t, program)
		for range 16 {
			for _, v := range interpreted.variables {
				for i := range v.Cells {
					v.Cells[i].Set(int64(w.IntN(v.Values.Len())))
				}
			}
			agree(t, program, interpreted, compiled, slices.Clone(interpreted.words))
		}
		if want, got := deepen(t, interpreted), deepen(t, compiled); got != want {
			t.Fatalf("IDA* on the interpreter gives\n%s\nand on compiled code\n%s\nof\n%s", want, got, program)
		}
	}
}
