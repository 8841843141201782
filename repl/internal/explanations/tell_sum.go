package explanations

import (
	"errors"
	"slices"
	"strings"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/compiler/totals"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/describe"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/repl/internal/wording"
	"github.com/thus-lang/thus/solver/sat"
)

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
