// Package termtest makes random terms for property tests. Each comes with its
// meaning as a plain Go function, which owes nothing to the store.
package termtest

import (
	"iter"
	"math/rand/v2"
	"slices"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/value"
)

// Formula is a formula and its meaning.
type Formula struct {
	Term  term.Formula
	Holds func(term.Assignment) bool
}

// Number is an integer term and its meaning, which counts only where Defined holds.
type Number struct {
	Term    term.Number
	Value   func(term.Assignment) int64
	Defined Formula
}

// Generator makes terms over a few variables with small domains.
type Generator struct {
	*rand.Rand
	Store *term.Store

	atoms, integers []term.Var
	made            []Number // to be shared
}

// New adds two atoms and three integers to a new store. The domains may be
// negative, have gaps, or lie far from zero.
func New(seed uint64) *Generator {
	g := &Generator{Rand: rand.New(rand.NewPCG(seed, 0)), Store: term.NewStore()}
	g.atoms = []term.Var{g.Store.NewAtom(), g.Store.NewAtom()}
	for range 3 {
		low := g.Between(-4, 3)
		if g.IntN(10) == 0 {
			low *= 1000
		}
		domain := term.Domain{Low: low, High: low + g.Between(0, 4)}
		if g.IntN(4) == 0 {
			domain = term.Listing([]int64{low, g.Between(-9, 9), g.Between(-9, 9), g.Between(0, 3)})
		}
		g.integers = append(g.integers, g.Store.NewVariable(domain))
	}
	return g
}

// Assignments yields every assignment to the variables of a store, in one slice that it reuses.
func Assignments(store *term.Store) iter.Seq[term.Assignment] {
	return func(yield func(term.Assignment) bool) {
		assignment := make(term.Assignment, store.Vars())
		var extend func(v term.Var) bool
		extend = func(v term.Var) bool {
			if int(v) == len(assignment) {
				return yield(assignment)
			}
			domain := store.Domain(v)
			for i := range domain.Len() {
				if assignment[v] = domain.At(i); !extend(v + 1) {
					return false
				}
			}
			return true
		}
		extend(0)
	}
}

// Between is a random integer in low..high.
func (g *Generator) Between(low, high int64) int64 { return low + g.Int64N(high-low+1) }

var always = Formula{term.Truth(true), func(term.Assignment) bool { return true }}

// Not is the negation of f.
func (f Formula) Not() Formula {
	return Formula{f.Term.Not(), func(a term.Assignment) bool { return !f.Holds(a) }}
}

// And is the conjunction of the parts.
func (g *Generator) And(parts ...Formula) Formula {
	return Formula{g.Store.And(each(parts, formulaTerm)...), func(a term.Assignment) bool {
		return !slices.ContainsFunc(parts, func(f Formula) bool { return !f.Holds(a) })
	}}
}

func each[A, B any](items []A, convert func(A) B) []B {
	converted := make([]B, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

func several[T any](n int, one func(depth int) T, depth int) (items []T) {
	for range n {
		items = append(items, one(depth))
	}
	return items
}

func formulaTerm(f Formula) term.Formula { return f.Term }
func numberTerm(n Number) term.Number    { return n.Term }

func valuesOf(numbers []Number, a term.Assignment) []int64 {
	return each(numbers, func(n Number) int64 { return n.Value(a) })
}

func (g *Generator) defined(numbers ...Number) Formula {
	return g.And(each(numbers, func(n Number) Formula { return n.Defined })...)
}

// Formula is a random formula, in which a comparison of undefined terms is false.
func (g *Generator) Formula(depth int) Formula {
	f := g.positiveFormula(depth)
	if g.IntN(2) == 0 {
		return f.Not()
	}
	return f
}

func (g *Generator) positiveFormula(depth int) Formula {
	if depth == 0 && g.IntN(2) == 0 {
		v := g.atoms[g.IntN(len(g.atoms))]
		return Formula{g.Store.Atom(v), func(a term.Assignment) bool { return a[v] == 1 }}
	}
	if depth == 0 || g.IntN(3) > 0 {
		return g.comparison(depth)
	}
	p := several(3, g.Formula, depth-1)
	switch g.IntN(4) {
	case 0:
		return Formula{g.Store.Xor(p[0].Term, p[1].Term), func(a term.Assignment) bool { return p[0].Holds(a) != p[1].Holds(a) }}
	case 1:
		return Formula{g.Store.If(p[0].Term, p[1].Term, p[2].Term), func(a term.Assignment) bool {
			return p[0].Holds(a) && p[1].Holds(a) || !p[0].Holds(a) && p[2].Holds(a)
		}}
	}
	return g.And(p[:2+g.IntN(2)]...)
}

func (g *Generator) comparison(depth int) Formula {
	s, n := g.Store, []Number{g.Number(depth), g.Number(max(0, depth-1))}
	if g.IntN(2) == 0 {
		n[1] = g.constant(g.Between(s.Bounds(n[0].Term)))
	}
	x, y := n[0], n[1]
	var f Formula
	switch g.IntN(7) {
	case 6:
		return g.Global()
	case 0, 1:
		f = Formula{s.Equal(x.Term, y.Term), func(a term.Assignment) bool { return x.Value(a) == y.Value(a) }}
	case 2:
		f = Formula{s.LessOrEqual(x.Term, y.Term), func(a term.Assignment) bool { return x.Value(a) <= y.Value(a) }}
	case 3:
		f = Formula{s.Less(x.Term, y.Term), func(a term.Assignment) bool { return x.Value(a) < y.Value(a) }}
	case 4:
		f = g.among(x, g.someValues())
	default:
		n = append(n, several(1+g.IntN(2), g.Number, 0)...)
		f = Formula{s.Distinct(each(n, numberTerm)...), func(a term.Assignment) bool {
			return len(slices.Compact(slices.Sorted(slices.Values(valuesOf(n, a))))) == len(n)
		}}
	}
	return g.And(g.defined(n...), f)
}

func (g *Generator) someValues() []int64 {
	var values []int64
	for k := int64(-4); k <= 6; k++ {
		if g.IntN(4) > 0 {
			values = append(values, k)
		}
	}
	return values
}

func (g *Generator) among(n Number, values []int64) Formula {
	return Formula{g.Store.Among(n.Term, values), func(a term.Assignment) bool { return slices.Contains(values, n.Value(a)) }}
}

func (g *Generator) is(n Number, k int64) Formula {
	return Formula{g.Store.Is(n.Term, k), func(a term.Assignment) bool { return n.Value(a) == k }}
}

func (g *Generator) constant(k int64) Number {
	return Number{g.Store.Constant(k), func(term.Assignment) int64 { return k }, always}
}

// Number is a random integer term.
func (g *Generator) Number(depth int) Number {
	switch {
	case depth == 0 && g.IntN(6) == 0:
		return g.constant(g.Between(-3, 5))
	case depth == 0:
		v := g.integers[g.IntN(len(g.integers))]
		return Number{g.Store.Variable(v), func(a term.Assignment) int64 { return a[v] }, always}
	case len(g.made) > 0 && g.IntN(6) == 0:
		return g.made[g.IntN(len(g.made))]
	}
	makers := []func(int) Number{g.sum, g.sum, g.count, g.arithmetic, g.arithmetic, g.extreme, g.selection, g.table}
	n := makers[g.IntN(len(makers))](g.IntN(depth))
	if low, high := g.Store.Bounds(n.Term); max(-low, high) > 1<<30 {
		return g.Number(0) // so that no product overflows
	}
	g.made = append(g.made, n)
	return n
}

func (g *Generator) sum(depth int) Number {
	numbers := several(1+g.IntN(3), g.Number, depth)
	for range g.IntN(3) {
		f := g.Formula(0)
		numbers = append(numbers, g.countOf([]Formula{f}))
	}
	weights := each(numbers, func(Number) int64 { return []int64{1, 1, -1, -1, 2, -2, 3, 10}[g.IntN(8)] })
	sum := g.Store.NewSum()
	for i, n := range numbers {
		sum.Add(weights[i], n.Term)
	}
	total, _ := sum.Total()
	return Number{total, func(a term.Assignment) (total int64) {
		for i, n := range numbers {
			total += weights[i] * n.Value(a)
		}
		return total
	}, g.defined(numbers...)}
}

func (g *Generator) count(depth int) Number { return g.countOf(several(2+g.IntN(9), g.Formula, depth)) }

func (g *Generator) countOf(formulas []Formula) Number {
	return Number{g.Store.Count(each(formulas, formulaTerm)...), func(a term.Assignment) (count int64) {
		for _, f := range formulas {
			if f.Holds(a) {
				count++
			}
		}
		return count
	}, always}
}

func (g *Generator) arithmetic(depth int) Number {
	x, y := g.Number(depth), g.Number(depth)
	if g.IntN(3) == 0 {
		product, _ := g.Store.Product(x.Term, y.Term)
		return Number{product, func(a term.Assignment) int64 { return x.Value(a) * y.Value(a) }, g.defined(x, y)}
	}
	build, compute := g.Store.Div, value.FloorDiv
	if g.IntN(2) == 0 {
		build, compute = g.Store.Mod, value.FloorMod
	}
	return Number{
		build(x.Term, y.Term),
		func(a term.Assignment) int64 { return compute(x.Value(a), y.Value(a)) },
		g.And(g.defined(x, y), g.is(y, 0).Not()),
	}
}

func (g *Generator) extreme(depth int) Number {
	n := several(1+g.IntN(3), g.Number, depth)
	switch {
	case len(n) == 1:
		return Number{g.Store.Abs(n[0].Term), func(a term.Assignment) int64 { return max(n[0].Value(a), -n[0].Value(a)) }, n[0].Defined}
	case g.IntN(2) == 0:
		return Number{g.Store.Max(each(n, numberTerm)...), func(a term.Assignment) int64 { return slices.Max(valuesOf(n, a)) }, g.defined(n...)}
	}
	return Number{g.Store.Min(each(n, numberTerm)...), func(a term.Assignment) int64 { return slices.Min(valuesOf(n, a)) }, g.defined(n...)}
}

// selection is an `if`, an index into a list, or a `the`.
func (g *Generator) selection(depth int) Number {
	guards := several(3, g.Formula, depth)
	switch g.IntN(3) {
	case 0:
		guards = []Formula{guards[0], guards[0].Not()}
	case 1:
		index := g.Number(depth)
		low, _ := g.Store.Bounds(index.Term)
		guards = each([]int64{low, low + 1, low + 2}, func(k int64) Formula { return g.And(index.Defined, g.is(index, k)) })
	}
	options := several(len(guards), g.Number, depth)
	if g.IntN(3) == 0 {
		options = each(guards, func(Formula) Number { return g.constant(g.Between(-3, 5)) })
	}
	defined := g.And(g.is(g.countOf(guards), 1), g.defined(options...))
	return Number{g.Store.Select(each(guards, formulaTerm), each(options, numberTerm)), func(a term.Assignment) int64 {
		return options[slices.IndexFunc(guards, func(f Formula) bool { return f.Holds(a) })].Value(a)
	}, defined}
}

func (g *Generator) table(depth int) Number {
	n, from := g.Number(depth), g.someValues()
	to := each(from, func(int64) int64 { return g.Between(-5, 8) })
	return Number{g.Store.Table(n.Term, from, to), func(a term.Assignment) int64 {
		return to[slices.Index(from, n.Value(a))]
	}, g.And(n.Defined, g.among(n, from))}
}
