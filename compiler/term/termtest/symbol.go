package termtest

import (
	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/value"
)

// Range is the set first..last.
func Range(first, last int64) *value.Set {
	set, err := value.NewRange(first, last)
	if err != nil {
		panic(err)
	}
	return set
}

// Declare adds a function into a range of integers to m, or a predicate if values is nil.
func Declare(m *model.Model, name string, values *value.Set, params ...*value.Set) *model.Symbol {
	symbol := &model.Symbol{Name: name, Params: params, First: term.Var(m.Terms.Vars()), Range: values, Numeric: values != nil}
	if symbol.Tuples, _ = value.Product(params...); len(params) == 1 {
		symbol.Tuples = params[0]
	}
	for range symbol.Len() {
		if values == nil {
			m.Terms.NewAtom()
		} else {
			low, high, _ := values.Range()
			m.Terms.NewVariable(term.Domain{Low: low, High: high})
		}
	}
	m.Symbols = append(m.Symbols, symbol)
	return symbol
}

// At is the variable of a symbol over integers.
func At(symbol *model.Symbol, args ...int64) term.Var {
	v, _ := symbol.Lookup(each(args, func(k int64) value.Value { return value.Int(k) }))
	return v
}

// Tell adds a rule to m for each formula.
func Tell(m *model.Model, formulas ...term.Formula) {
	for _, f := range formulas {
		m.Units = append(m.Units, &model.Unit{Kind: model.Rule, Cost: model.RuleCost, Formula: f})
	}
}

// Model has a constant for each of the generator's variables, and no units.
func (g *Generator) Model() *model.Model {
	m := &model.Model{Terms: g.Store}
	for v := range term.Var(g.Store.Vars()) {
		symbol := &model.Symbol{Name: string('a' + rune(v)), Tuples: value.NewSet(value.Tuple{}), First: v}
		if symbol.Numeric = !g.Store.IsAtom(v); symbol.Numeric {
			var values []value.Value
			for domain, i := g.Store.Domain(v), int64(0); i < domain.Len(); i++ {
				values = append(values, value.Int(domain.At(i)))
			}
			symbol.Range = value.NewSet(values...)
		}
		m.Symbols = append(m.Symbols, symbol)
	}
	return m
}
