package explain

import (
	"cmp"
	"context"
	"slices"

	"github.com/thus-lang/thus/solver/sat"
)

// coreEffort is the work spent on making each conflict of a repair smaller.
const coreEffort = 200_000

// Repair returns a cheapest set of units and givens without which there is a
// solution, or, past the effort (0 for no limit), the cheapest non-redundant
// one found. It returns ErrHasSolution or ErrBackground where those apply.
func (x *Explainer) Repair(ctx context.Context, given []sat.Lit, effort int64) (*Selection, error) {
	x.meter.start(ctx, unlimited)
	t := x.theory
	given = sortedSet(given)
	if x.solve(given) == sat.Sat {
		return nil, ErrHasSolution
	}
	if t.solve(nil) == sat.Unsat {
		return nil, ErrBackground
	}
	r := newRepair(t, given)
	r.dropGreedily()
	restore := x.meter.allow(effort)
	optimal := r.improve()
	restore()
	if !optimal {
		r.restoreSpares()
	}
	if x.meter.err != nil {
		return nil, x.meter.err
	}
	selection := &Selection{Cost: r.costOf(r.best), Optimal: optimal}
	for _, member := range sortedSet(r.best) {
		if int(member) < len(t.Units) {
			selection.Units = append(selection.Units, int(member))
		} else {
			selection.Facts = append(selection.Facts, r.assumptions[member])
		}
	}
	return selection, nil
}

// repair searches for a cheapest set that meets every conflict. Its members are
// places in assumptions.
type repair struct {
	*theory
	assumptions []sat.Lit
	member      map[sat.Lit]int32
	cost        []int
	conflicts   []*need
	best        []int32
}

func newRepair(t *theory, given []sat.Lit) *repair {
	r := &repair{theory: t, assumptions: t.assuming(t.allUnits(), given), member: map[sat.Lit]int32{}}
	r.cost = slices.Repeat([]int{1}, len(r.assumptions))
	for i, lit := range r.assumptions {
		if r.member[lit] = int32(i); i < len(t.Units) {
			r.cost[i] = t.Units[i].Cost
		}
	}
	return r
}

func (r *repair) costOf(members []int32) (total int) {
	for _, member := range members {
		total += r.cost[member]
	}
	return total
}

func (r *repair) byCost(a, b int32) int { return cmp.Compare(r.cost[a], r.cost[b]) }

func (r *repair) solveWithout(dropped []int32) sat.Status {
	rest := slices.Clone(r.assumptions)
	for _, member := range dropped {
		rest[member] = none
	}
	return r.solve(slices.DeleteFunc(rest, func(l sat.Lit) bool { return l == none }))
}

// lastConflict records the conflict that the theory has just met.
func (r *repair) lastConflict() *need {
	defer r.meter.allow(coreEffort)()
	core := minimal(sortedSet(r.solver.Core()), r.meter.stopped, func(rest []sat.Lit) ([]sat.Lit, bool) {
		refuted := r.solve(rest) == sat.Unsat
		return r.solver.Core(), refuted
	})
	n := &need{}
	for _, lit := range core {
		n.members = append(n.members, r.member[lit])
	}
	r.conflicts = append(r.conflicts, n)
	return n
}

// dropGreedily finds a first repair, from the cheapest member of each conflict.
func (r *repair) dropGreedily() {
	for r.solveWithout(r.best) == sat.Unsat {
		r.best = append(r.best, slices.MinFunc(r.lastConflict().members, r.byCost))
	}
	r.restoreSpares()
}

// restoreSpares takes back whatever need not be dropped, the dearest first.
func (r *repair) restoreSpares() {
	slices.SortStableFunc(r.best, r.byCost)
	r.best = minimal(r.best, r.meter.stopped, func(dropped []int32) ([]int32, bool) {
		return dropped, r.solveWithout(dropped) == sat.Sat
	})
}

// improve looks for cheaper repairs under a rising limit, and reports whether
// it proved the best one cheapest.
func (r *repair) improve() bool {
	least := r.costOf(r.best)
	search := newHitter(r.meter, r.cost)
	ask := func(dropped []int32, cost int) (*need, bool) {
		switch r.solveWithout(dropped) {
		case sat.Unsat:
			return r.lastConflict(), true
		case sat.Sat:
			r.best, least, search.limit = slices.Clone(dropped), cost, cost-1
		}
		return nil, false
	}
	for floor := 0; floor < least; floor = search.beyond {
		if !search.search(r.conflicts, min(floor+floor/8, least-1), ask) {
			return false
		}
	}
	return true
}
