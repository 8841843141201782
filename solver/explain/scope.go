package explain

import (
	"slices"

	"github.com/thus-lang/thus/solver/sat"
)

// scope is the part of a problem that some units and facts can reach, as a
// small problem of its own. Its units are those units, in the same order.
type scope struct {
	Problem
	global []sat.Var // for each of its variables, the one in the whole problem
	facts  []sat.Lit
	goals  []sat.Lit
}

// restrict cuts out the scope of the units, facts and goals. With neither
// units nor facts, Background is the subject, and all of it is kept.
func (l *layout) restrict(units []Unit, facts, goals []sat.Lit) *scope {
	l.visited.clear()
	l.islandSeen.clear()
	s := &scope{}
	s.facts = l.localise(s, nil, facts)
	s.goals = l.localise(s, nil, goals)
	var buffer []sat.Lit
	copyTo := func(cnf *sat.CNF, clause []sat.Lit) {
		buffer = l.localise(s, buffer[:0], clause)
		cnf.Add(buffer...)
	}
	s.Units = make([]Unit, len(units))
	for i := range units {
		s.Units[i] = Unit{Cost: units[i].Cost, PartEnds: units[i].PartEnds}
		for _, clause := range clausesOf(&units[i].Clauses) {
			copyTo(&s.Units[i].Clauses, clause)
		}
	}
	whole := len(units) == 0 && len(facts) == 0
	if whole {
		for _, clause := range clausesOf(&l.ambient) {
			copyTo(&s.Background, clause)
		}
	}
	for i := 0; i < len(s.global); i++ {
		switch v := s.global[i]; {
		case !l.isAmbient[v]:
			for _, c := range l.definitions.of(int32(v)) {
				copyTo(&s.Definitions, l.Definitions.Clause(int(c)))
				s.Defined = append(s.Defined, sat.Var(i))
			}
		case !whole && l.islandSeen.add(l.islandOf[v]):
			for _, c := range l.islands.of(l.islandOf[v]) {
				copyTo(&s.Background, l.ambient.Clause(int(c)))
			}
		}
	}
	l.copyAtoms(s)
	s.Vars = len(s.global)
	return s
}

// localise appends the scope's names for the literals, making new ones as needed.
func (l *layout) localise(s *scope, to, lits []sat.Lit) []sat.Lit {
	for _, lit := range lits {
		v := lit.Var()
		if l.visited.add(int32(v)) {
			l.local[v] = sat.Var(len(s.global))
			s.global = append(s.global, v)
		}
		to = append(to, l.local[v].Lit()|lit&1)
	}
	return to
}

func (l *layout) copyAtoms(s *scope) {
	for i, v := range s.global {
		if !l.isAtom[v] {
			continue
		}
		s.Atoms = append(s.Atoms, sat.Var(i))
		if atoms := l.siblings(v.Lit()); len(atoms) > 0 && atoms[0] == v {
			function := make([]sat.Var, len(atoms))
			for j, atom := range atoms {
				function[j] = l.local[atom] // a function lies on one island
			}
			s.Functions = append(s.Functions, function)
		}
	}
}

// outer is the whole problem's name for a literal of the scope.
func (s *scope) outer(lit sat.Lit) sat.Lit { return s.global[lit.Var()].Lit() | lit&1 }

func (s *scope) outerSet(lits []sat.Lit) []sat.Lit {
	outer := make([]sat.Lit, len(lits))
	for i, lit := range lits {
		outer[i] = s.outer(lit)
	}
	return sortedSet(outer)
}

// denial says that the facts hold and some goal does not. It has a model along
// with the units exactly when the step is wrong. No goals stand for a contradiction.
func (s *scope) denial() *sat.CNF {
	var cnf sat.CNF
	appendClauses(&cnf, &s.Background)
	appendClauses(&cnf, &s.Definitions)
	for _, fact := range s.facts {
		cnf.Add(fact)
	}
	if len(s.goals) > 0 {
		cnf.Add(negated(s.goals)...)
	}
	return &cnf
}

func negated(lits []sat.Lit) []sat.Lit {
	opposite := make([]sat.Lit, len(lits))
	for i, lit := range lits {
		opposite[i] = lit.Not()
	}
	return opposite
}

// atomsNear lists the atoms that the units and facts could say something about.
func (l *layout) atomsNear(units []int32, facts []sat.Lit) []sat.Var {
	var atoms []sat.Var
	if len(facts) > 0 || len(units) == 0 {
		atoms = l.restrict(nil, facts, nil).outerAtoms()
	}
	for _, u := range units {
		if _, listed := l.unitAtoms[u]; !listed {
			l.unitAtoms[u] = l.restrict(l.Units[u:u+1], nil, nil).outerAtoms()
		}
		atoms = append(atoms, l.unitAtoms[u]...)
	}
	l.visited.clear()
	return slices.DeleteFunc(atoms, func(v sat.Var) bool { return !l.visited.add(int32(v)) })
}

func (s *scope) outerAtoms() []sat.Var {
	atoms := make([]sat.Var, len(s.Atoms))
	for i, v := range s.Atoms {
		atoms[i] = s.global[v]
	}
	return atoms
}
