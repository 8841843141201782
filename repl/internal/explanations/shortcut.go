package explanations

import (
	"context"
	"slices"

	"github.com/thus-lang/thus/compiler/encode"
	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/repl/internal/reason"
	"github.com/thus-lang/thus/solver/explain"
	"github.com/thus-lang/thus/solver/sat"
)

// shortcuts lends the explainer the arguments by which `solve` refutes what
// clause learning cannot, so that what is found to have no solution can be explained.
func shortcuts(m *model.Model, x *encode.Explainable) []explain.Shortcut {
	background := m.Snapshot()
	background.Units = slices.DeleteFunc(slices.Clone(m.Units), func(unit *model.Unit) bool {
		return unit.Cost > 0 || unit.Kind == model.Given
	})
	by := func(refuted func(context.Context, *model.Model) (bool, error)) explain.Shortcut {
		return func(ctx context.Context, units []int, facts []sat.Lit) (bool, error) {
			part := background.Snapshot()
			for _, u := range units {
				part.Units = append(part.Units, x.Units[u])
			}
			for _, lit := range facts {
				fact, _ := x.Fact(lit)
				part.Units = append(part.Units, &model.Unit{Kind: model.Given, Formula: fact})
			}
			return refuted(ctx, &part)
		}
	}
	return []explain.Shortcut{by(reason.RefutedByTotals), by(reason.RefutedBySymmetry), by(reason.RefutedInFractions)}
}
