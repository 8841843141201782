package reason

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/solver/sat"
)

// Consequences lists every fact that holds in all solutions, in the order of
// the symbols and their variables, helpers left out. A value that is known
// stands for its exclusions, and a wide integer has only its value or bounds.
func (r *Reasoner) Consequences(ctx context.Context) (facts []term.Formula, satisfiable bool, err error) {
	return r.consequences(ctx, false)
}

// Exhausted reports whether there is a solution, and no fact holds in all of
// them but those that are given. It stops at the first hard proof of another.
func (r *Reasoner) Exhausted(ctx context.Context) (bool, error) {
	facts, satisfiable, err := r.consequences(ctx, true)
	if errors.Is(err, errHardFact) {
		return false, nil
	}
	given := map[term.Formula]bool{}
	for _, unit := range r.model.Units {
		given[unit.Formula] = given[unit.Formula] || unit.Kind == model.Given
	}
	return satisfiable && err == nil && !slices.ContainsFunc(facts, func(f term.Formula) bool { return !given[f] }), err
}

var errHardFact = errors.New("a fact follows by a long search")

func (r *Reasoner) consequences(ctx context.Context, easyOnly bool) (facts []term.Formula, satisfiable bool, err error) {
	s, err := r.current(ctx)
	if err != nil {
		return nil, false, err
	}
	solution, err := s.find(ctx, term.True)
	if solution == nil || err != nil {
		return nil, false, err
	}
	var constrained []term.Var
	for _, v := range s.model.Shown() {
		if s.encoder.Mentions(v) || s.model.Terms.Domain(v).Len() == 1 {
			constrained = append(constrained, v)
		}
	}
	entailed, err := s.backbone(ctx, constrained, easyOnly)
	if err != nil {
		return nil, true, err
	}
	for _, v := range constrained {
		if !s.model.SymbolOf(v).Wide() {
			facts = append(facts, narrowFacts(&s.model, v, entailed)...)
			continue
		}
		bounds, err := s.wideFacts(ctx, v, solution)
		if err != nil {
			return nil, true, err
		}
		facts = append(facts, bounds...)
	}
	return facts, true, nil
}

// narrowFacts picks the facts about a variable from those that are entailed.
func narrowFacts(m *model.Model, v term.Var, entailed map[term.Formula]bool) []term.Formula {
	var exclusions []term.Formula
	for _, f := range m.Terms.Cases(v) {
		if entailed[f] {
			return []term.Formula{f}
		}
		if entailed[f.Not()] {
			exclusions = append(exclusions, f.Not())
		}
	}
	return exclusions
}

// backbone finds the entailed facts about those of the variables that are narrow.
func (s *session) backbone(ctx context.Context, vars []term.Var, easyOnly bool) (map[term.Formula]bool, error) {
	meanings := map[sat.Lit][]term.Formula{}
	var over []sat.Var
	for _, v := range vars {
		symbol := s.model.SymbolOf(v)
		if symbol.Wide() {
			continue
		}
		for _, f := range s.model.Terms.Cases(v) {
			l, err := s.encoder.Equivalent(ctx, symbol.At, f)
			if s.note(err) != nil {
				return nil, err
			}
			if meanings[l] == nil {
				over = append(over, l.Var())
			}
			meanings[l], meanings[l.Not()] = append(meanings[l], f), append(meanings[l.Not()], f.Not())
		}
	}
	s.feed()
	var err error
	literals, status := s.solver.BackboneUsing(ctx, over, func(l sat.Lit) (status sat.Status) {
		if status, err = s.decide(ctx, meanings[l][0]); status == sat.Unsat && easyOnly {
			status, err = sat.Unknown, errHardFact
		}
		return status
	})
	if status != sat.Sat {
		return nil, cmp.Or(err, ctx.Err())
	}
	entailed := map[term.Formula]bool{}
	for _, l := range literals {
		for _, f := range meanings[l] {
			entailed[f] = true
		}
	}
	return entailed, nil
}

// wideFacts gives the value of v, or else those of its bounds that are tighter than its domain.
func (s *session) wideFacts(ctx context.Context, v term.Var, solution term.Assignment) ([]term.Formula, error) {
	terms := s.model.Terms
	x := terms.Variable(v)
	var bounds [2]int64
	for i, n := range []term.Number{x, terms.Negative(x)} {
		extreme, err := s.least(ctx, n, solution)
		if err != nil {
			return nil, err
		}
		bounds[i] = extreme[v]
	}
	if bounds[0] == bounds[1] {
		return []term.Formula{terms.Is(x, bounds[0])}, nil
	}
	var facts []term.Formula
	for _, f := range []term.Formula{terms.AtLeast(x, bounds[0]), terms.AtMost(x, bounds[1])} {
		if f != term.True {
			facts = append(facts, f)
		}
	}
	return facts, nil
}

// least improves on a solution until n is as small as can be. Unlike Minimize, it leaves no trace.
// It first tries the bound that propagation gives, which is often the answer, and then halves the gap.
func (s *session) least(ctx context.Context, n term.Number, best term.Assignment) (term.Assignment, error) {
	terms := s.model.Terms
	x, err := s.encoder.Integer(ctx, n.ID())
	if s.note(err) != nil {
		return nil, err
	}
	s.feed()
	s.solver.Propagate()
	low, value := s.solver.RootLow(x), terms.Evaluate(best).Value(n)
	for most := low; low < value; most = low + (value-low-1)/2 {
		switch better, err := s.find(ctx, terms.AtMost(n, most)); {
		case err != nil:
			return nil, err
		case better == nil:
			low = most + 1
		default:
			best, value = better, terms.Evaluate(better).Value(n)
		}
	}
	return best, nil
}
