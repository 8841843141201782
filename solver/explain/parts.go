package explain

import (
	"context"
	"slices"

	"github.com/thus-lang/thus/solver/sat"
)

// PartsUsed returns, for each of the step's Units, the parts of it (see
// Unit.PartEnds) that some of its conclusions need: ascending, and none to
// spare. For a contradiction, pass no conclusions. It returns ErrDoesNotFollow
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
	refute := func(selectors []sat.Lit) ([]sat.Lit, sat.Status) {
		status := solver.Solve(ctx, selectors...)
		return solver.Core(), status
	}
	core, status := refute(selectors)
	if status == sat.Sat {
		return nil, ErrDoesNotFollow
	}
	core, done := minimal(sortedSet(core), refute)
	if status == sat.Unknown || !done {
		return nil, ctx.Err()
	}
	used := make([][]int, len(s.Units))
	for _, selector := range core {
		p := parts[int(selector.Var())-sc.Vars]
		used[p.unit] = append(used[p.unit], p.number)
	}
	return used, nil
}
