package sat

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// TestSumsAgreeWithBruteForce adds sums, with repeated and opposite literals, between calls.
func TestSumsAgreeWithBruteForce(t *testing.T) {
	const vars = 10
	var over []Var
	for v := range Var(vars) {
		over = append(over, v)
	}
	holds := func(assignment int, l Lit) bool { return (assignment>>l.Var()&1 == 1) != l.Negative() }
	for seed := range uint64(300) {
		random, solver := rand.New(rand.NewPCG(seed, 0)), New()
		models := random.Perm(1 << vars)
		for len(models) > 0 {
			parts, total, heaviest := make([]Weighted, 2+random.IntN(9)), int64(0), 1+random.Int64N(2)*9
			for i := range parts {
				parts[i] = Weighted{Lit(random.IntN(2 * vars)), 1 + random.Int64N(heaviest)}
				total += parts[i].Weight
			}
			limit := total/3 + random.Int64N(total/3+1)
			models = slices.DeleteFunc(models, func(assignment int) bool {
				var used int64
				for _, part := range parts {
					if holds(assignment, part.Lit) {
						used += part.Weight
					}
				}
				return used > limit
			})
			solver.AddAtMost(parts, limit)

			assumed := []Lit{Lit(random.IntN(2 * vars)), Lit(random.IntN(2 * vars))}
			modelsUnder := func(lits []Lit) (count int) {
				for _, assignment := range models {
					if !slices.ContainsFunc(lits, func(l Lit) bool { return !holds(assignment, l) }) {
						count++
					}
				}
				return count
			}
			if solver.Solve(t.Context(), assumed...) == Unsat && modelsUnder(solver.Core()) > 0 {
				t.Fatalf("seed %d: the core %v has a model", seed, solver.Core())
			}
			got := 0
			solver.Enumerate(t.Context(), over, assumed[:1], func() bool { got++; return true })
			if want := modelsUnder(assumed[:1]); got != want {
				t.Fatalf("seed %d: %d models, want %d", seed, got, want)
			}
		}
	}
}
