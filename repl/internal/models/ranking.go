package models

import (
	"fmt"
	"slices"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/repl/internal/reason"
	"github.com/thus-lang/thus/repl/internal/result"
)

// objective is what a `minimize` or `maximize` names. The zero value is none, as for `solve`.
type objective struct {
	costs    []term.Number // to be made small: for `maximize`, the negations of its parts
	measures result.Score  // what each stands for
	defined  term.Formula
}

func (q Query) objective() (o objective, err error) {
	if o.costs, o.defined, err = q.Evaluator.Numbers(q.Subject); err != nil {
		return o, err
	}
	written, _ := q.Subject.(*syntax.Collection)
	for i, n := range o.costs {
		m := result.Measure{Name: q.Evaluator.Quote(q.Subject), Maximised: q.Verb == syntax.Maximize}
		switch {
		case written != nil:
			m.Name = q.Evaluator.Quote(written.Items[i])
			if negated, ok := written.Items[i].(*syntax.Negate); ok {
				m.Opposite = q.Evaluator.Quote(negated.Operand)
			}
		case len(o.costs) > 1:
			m.Name = fmt.Sprintf("%s[%d]", m.Name, i+1)
		}
		if o.measures = append(o.measures, m); m.Maximised {
			o.costs[i] = q.Evaluator.Model.Terms.Negative(n)
		}
	}
	return o, nil
}

// ranking tells the better of two solutions: by the model's wishes, and then by an objective.
type ranking struct {
	objective objective
	tiers     []model.Tier
	costs     []term.Number
	measures  result.Score
}

func (q Query) ranking(o objective) ranking {
	r := ranking{objective: o, tiers: q.Evaluator.Model.Tiers()}
	for _, tier := range r.tiers {
		m := result.Measure{Name: "the weight of broken wishes", OfWishes: true}
		if len(r.tiers) > 1 {
			m.Name += fmt.Sprint(" of priority ", tier.Priority)
		}
		r.costs, r.measures = append(r.costs, tier.Broken), append(r.measures, m)
	}
	r.costs, r.measures = append(r.costs, o.costs...), append(r.measures, o.measures...)
	return r
}

// score says how a solution does. It is empty if there is none.
func (r ranking) score(best reason.Optimum) result.Score {
	score := slices.Clone(r.measures[:len(best.Values)])
	for i := range score {
		m := &score[i]
		if m.Value = sign(*m) * best.Values[i]; best.Bounds != nil {
			m.Bound = new(sign(*m) * best.Bounds[i])
		}
	}
	return score
}

func sign(m result.Measure) int64 {
	if m.Maximised {
		return -1
	}
	return 1
}
