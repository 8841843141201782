package interp

import (
	"github.com/thus-lang/thus/compiler/machine"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/report"
)

// whyJudgment answers `why` about a judgment that stands alone, or a comparison with one.
func (r request) whyJudgment() (report.Result, error) {
	if r.After != nil || r.At != nil {
		return nil, r.errorf(r, "`after` and `at` go with an action; this is a judgment")
	}
	if err := r.plainly(); err != nil {
		return nil, err
	}
	reason, sides := &report.JudgmentReason{}, []syntax.Expr{r.Subject}
	if comparison, ok := r.Subject.(*syntax.Comparison); ok {
		if sides = comparison.Operands; len(sides) > 2 {
			return nil, r.errorf(comparison, "`why` compares two judgments at a time")
		}
		holds, err := r.evaluator.Truth(comparison)
		if err != nil {
			return nil, err
		}
		reason.Relation, reason.Holds = comparison.Ops[0].String(), holds
	}
	breakdowns := []*machine.Breakdown{{}, {}}
	for i, side := range sides {
		name, breakdown, err := r.weigh(side)
		if err != nil {
			return nil, err
		}
		reason.Names, breakdowns[i] = append(reason.Names, name), breakdown
	}
	reason.Terms = report.CompareTerms(breakdowns[0], breakdowns[1])
	return reason, nil
}

// weigh breaks down a call of a judgment. Any other number has no terms.
func (r request) weigh(x syntax.Expr) (name string, b *machine.Breakdown, err error) {
	v, err := r.evaluator.Known(x)
	if err != nil {
		return "", nil, err
	}
	total, isNumber := value.Float(v)
	if !isNumber {
		advice := ""
		if namesJudgment(x) {
			advice = "; give `" + x.Where().Source() + "` its arguments"
		}
		return "", nil, r.errorf(x, "%s where a number is needed%s", value.Describe(v), advice)
	}
	alone, err := machine.JudgmentCall(r.evaluator, x)
	if err != nil || alone == nil {
		return x.Where().Source(), &machine.Breakdown{Total: total}, err
	}
	b, err = alone.Weigh()
	return alone.String(), b, err
}
