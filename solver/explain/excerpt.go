package explain

import (
	"iter"
	"slices"

	"github.com/thus-lang/thus/solver/sat"
)

// excerpt is some parts of a step's units. What it proves, the units prove.
type excerpt struct {
	units []Unit
	parts [][]int // for each unit, the numbers that its parts have in the whole; nil if it is whole
}

// place is a clause of a unit, or of Definitions if the unit is none.
type place struct {
	unit, clause int32
}

// excerpts yields ever more of the units around some literals, and last all of
// them. So a step that uses a few instances of a large unit is checked in a time
// that does not depend on the rest.
func (l *layout) excerpts(units []int, around []sat.Lit) iter.Seq[excerpt] {
	return func(yield func(excerpt) bool) {
		whole, size := excerpt{units: l.unitsAt(units)}, 0
		for _, u := range units {
			size += l.Units[u].Clauses.Len()
		}
		for reach := firstExcerpt; 8*reach < size; reach *= 8 {
			if !yield(l.excerptOf(units, l.placesNear(units, around, reach))) {
				return
			}
		}
		yield(whole)
	}
}

// placesNear lists the units' clauses among about that many nearest to the literals.
func (l *layout) placesNear(units []int, around []sat.Lit, reach int) (near []place) {
	if l.places == nil {
		l.listPlaces()
	}
	l.visited.clear()
	var reached []sat.Var
	visit := func(lits []sat.Lit) {
		for _, lit := range lits {
			if l.visited.add(int32(lit.Var())) {
				reached = append(reached, lit.Var())
			}
		}
	}
	visit(around)
	for i := 0; i < len(reached) && reach > 0; i++ {
		for _, sibling := range l.siblings(reached[i].Lit()) {
			visit([]sat.Lit{sibling.Lit()})
		}
		for _, at := range l.mentions.of(int32(reached[i])) {
			switch p := l.places[at]; {
			case p.unit == none:
				visit(l.Definitions.Clause(int(p.clause)))
			case slices.Contains(units, int(p.unit)):
				visit(l.Units[p.unit].Clauses.Clause(int(p.clause)))
				near = append(near, p)
			default:
				continue
			}
			reach--
		}
	}
	return near
}

func (l *layout) listPlaces() {
	var clauses [][]sat.Lit
	add := func(unit int32, cnf *sat.CNF) {
		for c, clause := range clausesOf(cnf) {
			l.places, clauses = append(l.places, place{unit, c}), append(clauses, clause)
		}
	}
	add(none, &l.Definitions)
	for u := range l.Units {
		add(int32(u), &l.Units[u].Clauses)
	}
	l.mentions = groupBy(l.Vars, func(add func(key, item int32)) {
		for at, clause := range clauses {
			for _, lit := range clause {
				add(int32(lit.Var()), int32(at))
			}
		}
	})
}

// excerptOf takes the parts that hold these clauses. Of a unit that has no
// parts it takes the clauses themselves.
func (l *layout) excerptOf(units []int, places []place) excerpt {
	e := excerpt{units: make([]Unit, len(units)), parts: make([][]int, len(units))}
	for i, u := range units {
		whole, cut := &l.Units[u], &e.units[i]
		var clauses, parts []int
		for _, p := range places {
			if int(p.unit) == u {
				clauses, parts = append(clauses, int(p.clause)), append(parts, whole.partOf(int(p.clause)))
			}
		}
		if len(whole.PartEnds) == 0 {
			for _, c := range sortedSet(clauses) {
				cut.Clauses.Add(whole.Clauses.Clause(c)...)
			}
			continue
		}
		e.parts[i] = sortedSet(parts)
		for _, part := range e.parts[i] {
			for c := whole.partStart(part); c < whole.PartEnds[part]; c++ {
				cut.Clauses.Add(whole.Clauses.Clause(c)...)
			}
			cut.PartEnds = append(cut.PartEnds, cut.Clauses.Len())
		}
	}
	return e
}

// number is the place in the whole unit of a part of the excerpt.
func (e excerpt) number(unit, part int) int {
	if e.parts == nil || e.parts[unit] == nil {
		return part
	}
	return e.parts[unit][part]
}
