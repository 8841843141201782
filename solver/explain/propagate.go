package explain

import "github.com/thus-lang/thus/solver/sat"

// unitPropagation applies unit propagation to the known facts and all units. It returns
// a move for each atom implied, in order, and last the contradiction if it meets one.
func (s *state) unitPropagation() []*move {
	s.holdKnown()
	s.enforce(s.allUnits())
	s.supposed = none
	s.restart()
	conflict := s.visitAll()
	if conflict == none {
		conflict = s.propagate()
	}
	var moves []*move
	explain := func(clause int32) *reason {
		return s.newReason(s.trace(clause, func(v sat.Var) bool { return s.isAtom[v] }))
	}
	for _, lit := range s.trail {
		if s.isAtom[lit.Var()] {
			moves = append(moves, &move{reason: explain(s.reason[lit.Var()]), derives: []sat.Lit{lit}})
		}
	}
	if conflict != none {
		moves = append(moves, &move{reason: explain(conflict), contradiction: true})
	}
	return moves
}

// visitAll visits the clauses that are unit or false by the known facts alone.
// It returns a false one, or none.
func (p *probe) visitAll() int32 {
	var short []int32
	for c, clause := range clausesOf(&p.clauses) {
		ways := 0
		for _, lit := range clause {
			ways += 1 + int(p.value[lit])
		}
		if ways < 2 {
			short = append(short, c)
		}
	}
	p.meter.Spent += int64(p.clauses.Len())
	for _, c := range short {
		if !p.visit(c) {
			return c
		}
	}
	return none
}
