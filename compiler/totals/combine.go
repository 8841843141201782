package totals

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/thus-lang/thus/compiler/term"
)

// Combine gives a formula that follows from the model and its goal, a bound on a sum. It adds
// the goal to each statement that pulls the other way, at the rate that says most.
// For a knapsack that is the value per weight of the first item that does not
// fit, and the result forces in every item that is much better than that.
func (c *Constraints) Combine(ctx context.Context) term.Formula {
	aim := cmp.Or(c.sums[origin{upper: true}], c.sums[origin{}])
	if aim == nil {
		return term.True
	}
	var combined []term.Formula
	for _, other := range c.counts {
		if len(combined) == maxCombinations || ctx.Err() != nil {
			break
		}
		if pivot, ok := c.pivot(aim, other); ok {
			combined = append(combined, c.cancel(pivot, aim, other))
		}
	}
	return c.terms.And(combined...)
}

// pivot finds the term at which b runs out of room, if a is met as well as
// possible and terms are given up in the order in which they cost a least.
func (c *Constraints) pivot(a, b *inequality) (term.ID, bool) {
	var opposed []term.ID
	excess := -float64(b.limit)
	for _, id := range slices.Sorted(maps.Keys(b.weights)) {
		favoured := c.bounds(id).low
		if cmp.Or(a.weights[id], b.weights[id]) < 0 {
			favoured = c.bounds(id).high
		}
		excess += float64(float64(b.weights[id]) * float64(favoured))
		if a.weights[id] != 0 && (a.weights[id] < 0) != (b.weights[id] < 0) {
			opposed = append(opposed, id)
		}
	}
	if excess <= 0 {
		return 0, false
	}
	rate := func(id term.ID) float64 { return -float64(a.weights[id]) / float64(b.weights[id]) }
	slices.SortStableFunc(opposed, func(x, y term.ID) int { return cmp.Compare(rate(x), rate(y)) })
	for _, id := range opposed {
		bounds := c.bounds(id)
		if excess -= float64(float64(max(b.weights[id], -b.weights[id])) * float64(bounds.high-bounds.low)); excess <= 0 {
			return id, true
		}
	}
	return 0, false
}

// cancel adds positive multiples of two inequalities so that the pivot drops out.
// It is True if that overflows.
func (c *Constraints) cancel(pivot term.ID, a, b *inequality) term.Formula {
	total := c.terms.NewSum()
	for _, pair := range [][2]*inequality{{a, b}, {b, a}} {
		excess, err := c.excess(pair[0])
		if err != nil {
			return term.True
		}
		factor := pair[1].weights[pivot]
		total.Add(max(factor, -factor), excess)
	}
	n, err := total.Total()
	if err != nil {
		return term.True
	}
	return c.terms.AtMost(n, 0)
}

// excess is the sum less its limit.
func (c *Constraints) excess(of *inequality) (term.Number, error) {
	sum := c.terms.NewSum()
	sum.AddConstant(-of.limit)
	for id, weight := range of.weights {
		addParts(c.terms, &sum, 1, []part{{id, weight}})
	}
	return sum.Total()
}
