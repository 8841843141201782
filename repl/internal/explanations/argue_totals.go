package explanations

import (
	"errors"
	"slices"
	"strings"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/compiler/totals"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/repl/internal/describe"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/repl/internal/wording"
	"github.com/thus-lang/thus/solver/sat"
)

// byTotals argues by adding limits up: in one step if it can, and else case by case. It gives nil where ordinary steps do better.
func (a *arguer) byTotals() []*result.Step {
	goal, named := a.goal, a.goalName != ""
	if !named && a.refutedWithoutTotals() {
		return nil
	}
	// A plain shortage needs no rates, unless there is a budget in it.
	if !named || !a.hasRates(goal) {
		shortage := totals.NewTally(a.Ctx, a.model).Plainest(a.Ctx, tallyWork*int64(a.model.Terms.Size()+tallyBase))
		if shortage == nil || !isPlain(shortage) {
			shortage = totals.NewPricing(a.Ctx, a.model, nil).Appraise(a.Ctx, pricingWork).Sum
		}
		if !named {
			goal = a.budgetIn(shortage)
		}
		if shortage != nil && (named || goal == nil) {
			return a.oneStep(shortage)
		}
	}
	root := totals.NewPricing(a.Ctx, a.model, goal).Appraise(a.Ctx, pricingWork)
	if root.Refutes() {
		return a.oneStep(root.Sum)
	}
	if a.note(a.Ctx.Err()); a.err != nil || (!named || !root.HasGoal()) && a.isEasy(a.model) {
		return nil
	}
	return a.byCases(root)
}

// refutedWithoutTotals is true where totals would be a long way round.
func (a *arguer) refutedWithoutTotals() bool {
	rest := a.model.Snapshot()
	rest.Units = slices.DeleteFunc(slices.Clone(rest.Units), a.hasOwnTotals)
	refuted, err := a.Reasoner.Of(&rest).Refuted(a.Ctx)
	a.note(err)
	return refuted || err != nil
}

// isEasy reports whether ordinary steps can refute a model without going through a sum case by case.
func (a *arguer) isEasy(m *model.Model) bool {
	easy, err := a.Reasoner.Of(m).RefutedInClauses(a.Ctx)
	a.note(err)
	return easy
}

// hasRates is false of an objective that merely counts.
func (a *arguer) hasRates(goal *model.Unit) bool {
	return totals.IsBudget(a.model.Terms, goal) || len(goal.Limits) == 1 && a.model.Terms.Op(goal.Limits[0].Amount.ID()) == term.OpVariable
}

// budgetIn gives the last budget that is the only one of its kind: of those in a shortage, if there is one, and else of all.
func (a *arguer) budgetIn(shortage *totals.Sum) *model.Unit {
	if shortage != nil && !slices.ContainsFunc(shortage.Shares, func(share totals.Share) bool { return share.Times > 1 }) {
		return nil
	}
	for _, alike := range slices.Backward(lists.Grouped(a.model.Units, func(unit *model.Unit) source.Span { return unit.At })) {
		if unit := alike[0]; len(alike) == 1 && totals.IsBudget(a.model.Terms, unit) && (shortage == nil || slices.Contains(shortage.Units(), unit)) {
			return unit
		}
	}
	return nil
}

func isPlain(s *totals.Sum) bool {
	return !slices.ContainsFunc(s.Shares, func(share totals.Share) bool { return share.Times > plainMultiple })
}

func (a *arguer) oneStep(shortage *totals.Sum) []*result.Step {
	if a.note(a.Ctx.Err()); a.err != nil || a.goalName == "" && !a.isWorthTelling(shortage) {
		return nil
	}
	step := &result.Step{Number: "1"}
	a.tellSum(step, shortage)
	return []*result.Step{step}
}

// isWorthTelling leaves to ordinary steps a conflict of a few statements, and one with odd multiples that they show quickly.
func (a *arguer) isWorthTelling(s *totals.Sum) bool {
	ownTotals := len(slices.DeleteFunc(slices.Clone(s.Shares), func(share totals.Share) bool { return share.Unit != a.supposed && !a.hasOwnTotals(share.Unit) }))
	if s.Priced && ownTotals > 1 || ownTotals == len(s.Shares) && isPlain(s) && (len(s.Shares) > 2 || len(s.Shares)+len(s.Pins) >= mostOrdered) {
		return true
	}
	easy, err := a.Reasoner.Of(a.model).Refuted(a.Ctx)
	a.note(err)
	return !easy || len(s.Units()) > longestConflict
}

// confirmSum checks a sum's arithmetic, and has the search of `solve` try to break what it reads into its statements.
func (a *arguer) confirmSum(s *totals.Sum) {
	denial, status := a.model.Snapshot(), sat.Unsat
	if denial.Units = []*model.Unit{{Formula: s.Misreading(a.model.Terms)}}; denial.Units[0].Formula != term.False {
		var err error
		status, err = a.Reasoner.Of(&denial).Glance(a.Ctx)
		a.note(err)
	}
	if status == sat.Sat || !s.AddsUp(a.model.Terms) {
		a.note(errors.New("internal error: the totals of a step do not add up"))
	}
}

func (a *arguer) tellSum(step *result.Step, s *totals.Sum) {
	a.confirmSum(s)
	if step.Contradiction = s.Shortfall() > 0; s.Priced {
		a.tellPrices(step, s)
	} else if len(s.Shares) == 1 && s.Shares[0].Form == totals.Clause {
		a.addOthers(step, s, nil)
		closeSum(step, "Take those together", []result.Reckoned{{Tail: "which cannot be"}})
	} else {
		a.tellShortage(step, s)
	}
	a.restOn(step, s.Units())
	finishStep(step)
}

// tellShortage sets what is needed against what can be had, with a line for each statement in the model's text.
func (a *arguer) tellShortage(step *result.Step, s *totals.Sum) {
	step.Balance = &result.Balance{}
	stated, rest := statedShares(s.Shares, s.Rest)
	var need, supply int64
	for _, upper := range []bool{false, true} {
		families := a.families(stated, upper)
		a.addShares(step, families, addition, func(total int64) string { return prose.Whole(total) + sideOf(families[0]) })
		for i, shares := range families {
			lead := and(step)
			if upper && i == 0 && need != 0 {
				lead = "but "
			}
			step.Reckoning = append(step.Reckoning, a.sharesEntry(lead, shares, addition))
			step.Balance.Add(upper, wording.Label(a.sharesEntry("", shares, func([]totals.Share) string { return "" })), totalOf(shares))
			if upper {
				supply += totalOf(shares)
			} else {
				need += totalOf(shares)
			}
		}
	}
	a.addOthers(step, s, stated)
	step.Balance.Add(rest > 0, "the other choices", max(rest, -rest))
	var closing []result.Reckoned
	switch size := prose.Whole(max(rest, -rest)); {
	case rest > 0 && supply == 0:
		closing, supply = append(closing, result.Reckoned{Tail: "but at best the choices that are left give " + size}), rest
	case rest > 0:
		closing, supply = append(closing, result.Reckoned{Tail: "and at best the choices outside those limits give another " + size}), supply+rest
	case rest < 0:
		closing, need = append(closing, result.Reckoned{Tail: "but whatever is chosen takes up " + size + " of that"}), need-rest
	}
	if sign := min(max(rest, -1), 1); rest != 0 {
		taken := slices.DeleteFunc(slices.Clone(s.Items), func(item totals.Item) bool { return !item.Taken })
		a.addItems(step, taken, max(rest, -rest), 1, func(item totals.Item) (int64, string) { return -sign * item.Net, "" })
	}
	closing = append(closing, result.Reckoned{Tail: "so the need is " + prose.Whole(need) + " and only " + prose.Whole(supply) +
		" can be had, which is " + prose.Whole(need-supply) + " too few"})
	closeSum(step, "Add those up", closing)
}

// closeSum ends a step, and its opening likewise.
func closeSum(step *result.Step, lead string, closing []result.Reckoned) {
	step.Reckoning = append(step.Reckoning, closing...)
	last := addInner(step)
	last.Contradiction, last.Reckoning = step.Contradiction, append([]result.Reckoned{{Tail: lead}}, closing...)
	finishStep(last)
}

// statedShares leaves out those that hold by the meaning of a term, which a reader takes for part of the rest.
func statedShares(shares []totals.Share, rest int64) ([]totals.Share, int64) {
	return slices.DeleteFunc(slices.Clone(shares), func(share totals.Share) bool {
		if share.Form == totals.Meaning && share.Upper {
			rest += share.Times * share.Bound
		} else if share.Form == totals.Meaning {
			rest -= share.Times * share.Bound
		}
		return share.Form == totals.Meaning
	}), rest
}

// families groups the shares of one side by where their statements stand.
func (a *arguer) families(shares []totals.Share, upper bool) [][]totals.Share {
	type family struct {
		at      source.Span
		learned string
	}
	side := slices.DeleteFunc(slices.Clone(shares), func(share totals.Share) bool { return share.Upper != upper })
	return lists.Grouped(side, func(share totals.Share) family { return family{share.Unit.At, a.learned[share.Unit].Words} })
}

// addOthers names the statements and facts that have a part in a sum, but no figure.
func (a *arguer) addOthers(step *result.Step, s *totals.Sum, named []totals.Share) {
	others := slices.DeleteFunc(s.Units(), func(unit *model.Unit) bool {
		return unit == a.goal && a.goalName != "" && s.Priced || slices.ContainsFunc(named, func(share totals.Share) bool { return share.Unit == unit })
	})
	a.addFamilies(step, others)
	var postings []posting
	for _, unit := range others {
		line := posting{Reckoned: a.alike("", []*model.Unit{unit}, ""), units: []*model.Unit{unit}}
		var implied []term.Formula
		for _, pin := range s.Pins {
			if pin.Unit == unit && pin.Implied {
				implied = append(implied, pin.Formula)
			}
		}
		facts, err := describe.Facts(a.model, implied)
		if a.note(err); len(facts) > 0 {
			line.Tail = ", so " + someOf(facts)
		}
		postings = append(postings, line)
	}
	a.addLedger(step, postings, func(int64) string { return "which narrows the choices" })
}

func unitsOf(shares []totals.Share) []*model.Unit {
	return distinct(lists.Map(shares, func(share totals.Share) *model.Unit { return share.Unit }))
}

func totalOf(shares []totals.Share) (total int64) {
	for _, share := range shares {
		total += share.Times * share.Bound
	}
	return total
}

func sideOf(shares []totals.Share) string {
	if shares[0].Upper {
		return " at most"
	}
	return " needed"
}

// addition words a total in which some limits may count several times.
func addition(shares []totals.Share) string {
	switch times := shares[0].Times; {
	case slices.ContainsFunc(shares, func(share totals.Share) bool { return share.Times != times }):
		return "counting some more than once, " + prose.Whole(totalOf(shares)) + sideOf(shares)
	case times > 1:
		return boundsAdded(shares) + ", counting " + prose.Whole(times) + " each, " + prose.Whole(totalOf(shares)) + sideOf(shares)
	}
	return boundsAdded(shares) + sideOf(shares)
}

// boundsAdded adds some limits up, each once, such as "20 + 11 × 21 = 251".
func boundsAdded(shares []totals.Share) string {
	const mostTerms = 4
	var total int64
	terms := lists.Map(lists.Grouped(shares, func(share totals.Share) int64 { return share.Bound }), func(equal []totals.Share) string {
		total += int64(len(equal)) * equal[0].Bound
		return timesText(len(equal), prose.Whole(equal[0].Bound))
	})
	sum := prose.Whole(total)
	if len(shares) > 1 && len(terms) <= mostTerms {
		sum = strings.Join(terms, " + ") + " = " + sum
	}
	if i := slices.IndexFunc(shares, func(share totals.Share) bool { return share.Bound != share.Stated }); i >= 0 {
		return "in steps of " + prose.Whole(shares[i].Step) + ", that is " + sum
	}
	return sum
}

func timesText(times int, figure string) string {
	if times == 1 {
		return figure
	}
	return prose.Glued(prose.Whole(times) + " × " + figure)
}
