package totals

import (
	"math/rand/v2"
	"testing"
)

// With whole bounds on single amounts and on their differences, there is a
// solution in fractions exactly when there is one in whole numbers.
func TestAnExcessIsFoundExactlyWhenThereIsNoSolution(t *testing.T) {
	const amounts, most = 3, 3
	rng := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		var rows []exactRow
		for i := range amounts + rng.IntN(5) {
			r, plus, minus := zeros(amounts+1), rng.IntN(amounts), rng.IntN(amounts)
			if i < amounts {
				r[i].SetInt64(1)
				r.limit().SetInt64(most)
			} else {
				r[plus].SetInt64(1)
				r[minus].SetInt64(-1)
				r.limit().SetInt64(rng.Int64N(5) - 3)
			}
			rows = append(rows, r)
		}
		solvable := false
		for point := range int64(1 << (2 * amounts)) {
			holds := true
			for _, r := range rows {
				var sum int64
				for i := range amounts {
					sum += r[i].Num().Int64() * (point >> (2 * i) & most)
				}
				holds = holds && sum <= r.limit().Num().Int64()
			}
			solvable = solvable || holds
		}
		multiples := findExcess(t.Context(), rows)
		if solvable != (multiples == nil) || !solvable && !provesExcess(rows, multiples) {
			t.Fatalf("%v: solvable is %v, but the multiples are %v", rows, solvable, multiples)
		}
	}
}
