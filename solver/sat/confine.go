package sat

// confinement is the literals that hold until Release. They share the first
// level, whose decision is a guard that implies them all.
type confinement struct {
	lits  []Lit
	guard Lit
	level int32 // 1 while there is a confinement, and otherwise 0
	until int64 // the number of conflicts at which a search gives up
}

// Confine is for a great many assumptions that will not be made again, as in a neighbourhood
// search. Until Release, each call must assume the guard first, which stands for them all. They
// propagate together, and the guard takes their place in learnt clauses, which keeps those short.
func (s *Solver) Confine(lits []Lit) (guard Lit) {
	s.reserveFor(lits...)
	s.confinement = confinement{lits, s.NewVar().Lit(), 1, Unlimited}
	return s.confinement.guard
}

// AllowConflicts makes the searches within a confinement answer Unknown after so many more conflicts.
// Unlike work, these measure how hard the part is that was left open, whatever the size of the rest.
func (s *Solver) AllowConflicts(conflicts int64) { s.confinement.until = s.conflicts + conflicts }

func (s *Solver) outOfConflicts() bool {
	return s.confinement.level > 0 && s.conflicts >= s.confinement.until
}

// Release ends a confinement. The clauses that were learnt within it are of no more use.
func (s *Solver) Release() {
	s.backtrack(0)
	s.AddClause(s.confinement.guard.Not())
	s.confinement = confinement{}
}

// confine follows the decision of the guard, and fails if one of its literals is false.
func (s *Solver) confine() bool {
	c := &s.confinement
	s.work += int64(len(c.lits))
	for _, l := range c.lits {
		switch s.values[l] {
		case unset:
			s.assign(l, binaryReason(c.guard.Not()))
		case isFalse:
			s.backtrack(0)
			s.core = append(s.core, c.guard)
			return false
		}
	}
	return true
}
