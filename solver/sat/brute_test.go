package sat

import (
	"math/rand/v2"
	"slices"
)

// An assignment is a bit mask: bit v is the value of variable v.
type assignment uint32

func (a assignment) holds(l Lit) bool { return (a>>l.Var()&1 == 1) != l.Negative() }

func allHold(lits []Lit, holds func(Lit) bool) bool {
	return !slices.ContainsFunc(lits, func(l Lit) bool { return !holds(l) })
}

// bruteModels tries every assignment.
func bruteModels(vars int, cnf *CNF, assumptions ...Lit) (models []assignment) {
	for a := range assignment(1) << vars {
		if allHold(assumptions, a.holds) && cnf.SatisfiedBy(a.holds) {
			models = append(models, a)
		}
	}
	return models
}

func seeded(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 1)) }

// randomLits may repeat a literal, or hold both literals of a variable.
func randomLits(r *rand.Rand, vars, n int) []Lit {
	lits := make([]Lit, n)
	for i := range lits {
		lits[i] = Lit(r.IntN(2 * vars))
	}
	return lits
}

func randomClause(r *rand.Rand, vars int) []Lit {
	if r.IntN(1000) == 0 {
		return nil
	}
	sizes := []int{1, 2, 2, 2, 2, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 4, 4, 4, 5, 7}
	return randomLits(r, vars, sizes[r.IntN(len(sizes))])
}

func randomCNF(r *rand.Rand, vars, clauses int) *CNF {
	cnf := new(CNF)
	for range clauses {
		cnf.Add(randomClause(r, vars)...)
	}
	return cnf
}

func random3SAT(r *rand.Rand, vars, clauses int) *CNF {
	cnf := new(CNF)
	for range clauses {
		cnf.Add(randomLits(r, vars, 3)...)
	}
	return cnf
}

func solverFor(vars int, cnf *CNF) *Solver {
	s := New()
	s.Reserve(vars)
	s.AddCNF(cnf)
	return s
}
