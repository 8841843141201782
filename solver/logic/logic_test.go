package logic

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/thus-lang/thus/solver/sat"
)

func randomCNF(random *rand.Rand, horn bool) CNF {
	cnf := CNF{Symbols: 1 + random.IntN(7)}
	for range random.IntN(5 * cnf.Symbols) {
		var literals Clause
		for i := range 1 + random.IntN(4) {
			l := sat.Lit(random.IntN(2 * cnf.Symbols))
			if horn && i > 0 {
				l |= 1
			} else if horn && random.IntN(8) > 0 {
				l &^= 1
			}
			literals = append(literals, l)
		}
		if clause, ok := union(literals, nil); ok {
			cnf.Clauses = append(cnf.Clauses, clause)
		}
	}
	return cnf
}

func satisfies(model Model, clauses []Clause) bool {
	return !slices.ContainsFunc(clauses, func(c Clause) bool { return !slices.ContainsFunc(c, model.Holds) })
}

func everyModel(symbols int) (models []Model) {
	for bits := range 1 << symbols {
		model := make(Model, symbols)
		for v := range model {
			model[v] = bits>>v&1 == 1
		}
		models = append(models, model)
	}
	return models
}

func modelsOf(cnf CNF) []Model {
	return slices.DeleteFunc(everyModel(cnf.Symbols), func(m Model) bool { return !satisfies(m, cnf.Clauses) })
}

func forSeeds(t *testing.T, seeds uint64, check func(random *rand.Rand) error) {
	t.Helper()
	for seed := range seeds {
		if err := check(rand.New(rand.NewPCG(seed, 0))); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
	}
}

func checkModel(cnf CNF, model Model, err error) error {
	if exists := len(modelsOf(cnf)) > 0; err != nil || exists != (model != nil) || exists && !satisfies(model, cnf.Clauses) {
		return errors.Join(err, fmt.Errorf("%v gave %v", cnf, model))
	}
	return nil
}

func TestDPLLFindsEachProjectedModelOnce(t *testing.T) {
	forSeeds(t, 2000, func(random *rand.Rand) error {
		cnf := randomCNF(random, false)
		over := []sat.Var{0, 1, 2, 3, 4, 5, 6}[:random.IntN(cnf.Symbols+1)]
		missing := map[string]bool{}
		for _, model := range modelsOf(cnf) {
			missing[fmt.Sprint(model[:len(over)])] = true
		}
		complete, err := NewDPLL(cnf).Enumerate(t.Context(), over, func(model Model) bool {
			key := fmt.Sprint(model[:len(over)])
			defer delete(missing, key)
			return missing[key] && satisfies(model, cnf.Clauses)
		})
		if !complete || len(missing) > 0 {
			return fmt.Errorf("%v: complete %v, missing %v", cnf, complete, missing)
		}
		return err
	})
}

func TestWalkSATFindsAModelWhereThereIsOne(t *testing.T) {
	forSeeds(t, 500, func(random *rand.Rand) error {
		cnf := randomCNF(random, false)
		model, err := WalkSAT{Flips: 3000, Noise: 0.5, Seed: random.Uint64()}.Solve(t.Context(), cnf)
		return checkModel(cnf, model, err)
	})
}

func TestResolutionGivesAModelOrATightProof(t *testing.T) {
	forSeeds(t, 3000, func(random *rand.Rand) error {
		cnf := randomCNF(random, false)
		outcome, err := Resolve(t.Context(), cnf, func(int) {})
		if err = checkModel(cnf, outcome.Model, err); err != nil || outcome.Model != nil {
			return err
		}
		used := map[int]bool{}
		for i, line := range outcome.Proof {
			if line.Input >= 0 {
				if !slices.Equal(line.Clause, cnf.Clauses[line.Input]) {
					return fmt.Errorf("line %d is not its input", i)
				}
				continue
			}
			used[line.Left], used[line.Right] = true, true
			both := slices.Concat(outcome.Proof[line.Left].Clause, outcome.Proof[line.Right].Clause)
			clash := slices.Contains(both, line.On.Lit()) && slices.Contains(both, line.On.Lit().Not())
			want, _ := union(slices.DeleteFunc(both, func(l sat.Lit) bool { return l.Var() == line.On }), nil)
			if line.Right >= i || !clash || !slices.Equal(want, line.Clause) {
				return fmt.Errorf("line %d of %v does not follow", i, outcome.Proof)
			}
		}
		if last := len(outcome.Proof) - 1; len(used) != last || len(outcome.Proof[last].Clause) > 0 {
			return fmt.Errorf("%v has spare lines, or no contradiction", outcome.Proof)
		}
		return nil
	})
}

func TestChainingProvesExactlyWhatFollows(t *testing.T) {
	forSeeds(t, 4000, func(random *rand.Rand) error {
		cnf := randomCNF(random, true)
		claim, _ := union(Clause{sat.Lit(random.IntN(2 * cnf.Symbols))}, Clause{sat.Lit(random.IntN(2 * cnf.Symbols))})
		follows := !slices.ContainsFunc(modelsOf(cnf), func(m Model) bool { return !slices.ContainsFunc(claim, m.Holds) })
		horn, tried := NewHorn(cnf), map[int]int{}
		forward, least, _ := horn.Forward(t.Context(), claim.Denial(), nil)
		backward, _ := horn.Backward(t.Context(), claim.Denial(), func(link Link) {
			if link.Event == Tried {
				tried[link.Rule]++
			}
		})
		for _, times := range tried {
			if times > 1 {
				return errors.New("a rule was tried twice")
			}
		}
		for _, proof := range []Proof{forward, backward} {
			if proof.Proved != follows || follows && !founded(horn, proof, proof.Goal, cnf.Symbols+1) {
				return fmt.Errorf("%v, %v: %v", cnf, claim, proof)
			}
		}
		if !follows && (!satisfies(least, cnf.Clauses) || slices.ContainsFunc(claim, least.Holds)) {
			return fmt.Errorf("%v is no counterexample", least)
		}
		return nil
	})
}

func founded(horn *Horn, proof Proof, symbol sat.Var, depth int) bool {
	id, known := proof.Rule[symbol]
	if !known || depth == 0 || id == Supposed {
		return known && id == Supposed
	}
	return horn.Rules[id].Conclusion == symbol &&
		!slices.ContainsFunc(horn.Rules[id].Premises, func(p sat.Var) bool { return !founded(horn, proof, p, depth-1) })
}

func TestChainingTakesLinearlyManySteps(t *testing.T) {
	// Each rung needs both symbols of the rung below, and each symbol also leads back down.
	const rungs = 500
	cnf := CNF{Symbols: 2 * rungs, Clauses: []Clause{{0}, {2}}}
	for v := sat.Var(2); v < 2*rungs; v++ {
		below := v&^1 - 2
		cnf.Clauses = append(cnf.Clauses, Clause{below.Lit(), v.Lit().Not()}, Clause{below.Lit().Not(), (below + 1).Lit().Not(), v.Lit()})
	}
	steps, horn, q := 0, NewHorn(cnf), Question{Goals: []sat.Var{2*rungs - 1}}
	forward, _, _ := horn.Forward(t.Context(), q, func(Link) { steps++ })
	backward, _ := horn.Backward(t.Context(), q, func(Link) { steps++ })
	if !forward.Proved || !backward.Proved || steps > 10*len(cnf.Clauses) {
		t.Errorf("proved %v and %v in %d steps", forward.Proved, backward.Proved, steps)
	}
}

const sentenceSymbols = 5

func randomSentence(random *rand.Rand, depth int) (*Sentence, func(Model) bool) {
	if depth == 0 {
		l := sat.Lit(random.IntN(2 * sentenceSymbols))
		return Literal(l), func(m Model) bool { return m.Holds(l) }
	}
	a, aHolds := randomSentence(random, depth-1)
	b, bHolds := randomSentence(random, random.IntN(depth))
	switch random.IntN(6) {
	case 0:
		return Not(a), func(m Model) bool { return !aHolds(m) }
	case 1:
		return And(a, b), func(m Model) bool { return aHolds(m) && bHolds(m) }
	case 2:
		return Implies(a, b), func(m Model) bool { return !aHolds(m) || bHolds(m) }
	case 3:
		return Iff(a, b), func(m Model) bool { return aHolds(m) == bHolds(m) }
	case 4:
		return Iff(a, Or()), func(m Model) bool { return !aHolds(m) }
	}
	return Or(a, b), func(m Model) bool { return aHolds(m) || bHolds(m) }
}

func TestConversionKeepsTheMeaning(t *testing.T) {
	named := 0
	forSeeds(t, 300, func(random *rand.Rand) error {
		s, holds := randomSentence(random, 7)
		converter := Converter{Symbols: sentenceSymbols}
		conversion, err := converter.Convert(t.Context(), s)
		named += conversion.NewSymbols
		for _, model := range everyModel(sentenceSymbols) {
			cnf := CNF{Symbols: converter.Symbols, Clauses: slices.Clip(conversion.Clauses)}
			for v := range sat.Var(sentenceSymbols) {
				if model[v] {
					cnf.Clauses = append(cnf.Clauses, Clause{v.Lit()})
				} else {
					cnf.Clauses = append(cnf.Clauses, Clause{v.Lit().Not()})
				}
			}
			if found, _ := NewDPLL(cnf).Solve(t.Context()); found != nil != holds(model) {
				return fmt.Errorf("wrong at %v", model)
			}
		}
		return err
	})
	if named == 0 {
		t.Error("no sentence needed a new symbol")
	}
}

func TestNewSymbolsKeepAHornSentenceHorn(t *testing.T) {
	var conditions []*Sentence
	for v := sat.Var(1); v < 60; v += 2 {
		conditions = append(conditions, Or(Literal(v.Lit()), Literal((v+1).Lit())))
	}
	s, converter := Implies(And(conditions...), Literal(0)), Converter{Symbols: 61}
	conversion, err := converter.Convert(t.Context(), s)
	if err != nil || slices.ContainsFunc(conversion.Clauses, func(c Clause) bool { return !c.IsHorn() }) {
		t.Error(err, conversion.Clauses)
	}
	if _, err := converter.Equivalent(t.Context(), s); !errors.Is(err, ErrTooLarge) {
		t.Errorf("2^30 clauses gave %v", err)
	}
}

func TestTableCountsThroughItsColumns(t *testing.T) {
	table, _ := NewTable([]int64{2, 3})
	var rows []string
	for _, row := range table.All(t.Context()) {
		rows = append(rows, fmt.Sprint(row))
	}
	if got := fmt.Sprint(rows); got != "[[0 0] [0 1] [0 2] [1 0] [1 1] [1 2]]" {
		t.Error(got)
	}
	if _, err := NewTable([]int64{2, 1 << 62}); !errors.Is(err, ErrTooLarge) {
		t.Error(err)
	}
}

func TestCancellationIsNoAnswer(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	cnf := CNF{Symbols: 1, Clauses: []Clause{{0}, {1}}}
	_, dpll := NewDPLL(cnf).Solve(ctx)
	_, walk := WalkSAT{Flips: 1 << 30}.Solve(ctx, cnf)
	_, resolution := Resolve(ctx, cnf, func(int) {})
	_, _, forward := NewHorn(cnf).Forward(ctx, Question{}, nil)
	_, backward := NewHorn(cnf).Backward(ctx, Question{}, nil)
	for i, err := range []error{dpll, walk, resolution, forward, backward} {
		if !errors.Is(err, context.Canceled) {
			t.Errorf("method %d gave %v", i, err)
		}
	}
}
