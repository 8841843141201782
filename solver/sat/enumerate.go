package sat

import (
	"context"
	"slices"
)

// Enumerate calls visit once for each assignment to the variables in over that
// extends to a model under the assumptions. In visit, Value gives that model;
// visit must not change the clauses.
//
// The result is Unsat when there are no more models, Sat when visit stopped it
// by returning false, and Unknown when the budget or the context did. Nothing
// is added to the solver to rule models out, so memory does not grow with
// their number and the solver stays good for other questions.
func (s *Solver) Enumerate(ctx context.Context, over []Var, assumptions []Lit, visit func() bool) Status {
	return s.EnumerateWith(ctx, over, nil, assumptions, visit)
}

// EnumerateWith is Enumerate for models that may also differ in some integers.
func (s *Solver) EnumerateWith(ctx context.Context, over []Var, ints []Int, assumptions []Lit, visit func() bool) Status {
	e := s.newEnumerator(over, assumptions)
	e.ints = ints
	if s.model != nil {
		s.returnToModel()
	}
	for {
		if status := e.next(ctx); status != Sat || !visit() {
			return status
		}
	}
}

// An enumerator walks a tree of decisions on the projected variables. The
// decisions that pin down a model become assumptions, and are then negated one
// by one, last first, to reach the parts of the tree that are left.
type enumerator struct {
	solver    *Solver
	projected []bool // by variable, but for those that the search has made
	ints      []Int
	path      []Lit
	untried   []int // the places in path whose negation is still to be searched
	done      bool
	paused    bool // the solver stands in the middle of a search
	pending   []Lit
}

func (s *Solver) newEnumerator(over []Var, assumptions []Lit) *enumerator {
	s.reserveFor(assumptions...)
	for _, v := range over {
		s.reserveFor(v.Lit())
	}
	return &enumerator{solver: s, projected: membership(s.Vars(), over), path: slices.Clone(assumptions)}
}

func membership(vars int, members []Var) []bool {
	in := make([]bool, vars)
	for _, v := range members {
		in[v] = true
	}
	return in
}

// next finds another model. After Unknown it can be called again to go on.
func (e *enumerator) next(ctx context.Context) Status {
	s := e.solver
	for !e.done {
		if !e.paused {
			s.setAssumptions(e.path)
		}
		status := s.search(ctx)
		e.paused = status == Unknown
		switch status {
		case Sat:
			s.saveModel()
			s.keepFewLearnt() // most of them concern subtrees that are finished
			e.pinModel()
			e.turn()
			return Sat
		case Unsat:
			e.turn()
		case Unknown:
			return Unknown
		}
	}
	return Unsat
}

// pinModel extends the path until it implies the projected part of the model on
// the trail. The search's own decisions serve up to the first that is not on a
// projected variable; the rest of the model is then replayed.
func (e *enumerator) pinModel() {
	s := e.solver
	e.pending = e.pending[:0]
	for _, level := range s.levels[len(e.path):] {
		decision := s.trail[level.trail]
		if !e.projects(decision) {
			e.notePending(s.trail[level.trail:])
			break
		}
		e.push(decision)
	}
	s.backtrack(len(e.path))
	for _, l := range e.pending {
		if s.values[l] == unset {
			e.pin(l)
		}
	}
	// Halving keeps the path short, however many values an integer goes through.
	for _, x := range e.ints {
		for !s.ints.fixed(x.side) {
			l := s.lowPart(x.side, MaxInt)
			if !s.Value(l) {
				l = l.Not()
			}
			e.pin(l)
		}
	}
}

func (e *enumerator) projects(l Lit) bool {
	return int(l.Var()) < len(e.projected) && e.projected[l.Var()]
}

func (e *enumerator) pin(l Lit) {
	e.push(l)
	e.solver.decide(l)
	e.solver.propagate() // cannot fail: a model agrees with the trail
}

// notePending puts true variables first. Where exactly one of several holds,
// that one implies the rest, so the path stays short.
func (e *enumerator) notePending(lits []Lit) {
	for _, negative := range [...]bool{false, true} {
		for _, l := range lits {
			if e.projects(l) && l.Negative() == negative {
				e.pending = append(e.pending, l)
			}
		}
	}
}

func (e *enumerator) push(l Lit) {
	e.untried = append(e.untried, len(e.path))
	e.path = append(e.path, l)
	e.solver.assumed = append(e.solver.assumed, l)
}

// turn leaves a finished subtree for the nearest one that is not.
func (e *enumerator) turn() {
	if e.done = len(e.untried) == 0; e.done {
		return
	}
	at := e.untried[len(e.untried)-1]
	e.untried = e.untried[:len(e.untried)-1]
	e.path = append(e.path[:at], e.path[at].Not())
}
