package explanations

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/thus-lang/thus/compiler/totals"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/repl/internal/wording"
)

// goalWords are those for a goal that is to be small, or for one that is to be large.
type goalWords struct {
	adds, takesOff      string // what a limit does at its rate
	alone               string // the choices, where no limit has a rate
	level, above, below string // the choices, against the rates
	bound, excess       string
}

var (
	ofCost = goalWords{
		adds: "cost", takesOff: "save", alone: "at their cheapest, the choices cost ",
		level: "and no choice is cheaper than those rates", above: "and on top of those rates, the cheapest choices cost ",
		below: "but the choices that are cheaper than those rates save at most ", bound: " is at least ", excess: " too much",
	}
	ofGain = goalWords{
		adds: "bring", takesOff: "lose", alone: "at their best, the choices bring ",
		level: "and no choice brings more than those rates", above: "and the choices that bring more than those rates add at most ",
		below: "but even the best choices fall short of those rates by ", bound: " is at most ", excess: " too little",
	}
)

// tellPrices bounds a goal, with a line for each rate of each statement in the model's text.
func (a *arguer) tellPrices(step *result.Step, s *totals.Sum) {
	goal, words, sign := s.Shares[0], ofGain, int64(-1)
	if goal.Upper {
		words, sign = ofCost, 1
	}
	scale, named := goal.Times, goal.Unit == a.goal
	stated, rest := statedShares(s.Shares[1:], s.Rest)
	if rest *= -sign; !named {
		step.Reckoning = append(step.Reckoning, a.sharesEntry("", s.Shares[:1], func(own []totals.Share) string { return boundsAdded(own) + sideOf(own) }))
	}
	scaled, whole := s.Bound()
	step.Pricing = &result.Pricing{Bound: whole}
	var subtotals []int64
	for _, adds := range []bool{true, false} {
		verb, subtotal := words.takesOff, int64(0)
		if adds {
			verb = words.adds
		}
		working := func(shares []totals.Share) string { return rated(shares, scale, verb, subtotal != 0) }
		side := families(stated, goal.Upper != adds)
		a.addShares(step, side, working, func(total int64) string { return decimal(total, scale) })
		for _, family := range side {
			for _, shares := range byRate(family) {
				lead := and(step)
				if lead != "" && subtotal == 0 && (!adds || !named) && totalOf(shares) != 0 {
					lead = "but "
				}
				entry := a.sharesEntry(lead, shares, working)
				if !hasFigures(shares) && shares[0].Form == totals.Clause {
					entry.Tail += ", which passes a part of some choices' amounts on to others"
				}
				if shares[0].Form == totals.Lifted {
					entry.Tail = strings.TrimSuffix(entry.Tail, liftedRoom) + ": the fixed amount for using one is spread over its room, as a part of those rates"
				}
				step.Reckoning, subtotal = append(step.Reckoning, entry), subtotal+totalOf(shares)
			}
			for _, share := range family {
				if share.Bound != 0 {
					step.Pricing.Rates = append(step.Pricing.Rates, a.rateOf(share, scale))
				}
			}
		}
		subtotals = append(subtotals, subtotal)
	}
	a.addOthers(step, s, append(stated, goal))
	a.addItems(step, s.Items, rest, scale, func(item totals.Item) (int64, string) {
		switch own, net := sign*item.Own, sign*item.Net; {
		case own == 0 || own == net:
			return net, ""
		case own > net:
			return net, decimal(own, scale) + ", less " + decimal(own-net, scale) + " at those rates, is "
		default:
			return net, decimal(own, scale) + ", plus " + decimal(net-own, scale) + " at those rates, is "
		}
	})

	choices := words.level
	switch {
	case subtotals[0] == 0 && subtotals[1] == 0:
		choices = and(step) + words.alone + decimal(rest, scale)
	case rest > 0:
		choices = words.above + decimal(rest, scale)
	case rest < 0:
		choices = words.below + decimal(-rest, scale)
	}
	if len(step.Reckoning) == 0 {
		choices = prose.Capitalised(choices)
	}
	name := "it"
	if named {
		name = cmp.Or(a.goalName, "its cost")
	}
	upshot := "so " + name + words.bound + sumText(scale, subtotals[0], -subtotals[1], rest)
	if whole*scale != scaled && goal.Step > 1 {
		upshot += ", or " + prose.Whole(whole) + " since it goes in steps of " + prose.Whole(goal.Step)
	} else if whole*scale != scaled {
		upshot += ", or " + prose.Whole(whole) + " as a whole number"
	}
	switch best := goal.Stated + sign; {
	case !step.Contradiction:
		left := distinct([]int64{min(whole, goal.Bound), max(whole, goal.Bound)})
		upshot += ", which leaves " + strings.Join(lists.Map(left, prose.Whole), " to ") + " to rule out"
	case !named:
		upshot += ", which is " + prose.Whole(sign*(whole-goal.Stated)) + words.excess
	case whole != best:
		upshot += ", which is no better than " + prose.Whole(best)
	}
	if closeSum(step, "Add those up", []result.Reckoned{{Tail: choices}, {Tail: upshot}}); len(s.Findings) > 0 {
		a.addFindings(step, s)
	}
}

// addFindings ends a step whose bound is not enough, with what it settles all the same.
func (a *arguer) addFindings(step *result.Step, s *totals.Sum) {
	scale := s.Shares[0].Times
	spare := decimal(-s.Shortfall(), scale)
	findings := slices.Clone(s.Findings)
	slices.SortStableFunc(findings, func(x, y totals.Finding) int { return cmp.Compare(y.Loss, x.Loss) })
	postings := lists.Map(findings, func(finding totals.Finding) posting {
		fact := a.wordCase(totals.FactCase(finding.Fact))
		step.Derives = append(step.Derives, fact)
		return posting{Reckoned: result.Reckoned{Facts: []result.Fact{fact}, Tail: ", or else " + decimal(finding.Loss, scale) + " is lost"}}
	})
	a.addLedger(step, postings, func(int64) string { return "but only " + spare + " can be spared" })
	step.Findings = step.Derives
	settled := "and to do that well, " + wording.Told(step.Findings)
	if len(findings) > mostFindings {
		settled = "and to do that well " + prose.Whole(len(findings)) + " facts have to hold, such as that " + step.Findings[0].Words
	}
	step.Reckoning = append(step.Reckoning, result.Reckoned{Tail: settled + ", since the opposite loses more than the " + spare + " to spare"})
}

// someOf words the first few of some facts.
func someOf(facts []result.Fact) string {
	if more := len(facts) - mostNamedFacts; more > 1 {
		return wording.Told(facts[:mostNamedFacts]) + ", with " + prose.Whole(more) + " more such facts"
	}
	return wording.Told(facts)
}

func (a *arguer) rateOf(share totals.Share, scale int64) result.Rate {
	entry := a.sharesEntry("", []totals.Share{share}, func([]totals.Share) string { return "" })
	return result.Rate{Of: wording.Label(entry), Limit: share.Bound, Upper: share.Upper, Rate: float64(share.Times) / float64(scale)}
}

// byRate parts some like limits by their rates, the highest first, unless those are many.
func byRate(shares []totals.Share) [][]totals.Share {
	parts := lists.Grouped(shares, func(share totals.Share) int64 { return share.Times })
	if len(parts) > mostRates || !hasFigures(shares) || shares[0].Form != totals.Total {
		return [][]totals.Share{shares}
	}
	slices.SortStableFunc(parts, func(x, y []totals.Share) int { return cmp.Compare(y[0].Times, x[0].Times) })
	return parts
}

// rated words what some limits come to at their rates.
func rated(shares []totals.Share, scale int64, verb string, isFurther bool) string {
	rates := lists.Map(shares, func(share totals.Share) int64 { return share.Times })
	rate := decimal(rates[0], scale)
	if lowest, highest := slices.Min(rates), slices.Max(rates); lowest != highest {
		rate = decimal(lowest, scale) + " to " + decimal(highest, scale)
	}
	amount := decimal(totalOf(shares), scale)
	if isFurther {
		amount = "another " + amount
	}
	if len(shares) == 1 && shares[0].Bound == 1 {
		return "1" + sideOf(shares) + ", which " + verb + "s " + amount
	}
	return boundsAdded(shares) + sideOf(shares) + ", which " + prose.Glued("at "+rate+" each") + " " + verb + " " + amount
}

// sumText adds up those of some figures that are not 0, such as "5,488 − 140 = 5,348".
func sumText(scale int64, figures ...int64) string {
	figures = slices.DeleteFunc(figures, func(figure int64) bool { return figure == 0 })
	slices.SortStableFunc(figures, func(x, y int64) int { return cmp.Compare(y, 0) - cmp.Compare(x, 0) })
	var text strings.Builder
	var total int64
	for i, figure := range figures {
		switch total += figure; {
		case i == 0:
			text.WriteString(decimal(figure, scale))
		case figure > 0:
			text.WriteString(" + " + decimal(figure, scale))
		default:
			text.WriteString(" - " + decimal(-figure, scale))
		}
	}
	if len(figures) < 2 {
		return decimal(total, scale)
	}
	return prose.Glued(text.String() + " = " + decimal(total, scale))
}

// decimal writes so many parts of a scale, which is a power of ten, exactly.
func decimal(parts, scale int64) string {
	if parts < 0 {
		return "-" + decimal(-parts, scale)
	}
	fraction := strings.TrimRight(strconv.FormatInt(scale+parts%scale, 10)[1:], "0")
	return strings.TrimSuffix(prose.Whole(parts/scale)+"."+fraction, ".")
}
