package explanations

import (
	"context"
	"slices"

	"github.com/thus-lang/thus/compiler/encode"
	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/reason"
	"github.com/thus-lang/thus/solver/explain"
	"github.com/thus-lang/thus/solver/sat"
)

// shortcuts lends the explainer the ways in which `solve` refutes what clause learning
// cannot, so that whatever is found to have no solution can be explained.
func shortcuts(reasoner *reason.Reasoner, m *model.Model, x *encode.Explainable) func(round int) []explain.Shortcut {
	background := m.Snapshot()
	background.Units = slices.DeleteFunc(slices.Clone(m.Units), func(unit *model.Unit) bool {
		return unit.Cost > 0 || unit.Kind == model.Given
	})
	by := func(refutes reason.Refuter) explain.Shortcut {
		return func(ctx context.Context, units []int, facts []sat.Lit) (bool, error) {
			part := background.Snapshot()
			for _, u := range units {
				part.Units = append(part.Units, x.Units[u])
			}
			for _, lit := range facts {
				fact, _ := x.Fact(lit)
				part.Units = append(part.Units, &model.Unit{Kind: model.Given, Formula: fact})
			}
			return refutes(ctx, &part)
		}
	}
	return func(round int) []explain.Shortcut { return lists.Map(reasoner.Refuters(x.Problem.Vars, round), by) }
}
