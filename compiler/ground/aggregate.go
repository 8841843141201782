package ground

import (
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
	e.each(x.Loop, visitsAll, relevant, func(guard term.Formula) bool {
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
		t.numbers = append(t.numbers, t.terms.Either(guard, n.term, 0))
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
// among which there are unknowns. Each counts where its guard holds.
func (e *Evaluator) aggregate(name string, items []value.Value, guards guards, x syntax.Expr) value.Value {
	items = settleTogether(items)
	e.refuseAmbiguous(value.List(items))
	e.touched++
	switch name {
	case "all_different":
		return formula{term: e.terms.And(e.definedWhere(guards, items), e.distinct(items, guards, x))}
	case "product":
		return e.product(items, guards, x)
	case "min":
		return e.extreme(items, guards, value.LessOrEqual, x)
	case "max":
		return e.extreme(items, guards, value.GreaterOrEqual, x)
	}
	tally := tally{Evaluator: e, counting: name == "count", at: x, known: value.Int(0)}
	for _, item := range items {
		tally.add(term.True, item)
	}
	return tally.result(true)
}

func (e *Evaluator) product(items []value.Value, guards guards, x syntax.Expr) number {
	result := number{term: e.terms.Constant(1)}
	for i, item := range items {
		factor := e.asNumber(item, x)
		n, err := e.terms.Product(result.term, e.terms.Either(guards.of(i), factor.term, 1))
		e.check(x, err)
		result = number{term: n, defined: e.terms.And(result.defined, e.terms.Implies(guards.of(i), factor.defined))}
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
