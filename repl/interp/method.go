package interp

import (
	"fmt"
	"slices"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/report"
)

// This file holds what the textbook methods and local search share.

// tracing reports whether someone will read the algorithm's working.
func (r request) tracing() bool { return r.Trace && r.shown() }

// showWorking passes on the error of a run. One that was only stopped still shows how far it came.
func (r request) showWorking(working func() *report.Working, err error) error {
	if r.tracing() && (err == nil || stopped(err)) {
		if showErr := r.output.Show(working()); showErr != nil {
			return showErr
		}
	}
	return err
}

// between reads an option that is a number from low to high.
func (a *algorithm) between(name string, low, high float64, wanted string, otherwise float64) float64 {
	a.option(name, func(v value.Value) bool {
		switch v := v.(type) {
		case value.Int:
			otherwise = float64(v)
		case value.Real:
			otherwise = float64(v)
		default:
			return false
		}
		return low <= otherwise && otherwise <= high
	}, wanted)
	return otherwise
}

func (a *algorithm) chance(name string, otherwise float64) float64 {
	return a.between(name, 0, 1, "a chance from 0 to 1", otherwise)
}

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

// shownVars lists the variables that tell solutions apart.
func shownVars(m *model.Model) (vars []term.Var) {
	(&artist{model: m}).eachShown(func(_ *model.Symbol, v term.Var) { vars = append(vars, v) })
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

func brokenUnits(terms *term.Store, units []*model.Unit, assignment term.Assignment) []*model.Unit {
	check := terms.Evaluate(assignment)
	return slices.DeleteFunc(slices.Clone(units), func(unit *model.Unit) bool { return check.Holds(unit.Formula) })
}
