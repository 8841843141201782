package explanations

import (
	"github.com/thus-lang/thus/compiler/totals"
	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/result"
)

// tellRemainder adds some equations up, to a total that what they count cannot come to.
func (a *arguer) tellRemainder(step *result.Step, r *totals.Remainder) {
	step.Contradiction = true
	a.checkSum(r.Holds(a.model.Terms), r.Misreading(a.model.Terms))
	var subtotals []int64
	for _, taken := range []bool{false, true} {
		side := families(r.Shares, taken)
		a.addShares(step, side, boundsAdded, prose.Whole[int64])
		for _, shares := range side {
			lead, total := and(step), totalOf(shares)
			if taken {
				lead, total = "less ", -total
			}
			step.Reckoning, subtotals = append(step.Reckoning, a.sharesEntry(lead, shares, boundsAdded)), append(subtotals, total)
		}
	}
	a.addOthers(step, &r.Sum, r.Shares)
	counted := "a multiple of " + prose.Whole(r.Modulus)
	switch {
	case r.Modulus == 2:
		counted = []string{"even", "odd"}[r.Left]
	case r.Left != 0:
		counted = prose.Whole(r.Left) + " more than " + counted
	}
	closeSum(step, "Add those up", []result.Reckoned{
		{Tail: "but every choice changes that total by a multiple of " + prose.Whole(r.Modulus) + ", so it is always " + counted},
		{Tail: "and " + sumText(1, subtotals...) + " is not"},
	})
	a.restOn(step, r.Units())
	finishStep(step)
}
