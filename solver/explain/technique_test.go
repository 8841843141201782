package explain

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/thus-lang/thus/solver/sat"
)

// guess is a match that claims facts at random, and so is mostly wrong.
type guess struct {
	t       *testing.T
	brute   *brute
	guesser *guesser
	when    []sat.Lit
	claims  []sat.Lit // none for all that follows
	grounds Grounds
}

var errOverreach = errors.New("overreach")

func (g *guess) Concludes() ([]sat.Lit, bool)                { return g.claims, g.claims == nil }
func (g *guess) Grounds(context.Context) (*Grounds, error)   { return &g.grounds, nil }
func (*guess) Words(context.Context) (string, string, error) { return "", "", nil }

func (g *guess) Overreach(conclusion sat.Lit, _ *Grounds, counterexample []sat.Lit) error {
	units, facts := mask(g.grounds.Units), mask(g.grounds.Facts)
	if g.grounds.AnyUnit {
		units = g.brute.allUnits()
	}
	if g.grounds.AnyFact {
		facts = mask(g.guesser.known)
	}
	if g.brute.entails(units, facts|mask(counterexample)|1<<conclusion.Not()) == absurd {
		g.t.Errorf("%v is no counter-example to %v from %+v", counterexample, conclusion, g.grounds)
	}
	return errOverreach
}

type guesser struct {
	guesses [][]*guess // for each technique
	known   []sat.Lit
}

func (g *guesser) Advance(known []sat.Lit) { g.known = known }

func (g *guesser) Matches(_ context.Context, technique int) (matches []Match, _ error) {
	for _, guess := range g.guesses[technique] {
		if mask(guess.when)&^mask(g.known) == 0 {
			matches = append(matches, guess)
		}
	}
	return matches, nil
}

// addGuesses gives a problem chains and random techniques. Careful ones claim only what follows.
func addGuesses(t *testing.T, rng *rand.Rand, b *brute, careful bool) {
	g := &guesser{}
	b.Matcher, b.Techniques = g, []Technique{{Cost: 1, Routine: true}, {Cost: 2 + rng.IntN(100)}, {Cost: LeastChainCost, Chains: true}, {Cost: 150}}
	for range b.Techniques {
		var guesses []*guess
		for range rng.IntN(4) {
			next := &guess{t: t, brute: b, guesser: g, when: randomFacts(rng, b.Problem)}
			next.when = next.when[:len(next.when)/2]
			next.grounds = Grounds{Facts: next.when, AnyUnit: rng.IntN(2) == 0, AnyFact: rng.IntN(2) == 0}
			next.grounds.Units = rng.Perm(len(b.Units))[:rng.IntN(len(b.Units))]
			follows := b.entails(mask(next.grounds.Units), mask(next.when))
			for _, lit := range randomFacts(rng, b.Problem) {
				if !careful || follows>>lit&1 == 1 {
					next.claims = append(next.claims, lit)
				}
			}
			guesses = append(guesses, next)
		}
		g.guesses = append(g.guesses, guesses)
	}
}

// checkSound checks that a step follows from known facts, and returns what is known after it.
func (b *brute) checkSound(t *testing.T, step *Step, known uint64) uint64 {
	t.Helper()
	units, facts, derives := mask(step.Units), mask(step.Facts), mask(step.Derives)
	if step.Contradiction {
		derives = absurd
	}
	if facts&^known != 0 || derives == 0 || derives&^b.entails(units, facts) != 0 {
		t.Fatalf("%+v does not follow from %b", step, known)
	}
	spare := least(units, facts, size, func(u, f uint64) bool { return derives&^b.entails(u, f) == 0 }) < size(units, facts)
	if step.Technique != nil && step.Chain == nil && spare {
		t.Fatalf("%+v is redundant", step)
	}
	for i, link := range step.Chain[min(1, len(step.Chain)):] {
		if slices.ContainsFunc(step.Chain[:i+1], func(earlier Link) bool { return earlier.Fact == link.Fact.Not() }) {
			t.Fatalf("the chain %v goes on after link %d denies an earlier one", step.Chain, i+1)
		}
		premises, want := mask(link.Facts), absurd
		for _, earlier := range link.After {
			premises |= 1 << step.Chain[:i+1][earlier].Fact
		}
		if link.Fact != none {
			want = 1 << link.Fact
		}
		if mask(link.Units)&^units != 0 || mask(link.Facts)&^known != 0 || want&^b.entails(mask(link.Units), premises) != 0 {
			t.Fatalf("the link %+v of %+v does not follow", link, step)
		}
	}
	return known | derives | b.excluded(derives)
}

func TestWrongTechniquesGiveNoWrongStep(t *testing.T) {
	var named, chains, refused int
	for seed := range uint64(1500) {
		rng, careful := rand.New(rand.NewPCG(seed, 2)), seed%2 == 0
		b := newBrute(randomProblem(rng))
		addGuesses(t, rng, b, careful)
		x, given, options := New(b.Problem), randomFacts(rng, b.Problem), Options{Techniques: true}
		start := mask(given) | b.excluded(mask(given))
		end := b.entails(b.allUnits(), start)
		check := func(steps []*Step, err error) (known uint64, whole bool) {
			if errors.Is(err, errOverreach) && !careful {
				refused++
			} else if err != nil && !errors.Is(err, ErrNoSolution) && !errors.Is(err, ErrDoesNotFollow) {
				t.Fatalf("seed %d: %v", seed, err)
			}
			known = start
			for _, step := range steps {
				if known = b.checkSound(t, step, known); step.Chain != nil {
					chains++
				} else if step.Technique != nil {
					named++
				}
			}
			return known, err == nil
		}
		var steps []*Step
		err := x.Explain(t.Context(), given, options, func(step *Step, _ Progress) error { steps = append(steps, step); return nil })
		if known, whole := check(steps, err); whole && end&b.open(known) != 0 {
			t.Fatalf("seed %d: %b is not explained", seed, end&b.open(known))
		}
		if hint, hintErr := x.Hint(t.Context(), given, options); err == nil && (hintErr != nil || !slices.Equal(hint, steps[:len(hint)])) {
			t.Fatalf("seed %d: the hint %v, %v is not how the explanation begins", seed, hint, hintErr)
		}
		check(x.Uses(t.Context(), given, options, func(t *Technique) bool { return !t.Routine }))
		goal := sat.Lit(rng.IntN(2 * len(b.Atoms)))
		if known, whole := check(x.Why(t.Context(), given, Goal{Lit: goal}, options)); whole && known>>goal&1 == 0 {
			t.Fatalf("seed %d: %v is not reached", seed, goal)
		}
	}
	if min(named, chains, refused) < 100 {
		t.Errorf("only %d named steps, %d chains and %d refusals", named, chains, refused)
	}
}
