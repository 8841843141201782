package explain

import (
	"context"
	"slices"

	"github.com/thus-lang/thus/solver/sat"
)

// Hint returns the steps that Explain would begin with, up to the first that is
// not routine. There are none if nothing more follows.
func (x *Explainer) Hint(ctx context.Context, given []sat.Lit, options Options) ([]*Step, error) {
	s, steps, err := x.prepare(ctx, given, options)
	if first := slices.IndexFunc(steps, func(step *Step) bool { return !step.Routine }); first >= 0 {
		return steps[:first+1], err
	}
	for s != nil && (len(steps) == 0 || steps[len(steps)-1].Routine) {
		step, err := x.nextStep(s)
		if step == nil {
			return steps, err
		}
		steps = append(steps, step)
		s.learn(step.Derives)
	}
	return steps, err
}

// Uses returns the routine steps that the givens lead to, and then every step
// that the chosen techniques, at least one, offer at that point. Those are alternatives: none
// rests on another. It returns ErrNoSolution if that applies.
func (x *Explainer) Uses(ctx context.Context, given []sat.Lit, options Options, chosen func(*Technique) bool) ([]*Step, error) {
	options.Techniques = true
	x.meter.start(ctx, unlimited)
	given = sortedSet(given)
	switch status, _ := x.solve(given, options.Effort); status {
	case sat.Unknown:
		return nil, x.meter.Err
	case sat.Unsat:
		return nil, ErrNoSolution
	}
	s := x.stateFor(given, options)
	s.aim(s.candidates(s.Atoms))
	var moves []*move
	first := slices.IndexFunc(s.Techniques, func(t Technique) bool { return chosen(&t) })
	for m := s.nextRoutine(first); m != nil; m = s.nextRoutine(first) {
		moves = append(moves, m)
		s.learn(m.derives)
	}
	s.aim(s.candidates(s.Atoms))
	seen := map[digest]bool{}
	for i := range s.Techniques {
		if !chosen(&s.Techniques[i]) {
			continue
		}
		for _, m := range s.everyUse(i) {
			if d := digestOf(m.derives); !seen[d] {
				moves, seen[d] = append(moves, m), true
			}
		}
	}
	return x.presentAll(moves)
}

// nextRoutine is a step of bookkeeping that Explain would take before one by the
// technique. It drops from the queue the targets whose easy step is more than that.
func (s *state) nextRoutine(before int) *move {
	s.Matcher.Advance(s.knownFacts)
	for i, technique := range s.Techniques[:before] {
		if !technique.Routine {
			continue
		}
		if m := s.firstUse(i, i+1); m != nil {
			return m
		}
	}
	defer s.meter.allow(s.options.Effort)()
	limit := min(s.easy(), s.Techniques[before].Cost-1)
	for t, _ := s.deepen(limit); t != nil; t, _ = s.deepen(limit) {
		if m := s.conclude(t, false); s.isRoutine(m) {
			return m
		}
		s.dequeue(t)
	}
	return nil
}

func (s *state) everyUse(i int) (moves []*move) {
	if technique := &s.Techniques[i]; technique.Chains {
		search := s.chains(s.allUnits(), s.citeAll(s.knownFacts))
		for _, t := range s.byRank() {
			moves = append(moves, listOf(s.chainMove(search, technique, t.lit, longestChain))...)
		}
		slices.SortStableFunc(moves, func(a, b *move) int { return a.cost() - b.cost() })
	}
	for _, p := range s.proposals(i, i+1) {
		moves = append(moves, listOf(s.prove(p))...)
	}
	return moves
}

// isRoutine reports whether a move is bookkeeping: a technique that says so, or
// else the crossing out of what one rule forbids once something has been placed.
// To rule out several values of one function, as a sum does, takes some thought.
func (l *layout) isRoutine(m *move) bool {
	switch {
	case m.Technique != nil:
		return m.Technique.Routine
	case m.contradiction || len(m.units) > 1 || len(m.units) == 1 && l.Units[m.units[0]].Clue:
		return false
	case len(m.units)+len(m.facts) == 0: // the background alone settles it
		return true
	}
	states := func(lit sat.Lit) bool { return !lit.Negative() || l.isTwoSided[lit.Var()] }
	return slices.ContainsFunc(m.facts, states) && !slices.ContainsFunc(m.needed, states) && l.countUnknowns(m.needed) == len(m.needed)
}
