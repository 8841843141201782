package models

import (
	"slices"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/describe"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/query"
	"github.com/thus-lang/thus/repl/internal/reason"
	"github.com/thus-lang/thus/repl/internal/result"
)

// Why answers a `why` that is about the last solution: one that names a wish or the
// objective, or a formula that is not forced. For any other it gives no result and no error.
func (q Query) Why() (result.Result, error) {
	if q.After != nil || q.At != nil {
		return nil, nil
	}
	if wishes := q.namedWishes(); len(wishes) > 0 {
		return q.account(wishes)
	}
	m := q.Evaluator.Model
	if q.Memory.Solution == nil || len(q.Using) > 0 || q.Trace {
		return nil, nil
	}
	if numbers, _, err := q.Evaluator.Numbers(q.Subject); err == nil && slices.ContainsFunc(numbers, q.isObjective) {
		return q.account(nil)
	}
	f, err := q.Evaluator.Formula(q.Subject)
	rank := q.ranking(q.Memory.objective)
	if err != nil || !solves(m, q.Memory.Solution) {
		return nil, q.Ctx.Err() // a mistake is reported by whoever answers instead
	}
	if found, err := q.Reasoner.Judge(q.Ctx, reason.CDCL, f); err != nil || describe.Answer(found) != result.Unknown {
		return nil, err
	}
	last := q.last(rank)
	for i, cost := range rank.costs {
		if f == m.Terms.Is(cost, last.Values[i]) || f == m.Terms.Is(m.Terms.Negative(cost), -last.Values[i]) {
			if _, isFact := m.Fact(f); !isFact || q.isObjective(cost) {
				return q.account(nil)
			}
		}
	}
	return q.contrast(rank, last, f)
}

func (q Query) isObjective(n term.Number) bool {
	costs := q.Memory.objective.costs
	return slices.Contains(costs, n) || slices.Contains(costs, q.Evaluator.Model.Terms.Negative(n))
}

// namedWishes gives those whose label is the subject, with or without `not` before it.
func (q Query) namedWishes() []*model.Unit {
	wishes := q.Evaluator.Model.Wishes
	if len(wishes) == 0 {
		return nil
	}
	label, isText := q.label()
	return slices.DeleteFunc(slices.Clone(wishes), func(wish *model.Unit) bool { return !isText || wish.Text != label })
}

func (q Query) label() (_ string, isText bool) {
	subject := q.Subject
	if denial, ok := subject.(*syntax.Not); ok {
		subject = denial.Operand
	}
	v, _ := q.Evaluator.Value(subject) // a mistake is reported when it is taken for a formula
	label, isText := v.(value.Text)
	return string(label), isText
}

// Mislabelled is the mistake, if any, of a subject that is a text but names no wish.
func (q Query) Mislabelled() error {
	m := q.Evaluator.Model
	label, isText := q.label()
	switch {
	case isText && slices.ContainsFunc(m.Units, func(unit *model.Unit) bool { return unit.Text == label }):
		return q.Errorf(q.Subject, "this is no wish, so every solution meets it; `relax` or `retract` it and solve again to see what it costs")
	case isText && len(m.Wishes) > 0:
		return q.Errorf(q.Subject, "no wish has this label%s", source.Suggest(label, lists.Map(m.Wishes, func(wish *model.Unit) string { return wish.Text })))
	}
	return nil
}

// contrast sets the last solution beside the best in which f goes the other way.
func (q Query) contrast(rank ranking, last reason.Optimum, f term.Formula) (result.Result, error) {
	claim, err := q.Describe.Claim(q.Subject, f)
	if err != nil {
		return nil, err
	}
	terms := q.Evaluator.Model.Terms
	answer := &result.Contrast{Claim: claim, Holds: terms.Evaluate(last.Solution).Holds(f), Last: q.Describe.Solutions(false).Solution(last.Solution)}
	_, answer.Denies = q.Subject.(*syntax.Not)
	answer.Alternative, answer.Proved, err = q.alternative(q.exactly(), rank, last, terms.Xor(f, term.Truth(answer.Holds)))
	if answer.Alternative == nil || err != nil && !query.Stopped(err) {
		return nil, err
	}
	return answer, err
}

func (q Query) exactly() *query.Algorithm { return &query.Algorithm{Offer: exactOffer, Env: q.Env} }

// WhyOptimum answers `why optimum`.
func (q Query) WhyOptimum() (result.Result, error) { return q.account(nil) }

// account says why the best solution is no better, or why it breaks some wishes.
func (q Query) account(asked []*model.Unit) (result.Result, error) {
	if err := q.Plainly(); err != nil {
		return nil, err
	}
	rank := q.ranking(q.Memory.objective)
	best, err := q.optimum(rank, asked != nil)
	if err != nil {
		return nil, err
	}
	terms, answer := q.Evaluator.Model.Terms, &result.Accounted{}
	holds, isAsked := terms.Evaluate(best.Solution).Holds, func(*model.Unit) bool { return true }
	costs := rank.costs
	if asked != nil {
		broken := slices.DeleteFunc(slices.Clone(asked), func(wish *model.Unit) bool { return holds(wish.Formula) })
		if answer.Granted = len(broken) == 0; answer.Granted {
			answer.Wish = &q.Describe.CiteWishes(asked)[0]
			return answer, nil
		}
		answer.Wish, isAsked = &q.Describe.CiteWishes(broken[:1])[0], func(wish *model.Unit) bool { return wish == broken[0] }
		if answer.Alternative, _, err = q.alternative(q.exactly(), rank, best, broken[0].Formula); err != nil {
			return nil, err
		}
		costs = costs[:1+slices.IndexFunc(rank.tiers, func(tier model.Tier) bool { return tier.Priority == broken[0].Priority })]
	}
	if defined := rank.objective.defined; defined != term.True {
		defer q.Assume(defined)()
	}
	defer q.ShowWaiting("looking for the clashes")()
	told := &accountant{Query: q, rank: rank, best: best, causes: make([][]result.Cause, len(costs))}
	accounts, err := q.Reasoner.Account(q.Ctx, costs, best, func(i int, clash *reason.Clash, narrow func() error) error {
		if asked != nil && !slices.ContainsFunc(rank.tiers[i].Wishes, func(wish *model.Unit) bool { return isAsked(wish) && clash.Concerns(wish) }) {
			return nil
		}
		return told.add(i, clash, narrow)
	})
	if err != nil {
		return nil, err
	}
	q.Memory.clashes = told.clashes
	for i, account := range accounts {
		measure := rank.score(best)[i]
		answer.Accounts = append(answer.Accounts, result.Account{Measure: measure, Floor: sign(measure) * account.Floor, Causes: told.causes[i], Unexplained: account.Unexplained})
	}
	return answer, nil
}

// optimum is the last solution if that is still the best, and proved so if need be. Otherwise it is a best one that is near it.
func (q Query) optimum(rank ranking, needsProof bool) (best reason.Optimum, err error) {
	if len(rank.costs) == 0 {
		return best, q.Errorf(q, "there is no optimum to explain; state a `wish`, or `minimize` or `maximize` first")
	}
	if best = q.last(rank); !best.Proved && (needsProof || !q.Memory.isBestFor(q.Evaluator.Model)) {
		best, err = q.minimise(q.exactly(), rank, reason.Goal{Near: best.Solution})
	}
	if best.Solution == nil && err == nil {
		err = q.Errorf(q, "the model has no solution, and so no best one; `explain` shows why")
	}
	return best, err
}

// WhyClash shows the steps of a clash of the last account.
func (q Query) WhyClash() (result.Result, error) {
	clashes := q.Memory.clashes
	switch {
	case len(clashes) == 0:
		return nil, q.Errorf(q, "there is no clash to open yet; ask `why optimum` first")
	case len(q.Step) > 1 || q.Step[0] < 1 || q.Step[0] > len(clashes):
		return nil, q.Errorf(q, "there is no such clash: the last answer has clashes 1 to %d", len(clashes))
	}
	steps, err := q.refute(clashes[q.Step[0]-1], false)
	return query.Unless(err, &result.ClashOpened{Number: q.Step[0], Explanation: steps})
}
