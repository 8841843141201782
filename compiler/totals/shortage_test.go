package totals

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
)

// Each rota has 3 people on 2 days, who are off (0) or on one of two shifts.
func TestShortagesAgainstBruteForce(t *testing.T) {
	const people, days, values = 3, 2, 3
	found := 0
	for seed := range uint64(120) {
		r, m := rand.New(rand.NewPCG(seed, 5)), model.New()
		terms := m.Terms
		for range people * days {
			terms.NewVariable(term.Domain{High: values - 1})
		}
		shift := func(p, d int) term.Number { return terms.Variable(term.Var(p*days + d)) }
		limit := func(amount term.Number, upper bool, bound int64) {
			threshold := &model.Threshold{Limit: model.Limit{Amount: amount, Upper: upper, Bound: bound}}
			m.Add(new(model.Unit).Restated(terms, &model.Leeway{Threshold: threshold}))
		}
		for i := range days * 2 {
			k := int64(1 + i%2)
			limit(terms.Count(terms.Is(shift(0, i/2), k), terms.Is(shift(1, i/2), k), terms.Is(shift(2, i/2), k)), false, 1+r.Int64N(5)/4)
		}
		for p := range people {
			hours := terms.NewSum()
			for d := range days {
				hours.Add(1, terms.Table(shift(p, d), []int64{0, 1, 2}, []int64{0, 4, 6}))
			}
			total, _ := hours.Total()
			limit(total, true, 4+r.Int64N(8))
			pin, other := terms.Is(shift(p, r.IntN(days)), r.Int64N(values)), terms.Is(shift(r.IntN(people), r.IntN(days)), r.Int64N(values))
			m.Add(&model.Unit{Formula: []term.Formula{pin, pin.Not(), terms.Or(pin, other), term.True}[r.IntN(4)]})
		}
		shortage := NewTally(t.Context(), m).Plainest(t.Context(), 1_000_000)
		if shortage == nil {
			continue
		}
		if found++; !shortage.Holds(terms) {
			t.Fatalf("seed %d: the totals do not add up", seed)
		}
		for code := range 729 {
			assignment := make(term.Assignment, people*days)
			for v, rest := 0, int64(code); v < len(assignment); v, rest = v+1, rest/values {
				assignment[v] = rest % values
			}
			if check := terms.Evaluate(assignment); !slices.ContainsFunc(shortage.Units(), func(u *model.Unit) bool { return !check.Holds(u.Formula) }) {
				t.Fatalf("seed %d: %v meets all that the shortage cites", seed, assignment)
			}
		}
		if shortage.Rest += 1 << 20; shortage.Holds(terms) && len(shortage.Pins) == 0 {
			t.Fatalf("seed %d: the check takes a need that can be met", seed)
		}
	}
	if found < 40 {
		t.Errorf("only %d shortages were found", found)
	}
}
