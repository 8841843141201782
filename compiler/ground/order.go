package ground

import (
	"slices"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/data"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// order is `<`, `<=`, `>` or `>=`.
func (e *Evaluator) order(op value.Relation, a, b value.Value, x syntax.Expr) (term.Formula, error) {
	switch {
	case !holdsUnknown(a) && !holdsUnknown(b):
		holds, err := op.Holds(a, b)
		return term.Truth(holds), err
	case isInteger(a) && isInteger(b):
		return e.orderNumbers(op, e.comparand(a), e.comparand(b)), nil
	case isEnumerated(a) && isEnumerated(b) && isUnknown(a) && isUnknown(b):
		if ranks, ok := e.ranked([]value.Value{a, b}, x); ok {
			return e.orderNumbers(op, e.placeIn(ranks, a), e.placeIn(ranks, b)), nil
		}
		fallthrough
	case hasCases(a) || hasCases(b):
		return e.relateByCases(a, b, x, func(a, b value.Value, x syntax.Expr) (term.Formula, error) { return e.order(op, a, b, x) })
	case isTruth(a) && isTruth(b):
		_, err := value.Compare(standIn(a), standIn(b))
		return term.False, err
	}
	left, right, err := alignParts(a, b)
	if err != nil {
		return term.False, err
	}
	return e.orderWords(op, left, right, x)
}

// checkOrder refuses to order, as texts, the cells of a CSV file that look like numbers.
func (e *Evaluator) checkOrder(x syntax.Expr, items ...value.Value) {
	if !slices.ContainsFunc(e.tables, (*data.Table).IsMixed) {
		return
	}
	var possible []value.Value
	for _, item := range items {
		possible = append(possible, samplesOf(item)...)
	}
	e.check(x, data.CheckOrder(possible, e.tables))
}

// comparand is the term of an integer that is only compared, and so may be of any size.
func (e *Evaluator) comparand(v value.Value) term.Number {
	if k, ok := v.(value.Int); ok {
		return e.terms.Constant(int64(k))
	}
	return v.(number).term
}

func (e *Evaluator) orderNumbers(op value.Relation, a, b term.Number) term.Formula {
	switch op {
	case value.Less:
		return e.terms.Less(a, b)
	case value.LessOrEqual:
		return e.terms.LessOrEqual(a, b)
	case value.Greater:
		return e.terms.Less(b, a)
	}
	return e.terms.LessOrEqual(b, a)
}

// orderWords orders two sequences by the first place at which they differ.
func (e *Evaluator) orderWords(op value.Relation, left, right []value.Value, x syntax.Expr) (term.Formula, error) {
	result := term.Truth(op.Admits(len(left) - len(right)))
	for i := min(len(left), len(right)) - 1; i >= 0; i-- {
		here, err := e.order(op, left[i], right[i], x)
		if err != nil {
			return term.False, err
		}
		same, err := e.equal(left[i], right[i], x)
		if err != nil {
			return term.False, err
		}
		result = e.terms.If(same, result, here)
	}
	return result, nil
}

// ranked lists in order the values that the items may be, if those can be ordered.
func (e *Evaluator) ranked(items []value.Value, x syntax.Expr) (*value.Set, bool) {
	possible := e.possibleValues(items, x)
	list, _ := value.Items(possible)
	ordered := true
	compare := func(a, b value.Value) int {
		order, err := value.Compare(a, b)
		ordered = ordered && err == nil
		return order
	}
	if slices.IsSortedFunc(list, compare) {
		return possible, ordered
	}
	slices.SortFunc(list, compare)
	return value.NewSet(list...), ordered
}
