package ground

import (
	"slices"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// noteLimit keeps a comparison of an unknown amount with a known number, whose formula
// is f, while a statement is grounded. Of equations, only one for a total sets limits.
func (e *Evaluator) noteLimit(op value.Relation, a, b value.Value, f term.Formula) {
	if e.limits == nil || len(e.limits) >= maxLimits || f == term.True {
		return
	}
	_, flipped := b.(number)
	if flipped {
		a, b = b, a
	}
	amount, isAmount := a.(number)
	bound, isKnown := b.(value.Int)
	if !isAmount || !isKnown || max(bound, -bound) > term.MaxMagnitude/2 {
		return
	}
	limit := model.Limit{Amount: amount.term, Bound: int64(bound), Formula: f}
	switch limit.Upper = (op == value.Less || op == value.LessOrEqual) != flipped; {
	case op == value.LessOrEqual, op == value.GreaterOrEqual:
	case op == value.Equal && e.terms.Op(amount.term.ID()) == term.OpSum:
		e.limits = append(e.limits, limit)
		limit.Upper = !limit.Upper
	case op != value.Less && op != value.Greater:
		return
	case limit.Upper:
		limit.Bound--
	default:
		limit.Bound++
	}
	e.limits = append(e.limits, limit)
}

// limitsOf picks the comparisons that a statement requires, whatever else holds, from those noted in grounding it as f.
func (e *Evaluator) limitsOf(x syntax.Expr, f term.Formula) []model.Limit {
	noted := e.limits
	if e.limits = nil; len(noted) == 0 {
		return nil
	}
	// Grounding stops at the first part that is false, so of anything but one comparison too little is known.
	if _, isComparison := x.(*syntax.Comparison); f == term.False && !isComparison {
		return nil
	}
	required := map[term.Formula]bool{}
	for _, part := range e.terms.Conjuncts(nil, f) {
		required[part] = true
	}
	return slices.Clone(slices.DeleteFunc(noted, func(limit model.Limit) bool {
		return slices.ContainsFunc(e.terms.Conjuncts(nil, limit.Formula), func(part term.Formula) bool { return !required[part] })
	}))
}

// Limits gives those that a question states.
func (e *Evaluator) Limits(question syntax.Expr) ([]model.Limit, error) {
	e.limits = []model.Limit{}
	f, err := e.Question(question)
	return e.limitsOf(question, f), err
}
