package interp

import (
	"fmt"
	"slices"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/value"
)

// mentioned lists in order the variables of the units and of other formulas.
func mentioned(m *model.Model, units []*model.Unit, others ...term.Formula) []term.Var {
	var ids []term.ID
	for _, unit := range units {
		ids = append(ids, unit.Formula.ID())
	}
	for _, f := range others {
		ids = append(ids, f.ID())
	}
	return slices.Sorted(slices.Values(m.Terms.VarsOf(ids...)))
}

// eachShown visits the variables that tell solutions apart: all but those of helpers.
func eachShown(m *model.Model, visit func(*model.Symbol, term.Var)) {
	for _, symbol := range m.Symbols {
		if symbol.Helper {
			continue
		}
		for i := range symbol.Len() {
			visit(symbol, symbol.Var(i))
		}
	}
}

func shownVars(m *model.Model) (vars []term.Var) {
	eachShown(m, func(_ *model.Symbol, v term.Var) { vars = append(vars, v) })
	return vars
}

// varText writes a variable in source syntax. One of no symbol helps a `derive` to rule out cycles.
func varText(m *model.Model, v term.Var) string {
	if symbol := m.SymbolOf(v); symbol != nil {
		return symbol.Text(v)
	}
	return fmt.Sprint("_order", v)
}

func varValue(m *model.Model, v term.Var, code int64) value.Value {
	switch symbol := m.SymbolOf(v); {
	case symbol != nil:
		return symbol.Decode(code)
	case m.Terms.IsAtom(v):
		return value.Bool(code == 1)
	}
	return value.Int(code)
}
