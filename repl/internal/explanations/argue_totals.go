package explanations

import (
	"errors"
	"slices"
	"strings"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/totals"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/repl/internal/wording"
)

// byTotals gives the one step of a shortage, if there is one that is better told so.
func (a *arguer) byTotals() []*result.Step {
	shortage := totals.NewTally(a.Ctx, a.model).Plainest(a.Ctx, tallyWork*int64(a.model.Terms.Size()+tallyBase))
	if a.note(a.Ctx.Err()); shortage == nil || a.err != nil || !a.isWorthTelling(shortage) {
		return nil
	}
	if !shortage.Holds(a.model.Terms) {
		a.note(errors.New("internal error: the totals of a step do not add up"))
		return nil
	}
	return []*result.Step{a.shortageStep(shortage)}
}

// isWorthTelling leaves to ordinary steps a conflict of a few statements, and one with odd multiples that they show quickly.
func (a *arguer) isWorthTelling(s *totals.Shortage) bool {
	isPlain := !slices.ContainsFunc(s.Shares, func(share totals.Share) bool {
		return share.Times > plainMultiple || share.Unit != a.supposed && !a.hasOwnTotals(share.Unit)
	})
	if isPlain && (len(s.Shares) > 2 || len(s.Shares)+len(s.Pins) >= mostOrdered) {
		return true
	}
	easy, err := a.Reasoner.Of(a.model).Refuted(a.Ctx)
	a.note(err)
	return !easy || len(s.Units()) > longestConflict
}

// shortageStep sets what is needed against what can be had, with a line for each statement in the model's text.
func (a *arguer) shortageStep(s *totals.Shortage) *result.Step {
	type family struct {
		at    source.Span
		upper bool
	}
	step := &result.Step{Number: "1", Contradiction: true, Balance: &result.Balance{}}
	var need, supply int64
	for _, upper := range []bool{false, true} {
		side := slices.DeleteFunc(slices.Clone(s.Shares), func(share totals.Share) bool { return share.Upper != upper })
		for i, shares := range lists.Grouped(side, func(share totals.Share) family { return family{share.Unit.At, upper} }) {
			lead := and(step)
			if upper && i == 0 && lead != "" {
				lead = "but "
			}
			step.Reckoning = append(step.Reckoning, a.alike(lead, unitsOf(shares), ": "+addition(shares)))
			step.Balance.Add(upper, wording.Label(a.alike("", unitsOf(shares), "")), totalOf(shares))
			a.addSubtotals(step, shares)
		}
		need, supply = supply, totalOf(side)
	}
	pinned := lists.Map(s.Pins, func(pin totals.Pin) *model.Unit { return pin.Unit })
	a.addFamilies(step, distinct(pinned))
	a.addListings(step, distinct(pinned), "which narrows what can be counted on")
	step.Balance.Add(s.Rest > 0, "the other choices", max(s.Rest, -s.Rest))
	var closing []result.Reckoned
	switch rest := prose.Whole(max(s.Rest, -s.Rest)); {
	case s.Rest > 0 && supply == 0:
		closing, supply = append(closing, result.Reckoned{Tail: "but at best the choices that are left give " + rest}), s.Rest
	case s.Rest > 0:
		closing, supply = append(closing, result.Reckoned{Tail: "and at best the choices outside those limits give another " + rest}), supply+s.Rest
	case s.Rest < 0:
		closing, need = append(closing, result.Reckoned{Tail: "but whatever is chosen takes up " + rest + " of that"}), need-s.Rest
	}
	closing = append(closing, result.Reckoned{Tail: "so the need is " + prose.Whole(need) + " and only " + prose.Whole(supply) +
		" can be had, which is " + prose.Whole(need-supply) + " too few"})
	step.Reckoning = append(step.Reckoning, closing...)
	a.restOn(step, s.Units())

	last := addInner(step)
	last.Contradiction, last.Reckoning = true, append([]result.Reckoned{{Tail: "Add those up"}}, closing...)
	finishStep(last)
	finishStep(step)
	return step
}

// addSubtotals opens a step into the figures of some like statements, a few at a time.
func (a *arguer) addSubtotals(outer *result.Step, shares []totals.Share) {
	for some := range slices.Chunk(lists.Grouped(shares, func(share totals.Share) *model.Unit { return share.Unit }), longestListing) {
		inner := addInner(outer)
		for _, own := range some {
			inner.Reckoning = append(inner.Reckoning, result.Reckoned{Lead: and(inner), Use: a.cite(own[0].Unit), Tail: ": " + addition(own)})
		}
		all := slices.Concat(some...)
		inner.Reckoning = append(inner.Reckoning, result.Reckoned{Tail: "which makes " + prose.Whole(totalOf(all)) + sideOf(all)})
		a.restOn(inner, unitsOf(all))
		finishStep(inner)
	}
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

// addition words a total with its working, such as "20 + 11 × 21 = 251 at most".
func addition(shares []totals.Share) string {
	const mostTerms = 4
	var sums []string
	for _, weighted := range lists.Grouped(shares, func(share totals.Share) int64 { return share.Times }) {
		terms := lists.Map(lists.Grouped(weighted, func(share totals.Share) int64 { return share.Bound }), func(equal []totals.Share) string {
			if len(equal) == 1 {
				return prose.Whole(equal[0].Bound)
			}
			return prose.Glued(prose.Whole(len(equal)) + " × " + prose.Whole(equal[0].Bound))
		})
		times := weighted[0].Times
		sum := prose.Whole(totalOf(weighted) / times)
		if len(weighted) > 1 && len(terms) <= mostTerms {
			sum = strings.Join(terms, " + ") + " = " + sum
		}
		if times > 1 {
			sum += ", counting " + prose.Whole(times) + " each, " + prose.Whole(totalOf(weighted))
		}
		sums = append(sums, sum)
	}
	if len(sums) > 1 {
		return "counting some more than once, " + prose.Whole(totalOf(shares)) + sideOf(shares)
	}
	return sums[0] + sideOf(shares)
}
