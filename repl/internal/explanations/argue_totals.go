package explanations

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/compiler/totals"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/describe"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/repl/internal/wording"
	"github.com/thus-lang/thus/solver/sat"
)

// mayCount reports whether the model has totals of its own, or keeps many things apart pair by pair.
func (a *arguer) mayCount() bool {
	own := slices.DeleteFunc(slices.Clone(a.model.Units), func(unit *model.Unit) bool { return a.Describe.Mention(unit).Standard })
	return a.goalName != "" || slices.ContainsFunc(own, a.hasOwnTotals) || totals.HasClique(a.model.Terms, own)
}

// byTotals argues by adding limits up: in one step if it can, and else case by case. It gives nil where ordinary steps do better.
func (a *arguer) byTotals() []*result.Step {
	named := a.goalName != ""
	if !named && a.refutedWithoutTotals() {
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
	if a.note(a.Ctx.Err()); a.err != nil || (!named || !root.HasGoal()) && a.isEasy(a.model) {
		return nil
	}
	return a.byCases(root, false)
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
	var ownTotals, implied int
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
			implied++
		}
	}
	switch {
	case implied > mostOrdered:
	case ownTotals > 1 && (s.Priced || plain && a.goal != nil), plain && len(s.Units()) > longestConflict:
		return true
	case plain && len(s.Units()) == 1 && a.supposed == nil: // an ordinary step would only say that it cannot be
		return true
	case plain && ownTotals == len(s.Shares) && (ownTotals > 2 || ownTotals+len(s.Pins) >= mostOrdered):
		// What mere propagation refutes has steps of one statement each. Those are few, unless they move the bounds of integers.
		if slices.ContainsFunc(s.Shares, func(share totals.Share) bool { return len(a.model.Terms.Node(share.Amount.ID()).Numbers) > 0 }) {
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

// checkSum takes the verdict on a sum's arithmetic, and has the search of `solve` try to break what it reads into its statements.
func (a *arguer) checkSum(addsUp bool, misreading term.Formula) {
	denial, status := a.model.Snapshot(), sat.Unsat
	if denial.Units = []*model.Unit{{Formula: misreading}}; misreading != term.False {
		var err error
		status, err = a.Reasoner.Of(&denial).Glance(a.Ctx)
		a.note(err)
	}
	if status == sat.Sat || !addsUp {
		a.note(errors.New("internal error: the totals of a step do not add up"))
	}
}

func (a *arguer) tellSum(step *result.Step, s *totals.Sum) {
	a.checkSum(s.AddsUp(a.model.Terms), s.Misreading(a.model.Terms))
	if step.Contradiction = s.Shortfall() > 0; s.Priced {
		a.tellPrices(step, s)
	} else if len(s.Shares) == 1 && s.Shares[0].Form == totals.Clause {
		a.addOthers(step, s, nil)
		closeSum(step, "Take those together", []result.Reckoned{{Tail: "which cannot be"}})
	} else {
		a.tellShortage(step, s)
	}
	if len(s.Units()) == 1 && !s.Priced { // whose parts would only say it again
		step.Nested, step.Openable = nil, false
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
		side := families(stated, upper)
		a.addShares(step, side, addition, func(total int64) string { return prose.Whole(total) + sideOf(side[0]) })
		for i, shares := range side {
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
	case supply == 0 && need > 0:
		closing, supply = append(closing, result.Reckoned{Tail: "but at best the choices that are left give " + prose.Whole(rest)}), rest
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

// families groups the shares of one side.
func families(shares []totals.Share, upper bool) [][]totals.Share {
	return lists.Grouped(slices.DeleteFunc(slices.Clone(shares), func(share totals.Share) bool { return share.Upper != upper }), familyOf)
}

// addOthers names the statements and facts that have a part in a sum, but no figure.
func (a *arguer) addOthers(step *result.Step, s *totals.Sum, named []totals.Share) {
	isNamed := map[*model.Unit]bool{}
	for _, unit := range unitsOf(named) {
		isNamed[unit] = true
	}
	others := slices.DeleteFunc(s.Units(), func(unit *model.Unit) bool { return isNamed[unit] })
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

// unitsOf lists the statements of some like limits. That takes in all the pairs of a clique.
func unitsOf(shares []totals.Share) (units []*model.Unit) {
	for _, share := range shares {
		units = append(units, share.Unit)
		if share.Form != totals.Lifted {
			units = append(units, share.With...)
		}
	}
	return distinct(units)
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
	if hasFigures(shares) {
		shares = slices.DeleteFunc(slices.Clone(shares), func(share totals.Share) bool { return share.Bound == 0 })
	}
	terms := lists.Map(lists.Grouped(shares, func(share totals.Share) int64 { return share.Bound }), func(equal []totals.Share) string {
		total += int64(len(equal)) * equal[0].Bound
		return timesText(len(equal), prose.Whole(equal[0].Bound))
	})
	sum := prose.Whole(total)
	if shares[0].Form == totals.Values {
		return value.Plural(len(shares), "value") + ", none taken twice, so " + sum
	}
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
