package session_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
)

// The generator writes random expressions over these unknowns. Each comes with
// its meaning as a Go function that owes nothing to the product.
const declarations = `
type Colour = {red, green, blue}
find x: -2..2
find y: {0, 1, 3}
find f(1..2): 0..2
find p(0..2)
find c: Colour
let next = {red: green, green: blue, blue: red}
let price = {red: 2, green: -1, blue: 0}
def twice(n: 0..2) = 2 * n
`

type world struct {
	x, y, c int
	f       [2]int
	p       [3]bool
	bound   []int // the variables of the enclosing quantifiers
}

func allWorlds() []world {
	var worlds []world
	for n := range 5 * 3 * 3 * 9 * 8 {
		digit := func(base int) int { d := n % base; n /= base; return d }
		worlds = append(worlds, world{
			x: digit(5) - 2, y: []int{0, 1, 3}[digit(3)], c: digit(3),
			f: [2]int{digit(3), digit(3)}, p: [3]bool{digit(2) == 1, digit(2) == 1, digit(2) == 1},
		})
	}
	return worlds
}

// undefined is the value of a term that has none.
const undefined = math.MinInt

type expression[T any] struct {
	text    string
	meaning func(world) T
}

type (
	term    = expression[int]
	formula = expression[bool]
)

type generator struct {
	*rand.Rand
	bound int
}

var colours = []string{"red", "green", "blue"}

func (g *generator) constant() term {
	k := g.IntN(6) - 2
	return term{fmt.Sprintf("(%d)", k), func(world) int { return k }}
}

// leaf may be known.
func (g *generator) leaf(depth int) term {
	switch choice := g.IntN(4); {
	case choice == 0:
		return g.constant()
	case choice == 1 && g.bound > 0:
		i := g.IntN(g.bound)
		return term{fmt.Sprintf("i%d", i), func(w world) int { return w.bound[i] }}
	}
	return g.term(depth)
}

// strict is undefined where an operand is.
func strict(text string, apply func(world, []int) int, operands ...term) term {
	return term{text, func(w world) int {
		values := make([]int, len(operands))
		for i, operand := range operands {
			if values[i] = operand.meaning(w); values[i] == undefined {
				return undefined
			}
		}
		return apply(w, values)
	}}
}

func within(i, low, high int, pick func() int) int {
	if i < low || i > high {
		return undefined
	}
	return pick()
}

// term always depends on an unknown, so that where it has no value that is no error.
func (g *generator) term(depth int) term {
	if depth <= 0 {
		return []term{
			{"x", func(w world) int { return w.x }},
			{"y", func(w world) int { return w.y }},
			{"f(1)", func(w world) int { return w.f[0] }},
			{"f(2)", func(w world) int { return w.f[1] }},
		}[g.IntN(4)]
	}
	a, b := g.leaf(depth-1), g.term(depth-1-g.IntN(2))
	binary := func(format string, apply func(m, n int) int) term {
		return strict(fmt.Sprintf(format, a.text, b.text), func(_ world, v []int) int { return apply(v[0], v[1]) }, a, b)
	}
	unary := func(format string, apply func(w world, n int) int) term {
		return strict(fmt.Sprintf(format, b.text), func(w world, v []int) int { return apply(w, v[0]) }, b)
	}
	floor := func(m, n int) int { return int(math.Floor(float64(m) / float64(n))) }
	switch g.IntN(17) {
	case 0:
		return binary("(%s + %s)", func(m, n int) int { return m + n })
	case 1:
		return binary("(%s - %s)", func(m, n int) int { return m - n })
	case 2:
		return binary("(%s * %s)", func(m, n int) int { return m * n })
	case 3:
		return binary("(%s div %s)", func(m, n int) int { return within(n*n, 1, math.MaxInt, func() int { return floor(m, n) }) })
	case 4:
		return binary("(%s mod %s)", func(m, n int) int { return within(n*n, 1, math.MaxInt, func() int { return m - n*floor(m, n) }) })
	case 5:
		return binary("min([%s, %s])", func(m, n int) int { return min(m, n) })
	case 6:
		return binary("max(%s, %s)", func(m, n int) int { return max(m, n) })
	case 7:
		return unary("abs(%s)", func(_ world, n int) int { return max(n, -n) })
	case 8:
		return unary("(-%s ^ 2)", func(_ world, n int) int { return -n * n })
	case 9:
		return unary("f(%s)", func(w world, n int) int { return within(n, 1, 2, func() int { return w.f[n-1] }) })
	case 10:
		return unary("[4, x, -1][%s]", func(w world, n int) int { return within(n, 1, 3, func() int { return []int{4, w.x, -1}[n-1] }) })
	case 11:
		return unary("twice(%s)", func(_ world, n int) int { return within(n, 0, 2, func() int { return 2 * n }) })
	case 12:
		colour := g.colour(depth - 1)
		return strict("price["+colour.text+"]", func(_ world, v []int) int { return []int{2, -1, 0}[v[0]] }, colour)
	case 13:
		return g.conditional(g.formula(depth-1), a, b)
	}
	return g.aggregate(depth - 1)
}

func (*generator) conditional(condition formula, a, b term) term {
	return term{fmt.Sprintf("(if %s then %s else %s)", condition.text, a.text, b.text), func(w world) int {
		if condition.meaning(w) {
			return a.meaning(w)
		}
		return b.meaning(w)
	}}
}

func (g *generator) colour(depth int) term {
	if depth <= 0 {
		return term{"c", func(w world) int { return w.c }}
	}
	switch g.IntN(3) {
	case 0:
		inner := g.colour(depth - 1)
		return strict("next["+inner.text+"]", func(_ world, v []int) int { return (v[0] + 1) % 3 }, inner)
	case 1:
		place := g.term(depth - 1)
		return strict("[blue, red]["+place.text+"]", func(_ world, v []int) int { return within(v[0], 1, 2, func() int { return 4 - 2*v[0] }) }, place)
	}
	k := g.IntN(3)
	return g.conditional(g.formula(depth-1), term{colours[k], func(world) int { return k }}, g.colour(depth-1))
}

// loop gives the head of a loop over 0..last with an unknown guard, and the
// worlds that it lets through. inside generates what stands in its scope.
func (g *generator) loop(depth, last int, inside func()) (head string, each func(world) []world) {
	name := fmt.Sprintf("i%d", g.bound)
	g.bound++
	guard := g.formula(depth)
	inside()
	g.bound--
	return fmt.Sprintf("%s in 0..%d where %s", name, last, guard.text), func(w world) (passing []world) {
		outer := w.bound
		for i := 0; i <= last; i++ {
			if w.bound = slices.Concat(outer, []int{i}); guard.meaning(w) {
				passing = append(passing, w)
			}
		}
		return passing
	}
}

func (g *generator) aggregate(depth int) term {
	var item term
	var test formula
	head, each := g.loop(depth, g.IntN(3), func() { item, test = g.leaf(depth), g.formula(depth) })
	holding := func(w world) []world {
		return slices.DeleteFunc(each(w), func(w world) bool { return !test.meaning(w) })
	}
	switch g.IntN(3) {
	case 0:
		return term{fmt.Sprintf("count(%s for %s)", test.text, head), func(w world) int { return len(holding(w)) }}
	case 1:
		return term{fmt.Sprintf("(the %s: %s)", head, test.text), func(w world) int {
			found := holding(w)
			return within(len(found), 1, 1, func() int { return found[0].bound[len(w.bound)] })
		}}
	}
	return term{fmt.Sprintf("sum(%s for %s)", item.text, head), func(w world) (total int) {
		for _, inner := range each(w) {
			if item.meaning(inner) == undefined {
				return undefined
			}
			total += item.meaning(inner)
		}
		return total
	}}
}

// atom is false where an operand is undefined.
func atom(text string, holds func(world, []int) bool, operands ...term) formula {
	truth := strict(text, func(w world, v []int) int { return map[bool]int{true: 1}[holds(w, v)] }, operands...)
	return formula{"(" + text + ")", func(w world) bool { return truth.meaning(w) == 1 }}
}

func (g *generator) relation() (string, func(order int) bool) {
	i := g.IntN(6)
	return strings.Fields("= != < <= > >=")[i], func(order int) bool {
		return []bool{order == 0, order != 0, order < 0, order <= 0, order > 0, order >= 0}[i]
	}
}

func (g *generator) atom(depth int) formula {
	a, b, c := g.term(depth), g.leaf(depth-1), g.leaf(0)
	op, admits := g.relation()
	switch g.IntN(10) {
	case 0:
		return atom("p("+a.text+")", func(w world, v []int) bool { return 0 <= v[0] && v[0] <= 2 && w.p[v[0]] }, a)
	case 1:
		return atom(a.text+" not in {-1, 2, 3}", func(_ world, v []int) bool { return !slices.Contains([]int{-1, 2, 3}, v[0]) }, a)
	case 2:
		return atom(fmt.Sprintf("%s in %s..%s", a.text, b.text, c.text), func(_ world, v []int) bool { return v[1] <= v[0] && v[0] <= v[2] }, a, b, c)
	case 3:
		return atom(fmt.Sprintf("all_different([%s, %s, %s])", a.text, b.text, c.text),
			func(_ world, v []int) bool { return v[0] != v[1] && v[0] != v[2] && v[1] != v[2] }, a, b, c)
	case 4:
		left, right := g.colour(depth), g.colour(depth-1)
		return atom(left.text+op+right.text, func(_ world, v []int) bool { return admits(v[0] - v[1]) }, left, right)
	case 5:
		return atom(fmt.Sprintf("(%s, %s) %s (%s, 1)", a.text, b.text, op, c.text),
			func(_ world, v []int) bool { return admits(slices.Compare(v[:2], []int{v[2], 1})) }, a, b, c)
	}
	return atom(a.text+" "+op+" "+b.text, func(_ world, v []int) bool { return admits(v[0] - v[1]) }, a, b)
}

func (g *generator) formula(depth int) formula {
	if depth <= 0 || g.IntN(2) == 0 {
		return g.atom(depth)
	}
	a := g.formula(depth - 1)
	switch choice := g.IntN(8); choice {
	case 5:
		return formula{"(not " + a.text + ")", func(w world) bool { return !a.meaning(w) }}
	case 6, 7:
		var body formula
		head, each := g.loop(depth-1, g.IntN(3), func() { body = g.formula(depth - 1) })
		if choice == 6 {
			return formula{fmt.Sprintf("(exists %s: %s)", head, body.text), func(w world) bool { return slices.ContainsFunc(each(w), body.meaning) }}
		}
		return formula{fmt.Sprintf("(forall %s: %s)", head, body.text), func(w world) bool {
			return !slices.ContainsFunc(each(w), func(w world) bool { return !body.meaning(w) })
		}}
	default:
		b := g.formula(depth - 1)
		return formula{"(" + a.text + " " + strings.Fields("and or => <=> xor")[choice] + " " + b.text + ")", func(w world) bool {
			m, n := a.meaning(w), b.meaning(w)
			return []bool{m && n, m || n, !m || n, m == n, m != n}[choice]
		}}
	}
}
