package explanations

import (
	"slices"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/totals"
	"github.com/thus-lang/thus/repl/internal/describe"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/result"
)

// posting is a line in the opening of a step, with the statements that it rests on and what it adds to a total.
type posting struct {
	result.Reckoned
	units  []*model.Unit
	amount int64
}

// addLedger opens a step into lists, none too long to check. Where those would be many, they are gathered in turn.
func (a *arguer) addLedger(outer *result.Step, postings []posting, upshot func(total int64) string) {
	size := longestListing
	for len(postings) > size*mostListings {
		size *= mostListings
	}
	for some := range slices.Chunk(postings, size) {
		inner, total := addInner(outer), int64(0)
		var units []*model.Unit
		for i, p := range some {
			if total, units = total+p.amount, append(units, p.units...); i == 0 || len(some) <= longestListing {
				p.Lead = and(inner) + p.Lead
				inner.Reckoning = append(inner.Reckoning, p.Reckoned)
			}
		}
		if len(some) > longestListing {
			inner.Reckoning = append(inner.Reckoning, result.Reckoned{Tail: "and so on for " + prose.Whole(len(some)-1) + " more"})
			a.addLedger(inner, some, upshot)
		}
		inner.Reckoning = append(inner.Reckoning, result.Reckoned{Tail: upshot(total)})
		a.restOn(inner, units)
		finishStep(inner)
	}
}

// addListings opens a step into lists of its statements.
func (a *arguer) addListings(outer *result.Step, units []*model.Unit, upshot string) {
	a.addLedger(outer, lists.Map(units, func(unit *model.Unit) posting {
		return posting{Reckoned: a.alike("", []*model.Unit{unit}, ""), units: []*model.Unit{unit}}
	}), func(int64) string { return upshot })
}

// hasFigures is false of limits of 0, which only tie some choices to others.
func hasFigures(shares []totals.Share) bool {
	return slices.ContainsFunc(shares, func(share totals.Share) bool { return share.Bound != 0 })
}

const liftedRoom = ", which is room only in those that are used"

// sharesEntry is a line for some like limits, with their working.
func (a *arguer) sharesEntry(lead string, shares []totals.Share, working func([]totals.Share) string) result.Reckoned {
	tail, units := working(shares), unitsOf(shares)
	switch {
	case tail != "" && shares[0].Form == totals.Lifted:
		tail = liftedRoom
	case tail != "" && hasFigures(shares):
		tail = ": " + tail
	default:
		tail = ""
	}
	entry := a.alike(lead, units, tail)
	if entry.Use != nil && len(units) == 1 && entry.Use.Words == "" {
		if instances := a.instancesOf(units[0], shares); len(instances) > 0 && len(instances) < len(units[0].Instances) {
			entry.Use.Instances = instances
		}
	}
	return entry
}

// instancesOf names the cases of a statement's `forall` that some of its limits come from.
func (a *arguer) instancesOf(unit *model.Unit, shares []totals.Share) (names []string) {
	for _, instance := range unit.Instances {
		conjuncts := a.model.Terms.Conjuncts(nil, instance.Formula)
		if slices.ContainsFunc(shares, func(share totals.Share) bool {
			return share.Formula == instance.Formula || slices.Contains(conjuncts, share.Formula)
		}) {
			names = append(names, describe.Bindings(&model.Unit{Bindings: slices.Concat(unit.Bindings, instance.Bindings)}))
		}
	}
	return names
}

// addShares opens a step into the figures of some families of limits, one list for each. Those of one line share a list.
func (a *arguer) addShares(outer *result.Step, families [][]totals.Share, working func([]totals.Share) string, total func(int64) string) {
	type line struct {
		unit  *model.Unit
		times int64
	}
	upshot := func(sum int64) string {
		if sum == 0 {
			return "which ties some choices to others"
		}
		return "which makes " + total(sum)
	}
	var lone []posting
	for _, shares := range families {
		lines := lists.Grouped(shares, func(share totals.Share) line { return line{share.Unit, share.Times} })
		if !hasFigures(shares) {
			lines = lists.Grouped(shares, func(share totals.Share) line { return line{unit: share.Unit} })
		}
		postings := lists.Map(lines, func(own []totals.Share) posting {
			return posting{a.sharesEntry("", own, working), unitsOf(own), totalOf(own)}
		})
		if pairs := unitsOf(shares); len(shares[0].With) > 1 && shares[0].Form != totals.Lifted && len(pairs) > len(postings) {
			a.addListings(outer, pairs, "so those pairs are kept apart")
			for i := range postings {
				postings[i].units = nil
			}
		}
		if len(postings) == 1 {
			lone = append(lone, postings...)
		} else {
			a.addLedger(outer, postings, upshot)
		}
	}
	a.addLedger(outer, lone, upshot)
}

// addItems opens a step into the choices that come to its rest, with like ones on one line. All figures are in parts of a scale.
func (a *arguer) addItems(outer *result.Step, items []totals.Item, rest, scale int64, worth func(totals.Item) (amount int64, working string)) {
	type kind struct {
		symbol *model.Symbol
		totals.Item
	}
	var taken, passed []posting
	for _, alike := range lists.Grouped(items, func(item totals.Item) kind {
		about, _ := a.model.Fact(item.Fact)
		item.Fact = 0
		return kind{about.Symbol, item}
	}) {
		if about, _ := a.model.Fact(alike[0].Fact); about.Symbol == nil {
			continue
		}
		fact, err := describe.Fact(a.model, alike[0].Fact)
		a.note(err)
		amount, working := worth(alike[0])
		line := posting{Reckoned: result.Reckoned{Facts: []result.Fact{fact}, Tail: prose.MoreLike(len(alike)) + ": " + working + decimal(amount, scale)}}
		if !alike[0].Taken {
			passed = append(passed, line)
			continue
		}
		if line.amount = int64(len(alike)) * amount; len(alike) > 1 {
			line.Tail += ", and " + timesText(len(alike), decimal(amount, scale)) + " = " + decimal(line.amount, scale)
		}
		taken, rest = append(taken, line), rest-line.amount
	}
	if len(taken) > 0 && rest != 0 {
		taken = append(taken, posting{Reckoned: result.Reckoned{Tail: "what is fixed, or rests on several unknowns at once: " + decimal(rest, scale)}, amount: rest})
	}
	a.addLedger(outer, taken, func(total int64) string {
		return "which are the best of their choices, and make " + decimal(total, scale)
	})
	a.addLedger(outer, passed, func(int64) string { return "so those choices are no gain" })
}
