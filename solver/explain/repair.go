package explain

import (
	"cmp"
	"context"
	"slices"
	"sort"

	"github.com/thus-lang/thus/solver/sat"
)

// Prices says how dear each unit and each given is to drop. All are positive.
type Prices struct {
	Unit func(unit int) int
	Fact func(given sat.Lit) int
}

// Repair returns a cheapest set of units and givens without which there is a
// solution, or, past the effort (0 for no limit), the cheapest non-redundant
// one found. It returns ErrHasSolution or ErrBackground where those apply.
func (x *Explainer) Repair(ctx context.Context, given []sat.Lit, prices Prices, effort int64) (*Selection, error) {
	x.meter.start(ctx, unlimited)
	t := x.theory
	given = sortedSet(given)
	if status, _ := t.solveOrShortcut(nil, effort); status == sat.Unsat {
		return nil, ErrBackground
	}
	status, shortcut := x.solve(given, effort)
	if status == sat.Sat {
		return nil, ErrHasSolution
	}
	r := newRepair(t, given, prices, effort)
	r.dropGreedily(status, shortcut)
	optimal := r.improve()
	if x.meter.Err != nil {
		return nil, x.meter.Err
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
	effort      int64
	assumptions []sat.Lit
	member      map[sat.Lit]int32
	cost        []int
	conflicts   []*correctionSet
	best        []int32
	shortcut    Shortcut // the last that a conflict has needed, if any
}

func newRepair(t *theory, given []sat.Lit, prices Prices, effort int64) *repair {
	r := &repair{theory: t, effort: effort, assumptions: t.assuming(t.allUnits(), given), member: map[sat.Lit]int32{}}
	r.cost = make([]int, len(r.assumptions))
	for i, lit := range r.assumptions {
		if r.member[lit] = int32(i); i < len(t.Units) {
			r.cost[i] = prices.Unit(i)
		} else {
			r.cost[i] = prices.Fact(lit)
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

func (r *repair) without(dropped []int32) []sat.Lit {
	rest := slices.Clone(r.assumptions)
	for _, member := range dropped {
		rest[member] = none
	}
	return slices.DeleteFunc(rest, func(l sat.Lit) bool { return l == none })
}

// stillRefuted reports whether the shortcut sees that dropping these is not enough.
func (r *repair) stillRefuted(dropped []int32) bool {
	return r.shortcut != nil && r.refutes(r.shortcut, r.without(dropped))
}

func (r *repair) solveWithout(dropped []int32) sat.Status {
	return r.solveWithin(r.without(dropped), r.effort)
}

// record notes assumptions that cannot all hold.
func (r *repair) record(conflict []sat.Lit) *correctionSet {
	n := &correctionSet{}
	for _, lit := range conflict {
		n.members = append(n.members, r.member[lit])
	}
	r.conflicts = append(r.conflicts, n)
	return n
}

// lastConflict records the conflict that the theory has just met.
func (r *repair) lastConflict() *correctionSet {
	defer r.meter.allow(coreEffort)()
	core := minimal(sortedSet(r.solver.Core()), r.meter.stopped, func(rest []sat.Lit) ([]sat.Lit, bool) {
		refuted := r.solve(rest) == sat.Unsat
		return r.solver.Core(), refuted
	})
	return r.record(core)
}

// dropGreedily finds a first repair, from the cheapest member of each conflict.
// It starts from the answer that the theory has just given for all members.
func (r *repair) dropGreedily(status sat.Status, shortcut Shortcut) {
	for ; status == sat.Unsat; status, shortcut = r.solveOrShortcut(r.without(r.best), r.effort) {
		if shortcut != nil {
			r.shortcut = shortcut
			r.relieve()
		} else {
			r.best = append(r.best, slices.MinFunc(r.lastConflict().members, r.byCost))
		}
	}
	r.restoreSpares()
}

// relieve drops members of the conflict that the shortcut sees until the
// clauses decide the rest. A bare fit can be too hard to find.
func (r *repair) relieve() {
	conflict := r.record(r.narrow(r.shortcut, r.without(r.best)))
	for _, member := range r.bestOrder(conflict.members) {
		if r.best = append(r.best, member); !r.stillRefuted(r.best) && r.solveWithout(r.best) != sat.Unknown {
			return
		}
	}
}

// bestOrder sorts the members by cost. Those of one cost need not free as much
// as each other, so it tries a few places to start from, and takes the one that
// gets past the shortcut most cheaply.
func (r *repair) bestOrder(members []int32) (best []int32) {
	least := infinite
	for start := 0; start < len(members); start += 1 + len(members)/repairStarts {
		order := slices.Concat(members[start:], members[:start])
		slices.SortStableFunc(order, r.byCost)
		enough := sort.Search(len(order), func(n int) bool { return !r.stillRefuted(slices.Concat(r.best, order[:n])) })
		if cost := r.costOf(order[:enough]); cost < least {
			best, least = order, cost
		}
	}
	return best
}

// restoreSpares takes back whatever need not be dropped, the dearest first.
func (r *repair) restoreSpares() {
	slices.SortStableFunc(r.best, r.byCost)
	r.best = minimal(r.best, r.meter.stopped, func(dropped []int32) ([]int32, bool) {
		return dropped, !r.stillRefuted(dropped) && r.solveWithout(dropped) == sat.Sat
	})
}

// improve looks for cheaper repairs under a rising limit, and reports whether
// it proved the best one cheapest.
func (r *repair) improve() (proved bool) {
	first, least := r.costOf(r.best), r.costOf(r.best)
	search := newHittingSearch(r.meter, r.cost)
	ask := func(dropped []int32, cost int) (*correctionSet, bool) {
		if r.stillRefuted(dropped) {
			return r.record(r.without(dropped)), true
		}
		switch r.solveWithout(dropped) {
		case sat.Unsat:
			return r.lastConflict(), true
		case sat.Sat:
			r.best, least, search.limit = slices.Clone(dropped), cost, cost-1
		default:
			proved = false
		}
		return nil, false
	}
	restore := r.meter.allow(r.effort)
	proved = true
	for lowerBound := 0; lowerBound < least && proved; lowerBound = search.beyond {
		if !search.search(r.conflicts, min(lowerBound+lowerBound/8, least-1), ask) {
			proved = false
		}
	}
	restore()
	if !proved && least < first {
		r.restoreSpares()
	}
	return proved
}
