package totals

import (
	"context"
	"math/big"
	"slices"

	"github.com/thus-lang/thus/compiler/term"
)

// Exceeded reports whether the totals cannot add up even in fractions. That takes
// no search, however large the model, and the proof is checked: some multiples of the
// sums add up to one in which amounts that are not negative come to less than nothing.
func (c *Constraints) Exceeded(ctx context.Context) bool {
	rows := c.exactRows(c.grouped(ctx))
	multiples := findExcess(ctx, rows)
	return multiples != nil && provesExcess(rows, multiples)
}

// An exactRow is an inequality over amounts that are not negative: their weights, and last the limit.
type exactRow []*big.Rat

func zeros(n int) exactRow {
	r := make(exactRow, n)
	for i := range r {
		r[i] = new(big.Rat)
	}
	return r
}

func (r exactRow) limit() *big.Rat { return r[len(r)-1] }

func (r exactRow) add(times *big.Rat, other exactRow) {
	var product big.Rat
	for i := 0; i < len(r) && times.Sign() != 0; i++ {
		r[i].Add(r[i], product.Mul(times, other[i]))
	}
}

func isNegative(n *big.Rat) bool { return n.Sign() < 0 }

// exactRows restates the sums over the amount by which each group is above its least, and bounds those amounts.
func (c *Constraints) exactRows(sums []*inequality, groups [][]term.ID) []exactRow {
	rows := make([]exactRow, len(sums), len(sums)+len(groups))
	for i, sum := range sums {
		rows[i] = zeros(len(groups) + 1)
		rows[i].limit().SetInt64(sum.limit)
	}
	for g, group := range groups {
		var least, span int64
		for _, id := range group {
			bounds := c.bounds(id)
			least, span = least+bounds.low, span+bounds.high-bounds.low
		}
		for i, sum := range sums {
			rows[i][g].SetInt64(sum.weights[group[0]])
			rows[i].limit().Sub(rows[i].limit(), new(big.Rat).Mul(rows[i][g], big.NewRat(least, 1)))
		}
		bound := zeros(len(groups) + 1)
		bound[g].SetInt64(1)
		bound.limit().SetInt64(span)
		rows = append(rows, bound)
	}
	return rows
}

// findExcess gives a multiple of each row such that their sum cannot hold, or nil.
// It is the dual simplex method, with Bland's rule so that it ends.
func findExcess(ctx context.Context, rows []exactRow) []*big.Rat {
	// Each row gains a slack, whose columns then say how a row was made.
	tableau, basic := make([]exactRow, len(rows)), make([]int, len(rows))
	for i, r := range rows {
		amounts := len(r) - 1
		tableau[i], basic[i] = zeros(len(r)+len(rows)), amounts+i
		for j := range amounts {
			tableau[i][j].Set(r[j])
		}
		tableau[i][basic[i]].SetInt64(1)
		tableau[i].limit().Set(r.limit())
	}
	for ctx.Err() == nil {
		leaving := -1
		for i, r := range tableau {
			if isNegative(r.limit()) && (leaving < 0 || basic[i] < basic[leaving]) {
				leaving = i
			}
		}
		if leaving < 0 {
			break
		}
		weights := tableau[leaving][:len(tableau[leaving])-1]
		if basic[leaving] = slices.IndexFunc(weights, isNegative); basic[leaving] < 0 {
			return weights[len(weights)-len(rows):]
		}
		pivot(tableau, leaving, basic[leaving])
	}
	return nil
}

func pivot(tableau []exactRow, at, column int) {
	scaled := zeros(len(tableau[at]))
	scaled.add(new(big.Rat).Inv(tableau[at][column]), tableau[at])
	for _, r := range tableau {
		r.add(new(big.Rat).Neg(r[column]), scaled)
	}
	tableau[at] = scaled
}

func provesExcess(rows []exactRow, multiples []*big.Rat) bool {
	sum := zeros(len(rows[0]))
	for i, r := range rows {
		sum.add(multiples[i], r)
	}
	return !slices.ContainsFunc(multiples, isNegative) && slices.IndexFunc(sum, isNegative) == len(sum)-1
}
