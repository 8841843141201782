package explanations

import (
	"context"
	"slices"

	"github.com/thus-lang/thus/compiler/encode"
	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/reason"
	"github.com/thus-lang/thus/solver/explain"
	"github.com/thus-lang/thus/solver/sat"
)

// shortcuts lends the explainer the ways in which `solve` refutes what clause learning
// cannot, so that whatever is found to have no solution can be explained.
func shortcuts(reasoner *reason.Reasoner, m *model.Model, x *encode.Explainable) func(round int) []explain.Shortcut {
	whole := m.Snapshot()
	by := func(refutes reason.Refuter) explain.Shortcut {
		return func(ctx context.Context, units []int, facts []sat.Lit) (bool, error) {
			return refutes(ctx, partOf(&whole, x, units, facts, source.Span{}))
		}
	}
	return func(round int) []explain.Shortcut { return lists.Map(reasoner.Refuters(x.Problem.Vars, round), by) }
}

// partOf is the background of a model, with only some of its other units and some facts, which are given at a place.
func partOf(m *model.Model, x *encode.Explainable, units []int, facts []sat.Lit, at source.Span) *model.Model {
	part := m.Snapshot()
	part.Units = slices.DeleteFunc(slices.Clone(m.Units), func(unit *model.Unit) bool { return unit.Cost > 0 || unit.Kind == model.Given })
	for _, u := range units {
		part.Units = append(part.Units, x.Units[u])
	}
	for _, lit := range facts {
		fact, _ := x.Fact(lit)
		part.Units = append(part.Units, &model.Unit{Kind: model.Given, At: at, Cost: model.GivenCost, Formula: fact})
	}
	return &part
}
