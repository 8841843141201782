package explain

import (
	"context"
	"slices"

	"github.com/thus-lang/thus/solver/sat"
)

// PartsUsed returns, for each of the step's Units, the parts of it (see
// Unit.PartEnds) that some of its conclusions need: ascending, and none to spare
// unless that is very hard to tell. For a contradiction, pass no conclusions.
// It returns ErrDoesNotFollow if the conclusions are not the step's.
func (s *Step) PartsUsed(ctx context.Context, conclusions []sat.Lit) ([][]int, error) {
	if s.ByShortcut {
		return allParts(s.layout.unitsAt(s.Units)), nil
	}
	for e := range s.layout.excerpts(s.Units, slices.Concat(s.Facts, conclusions)) {
		used, enough := s.layout.restrict(e.units, s.Facts, conclusions).partsUsed(ctx)
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if !enough {
			continue
		}
		for u, parts := range used {
			for i, part := range parts {
				parts[i] = e.number(u, part)
			}
		}
		return used, nil
	}
	return nil, ErrDoesNotFollow
}

func allParts(units []Unit) [][]int {
	parts := make([][]int, len(units))
	for u := range units {
		for part := range units[u].parts() {
			parts[u] = append(parts[u], part)
		}
	}
	return parts
}

// partsUsed finds few parts of the scope's units that prove its goals, if all of them do.
func (s *scope) partsUsed(ctx context.Context) (used [][]int, enough bool) {
	solver := sat.New()
	solver.Reserve(s.Vars)
	solver.AddCNF(s.denial())
	type part struct{ unit, number int }
	var parts []part
	var selectors, guarded []sat.Lit
	for u := range s.Units {
		unit, first := &s.Units[u], len(selectors)
		for number := range unit.parts() {
			parts, selectors = append(parts, part{u, number}), append(selectors, solver.NewVar().Lit())
		}
		for c, clause := range clausesOf(&unit.Clauses) {
			guarded = append(append(guarded[:0], clause...), selectors[first+unit.partOf(int(c))].Not())
			solver.AddClause(guarded...)
		}
	}
	status := solver.Solve(ctx, selectors...)
	if status != sat.Unsat {
		return nil, false
	}
	solver.SetBudget(partsEffort)
	core := minimal(sortedSet(solver.Core()), func() bool { return status == sat.Unknown }, func(rest []sat.Lit) ([]sat.Lit, bool) {
		status = solver.Solve(ctx, rest...)
		return solver.Core(), status == sat.Unsat
	})
	used = make([][]int, len(s.Units))
	for _, selector := range core {
		p := parts[int(selector.Var())-s.Vars]
		used[p.unit] = append(used[p.unit], p.number)
	}
	return used, true
}
