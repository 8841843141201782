package totals

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/compiler/term/termtest"
)

// TestAnyPricesGiveATrueBoundAndTrueFormulas quotes both before the prices have settled and after.
func TestAnyPricesGiveATrueBoundAndTrueFormulas(t *testing.T) {
	var solvable, exact int
	for seed := range uint64(60) {
		random, m := rand.New(rand.NewPCG(seed, 3)), model.New()
		terms, shift := m.Terms, termtest.Declare(m, "shift", termtest.Range(0, 2), termtest.Range(1, 5))
		total := func(parts int) term.Number {
			sum := terms.NewSum()
			for range parts {
				sum.AddIf(random.Int64N(9)-2, terms.Has(shift.Var(random.IntN(5)), random.Int64N(3)))
			}
			n, _ := sum.Total()
			return n
		}
		termtest.Tell(m, terms.AtLeast(total(6), 6))
		termtest.Tell(m, terms.AtMost(total(6), 8))
		termtest.Tell(m, terms.Or(terms.Has(shift.Var(0), 0), terms.Less(terms.Variable(shift.Var(0)), terms.Variable(shift.Var(1)))))
		cost := total(12)
		market := Read(t.Context(), m, term.True).Market(t.Context(), cost)
		best, bound := int64(math.MaxInt64), int64(0)
		for _, work := range []int64{100, 100_000} {
			market.Advance(t.Context(), work)
			quote := market.Quote()
			bound = quote.Least()
			for a := range termtest.Assignments(terms) {
				if values := terms.Evaluate(a); model.Confirm(values, m.Units, term.True) == nil {
					value := values.Value(cost)
					if best = min(best, value); value < bound || !terms.Evaluate(a).Holds(quote.Implied(value)) {
						t.Fatalf("seed %d: %v costs %d, against a bound of %d or what that implies", seed, a, value, bound)
					}
				}
			}
		}
		if best < math.MaxInt64 {
			solvable++
		}
		if best == bound {
			exact++
		}
	}
	if exact < solvable/3 {
		t.Errorf("only %d of %d bounds were the best value", exact, solvable)
	}
}
