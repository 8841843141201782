package explain

import (
	"context"
	"slices"

	"github.com/thus-lang/thus/solver/sat"
)

// partsEffort bounds the work on dropping spare parts.
const partsEffort = DefaultEffort / 4

// PartsUsed returns, for each of the step's Units, the parts of it (see
// Unit.PartEnds) that some of its conclusions need: ascending, and none to
// spare unless that is very hard to tell. For a contradiction, pass no conclusions. It returns ErrDoesNotFollow
// if the conclusions are not the step's.
func (s *Step) PartsUsed(ctx context.Context, conclusions []sat.Lit) ([][]int, error) {
	sc := s.layout.restrict(s.Units, s.Facts, conclusions)
	solver := sat.New()
	solver.Reserve(sc.Vars)
	solver.AddCNF(sc.denial())
	type part struct{ unit, number int }
	var parts []part
	var selectors, guarded []sat.Lit
	for u := range sc.Units {
		unit, first := &sc.Units[u], len(selectors)
		for number := range max(len(unit.PartEnds), 1) {
			parts, selectors = append(parts, part{u, number}), append(selectors, solver.NewVar().Lit())
		}
		for c, clause := range clausesOf(&unit.Clauses) {
			number, _ := slices.BinarySearch(unit.PartEnds, int(c)+1)
			guarded = append(append(guarded[:0], clause...), selectors[min(first+number, len(selectors)-1)].Not())
			solver.AddClause(guarded...)
		}
	}
	refute := func(selectors []sat.Lit) ([]sat.Lit, bool) {
		refuted := solver.Solve(ctx, selectors...) == sat.Unsat
		return solver.Core(), refuted
	}
	core, refuted := refute(selectors)
	if refuted {
		solver.SetBudget(partsEffort)
		core = minimal(sortedSet(core), func() bool { return ctx.Err() != nil }, refute)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if !refuted {
		return nil, ErrDoesNotFollow
	}
	used := make([][]int, len(s.Units))
	for _, selector := range core {
		p := parts[int(selector.Var())-sc.Vars]
		used[p.unit] = append(used[p.unit], p.number)
	}
	return used, nil
}
