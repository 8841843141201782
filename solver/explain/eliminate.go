package explain

import (
	"slices"

	"github.com/thus-lang/thus/solver/sat"
)

// eliminator resolves away the helper variables that only one unit sees, where
// that makes the unit no longer. The unit still says the same of everything
// else, and a counter-model no longer breaks it merely by a stale helper.
type eliminator struct {
	user    []int32
	clauses [][]sat.Lit
	gone    []bool
	within  map[sat.Lit][]int32 // the clauses that hold each helper literal
}

func newEliminator(user []int32) *eliminator { return &eliminator{user: user} }

// eliminate simplifies the clauses of one unit. The result is valid until the next call.
func (e *eliminator) eliminate(clauses [][]sat.Lit) [][]sat.Lit {
	e.clauses, e.gone, e.within = e.clauses[:0], e.gone[:0], nil
	for _, clause := range clauses {
		e.add(clause)
	}
	helpers := make([]sat.Var, 0, len(e.within))
	for lit := range e.within {
		helpers = append(helpers, lit.Var())
	}
	for _, v := range sortedSet(helpers) {
		e.resolveAway(v)
	}
	kept := e.clauses[:0]
	for c, clause := range e.clauses {
		if !e.gone[c] {
			kept = append(kept, clause)
		}
	}
	return kept
}

func (e *eliminator) add(clause []sat.Lit) {
	for _, lit := range clause {
		if e.user[lit.Var()] < 0 {
			continue
		}
		if e.within == nil {
			e.within = map[sat.Lit][]int32{}
		}
		e.within[lit] = append(e.within[lit], int32(len(e.clauses)))
	}
	e.clauses, e.gone = append(e.clauses, clause), append(e.gone, false)
}

func (e *eliminator) resolveAway(v sat.Var) {
	isGone := func(c int32) bool { return e.gone[c] }
	with := slices.DeleteFunc(slices.Clone(e.within[v.Lit()]), isGone)
	without := slices.DeleteFunc(slices.Clone(e.within[v.Lit().Not()]), isGone)
	if len(with)*len(without) > maxResolutions {
		return
	}
	old := slices.Concat(with, without)
	room := 0
	for _, c := range old {
		room += len(e.clauses[c])
	}
	var resolvents [][]sat.Lit
	for _, a := range with {
		for _, b := range without {
			if resolvent, ok := resolve(e.clauses[a], e.clauses[b], v.Lit()); ok {
				if room -= len(resolvent); room < 0 {
					return
				}
				resolvents = append(resolvents, resolvent)
			}
		}
	}
	for _, c := range old {
		e.gone[c] = true
	}
	for _, resolvent := range resolvents {
		e.add(resolvent)
	}
}

// resolve joins a clause with the pivot and one with its negation. It reports
// false when the result says nothing new.
func resolve(a, b []sat.Lit, pivot sat.Lit) ([]sat.Lit, bool) {
	if slices.Contains(a, pivot.Not()) || slices.Contains(b, pivot) {
		return nil, false
	}
	joined := slices.DeleteFunc(slices.Concat(a, b), func(lit sat.Lit) bool { return lit.Var() == pivot.Var() })
	slices.Sort(joined)
	joined = slices.Compact(joined)
	for i := 1; i < len(joined); i++ {
		if joined[i] == joined[i-1].Not() {
			return nil, false
		}
	}
	return joined, true
}
