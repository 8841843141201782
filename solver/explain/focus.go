package explain

import (
	"iter"
	"slices"

	"github.com/thus-lang/thus/solver/sat"
)

// focus lists the atoms in the theory's last refutation, and those nearest to them.
func (t *theory) focus() []sat.Var {
	if len(t.Atoms) <= focusSize {
		return t.Atoms
	}
	atoms := t.atomsNear(t.split(t.solver.Core()))
	enough := len(atoms) + focusSize
	t.visited.clear()
	reached := slices.Clone(atoms)
	for _, v := range reached {
		t.visited.add(int32(v))
	}
	for i := 0; i < len(reached) && len(atoms) < enough; i++ {
		for v := range t.neighbours(reached[i]) {
			if !t.visited.add(int32(v)) {
				continue
			}
			if reached = append(reached, v); t.isAtom[v] {
				if atoms = append(atoms, v); len(atoms) == enough {
					break
				}
			}
		}
	}
	return atoms
}

// neighbours yields the variables that share a clause with v, some of them many times.
func (ix *index) neighbours(v sat.Var) iter.Seq[sat.Var] {
	return func(yield func(sat.Var) bool) {
		for _, r := range slices.Concat(ix.runsOf(v.Lit()), ix.runsOf(v.Lit().Not())) {
			for _, u := range ix.uses[r.from:r.to] {
				for _, lit := range ix.clauses.Clause(int(u.clause)) {
					if !yield(lit.Var()) {
						return
					}
				}
			}
		}
	}
}
