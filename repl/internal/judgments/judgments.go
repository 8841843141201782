// Package judgments answers `why` about a judgment that stands alone, and `audit` of any judgment.
package judgments

import (
	"slices"

	"github.com/thus-lang/thus/compiler/machine"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/position"
	"github.com/thus-lang/thus/repl/internal/query"
	"github.com/thus-lang/thus/repl/internal/result"
)

// Query is a query about a judgment.
type Query struct{ *query.Env }

// IsSubject reports whether a `why` is about a judgment, or a comparison with one.
func IsSubject(x syntax.Expr) bool {
	if comparison, ok := x.(*syntax.Comparison); ok {
		return slices.ContainsFunc(comparison.Operands, machine.NamesJudgment)
	}
	return machine.NamesJudgment(x)
}

// Why takes a judgment apart, or sets two side by side.
func (q Query) Why() (result.Result, error) {
	if q.After != nil || q.At != nil {
		return nil, q.Errorf(q, "`after` and `at` go with an action; this is a judgment")
	}
	if err := q.Plainly(); err != nil {
		return nil, err
	}
	reason, sides := &result.JudgmentReason{}, []syntax.Expr{q.Subject}
	if comparison, ok := q.Subject.(*syntax.Comparison); ok {
		if sides = comparison.Operands; len(sides) > 2 {
			return nil, q.Errorf(comparison, "`why` compares two judgments at a time")
		}
		holds, err := q.Evaluator.Truth(comparison)
		if err != nil {
			return nil, err
		}
		reason.Relation, reason.Holds = comparison.Ops[0].String(), holds
	}
	var breakdowns [2]result.Breakdown
	for i, side := range sides {
		name, breakdown, err := q.weigh(side)
		if err != nil {
			return nil, err
		}
		reason.Names, breakdowns[i] = append(reason.Names, name), position.Breakdown(breakdown)
	}
	reason.Terms = result.CompareTerms(breakdowns[0], breakdowns[1])
	return reason, nil
}

// weigh breaks down a call of a judgment. Any other number has no terms.
func (q Query) weigh(x syntax.Expr) (name string, b *machine.Breakdown, err error) {
	v, err := q.Evaluator.Known(x)
	if err != nil {
		return "", nil, err
	}
	total, isNumber := value.Float(v)
	if !isNumber {
		advice := ""
		if machine.NamesJudgment(x) {
			advice = "; give `" + x.Where().Source() + "` its arguments"
		}
		return "", nil, q.Errorf(x, "%s where a number is needed%s", value.Describe(v), advice)
	}
	alone, err := machine.JudgmentCall(q.Evaluator, x)
	if err != nil || alone == nil {
		return x.Where().Source(), &machine.Breakdown{Total: total}, err
	}
	b, err = alone.Weigh()
	return alone.String(), b, err
}
