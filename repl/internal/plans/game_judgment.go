package plans

import (
	"github.com/thus-lang/thus/compiler/machine"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/render"
	"github.com/thus-lang/thus/repl/internal/result"
)

// whyJudgment answers `why` about a judgment that stands alone, or a comparison with one.
func (q Query) whyJudgment() (result.Result, error) {
	if q.After != nil || q.At != nil {
		return nil, q.Errorf(q, "`after` and `at` go with an action; this is a judgment")
	}
	if err := q.Plainly(); err != nil {
		return nil, err
	}
	reason, sides := &render.JudgmentReason{}, []syntax.Expr{q.Subject}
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
	breakdowns := []*machine.Breakdown{{}, {}}
	for i, side := range sides {
		name, breakdown, err := q.weigh(side)
		if err != nil {
			return nil, err
		}
		reason.Names, breakdowns[i] = append(reason.Names, name), breakdown
	}
	reason.Terms = render.CompareTerms(breakdowns[0], breakdowns[1])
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
		if namesJudgment(x) {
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
