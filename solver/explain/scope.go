package explain

import "github.com/thus-lang/thus/solver/sat"

// layout says which clauses outside the units bear on each variable.
type layout struct {
	*Problem
	isAtom      []bool
	function    []int32 // for each variable, its place in Functions or -1
	definitions lists   // for each variable, its clauses in Definitions

	// ambient is Background and the definitions that it or an atom relies on.
	// Its clauses fall into islands that share no variable.
	ambient   sat.CNF
	isAmbient []bool
	islandOf  []int32
	islands   lists

	visited, islandSeen marks
	local               []sat.Var // valid for visited variables
}

func newLayout(p *Problem) *layout {
	l := &layout{
		Problem:    p,
		isAtom:     make([]bool, p.Vars),
		function:   make([]int32, p.Vars),
		isAmbient:  make([]bool, p.Vars),
		visited:    newMarks(p.Vars),
		islandSeen: newMarks(p.Vars),
		local:      make([]sat.Var, p.Vars),
	}
	for _, v := range p.Atoms {
		l.isAtom[v] = true
	}
	for v := range l.function {
		l.function[v] = -1
	}
	for f, atoms := range p.Functions {
		for _, v := range atoms {
			l.function[v] = int32(f)
		}
	}
	l.definitions = groupBy(p.Vars, func(yield func(int32, int32) bool) {
		for i, v := range p.Defined {
			if !yield(int32(v), int32(i)) {
				return
			}
		}
	})
	l.collectAmbient()
	l.findIslands()
	return l
}

func (l *layout) collectAmbient() {
	reach := func(v sat.Var) {
		if !l.isAmbient[v] {
			l.isAmbient[v] = true
			for _, c := range l.definitions.of(int32(v)) {
				l.ambient.Add(l.Definitions.Clause(int(c))...)
			}
		}
	}
	for _, clause := range clausesOf(&l.Background) {
		l.ambient.Add(clause...)
	}
	for _, v := range l.Atoms {
		reach(v)
	}
	for c := 0; c < l.ambient.Len(); c++ {
		for _, lit := range l.ambient.Clause(c) {
			reach(lit.Var())
		}
	}
}

func (l *layout) findIslands() {
	parent := make([]int32, l.Vars)
	for v := range parent {
		parent[v] = int32(v)
	}
	root := func(v int32) int32 {
		for parent[v] != v {
			parent[v] = parent[parent[v]]
			v = parent[v]
		}
		return v
	}
	for _, clause := range clausesOf(&l.ambient) {
		for _, lit := range clause {
			parent[root(int32(lit.Var()))] = root(int32(clause[0].Var()))
		}
	}
	for v := range parent {
		parent[v] = root(int32(v))
	}
	l.islandOf = parent
	l.islands = groupBy(l.Vars, func(yield func(int32, int32) bool) {
		for c, clause := range clausesOf(&l.ambient) {
			if len(clause) > 0 && !yield(parent[clause[0].Var()], c) {
				return
			}
		}
	})
}

// siblings lists the atoms of the function that lit gives a value to, its own
// included. It is empty for any other literal.
func (l *layout) siblings(lit sat.Lit) []sat.Var {
	if f := l.function[lit.Var()]; f >= 0 && !lit.Negative() {
		return l.Functions[f]
	}
	return nil
}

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
func (l *layout) restrict(units []int, facts, goals []sat.Lit) *scope {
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
	for i, u := range units {
		s.Units[i] = Unit{Cost: l.Units[u].Cost, PartEnds: l.Units[u].PartEnds}
		for _, clause := range clausesOf(&l.Units[u].Clauses) {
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
	for _, part := range []*sat.CNF{&s.Background, &s.Definitions} {
		for _, clause := range clausesOf(part) {
			cnf.Add(clause...)
		}
	}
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
