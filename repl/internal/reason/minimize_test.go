package reason

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/compiler/term/termtest"
	"github.com/thus-lang/thus/repl/internal/lists"
)

func least(costs ...term.Number) Goal { return Goal{Costs: costs} }

// randomWishes is a weighted sum of formulas, under clauses that make some of them hold.
func randomWishes(random *rand.Rand, m *model.Model) []term.Number {
	p, terms := termtest.Declare(m, "p", nil, termtest.Range(1, 9)), m.Terms
	literal := func() term.Formula { return terms.Has(p.Var(random.IntN(9)), min(1, random.Int64N(5))) }
	for range 6 {
		termtest.Tell(m, terms.Or(literal(), literal(), literal()))
	}
	termtest.Tell(m, terms.AtLeast(terms.Count(literal(), literal(), literal(), literal(), literal(), literal()), 3))
	cost := func() term.Number {
		sum := terms.NewSum()
		for range 10 {
			sum.AddIf(random.Int64N(7)-1, literal())
		}
		return must(sum.Total())
	}
	return []term.Number{cost(), cost()}
}

func randomArithmetic(random *rand.Rand, m *model.Model) []term.Number {
	xs := variables(m, termtest.Declare(m, "x", termtest.Range(-1, 3), termtest.Range(1, 2), termtest.Range(1, 2)))
	termtest.Tell(m, m.Terms.AtMost(randomSum(random, m.Terms, xs), 3+random.Int64N(9)))
	return []term.Number{randomSum(random, m.Terms, xs), randomSum(random, m.Terms, xs)}
}

func randomSchedule(random *rand.Rand, m *model.Model) []term.Number {
	starts, terms := variables(m, termtest.Declare(m, "start", termtest.Range(0, 5), termtest.Range(1, 4))), m.Terms
	resource := term.Resource{Capacity: terms.Constant(1 + random.Int64N(2))}
	for _, start := range starts {
		resource.Tasks = append(resource.Tasks, term.Task{Start: start, Duration: terms.Constant(1 + random.Int64N(2)), Need: terms.Constant(1), Present: term.True})
	}
	termtest.Tell(m, terms.Cumulative(resource))
	return []term.Number{randomSum(random, terms, starts), terms.Max(lists.Map(resource.Tasks, terms.End)...)}
}

func randomTour(random *rand.Rand, m *model.Model) []term.Number {
	codes, terms := []int64{1, 2, 3, 4}, m.Terms
	next, length := variables(m, termtest.Declare(m, "next", termtest.Range(1, 4), termtest.Range(1, 4))), terms.NewSum()
	termtest.Tell(m, terms.Circuit(term.Tour{Codes: codes, Next: next, Visited: make([]term.Formula, 4)}))
	for _, n := range next {
		length.Add(1, terms.Table(n, codes, lists.Map(codes, func(int64) int64 { return random.Int64N(20) })))
	}
	return []term.Number{must(length.Total())}
}

// priceDebts prices what a few cores have left.
func priceDebts(o *optimiser, limit int64) error {
	w, err := o.hire(&o.lax)
	for steps := 0; steps < 4 && err == nil && !o.cores.exhausted; steps++ {
		_, err = o.cores.step(w, smallBudget)
	}
	if err != nil {
		return err
	}
	o.pricing.open(o, true)
	return o.pricing.turn(o, limit)
}

// TestEachTacticAgreesWithBruteForce gives each one the first turn, which only a large model would.
func TestEachTacticAgreesWithBruteForce(t *testing.T) {
	models := []func(*rand.Rand, *model.Model) []term.Number{randomWishes, randomArithmetic, randomSchedule, randomTour}
	for seed := range uint64(80) {
		random, m := rand.New(rand.NewPCG(seed, 0)), model.New()
		goal := Goal{Costs: models[seed%4](random, m), Seed: seed}
		var solutions []term.Assignment
		for a := range termtest.Assignments(m.Terms) {
			if model.Confirm(m.Terms.Evaluate(a), m.Units, term.True) == nil {
				solutions = append(solutions, slices.Clone(a))
			}
		}
		if len(solutions) == 0 {
			continue
		}
		goal.Near = solutions[random.IntN(len(solutions))]
		ranked := append(slices.Clone(goal.Costs), m.Terms.Count(changesFrom(m, goal.Near)...))
		values := func(a term.Assignment) []int64 { return lists.Map(ranked, m.Terms.Evaluate(a).Value) }
		want := slices.MinFunc(lists.Map(solutions, values), slices.Compare)
		for first := range 8 {
			got := must(New(m, noLimit).minimize(t.Context(), goal, func(o *optimiser) []*tactic {
				o.easy = 20_000
				all := append(o.tactics(), &tactic{turn: priceDebts, account: account{share: 1}})
				chosen := all[first%len(all)]
				chosen.delay = 0
				return append([]*tactic{chosen}, slices.DeleteFunc(all, func(t *tactic) bool { return t == chosen })...)
			}))
			if !got.Proved || !got.Nearest || !slices.Equal(values(got.Solution), want) || !slices.Equal(got.Bounds, want[:len(goal.Costs)]) {
				t.Fatalf("seed %d, tactic %d: got %+v, want %v", seed, first, got, want)
			}
		}
	}
}

func TestAStoppedSearchKeepsItsBestAndBoundAndLeavesNoTrace(t *testing.T) {
	m := model.New()
	marks, terms := variables(m, termtest.Declare(m, "mark", termtest.Range(0, 200), termtest.Range(1, 12))), m.Terms
	var gaps []term.Number
	for i, mark := range marks[1:] {
		termtest.Tell(m, terms.Less(marks[i], mark))
		for _, earlier := range marks[:i+1] {
			gaps = append(gaps, difference(terms, mark, earlier))
		}
	}
	termtest.Tell(m, terms.Distinct(gaps...))
	const shortestRuler = 85
	r, goal := New(m, noLimit), least(marks[11])
	ctx, cancel := context.WithCancel(t.Context())
	goal.Report = func(Optimum) { cancel() }
	got, err := r.Minimize(ctx, goal)
	if !errors.Is(err, context.Canceled) || got.Proved || got.Values[0] < shortestRuler || got.Bounds[0] > shortestRuler || got.Bounds[0] < 11 {
		t.Fatalf("got %+v, %v", got, err)
	}
	if must(r.Find(t.Context(), CDCL, terms.Is(marks[11], 200))) == nil {
		t.Error("a bound on the objective was left behind")
	}
}

// TestAnAccountAddsUpAndEachClashIsUnavoidable checks each clash against nothing but its own grounds.
func TestAnAccountAddsUpAndEachClashIsUnavoidable(t *testing.T) {
	var compound, whole int
	for seed := range uint64(90) {
		random, m := rand.New(rand.NewPCG(seed, 1)), model.New()
		costs := []func(*rand.Rand, *model.Model) []term.Number{randomWishes, randomArithmetic, randomStaffing}[seed%3](random, m)
		for _, unit := range m.Units {
			unit.Cost = model.RuleCost
		}
		r := New(m, noLimit)
		best := must(r.Minimize(t.Context(), least(costs...)))
		if best.Solution == nil {
			continue
		}
		weights := make([]int64, len(costs))
		for rank, account := range must(r.Account(t.Context(), costs, best, func(rank int, clash *Clash, narrow func() error) error {
			switch weights[rank] += clash.Weight; {
			case clash.Among == nil:
				whole++
			case clash.Least == 0:
				compound++
			}
			err := narrow()
			for a := range termtest.Assignments(m.Terms) {
				if model.Confirm(m.Terms.Evaluate(a), clash.Units, m.Terms.And(clash.Avoided.Formula, clash.Higher)) == nil {
					t.Fatalf("seed %d: %v avoids %+v", seed, a, clash)
				}
			}
			return err
		})) {
			total := account.Floor + weights[rank]
			if total != best.Values[rank] || account.Unexplained != 0 {
				t.Fatalf("seed %d: %+v comes to %d, want %d", seed, account, total, best.Values[rank])
			}
		}
	}
	if compound == 0 || whole == 0 {
		t.Errorf("met %d compound clashes and %d whole ones", compound, whole)
	}
}

// randomStaffing takes some of many people, who have a few different wages.
func randomStaffing(random *rand.Rand, m *model.Model) []term.Number {
	works, wages := termtest.Declare(m, "works", nil, termtest.Range(1, 9)), m.Terms.NewSum()
	var all []term.Formula
	for i := range works.Len() {
		all = append(all, m.Terms.Atom(works.Var(i)))
		wages.AddIf(10+random.Int64N(3), all[i])
	}
	termtest.Tell(m, m.Terms.AtLeast(m.Terms.Count(all...), 2+random.Int64N(5)))
	return []term.Number{must(wages.Total())}
}
