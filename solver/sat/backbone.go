package sat

import (
	"context"
	"slices"
)

// Backbone returns the literals over the given variables that hold in every
// model under the assumptions, in the order of the variables. The status is Sat
// when the list is complete, Unsat when there is no model, and Unknown when the
// budget or the context ended the search.
func (s *Solver) Backbone(ctx context.Context, over []Var, assumptions ...Lit) ([]Lit, Status) {
	return s.backbone(ctx, over, assumptions, func(assumed []Lit) Status { return s.Solve(ctx, assumed...) })
}

// BackboneUsing is Backbone for a caller that has better means for hard questions
// than a long search. Decide says whether some model has l, and leaves one in s if so.
func (s *Solver) BackboneUsing(ctx context.Context, over []Var, decide func(l Lit) Status) ([]Lit, Status) {
	return s.backbone(ctx, over, nil, func(assumed []Lit) Status {
		l := assumed[len(assumed)-1]
		status := decide(l)
		if status == Unsat {
			s.AddClause(l.Not())
		}
		return status
	})
}

// backbone calls solveHard where a short search does not settle a candidate, whose negation is assumed last.
func (s *Solver) backbone(ctx context.Context, over []Var, assumptions []Lit, solveHard func([]Lit) Status) ([]Lit, Status) {
	for _, v := range over {
		s.reserveFor(v.Lit())
	}
	if status := s.Solve(ctx, assumptions...); status != Sat {
		return nil, status
	}
	// A counterexample to a candidate is a model that holds its negation.
	negations := make([]Lit, len(over))
	for i, v := range over {
		if negations[i] = v.Lit(); s.Value(v.Lit()) {
			negations[i] = v.Lit().Not()
		}
	}
	var backbone []Lit
	known, search := slices.Clone(assumptions), counterSearch{solver: s, wishes: firstWishes}
	for {
		s.Propagate(known...)
		for len(negations) > 0 && s.values[negations[0]] == isFalse {
			backbone, negations = append(backbone, negations[0].Not()), negations[1:]
		}
		if len(negations) == 0 {
			return backbone, Sat
		}
		status := search.solve(ctx, append(known, negations[0]), negations)
		if status == Unknown {
			status = solveHard(append(known, negations[0]))
		}
		switch status {
		case Sat:
			negations = slices.DeleteFunc(negations, s.Value)
		case Unsat:
			known = append(known, negations[0].Not())
		case Unknown:
			return nil, Unknown
		}
	}
}

// counterSearch looks for models that each refute many candidates, by deciding
// some of their negations first. Too many such wishes make an easy problem hard,
// so their number follows what could be granted within a few passes over the formula.
type counterSearch struct {
	solver *Solver
	wishes int
	chosen []Lit
}

// solve is Unknown if even one wish takes too long.
func (c *counterSearch) solve(ctx context.Context, assumptions, negations []Lit) Status {
	s := c.solver
	limit := s.workLimit
	defer func() { s.hints, s.workLimit = nil, limit }()
	for c.wishes = min(max(c.wishes, 1), len(negations)); c.wishes > 0; c.wishes /= 4 {
		s.hints, s.workLimit = c.spread(negations), min(limit, s.work+2*s.size())
		if status := s.Solve(ctx, assumptions...); status != Unknown {
			if s.workLimit-s.work > s.size() {
				c.wishes *= 2
			}
			return status
		}
		s.returnToModel()
	}
	return Unknown
}

// spread picks the wishes evenly, since neighbouring variables tend to compete.
func (c *counterSearch) spread(negations []Lit) []Lit {
	c.chosen = c.chosen[:0]
	for i := range c.wishes {
		c.chosen = append(c.chosen, negations[i*len(negations)/c.wishes])
	}
	return c.chosen
}

// returnToModel makes the next search head straight for the last model.
func (s *Solver) returnToModel() {
	s.preferModel()
	for x := side(0); int(x) < len(s.ints.model); x += 2 {
		s.Aim(Int{side: x}, s.ints.model[x])
	}
	s.turns.begin(byActivity)
}

func (s *Solver) preferModel() {
	for v := range Var(len(s.model) / 2) {
		if s.phases[v].saved = isFalse; s.Value(v.Lit()) {
			s.phases[v].saved = isTrue
		}
	}
}
