package explain

import (
	"slices"

	"github.com/thus-lang/thus/solver/sat"
)

// index holds a problem's clauses as the searches want them. Every clause has
// an owner: a unit, or always for what is in force in every step. A definition
// that one unit alone relies on belongs to that unit.
type index struct {
	*layout
	always  int32
	clauses sat.CNF
	owner   []int32

	// The uses of a literal come in one run for each owner, so that a search
	// passes over an inactive unit at once, however large it is.
	runStarts []int32
	runs      []run
	uses      []use
}

type run struct {
	owner, from, to int32
}

// use is an occurrence of a literal in a clause. It holds the rest of a short
// clause, and of a long one a literal that may settle it unread.
type use struct {
	clause int32
	second sat.Lit
	third  sat.Lit // none in a binary clause, and long if there are more than three
}

const long = -2

func newUse(c int32, clause []sat.Lit, lit sat.Lit) use {
	at := slices.Index(clause, lit)
	u := use{c, clause[(at+1)%len(clause)], long}
	switch len(clause) {
	case 1, 2:
		u.third = none
	case 3:
		u.third = clause[(at+2)%3]
	}
	return u
}

// Who relies on a variable, when it is not exactly one unit.
const (
	nobody  int32 = -1
	several int32 = -2
)

func newIndex(p *Problem) *index {
	ix := &index{layout: newLayout(p), always: int32(len(p.Units))}
	user := ix.users()
	owned := groupBy(len(p.Units)+1, func(add func(key, item int32)) {
		for c, v := range p.Defined {
			owner := user[v]
			if owner == several {
				owner = ix.always
			}
			if owner != nobody && !ix.isAmbient[v] {
				add(owner, int32(c))
			}
		}
	})
	var clauses [][]sat.Lit
	add := func(owner int32, own *sat.CNF, simplify func([][]sat.Lit) [][]sat.Lit) {
		clauses = clauses[:0]
		for _, clause := range clausesOf(own) {
			clauses = append(clauses, clause)
		}
		for _, c := range owned.of(owner) {
			clauses = append(clauses, p.Definitions.Clause(int(c)))
		}
		for _, clause := range simplify(clauses) {
			ix.clauses.Add(clause...)
			ix.owner = append(ix.owner, owner)
		}
	}
	helpers := newEliminator(user)
	for u := range p.Units {
		add(int32(u), &p.Units[u].Clauses, helpers.eliminate)
	}
	add(ix.always, &ix.ambient, func(all [][]sat.Lit) [][]sat.Lit { return all })
	ix.listUses()
	return ix
}

// users finds who relies on each variable, directly or through definitions.
// Atoms and ambient variables belong to everybody.
func (ix *index) users() []int32 {
	user := make([]int32, ix.Vars)
	for v := range user {
		user[v] = nobody
		if ix.isAmbient[v] {
			user[v] = several
		}
	}
	var changed []sat.Var
	claim := func(clause []sat.Lit, by int32) {
		for _, lit := range clause {
			switch v := lit.Var(); user[v] {
			case by, several:
			case nobody:
				user[v], changed = by, append(changed, v)
			default:
				user[v], changed = several, append(changed, v)
			}
		}
	}
	for u := range ix.Units {
		for _, clause := range clausesOf(&ix.Units[u].Clauses) {
			claim(clause, int32(u))
		}
	}
	for i := 0; i < len(changed); i++ {
		for _, c := range ix.definitions.of(int32(changed[i])) {
			claim(ix.Definitions.Clause(int(c)), user[changed[i]])
		}
	}
	return user
}

func (ix *index) listUses() {
	containing := groupBy(2*ix.Vars, func(add func(key, item int32)) {
		for c, clause := range clausesOf(&ix.clauses) {
			for _, lit := range clause {
				add(int32(lit), c)
			}
		}
	})
	ix.uses = make([]use, 0, len(containing.items))
	ix.runStarts = make([]int32, 1, 2*ix.Vars+1)
	for lit := range sat.Lit(2 * ix.Vars) {
		owner := nobody
		for _, c := range containing.of(int32(lit)) {
			if ix.owner[c] != owner {
				owner = ix.owner[c]
				ix.runs = append(ix.runs, run{owner: owner, from: int32(len(ix.uses))})
			}
			ix.uses = append(ix.uses, newUse(c, ix.clauses.Clause(int(c)), lit))
			ix.runs[len(ix.runs)-1].to = int32(len(ix.uses))
		}
		ix.runStarts = append(ix.runStarts, int32(len(ix.runs)))
	}
}

func (ix *index) runsOf(lit sat.Lit) []run {
	return ix.runs[ix.runStarts[lit]:ix.runStarts[lit+1]]
}

func (ix *index) allUnits() []int32 {
	units := make([]int32, len(ix.Units))
	for u := range units {
		units[u] = int32(u)
	}
	return units
}
