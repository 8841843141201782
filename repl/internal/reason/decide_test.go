package reason

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/compiler/term/termtest"
	"github.com/thus-lang/thus/solver/sat"
)

// placement puts each of some people in one of some places.
type placement struct {
	*model.Model
	symbol         *model.Symbol
	people, places int64
}

func newPlacement(people, places int64) placement {
	m := model.New()
	return placement{m, termtest.Declare(m, "place", termtest.Range(1, places), termtest.Range(1, people)), people, places}
}

func (p placement) in(person, place int64) term.Formula {
	return p.Terms.Is(p.Terms.Variable(termtest.At(p.symbol, person)), place)
}

// load adds up the weights of the people in a place. The first may differ from the rest.
func (p placement) load(place, firstWeight int64) term.Number {
	load := p.Terms.NewSum()
	load.AddIf(firstWeight, p.in(1, place))
	for person := int64(2); person <= p.people; person++ {
		load.AddIf(1, p.in(person, place))
	}
	return must(load.Total())
}

// randomRule treats most people or places alike.
func (p placement) randomRule(random *rand.Rand) term.Formula {
	bounds := []func(term.Number, int64) term.Formula{p.Terms.AtMost, p.Terms.AtLeast, p.Terms.Is}
	bound, limit, weight := bounds[random.IntN(3)], 1+random.Int64N(3), 1+random.Int64N(2)
	var each []term.Formula
	switch random.IntN(4) {
	case 0:
		return p.in(1+random.Int64N(p.people), 1+random.Int64N(p.places)) ^ term.Formula(random.IntN(2))
	case 1:
		return bound(p.load(1, weight), limit) ^ term.Formula(random.IntN(2))
	case 2:
		for person := int64(2); person <= p.people; person++ {
			each = append(each, p.Terms.Or(p.in(person, 1), p.in(person, 2)))
		}
		return bound(p.Terms.Count(each...), limit+1)
	}
	for place := int64(1); place <= p.places; place++ {
		each = append(each, bound(p.load(place, weight), limit))
	}
	return p.Terms.And(each...)
}

func (p placement) hasSolution(extra term.Formula) bool {
	check := p.Terms.Evaluate(nil)
	for a := range termtest.Assignments(p.Terms) {
		check.Reset(a)
		if check.Holds(extra) && !slices.ContainsFunc(p.Units, func(u *model.Unit) bool { return !check.Holds(u.Formula) }) {
			return true
		}
	}
	return false
}

// Models that brute force can check are never hard, so the help for hard ones is called directly.
func TestHelpForHardQuestionsAgreesWithBruteForce(t *testing.T) {
	for seed := range uint64(300) {
		random, p := rand.New(rand.NewPCG(seed, 0)), newPlacement(6, 3)
		reasoner := New(p.Model, noLimit)
		for range 4 {
			if len(p.Units) > 1 {
				p.Units = p.Units[random.IntN(2):]
			}
			termtest.Tell(p.Model, p.randomRule(random))
			s, extra := must(reasoner.current(t.Context())), []term.Formula{term.True, p.randomRule(random)}[random.IntN(2)]
			found := must(s.decideHard(t.Context(), extra)) == sat.Sat
			if found != p.hasSolution(extra) {
				t.Fatalf("seed %d: found a solution: %v", seed, found)
			}
			if found {
				must(s.solution(s.solver.Value, extra))
			}
		}
	}
}

func TestRefutersRefuteOnlyWhatHasNoSolution(t *testing.T) {
	successes := map[int]int{}
	for seed := range uint64(100) {
		random, p := rand.New(rand.NewPCG(seed, 1)), newPlacement(6, 3)
		for range 2 {
			termtest.Tell(p.Model, p.randomRule(random))
		}
		reasoner := New(p.Model, noLimit)
		for i, refutes := range slices.Concat(reasoner.Refuters(0, 0), reasoner.Refuters(0, 1)) {
			if !must(refutes(t.Context(), p.Model)) {
				continue
			}
			if successes[i]++; p.hasSolution(term.True) {
				t.Fatalf("seed %d: refuter %d is wrong", seed, i)
			}
		}
	}
	if len(successes) <= len(arguments) {
		t.Errorf("too few refuters were put to the test: %v", successes)
	}
}

// The tasks all differ, so there is no symmetry to break, and no sum says that they overfill their machine.
func TestAConflictThatOnlyPropagatorsSee(t *testing.T) {
	const tasks, load = 14, 14 * 15 / 2
	for _, room := range []int64{load - 1, load} {
		m := model.New()
		machine := term.Resource{Capacity: m.Terms.Constant(1)}
		for hours := int64(1); hours <= tasks; hours++ {
			start := integer(m, fmt.Sprint("start", hours), 0, room-hours)
			machine.Tasks = append(machine.Tasks, term.Task{Start: start, Duration: m.Terms.Constant(hours), Need: machine.Capacity, Present: term.True})
		}
		termtest.Tell(m, m.Terms.Cumulative(machine))
		reasoner := New(m, noLimit)
		refuters := slices.Concat(reasoner.Refuters(0, 0), reasoner.Refuters(0, 1))
		for i, refutes := range refuters {
			if got, want := must(refutes(t.Context(), m)), room < load && i == len(refuters)-1; got != want {
				t.Errorf("with room for %d, refuter %d of %d gives %v", room, i+1, len(refuters), got)
			}
		}
	}
}

func TestAConsequenceMayRestOnCountingPigeons(t *testing.T) {
	p := newPlacement(20, 20)
	for place := int64(1); place <= p.places; place++ {
		termtest.Tell(p.Model, p.Terms.AtMost(p.load(place, 1), 1))
	}
	for person := int64(2); person <= p.people; person++ {
		termtest.Tell(p.Model, p.in(person, 1).Not())
	}
	facts, _, err := New(p.Model, noLimit).Consequences(t.Context())
	if err != nil || len(facts) != 20 || facts[0] != p.in(1, 1) {
		t.Errorf("got %v, %v; want the first in the place that the other 19 refuse", facts, err)
	}
}

// The least wages come from brute force. A budget of that much can be met, and the rates refute one of 1 less.
func TestABudgetFailsAtRatesOnlyIfItIsTooSmall(t *testing.T) {
	for seed := range uint64(30) {
		m := model.New()
		wages, least := randomStaffing(rand.New(rand.NewPCG(seed, 4)), m)[0], int64(math.MaxInt64)
		for a := range termtest.Assignments(m.Terms) {
			if check := m.Terms.Evaluate(a); model.Confirm(check, m.Units, term.True) == nil {
				least = min(least, check.Value(wages))
			}
		}
		for _, tooMuch := range []int64{least, least + 1} {
			budget, limit := m.Snapshot(), below(m.Terms, wages, tooMuch)
			budget.Add(&model.Unit{Formula: limit.Formula, Limits: []model.Limit{limit}})
			if refuted := must(newEvidence(t.Context(), &budget, term.True, smallBudget).failsAtRates(t.Context())); refuted != (tooMuch == least) {
				t.Fatalf("seed %d: wages below %d are refuted: %v, and the least are %d", seed, tooMuch, refuted, least)
			}
		}
	}
}
