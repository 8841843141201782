package encode

import (
	"context"
	"slices"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/solver/sat"
)

// helperDefinitions gives the units at the front that derive helper symbols.
func helperDefinitions(units []*model.Unit) []*model.Unit {
	end := slices.IndexFunc(units, func(unit *model.Unit) bool { return unit.Kind != model.Definition || unit.Cost > 0 })
	if end < 0 {
		return units
	}
	return units[:end]
}

// selfContained reports whether the units define every derived atom that they
// mention. Then they can be met whatever the other variables are.
func selfContained(m *model.Model, units []*model.Unit) bool {
	heads, formulas := map[term.ID]bool{}, make([]term.ID, len(units))
	for i, unit := range units {
		heads[unit.Head.ID()], formulas[i] = true, unit.Formula.ID()
	}
	return !slices.ContainsFunc(m.Terms.VarsOf(formulas...), func(v term.Var) bool {
		symbol := m.SymbolOf(v)
		return symbol != nil && symbol.Derived && !heads[m.Terms.VarID(v)]
	})
}

// addDefinitions files self-contained units under Definitions, where a step that
// does not mention them need not satisfy them. They hold only as a whole, so they
// all define one new variable, and each head has a tautology that mentions it.
func (x *Explainable) addDefinitions(ctx context.Context, units []*model.Unit) error {
	e := x.encoder
	whole := e.newVar()
	for _, unit := range units {
		err := e.run(ctx, unit.At, func() {
			e.require(unit.Formula, map[term.Formula]bool{})
			if unit.Head != term.True {
				head := e.use(e.lower(unit.Head))
				e.out.Definitions.Add(head, head.Not(), whole.Lit())
				e.out.Defined = append(e.out.Defined, head.Var())
			}
		})
		if err != nil {
			return err
		}
	}
	appendClauses(&e.out.Definitions, &e.out.Required)
	e.out.Defined = append(e.out.Defined, slices.Repeat([]sat.Var{whole}, e.out.Required.Len())...)
	e.out.Required = sat.CNF{}
	return nil
}
