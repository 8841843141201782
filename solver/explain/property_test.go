package explain

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/thus-lang/thus/solver/sat"
)

// forRandomProblems asks each Explainer several questions with changing givens.
func forRandomProblems(t *testing.T, count int, check func(t *testing.T, rng *rand.Rand, b *brute, x *Explainer, given []sat.Lit)) {
	for seed := range uint64(count) {
		ok := t.Run(fmt.Sprint(seed), func(t *testing.T) {
			rng := rand.New(rand.NewPCG(seed, 1))
			p := randomProblem(rng)
			b, x := newBrute(p), New(p)
			if seed%2 == 1 {
				x.theory.firstConflictLimit = 0
			}
			var given []sat.Lit
			for range 4 {
				given = append(slices.Clone(given[:rng.IntN(len(given)+1)/2]), randomFacts(rng, p)...)
				check(t, rng, b, x, given)
			}
		})
		if !ok {
			return
		}
	}
}

func explainAll(t *testing.T, x *Explainer, given []sat.Lit, options Options) []*Step {
	t.Helper()
	var steps []*Step
	var last Progress
	err := x.Explain(t.Context(), given, options, func(step *Step, progress Progress) error {
		if progress.Done <= last.Done {
			t.Errorf("progress went from %v to %v", last, progress)
		}
		steps, last = append(steps, step), progress
		return nil
	})
	if err != nil || last.Done != last.Total {
		t.Fatalf("Explain ended at %v with %v", last, err)
	}
	return steps
}

func (b *brute) checkExplanation(t *testing.T, steps []*Step, given []sat.Lit, options Options) {
	t.Helper()
	known := mask(given) | b.excluded(mask(given))
	end := b.entails(b.allUnits(), known)
	if end == absurd {
		b.checkRoute(t, steps, b.allUnits(), mask(given), none)
		return
	}
	for _, step := range steps {
		derivesSomething := func(u, f uint64) bool { return b.entails(u, f)&b.open(known) != 0 }
		exact := options.Effort == 0 && options.Method != MUS
		if exact && options.Method == SMUS {
			if want := least(b.allUnits(), known, size, derivesSomething); len(step.Units)+len(step.Facts) != want {
				t.Fatalf("%+v should have %d members", step, want)
			}
		} else if exact || step.Optimal {
			if want := least(b.allUnits(), known, b.cost, derivesSomething); step.Cost != want || !step.Optimal {
				t.Fatalf("%+v should be optimal at %d", step, want)
			}
		}
		known = b.checkStep(t, step, b.allUnits(), known, true)
	}
	if missed := end & b.open(known); missed != 0 {
		t.Fatalf("%b is not explained", missed)
	}
}

func TestExplainAgainstBruteForce(t *testing.T) {
	for _, options := range []Options{
		{}, {Method: OUS}, {Method: SMUS}, {Method: MUS}, {Effort: 1}, {Growth: GrowNever}, {NoReuse: true},
	} {
		t.Run(fmt.Sprint(options), func(t *testing.T) {
			forRandomProblems(t, 100, func(t *testing.T, _ *rand.Rand, b *brute, x *Explainer, given []sat.Lit) {
				hint, err := x.Hint(t.Context(), given, options)
				steps := explainAll(t, x, given, options)
				if err != nil || (hint == nil) != (len(steps) == 0) || !slices.Equal(hint, steps[:len(hint)]) {
					t.Fatalf("hint %+v, %v is not how the explanation begins", hint, err)
				}
				b.checkExplanation(t, steps, given, options)
				if !slices.Equal(steps, explainAll(t, x, given, options)) {
					t.Fatal("the second answer differs")
				}
			})
		})
	}
}

func TestWhyAgainstBruteForce(t *testing.T) {
	forRandomProblems(t, 200, func(t *testing.T, rng *rand.Rand, b *brute, x *Explainer, given []sat.Lit) {
		options := Options{Method: Method(rng.IntN(8) / 2 * rng.IntN(2))}
		end := b.entails(b.allUnits(), mask(given))
		for lit := range sat.Lit(2 * b.Vars) {
			steps, err := x.Why(t.Context(), given, Goal{Lit: lit}, options)
			var want error
			switch {
			case end == absurd:
				want = ErrNoSolution
			case end>>lit&1 == 0:
				want = ErrDoesNotFollow
			}
			isGiven := (mask(given)|b.excluded(mask(given)))>>lit&1 == 1
			if !errors.Is(err, want) || (len(steps) == 0) != (isGiven || want != nil) {
				t.Fatalf("why %v: %d steps, %v; want %v", lit, len(steps), err, want)
			}
			if len(steps) > 0 {
				b.checkRoute(t, steps, b.allUnits(), mask(given), lit)
			}
		}
	})
}

func TestWhyAFormula(t *testing.T) {
	forRandomProblems(t, 150, func(t *testing.T, rng *rand.Rand, b *brute, x *Explainer, given []sat.Lit) {
		gate := sat.Var(b.Vars)
		goal := Goal{Lit: gate.Lit() | sat.Lit(rng.IntN(2))}
		defineAnd(&goal.Definitions, gate.Lit(), sat.Lit(rng.IntN(2*b.Vars)), sat.Lit(rng.IntN(2*b.Vars)))
		wider := newBrute(x.theory.withAtom(goal))
		end := wider.entails(b.allUnits(), mask(given))
		steps, err := x.Why(t.Context(), given, goal, Options{})
		if follows := end != absurd && end>>goal.Lit&1 == 1; follows != (err == nil) {
			t.Fatalf("follows is %v, but got %v", follows, err)
		}
		if err == nil {
			wider.checkRoute(t, steps, b.allUnits(), mask(given), goal.Lit)
		}
	})
}

func TestConflictAgainstBruteForce(t *testing.T) {
	forRandomProblems(t, 300, func(t *testing.T, _ *rand.Rand, b *brute, x *Explainer, given []sat.Lit) {
		units, facts := b.allUnits(), mask(given)
		check := func(got *Selection, err, wantErr error, exact bool, passes func(u, f uint64) bool) {
			t.Helper()
			if !errors.Is(err, wantErr) {
				t.Fatalf("got %v, want %v", err, wantErr)
			}
			if err != nil {
				return
			}
			u, f := mask(got.Units), mask(got.Facts)
			if f&^facts != 0 || got.Cost != b.cost(u, f) || least(u, f, size, passes) != size(u, f) {
				t.Fatalf("%+v is wrong or redundant", got)
			}
			if want := least(units, facts, b.cost, passes); (exact || got.Optimal) && (got.Cost != want || !got.Optimal) {
				t.Fatalf("%+v should be optimal at %d", got, want)
			}
		}
		var wantErr error
		if b.entails(units, facts) != absurd {
			wantErr = ErrHasSolution
		}
		for _, effort := range []int64{0, 1} {
			conflict, err := x.Conflict(t.Context(), given, effort)
			check(conflict, err, wantErr, effort == 0, func(u, f uint64) bool { return b.entails(u, f) == absurd })
		}
	})
}

func TestPartsUsedAreEnoughAndAllNeeded(t *testing.T) {
	forRandomProblems(t, 100, func(t *testing.T, _ *rand.Rand, b *brute, x *Explainer, given []sat.Lit) {
		for _, step := range explainAll(t, x, given, Options{}) {
			conclusions := step.Derives[:min(len(step.Derives), 2)]
			used, err := step.PartsUsed(t.Context(), conclusions)
			if err != nil {
				t.Fatal(err)
			}
			cut := *b.Problem
			cut.Units = nil
			for i, parts := range used {
				for _, part := range parts {
					var unit Unit
					unit.Clauses.Add(b.Units[step.Units[i]].Clauses.Clause(part)...)
					cut.Units = append(cut.Units, unit)
				}
			}
			parts, want := newBrute(&cut), mask(conclusions)
			if step.Contradiction {
				want = absurd
			}
			enough := func(u, _ uint64) bool { return want&^parts.entails(u, mask(step.Facts)) == 0 }
			if least(parts.allUnits(), 0, size, enough) != len(cut.Units) {
				t.Fatalf("%+v does not need exactly the parts %v", step, used)
			}
		}
	})
}

// fuse is a context that ends after a number of looks at it.
type fuse struct {
	context.Context
	looks int
}

func (f *fuse) Err() error {
	if f.looks--; f.looks < 0 {
		return context.Canceled
	}
	return nil
}

func TestCancellationLeavesTheExplainerSound(t *testing.T) {
	forRandomProblems(t, 100, func(t *testing.T, rng *rand.Rand, b *brute, x *Explainer, given []sat.Lit) {
		var early []*Step
		err := x.Explain(&fuse{context.Background(), rng.IntN(12)}, given, Options{}, func(step *Step, _ Progress) error {
			early = append(early, step)
			return nil
		})
		steps := explainAll(t, x, given, Options{})
		if err == nil && !reflect.DeepEqual(early, steps) || err != nil && !errors.Is(err, context.Canceled) {
			t.Fatalf("a cancelled call gave %d of %d steps and %v", len(early), len(steps), err)
		}
		b.checkExplanation(t, steps, given, Options{})
	})
}

// Problems too large for brute force must cost the same, state by state, with
// and without all that makes the search fast.
func TestShortcutsChangeNoCost(t *testing.T) {
	for seed := range uint64(10) {
		rng := rand.New(rand.NewPCG(seed, 2))
		p := problemWithAtoms(14)
		addFunction(p, p.Atoms[:4])
		p.Vars += 3
		hidden := rng.Uint32()>>4<<4 | 1
		for range 14 {
			var clauses [][]sat.Lit
			for want := 2 + rng.IntN(6); len(clauses) < want; {
				clause := []sat.Lit{sat.Lit(rng.IntN(2 * p.Vars)), sat.Lit(rng.IntN(2 * p.Vars)), sat.Lit(rng.IntN(2 * p.Vars))}
				if satisfies(hidden, clause) {
					clauses = append(clauses, clause)
				}
			}
			addUnit(p, []int{3, 60, 60, 100}[rng.IntN(4)], clauses...)
		}
		x := New(p)
		for round := range 3 {
			known := slices.DeleteFunc(slices.Concat(randomFacts(rng, p), randomFacts(rng, p)), func(l sat.Lit) bool { return !isTrue(hidden, l) })
			for _, step := range explainAll(t, x, known, Options{}) {
				plain := New(p)
				plain.theory.firstConflictLimit = 1000 * (round % 2)
				want, err := plain.Hint(t.Context(), known, Options{Method: Method(round / 2), Growth: GrowNever})
				if err != nil || want[0].Cost != step.Cost {
					t.Fatalf("seed %d: got %+v, want %+v, %v", seed, step, want, err)
				}
				known = append(known, step.Derives...)
			}
		}
	}
}
