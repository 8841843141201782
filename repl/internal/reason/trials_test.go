package reason

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/symmetry"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/compiler/term/termtest"
	"github.com/thus-lang/thus/solver/explain"
	"github.com/thus-lang/thus/solver/sat"
)

const wardPeople, wardDays = 3, 2

// randomWard has statements for each person, which are mostly the same for all, and some for each day.
func randomWard(random *rand.Rand) (m *model.Model, shift func(person, day int) term.Number) {
	m = model.New()
	terms, symbol := m.Terms, termtest.Declare(m, "shift", termtest.Range(0, 2), termtest.Range(1, wardPeople), termtest.Range(1, wardDays))
	shift = func(person, day int) term.Number { return terms.Variable(symbol.Var(person*wardDays + day)) }
	seldom := func() int64 { return random.Int64N(12) / 11 }
	for day := range wardDays {
		sum := terms.NewSum()
		for person := range wardPeople {
			sum.Add(1+seldom(), shift(person, day))
		}
		termtest.Tell(m, terms.AtLeast(must(sum.Total()), 2+random.Int64N(4)))
	}
	most, barred := random.Int64N(3), random.Int64N(3)
	for person := range wardPeople {
		sum := terms.NewSum()
		sum.Add(1, shift(person, 0))
		sum.Add(1, shift(person, 1))
		termtest.Tell(m, terms.AtMost(must(sum.Total()), most+seldom()), terms.Is(shift(person, int(seldom())), barred).Not())
	}
	return m, shift
}

// Every test is made a hard one, so that counting and local search answer it, and those who are alike share the answer.
func TestHardTrialsAgreeWithBruteForce(t *testing.T) {
	shared := 0
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 2))
		m, shift := randomWard(random)
		members, rest := m.Units[:len(m.Units)-int(seed%2)], m.Units[len(m.Units)-int(seed%2):]
		trials := must(New(m, noLimit).Trials(t.Context(), members))
		trials.alike = symmetry.FindInterchangeability(trials.with(nil), members)
		var all []term.Assignment
		for a := range termtest.Assignments(m.Terms) {
			all = append(all, slices.Clone(a))
		}
		possible := func(units []*model.Unit) bool {
			return slices.ContainsFunc(all, func(a term.Assignment) bool {
				return model.Confirm(m.Terms.Evaluate(a), slices.Concat(rest, units), term.True) == nil
			})
		}
		for range 20 {
			var kept []int32
			for member := range int32(len(members)) {
				if random.IntN(5) > 0 {
					kept = append(kept, member)
				}
			}
			extra := []*model.Unit{{Formula: m.Terms.AtMost(shift(random.IntN(wardPeople), 0), 1)}}[:random.IntN(2)]
			trials.learning, trials.mending = 20, 12
			o, known, err := trials.ask(t.Context(), kept, extra, explain.Thorough)
			if err != nil {
				t.Fatalf("seed %d: %v", seed, err)
			}
			named := possible(append(trials.Units(o.Members), extra...))
			if o.Status == sat.Sat && (!named || !explain.Contains(o.Members, kept)) || o.Status == sat.Unsat && (named || !explain.Contains(kept, o.Members)) {
				t.Fatalf("seed %d: %v is %v by %v", seed, kept, o.Status, o.Members)
			}
			if known && o.Status != sat.Unknown && !slices.Equal(trials.alike.Canonical(kept).Members(kept), kept) {
				shared++
			}
		}
	}
	if shared == 0 {
		t.Error("no answer was shared")
	}
}
