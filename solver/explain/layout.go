package explain

import (
	"slices"

	"github.com/thus-lang/thus/solver/sat"
)

// layout says which clauses outside the units bear on each variable.
type layout struct {
	*Problem
	isAtom      []bool
	isTwoSided  []bool
	function    []int32 // for each variable, its place in Functions or -1
	definitions lists   // for each variable, its clauses in Definitions

	// ambient is Background and the definitions that it or an atom relies on.
	// Its clauses fall into islands that share no variable.
	ambient   sat.CNF
	isAmbient []bool
	islandOf  []int32
	islands   lists

	// These are worked out when first needed.
	places    []place
	mentions  lists // for each variable, where it is in places
	unitAtoms map[int32][]sat.Var

	visited, islandSeen marks
	local               []sat.Var // valid for visited variables
}

func newLayout(p *Problem) *layout {
	l := &layout{
		Problem:    p,
		isTwoSided: make([]bool, p.Vars),
		isAtom:     make([]bool, p.Vars),
		function:   make([]int32, p.Vars),
		isAmbient:  make([]bool, p.Vars),
		unitAtoms:  map[int32][]sat.Var{},
		visited:    newMarks(p.Vars),
		islandSeen: newMarks(p.Vars),
		local:      make([]sat.Var, p.Vars),
	}
	for _, v := range p.Atoms {
		l.isAtom[v] = true
	}
	for _, v := range p.TwoSided {
		l.isTwoSided[v] = true
	}
	for v := range l.function {
		l.function[v] = -1
	}
	for f, atoms := range p.Functions {
		for _, v := range atoms {
			l.function[v] = int32(f)
		}
	}
	l.definitions = groupBy(p.Vars, func(add func(key, item int32)) {
		for i, v := range p.Defined {
			add(int32(v), int32(i))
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
	appendClauses(&l.ambient, &l.Background)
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
	l.islands = groupBy(l.Vars, func(add func(key, item int32)) {
		for c, clause := range clausesOf(&l.ambient) {
			if len(clause) > 0 {
				add(parent[clause[0].Var()], c)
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

// withoutSiblings sorts the facts and drops those that a function's value implies.
func (l *layout) withoutSiblings(facts []sat.Lit) []sat.Lit {
	valued := map[int32]bool{}
	for _, fact := range facts {
		if l.siblings(fact) != nil {
			valued[l.function[fact.Var()]] = true
		}
	}
	return slices.DeleteFunc(sortedSet(facts), func(fact sat.Lit) bool {
		return fact.Negative() && valued[l.function[fact.Var()]]
	})
}

func (l *layout) unitsAt(numbers []int) []Unit {
	units := make([]Unit, len(numbers))
	for i, u := range numbers {
		units[i] = l.Units[u]
	}
	return units
}
