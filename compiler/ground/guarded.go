package ground

import (
	"slices"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// guards say when each item of a collection counts. They are nil if all do.
type guards []term.Formula

func (g guards) of(i int) term.Formula {
	if g == nil {
		return term.True
	}
	return g[i]
}

// guardedArguments evaluates the arguments of a built-in. If the first is a
// comprehension whose `where` may be unknown, and is, guards says when each item counts.
func (e *Evaluator) guardedArguments(builtin *value.Builtin, x *syntax.Call) (args []value.Value, guards guards) {
	loop, ok := x.Args[0].(*syntax.Comprehension)
	if !ok || !takesGuards(builtin, loop.Kind, len(x.Args)) {
		return e.evalAll(x.Args), nil
	}
	touched := e.touched
	guards = []term.Formula{}
	collection := e.comprehended(loop, func(loop *syntax.Loop, visit func() bool) {
		e.each(loop, collectsAll, relevance{}, func(guard term.Formula) bool {
			guards = append(guards, guard)
			return visit()
		})
	})
	switch certain := !slices.ContainsFunc(guards, func(guard term.Formula) bool { return guard != term.True }); {
	case certain && (len(guards) > 0 || e.touched == touched):
		guards = nil
	case collection.(value.Sequence).Len() < len(guards):
		panic(e.failf(loop, "this gives a key twice, which it cannot do while its `where` is unknown"))
	}
	return append([]value.Value{collection}, e.evalAll(x.Args[1:])...), guards
}

func takesGuards(builtin *value.Builtin, kind value.Kind, args int) bool {
	if builtin.Name == "circuit" {
		return kind == value.KindMap
	}
	return kind == value.KindList && (isGlobal(builtin) || isAggregate(builtin) && args == 1)
}

// definedWhere holds when each item that counts has a value.
func (e *Evaluator) definedWhere(guards guards, items []value.Value) term.Formula {
	conditions := make([]term.Formula, len(items))
	for i, item := range items {
		conditions[i] = e.terms.Implies(guards.of(i), definedness(e.terms, item))
	}
	return e.terms.And(conditions...)
}

// hull encloses the values of all the numbers.
func (e *Evaluator) hull(numbers []term.Number) (low, high int64) {
	low, high = term.MaxMagnitude, -term.MaxMagnitude
	for _, n := range numbers {
		least, most := e.terms.Bounds(n)
		low, high = min(low, least), max(high, most)
	}
	return low, high
}

// distinct gives each item that does not count a value that no other can have.
func (e *Evaluator) distinct(items []value.Value, guards guards, x syntax.Expr) term.Formula {
	var numbers []term.Number
	switch {
	case all(items, isInteger):
		numbers = e.numbersOf(items, x)
	case all(items, isEnumerated):
		numbers = e.placesIn(e.possibleValues(items, x), items)
	default:
		var pairs []term.Formula
		for i, a := range items {
			for j, b := range items[:i] {
				e.step()
				differ, _ := e.relate(value.NotEqual, b, a, x)
				pairs = append(pairs, e.terms.Or(guards.of(i).Not(), guards.of(j).Not(), differ))
			}
		}
		return e.terms.And(pairs...)
	}
	_, high := e.hull(numbers)
	for i, guard := range guards {
		numbers[i] = e.terms.Either(guard, numbers[i], e.checkMagnitude(value.Int(high+1+int64(i)), x))
	}
	return e.terms.Distinct(numbers...)
}

// extreme is the least or the greatest of the items that count. It has no value if none does.
func (e *Evaluator) extreme(items []value.Value, guards guards, beats value.Relation, x syntax.Expr) value.Value {
	if len(items) == 0 {
		return undefined
	}
	defined := e.definedWhere(guards, items)
	if guards != nil {
		defined = e.terms.And(defined, e.terms.Or(guards...))
	}
	ofNumbers := func(numbers []term.Number) term.Number {
		low, high := e.hull(numbers)
		worst, pick := high, e.terms.Min
		if beats == value.GreaterOrEqual {
			worst, pick = low, e.terms.Max
		}
		for i, guard := range guards {
			numbers[i] = e.terms.Either(guard, numbers[i], worst)
		}
		return pick(numbers...)
	}
	if all(items, isInteger) {
		return number{term: ofNumbers(e.numbersOf(items, x)), defined: defined}
	}
	if all(items, isEnumerated) {
		if ranks, ok := e.ranked(items, x); ok {
			return choice{place: ofNumbers(e.placesIn(ranks, items)), among: ranks, defined: defined}
		}
	}
	firsts := make([]term.Formula, len(items))
	for i, item := range items {
		wins := []term.Formula{defined, guards.of(i), e.terms.Or(firsts[:i]...).Not()}
		for j := i + 1; j < len(items); j++ {
			e.step()
			f, _ := e.relate(beats, item, items[j], x)
			wins = append(wins, e.terms.Implies(guards.of(j), f))
		}
		firsts[i] = e.terms.And(wins...)
	}
	return e.merge(firsts, items, x)
}
