package explanations

import (
	"cmp"
	"slices"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/compiler/totals"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/result"
)

// mayCount reports whether the model has totals of its own, or keeps many things apart pair by pair.
func (a *arguer) mayCount() bool {
	own := slices.DeleteFunc(slices.Clone(a.model.Units), func(unit *model.Unit) bool { return a.Describe.Mention(unit).Standard })
	return a.goalName != "" || slices.ContainsFunc(own, a.hasOwnTotals) || totals.HasClique(a.model.Terms, own)
}

// byTotals argues by adding limits up: in one step if it can, and else case by case. It gives nil where ordinary steps do better.
func (a *arguer) byTotals() []*result.Step {
	named, wide := a.goalName != "", hasWideSums(a.model)
	isRoundabout := !named && a.refutedWithoutTotals()
	if isRoundabout && !wide {
		return nil
	}
	goal, tally := a.goal, totals.NewTally(a.Ctx, a.model)
	var shortage *totals.Sum
	if !named || !totals.IsBudget(a.model.Terms, goal) {
		if shortage = tally.Plainest(a.Ctx, tallyWork*int64(a.model.Terms.Size()+tallyBase)); shortage == nil || !isEven(shortage) {
			shortage = cmp.Or(a.appraise(nil).Sum, shortage)
		}
		// Rates read best in the terms of a budget: it is the money that is short, and not a part of a solar panel.
		if budget := a.budgetIn(shortage); budget != nil && (goal == nil || shortage != nil) {
			goal = budget
		}
	}
	// A shortage in which each limit counts once needs no rates. Nor does one whose goal merely counts, if like limits count alike.
	if shortage != nil && (goal == nil || !named && countsOnce(shortage) || !a.hasRates(goal) && isEven(shortage)) {
		return a.oneStep(shortage)
	}
	root := a.appraise(goal)
	if root.Refutes() {
		return a.oneStep(root.Sum)
	} else if shortage != nil {
		return a.oneStep(shortage)
	}
	if remainder := tally.Indivisible(); remainder != nil && len(remainder.Shares) > 1 {
		step := &result.Step{Number: "1"}
		a.tellRemainder(step, remainder)
		return []*result.Step{step}
	}
	if a.note(a.Ctx.Err()); a.err != nil || isRoundabout || (!named || !root.HasGoal()) && a.isEasy(a.model) {
		return nil
	}
	return a.byCases(root, !named && wide)
}

func (a *arguer) appraise(goal *model.Unit) *totals.Appraisal {
	return totals.NewPricing(a.Ctx, a.model, goal).Appraise(a.Ctx, pricingWork)
}

// refutedWithoutTotals is true where totals would be a long way round.
func (a *arguer) refutedWithoutTotals() bool {
	rest := a.model.Snapshot()
	if rest.Units = slices.DeleteFunc(slices.Clone(rest.Units), a.hasOwnTotals); len(rest.Units) == len(a.model.Units) {
		return false
	}
	refuted, err := a.Reasoner.Of(&rest).Refuted(a.Ctx)
	a.note(err)
	return refuted || err != nil
}

// isEasy reports whether ordinary steps can refute a model without going through a sum case by case.
func (a *arguer) isEasy(m *model.Model) bool {
	if hasWideSums(m) {
		return false
	}
	easy, err := a.Reasoner.Of(m).RefutedInClauses(a.Ctx)
	a.note(err)
	return easy
}

// hasWideSums reports whether a model adds up several integers of large ranges. In clauses, even the first step about those takes long.
func hasWideSums(m *model.Model) bool {
	isNarrow := func(n term.Number) bool { return m.Terms.Values(n).Len() <= wideAmount }
	return slices.ContainsFunc(m.Units, func(unit *model.Unit) bool {
		return slices.ContainsFunc(unit.Limits, func(limit model.Limit) bool {
			sum := m.Terms.Node(limit.Amount.ID())
			return sum.Op == term.OpSum && len(slices.DeleteFunc(slices.Clone(sum.Numbers), isNarrow)) > mostWideAmounts
		})
	})
}

// hasRates is false of an objective that merely counts.
func (a *arguer) hasRates(goal *model.Unit) bool {
	return totals.IsBudget(a.model.Terms, goal) || len(goal.Limits) == 1 && a.model.Terms.Op(goal.Limits[0].Amount.ID()) == term.OpVariable
}

// budgetIn gives the last budget that is the only one of its kind: of those in a shortage, if there is one, and else of all.
func (a *arguer) budgetIn(shortage *totals.Sum) *model.Unit {
	for _, alike := range slices.Backward(lists.Grouped(a.model.Units, func(unit *model.Unit) family { return familyOf(totals.Share{Unit: unit}) })) {
		if unit := alike[0]; len(alike) == 1 && totals.IsBudget(a.model.Terms, unit) && (shortage == nil || slices.Contains(shortage.Units(), unit)) {
			return unit
		}
	}
	return nil
}

func countsOnce(s *totals.Sum) bool {
	return !slices.ContainsFunc(s.Shares, func(share totals.Share) bool { return share.Times > 1 })
}

// isEven reports whether like limits count equally often.
func isEven(s *totals.Sum) bool {
	return !slices.ContainsFunc(lists.Grouped(s.Shares, familyOf), func(alike []totals.Share) bool {
		return alike[0].Form != totals.Meaning && slices.ContainsFunc(alike, func(share totals.Share) bool { return share.Times != alike[0].Times })
	})
}

// family is what like limits have in common. The statements that a query makes up all stand in its place, so their texts tell them apart.
type family struct {
	at    source.Span
	upper bool
	form  totals.Form
	text  string
}

func familyOf(share totals.Share) family {
	f := family{at: share.Unit.At, upper: share.Upper, form: share.Form}
	if share.Unit.Number == 0 {
		f.text = share.Unit.Text
	}
	return f
}

func (a *arguer) oneStep(shortage *totals.Sum) []*result.Step {
	if a.note(a.Ctx.Err()); a.err != nil || a.goalName == "" && !a.isWorthTelling(shortage) {
		return nil
	}
	step := &result.Step{Number: "1"}
	a.tellSum(step, shortage)
	return []*result.Step{step}
}

// isWorthTelling leaves to ordinary steps what they show quickly, unless the sum is short to tell and they would be many.
func (a *arguer) isWorthTelling(s *totals.Sum) bool {
	ownTotals, implying := 0, map[*model.Unit]bool{}
	lines := len(lists.Grouped(s.Shares, familyOf))
	plain := isEven(s) && (lines <= mostWeighted || countsOnce(s) && lines <= longestListing)
	for _, share := range s.Shares {
		if share.Unit == a.supposed || a.hasOwnTotals(share.Unit) {
			ownTotals++
		}
		plain = plain && share.Times <= plainMultiple
	}
	for _, pin := range s.Pins {
		if pin.Implied {
			implying[pin.Unit] = true
		}
	}
	switch {
	case hasWideSums(a.model):
		return true
	case len(implying) > mostOrdered:
	case ownTotals > 1 && (s.Priced || plain && a.goal != nil), plain && len(s.Units()) > longestConflict:
		return true
	case plain && len(s.Units()) == 1 && a.supposed == nil: // an ordinary step would only say that it cannot be
		return true
	case plain && ownTotals == len(s.Shares) && (ownTotals > 2 || ownTotals+len(s.Pins) >= mostOrdered):
		// A fact that follows by mere propagation has steps of one statement each, which suppose nothing. Those are few, unless they move the bounds of integers.
		if a.supposed == nil || slices.ContainsFunc(s.Shares, func(share totals.Share) bool { return len(a.model.Terms.Node(share.Amount.ID()).Numbers) > 0 }) {
			return true
		}
		consistent, err := a.Reasoner.Of(a.model).Propagate(a.Ctx, nil, []term.Formula{term.True})
		a.note(err)
		return consistent != nil
	}
	easy, err := a.Reasoner.Of(a.model).Refuted(a.Ctx)
	a.note(err)
	return !easy || ownTotals > longestConflict
}
