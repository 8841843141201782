package sat

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"
)

// A question is a random formula with a projection and assumptions.
type question struct {
	vars        int
	cnf         *CNF
	over        []Var
	assumptions []Lit
}

func randomQuestion(r *rand.Rand) question {
	q := question{vars: 1 + r.IntN(11)}
	q.cnf = randomCNF(r, q.vars, r.IntN(3*q.vars))
	for range r.IntN(3) {
		addGate(q.cnf, randomLits(r, q.vars, 3))
	}
	density := r.Float64() + 0.2
	for _, v := range r.Perm(q.vars) {
		if r.Float64() < density {
			q.over = append(q.over, Var(v))
		}
	}
	q.assumptions = randomLits(r, q.vars, r.IntN(5)/2)
	return q
}

// addGate makes the first literal the conjunction of the other two.
func addGate(cnf *CNF, l []Lit) {
	cnf.Add(l[0].Not(), l[1])
	cnf.Add(l[0].Not(), l[2])
	cnf.Add(l[0], l[1].Not(), l[2].Not())
}

func (q question) project(holds func(Lit) bool) (a assignment) {
	for _, v := range q.over {
		if holds(v.Lit()) {
			a |= 1 << v
		}
	}
	return a
}

func (q question) projectedModels() (models []assignment) {
	for _, model := range bruteModels(q.vars, q.cnf, q.assumptions...) {
		models = append(models, q.project(model.holds))
	}
	slices.Sort(models)
	return slices.Compact(models)
}

func TestEnumerateAgreesWithBruteForce(t *testing.T) {
	for seed := range 1500 {
		q := randomQuestion(seeded(seed))
		s := solverFor(q.vars, q.cnf)
		var got []assignment
		status := s.Enumerate(t.Context(), q.over, q.assumptions, func() bool {
			if !q.cnf.SatisfiedBy(s.Value) {
				t.Fatalf("seed %d: %v is no model", seed, s.Model())
			}
			got = append(got, q.project(s.Value))
			return true
		})
		slices.Sort(got)
		if want := q.projectedModels(); status != Unsat || !slices.Equal(got, want) {
			t.Fatalf("seed %d: %v after %v, want %v", seed, status, got, want)
		}
		checkSolve(t, s, q.cnf, nil)
	}
}

func TestBackboneAgreesWithBruteForce(t *testing.T) {
	for seed := range 1500 {
		q := randomQuestion(seeded(seed))
		models := q.projectedModels()
		var want []Lit
		for _, v := range q.over {
			for _, l := range []Lit{v.Lit(), v.Lit().Not()} {
				if len(models) > 0 && !slices.ContainsFunc(models, func(a assignment) bool { return !a.holds(l) }) {
					want = append(want, l)
				}
			}
		}
		s := solverFor(q.vars, q.cnf)
		got, status := s.Backbone(t.Context(), q.over, q.assumptions...)
		if status == Unknown || (status == Sat) != (len(models) > 0) || !slices.Equal(got, want) {
			t.Fatalf("seed %d: %v %v, want %v", seed, status, got, want)
		}
		checkSolve(t, s, q.cnf, nil)
	}
}

func TestCountAgreesWithBruteForce(t *testing.T) {
	for seed := range 1500 {
		q := randomQuestion(seeded(seed))
		want := big.NewInt(int64(len(q.projectedModels())))
		if got, err := Count(t.Context(), q.cnf, q.over, q.assumptions...); err != nil || got.Cmp(want) != 0 {
			t.Fatalf("seed %d: %v, %v, want %v", seed, got, err, want)
		}
		for i, got := range countByEachMethod(t, q) {
			if got.Cmp(want) != 0 {
				t.Fatalf("seed %d: method %d counts %v, want %v", seed, i, got, want)
			}
		}
	}
}

// countByEachMethod runs the counters alone, in short turns. In a race over a
// small problem, enumeration would answer first.
func countByEachMethod(t *testing.T, q question) (totals []*big.Int) {
	s := newSplitter(newProblem(q.cnf, q.over, q.assumptions))
	if !s.simplify() {
		return nil
	}
	parts, free := s.split(s.whole())
	for _, method := range countingMethods() {
		total := new(big.Int).Lsh(big.NewInt(1), free)
		for _, part := range parts {
			r := runner{problem: s.extract(part), method: method}
			var n *big.Int
			for n == nil {
				n = r.run(t.Context(), 50)
			}
			r.close()
			total.Mul(total, n)
		}
		totals = append(totals, total)
	}
	return totals
}

// Formulas too large for brute force bring deep searches, restarts and long
// runs of dead ends.
func TestCountersAgreeWithEnumeration(t *testing.T) {
	for seed := range 12 {
		r := seeded(seed)
		q := question{vars: 60, cnf: random3SAT(r, 60, 240+2*seed), over: upTo[Var](25 + 3*seed)}
		want := int64(0)
		solverFor(q.vars, q.cnf).Enumerate(t.Context(), q.over, nil, func() bool { want++; return true })
		for i, got := range countByEachMethod(t, q) {
			if got.Int64() != want {
				t.Fatalf("seed %d: method %d counts %v, enumeration %d", seed, i, got, want)
			}
		}
	}
}
