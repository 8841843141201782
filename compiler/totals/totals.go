// Package totals makes the argument that clause learning is worst at: a rota
// needs 280 shifts, and its staff can work only 260.
//
// It adds up the linear constraints that come from each statement. Terms that
// have the same weight in every one of these sums are then only ever counted
// together, so one integer stands for their total. What is left is a model of a
// few integers. It has a solution if the original does, and is quick to solve.
//
// Exceeded solves it in fractions and Relax in whole numbers. Combine uses the same
// sums to strengthen a bound on an objective. A shortage in only a part of a model
// is left to FailInFractions, which is slower and looks at every constraint.
// TableTotals adds what counts of values imply, Bounding states a linear problem for use inside a search, and a Market bounds a large objective.
//
// Those serve the solver. For a reader, a Tally keeps each limit with its statement and its author's figures. It gives a Sum
// that falls short, or a Remainder. A Pricing reads more, finds rates against a goal, and splits what is left into cases.
package totals

import (
	"context"
	"maps"
	"slices"

	"github.com/thus-lang/thus/compiler/term"
)

// Relax gives a small formula, in a store of its own, that can be satisfied if
// the constraints can. If ctx ends, the formula is only weaker.
func (c *Constraints) Relax(ctx context.Context) (*term.Store, term.Formula) {
	return c.relaxation(c.grouped(ctx))
}

// grouped picks the sums that leave few groups of terms, and lists those groups.
func (c *Constraints) grouped(ctx context.Context) (kept []*inequality, _ [][]term.ID) {
	groups := grouping{of: map[term.ID]int{}}
	for _, sum := range slices.Concat(c.counts, c.clauses) {
		if ctx.Err() == nil && len(kept) < maxSums && groups.refine(sum) {
			kept = append(kept, sum)
		}
	}
	return kept, groups.list()
}

// An inequality says that a weighted sum of terms is at most a limit. A formula counts 1 if it holds.
type inequality struct {
	weights map[term.ID]int64
	limit   int64
}

// grouping numbers the groups of terms that have the same weight in each of some inequalities.
type grouping struct {
	of    map[term.ID]int
	sizes []int // by group, with gaps
	live  int
}

// refine splits the groups by one more inequality, unless that makes too many.
func (g *grouping) refine(sum *inequality) bool {
	type part struct {
		group  int // -1 for a term that is new
		weight int64
	}
	parts, moved := map[part][]term.ID{}, map[int]int{}
	for id, weight := range sum.weights {
		group, known := g.of[id]
		if !known {
			group = -1
		}
		parts[part{group, weight}] = append(parts[part{group, weight}], id)
		moved[group]++
	}
	live := g.live + len(parts)
	for group, count := range moved {
		if group >= 0 && count == g.sizes[group] {
			live--
		}
	}
	if live > maxTotals {
		return false
	}
	g.live = live
	for p, ids := range parts {
		if p.group >= 0 {
			g.sizes[p.group] -= len(ids)
		}
		for _, id := range ids {
			g.of[id] = len(g.sizes)
		}
		g.sizes = append(g.sizes, len(ids))
	}
	return true
}

// list gives the groups in the order of their first terms, since their numbers depend on chance.
func (g *grouping) list() (groups [][]term.ID) {
	places := map[int]int{}
	for _, id := range slices.Sorted(maps.Keys(g.of)) {
		place, known := places[g.of[id]]
		if !known {
			place, places[g.of[id]] = len(groups), len(groups)
			groups = append(groups, nil)
		}
		groups[place] = append(groups[place], id)
	}
	return groups
}

// relaxation restates the inequalities over an integer for each group.
func (c *Constraints) relaxation(sums []*inequality, groups [][]term.ID) (*term.Store, term.Formula) {
	small := term.NewStore()
	totals := make([]term.Number, len(groups))
	for i, group := range groups {
		var domain term.Domain
		for _, id := range group {
			bounds := c.bounds(id)
			domain.Low, domain.High = domain.Low+bounds.low, domain.High+bounds.high
		}
		totals[i] = small.Variable(small.NewVariable(domain))
	}
	var constraints []term.Formula
	for _, sum := range sums {
		restated := small.NewSum()
		for i, group := range groups {
			restated.Add(sum.weights[group[0]], totals[i])
		}
		if n, err := restated.Total(); err == nil {
			constraints = append(constraints, small.AtMost(n, sum.limit))
		}
	}
	return small, small.And(constraints...)
}
