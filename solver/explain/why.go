package explain

import (
	"context"
	"slices"

	"github.com/thus-lang/thus/solver/sat"
)

// Why returns the steps that the goal rests on; the last derives Goal.Lit.
// There are none if the goal is a given, or a value that a given one excludes.
// It returns ErrNoSolution or ErrDoesNotFollow where those apply.
func (x *Explainer) Why(ctx context.Context, given []sat.Lit, goal Goal, options Options) ([]*Step, error) {
	t := x.theory
	if v := goal.Lit.Var(); goal.Definitions.Len() > 0 || int(v) >= t.Vars || !t.isAtom[v] {
		return New(t.withAtom(goal)).Why(ctx, given, Goal{Lit: goal.Lit}, options)
	}
	x.meter.start(ctx, unlimited)
	given = sortedSet(given)
	asked := question{digestOf(given), goal.Lit, options}
	if steps, ok := x.answers[asked]; ok {
		return steps, x.meter.Err
	}
	switch status, _ := x.solve(given, options.Effort); status {
	case sat.Unknown:
		return nil, x.meter.Err
	case sat.Unsat:
		return nil, ErrNoSolution
	}
	switch t.solve(append(t.assuming(t.allUnits(), given), goal.Lit.Not())) {
	case sat.Unknown:
		return nil, x.meter.Err
	case sat.Sat:
		return nil, ErrDoesNotFollow
	}
	r := route{state: x.stateFor(given, options), given: given, goal: goal.Lit, atoms: t.focus()}
	if r.hardMove = r.next; len(r.atoms) == len(t.Atoms) {
		r.hardMove = func() *move { return x.nextMove(r.state) }
	}
	return x.answer(asked, r.find())
}

// withAtom returns a copy of the problem in which the goal is a fact.
func (l *layout) withAtom(goal Goal) *Problem {
	p := *l.Problem
	p.Vars = max(p.Vars, goal.Definitions.Vars(), int(goal.Lit.Var())+1)
	p.Background = sat.CNF{}
	appendClauses(&p.Background, &l.Background)
	appendClauses(&p.Background, &goal.Definitions)
	if !slices.Contains(p.Atoms, goal.Lit.Var()) {
		p.Atoms = append(slices.Clip(p.Atoms), goal.Lit.Var())
	}
	return &p
}

// refute finds the steps to the contradiction, just after the theory or the shortcut has met it.
func (x *Explainer) refute(given []sat.Lit, options Options, shortcut Shortcut) []*move {
	if shortcut != nil {
		return []*move{x.theory.shortcutMove(shortcut, given)}
	}
	atoms := x.theory.focus()
	s := newState(x.theory, options, nil)
	if _, found := opposed(given); found {
		return []*move{s.cheapestConflict(given)}
	}
	r := route{state: s, given: given, goal: none, atoms: atoms, hardMove: s.next}
	return r.find()
}
