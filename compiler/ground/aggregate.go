package ground

import (
	"slices"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// guardedTotal is `count` or `sum` over a comprehension, whose guard may be unknown.
func (e *Evaluator) guardedTotal(builtin *value.Builtin, x *syntax.Comprehension) value.Value {
	touched := e.touched
	tally := tally{Evaluator: e, counting: builtin.Name == "count", at: x.Item, known: value.Int(0)}
	var relevant relevance
	if tally.counting {
		relevant = relevance{expr: x.Item, holds: true}
	}
	e.each(x.Loop, relevant, func(guard term.Formula) bool {
		tally.add(guard, e.eval(x.Item))
		return true
	})
	return tally.result(e.touched != touched)
}

// tally adds up the items of `count` or `sum`.
type tally struct {
	*Evaluator
	counting bool
	at       syntax.Expr

	known      value.Value
	conditions []term.Formula // each counts 1
	numbers    []term.Number
	defined    []term.Formula
}

func (t *tally) add(guard term.Formula, item value.Value) {
	switch {
	case t.counting:
		if !isUnknown(item) && !isTruth(item) {
			t.check(t.at, value.NotCountable(item))
		}
		f := t.asFormula(item, t.at)
		if guard != term.True {
			f = t.terms.And(guard, f)
		}
		if f == term.True {
			t.known = t.known.(value.Int) + 1
		} else if f != term.False {
			t.conditions = append(t.conditions, f)
		}
	case isTruth(item) || !isUnknown(item) && item.Kind() != value.KindNumber:
		t.check(t.at, value.NotSummable(item))
	case guard == term.True && !isUnknown(item):
		var err error
		t.known, err = value.Add.Apply(t.known, item)
		t.check(t.at, err)
	default:
		n := t.asNumber(item, t.at)
		t.numbers = append(t.numbers, t.terms.Select([]term.Formula{guard, guard.Not()}, []term.Number{n.term, t.terms.Constant(0)}))
		t.defined = append(t.defined, t.terms.Implies(guard, n.defined))
	}
}

func (t *tally) result(touchedUnknown bool) value.Value {
	if len(t.conditions)+len(t.numbers) == 0 && (!touchedUnknown || isReal(t.known)) {
		return t.known
	}
	sum := t.terms.NewSum()
	sum.Add(1, t.asNumber(t.known, t.at).term)
	for _, f := range t.conditions {
		sum.AddIf(1, f)
	}
	for _, n := range t.numbers {
		sum.Add(1, n)
	}
	return t.total(&sum, t.terms.And(t.defined...), t.at)
}

// aggregate applies `count`, `sum`, `product`, `min`, `max` or `all_different` to items
// among which there are unknowns.
func (e *Evaluator) aggregate(name string, items []value.Value, x syntax.Expr) value.Value {
	items = settleTogether(items)
	e.refuseAmbiguous(value.List(items))
	e.touched++
	switch name {
	case "all_different":
		return formula{term: e.terms.And(definedness(e.terms, value.List(items)), e.distinct(items, x))}
	case "product":
		return e.product(items, x)
	case "min":
		return e.extreme(items, value.LessOrEqual, e.terms.Min, x)
	case "max":
		return e.extreme(items, value.GreaterOrEqual, e.terms.Max, x)
	}
	tally := tally{Evaluator: e, counting: name == "count", at: x, known: value.Int(0)}
	for _, item := range items {
		tally.add(term.True, item)
	}
	return tally.result(true)
}

func (e *Evaluator) product(items []value.Value, x syntax.Expr) number {
	result := number{term: e.terms.Constant(1)}
	for _, item := range items {
		factor := e.asNumber(item, x)
		n, err := e.terms.Product(result.term, factor.term)
		e.check(x, err)
		result = number{term: n, defined: e.terms.And(result.defined, factor.defined)}
	}
	return result
}

func (e *Evaluator) numbersOf(items []value.Value, x syntax.Expr) []term.Number {
	terms := make([]term.Number, len(items))
	for i, item := range items {
		terms[i] = e.asNumber(item, x).term
	}
	return terms
}

func (e *Evaluator) distinct(items []value.Value, x syntax.Expr) term.Formula {
	switch {
	case all(items, isInteger):
		return e.terms.Distinct(e.numbersOf(items, x)...)
	case all(items, isEnumerated):
		return e.terms.Distinct(e.placesIn(e.possibleValues(items, x), items)...)
	}
	var pairs []term.Formula
	for i, a := range items {
		for _, b := range items[:i] {
			e.step()
			differ, _ := e.relate(value.NotEqual, b, a, x)
			pairs = append(pairs, differ)
		}
	}
	return e.terms.And(pairs...)
}

// extreme is the first item that stands in the relation to all the others.
func (e *Evaluator) extreme(items []value.Value, beats value.Relation, ofNumbers func(...term.Number) term.Number, x syntax.Expr) value.Value {
	defined := definedness(e.terms, value.List(items))
	if all(items, isInteger) {
		return number{term: ofNumbers(e.numbersOf(items, x)...), defined: defined}
	}
	if all(items, isEnumerated) {
		if ranks, ok := e.ranked(items, x); ok {
			return choice{place: ofNumbers(e.placesIn(ranks, items)...), among: ranks, defined: defined}
		}
	}
	guards := make([]term.Formula, len(items))
	for i, item := range items {
		wins := slices.Clone(guards[:i])
		for k := range wins {
			wins[k] = wins[k].Not()
		}
		for _, other := range items[i+1:] {
			e.step()
			f, _ := e.relate(beats, item, other, x)
			wins = append(wins, f)
		}
		guards[i] = e.terms.And(append(wins, defined)...)
	}
	return e.merge(guards, items, x)
}
