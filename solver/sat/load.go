package sat

import "slices"

// AddClause requires one of the literals to hold. It may be empty, repeat a
// literal or be a tautology. The solver does not keep the slice.
func (s *Solver) AddClause(lits ...Lit) {
	s.reserveFor(lits...)
	s.addClause(lits)
}

// AddCNF adds every clause of the formulas, and does not keep them.
func (s *Solver) AddCNF(cnfs ...*CNF) {
	vars, clauses := 0, 0
	for _, cnf := range cnfs {
		vars, clauses = max(vars, cnf.Vars()), clauses+cnf.Len()
	}
	s.Reserve(vars)
	// Sizing takes a pass over all variables, which a small addition does not repay.
	if clauses > s.Vars()/4 {
		s.makeRoomFor(cnfs)
	}
	for _, cnf := range cnfs {
		for i := range cnf.Len() {
			s.addClause(cnf.Clause(i))
		}
	}
}

func (s *Solver) makeRoomFor(cnfs []*CNF) {
	watches := make([]int32, len(s.values))
	words := 0
	for _, cnf := range cnfs {
		for i := range cnf.Len() {
			clause := cnf.Clause(i)
			if len(clause) >= 2 {
				watches[clause[0]]++
				watches[clause[1]]++
			}
			if len(clause) > 2 {
				words += headerSize + len(clause)
			}
		}
	}
	s.watches.makeRoom(watches)
	s.clauses = slices.Grow(s.clauses, words+words/8)
}

func (s *Solver) addClause(lits []Lit) {
	clause, needed := s.simplify(lits)
	if !needed || s.refuted {
		return
	}
	if len(s.levels) > 0 && !s.moveUnfalsifiedFirst(clause) {
		s.backtrack(0)
	}
	switch len(clause) {
	case 0:
		s.refuted = true
	case 1:
		s.assign(clause[0], noReason)
	default:
		s.attach(clause, 0)
	}
}

// simplify drops repeated literals and those that are false for good. A clause
// that always holds is not needed. The result lives in s.scratch.
func (s *Solver) simplify(lits []Lit) (clause []Lit, needed bool) {
	marks := s.analysis.marks
	clause, needed = s.scratch[:0], true
	for _, l := range lits {
		switch value := s.rootValue(l); {
		case value == isTrue || marks[l.Var()] == signMark(l.Not()):
			needed = false
		case value == unset && marks[l.Var()] == unmarked:
			marks[l.Var()] = signMark(l)
			clause = append(clause, l)
		}
	}
	for _, l := range clause {
		marks[l.Var()] = unmarked
	}
	s.scratch = clause
	return clause, needed
}

// moveUnfalsifiedFirst looks for two literals that can be watched without
// giving up the trail of the last call.
func (s *Solver) moveUnfalsifiedFirst(clause []Lit) bool {
	found := 0
	for i, l := range clause {
		if s.values[l] != isFalse {
			clause[found], clause[i] = l, clause[found]
			if found++; found == 2 {
				return true
			}
		}
	}
	return false
}

// attach stores a clause of two or more literals and watches the first two.
// It returns the clause as a reason for its first literal.
func (s *Solver) attach(clause []Lit, glue int32) reason {
	ref, why := binary, binaryReason(clause[1])
	if len(clause) > 2 {
		ref = s.clauses.add(clause, glue)
		why = reason(ref)
	}
	s.watches.add(clause[0], watch{clause[1], ref})
	s.watches.add(clause[1], watch{clause[0], ref})
	return why
}
