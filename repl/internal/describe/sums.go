package describe

import (
	"slices"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/result"
)

// mostSubtotals is the most lines into which a sum is broken down, unless it has more symbols.
const mostSubtotals = 20

// Subtotals breaks a sum down by what a solution chooses: for each
// first argument, such as each nurse, if those are few enough, and else for each symbol.
func Subtotals(m *model.Model, sum term.Number, solution term.Assignment) (subtotals []result.Subtotal, err error) {
	vars, amounts := amountsOf(m.Terms, spelledOut(m, sum), solution)
	type family struct {
		symbol *model.Symbol
		first  string
	}
	var firsts []term.Var
	for _, byArgument := range []bool{true, false} {
		places := map[family]int{}
		firsts, subtotals = nil, nil
		for _, v := range vars {
			var key family
			if v != term.NoVar {
				if key.symbol = m.SymbolOf(v); byArgument && len(key.symbol.Params) > 0 {
					key.first = value.Display(key.symbol.Args(v)[0])
				}
			}
			if _, known := places[key]; !known {
				places[key], firsts, subtotals = len(firsts), append(firsts, v), append(subtotals, result.Subtotal{})
			}
			subtotals[places[key]].Amounts = append(subtotals[places[key]].Amounts, amounts[v])
		}
		if len(subtotals) <= mostSubtotals {
			break
		}
	}
	if len(firsts) == 1 && firsts[0] == term.NoVar {
		return nil, nil
	}
	for i, v := range firsts {
		if v != term.NoVar && err == nil {
			subtotals[i].Fact, err = Fact(m, m.Terms.Has(v, solution[v]))
		}
	}
	return subtotals, err
}

// spelledOut replaces one unknown, such as a price, by the first sum that a statement sets that equal to.
func spelledOut(m *model.Model, n term.Number) term.Number {
	terms := m.Terms
	vars := terms.VarsOf(n.ID())
	if len(vars) != 1 || terms.IsAtom(vars[0]) {
		return n
	}
	unknown := terms.Variable(vars[0])
	for _, unit := range m.Units {
		for _, f := range terms.Conjuncts(nil, unit.Formula) {
			equation := terms.Node(f.ID())
			if f.Negated() || equation.Op != term.OpEqual || terms.Op(equation.Numbers[0].ID()) != term.OpSum {
				continue
			}
			for _, sign := range []int64{1, -1} {
				sum := terms.NewSum()
				sum.Add(1, n)
				sum.Add(sign, equation.Numbers[0])
				sum.AddConstant(-sign * equation.Ints[0])
				if spelt, err := sum.Total(); err == nil && !slices.Contains(terms.Node(spelt.ID()).Numbers, unknown) {
					return spelt
				}
			}
		}
	}
	return n
}

// amountsOf gives the variables that add anything to a sum, in order and with term.NoVar last, and what each adds.
func amountsOf(terms *term.Store, sum term.Number, solution term.Assignment) (vars []term.Var, amounts map[term.Var]int64) {
	node := terms.Node(sum.ID())
	if node.Op != term.OpSum {
		return nil, nil
	}
	formulaWeights, numberWeights, constant := node.Linear()
	// A term has the days that Ann works as 28 less those that she is off. That is undone if the constant allows.
	rest := constant
	for _, weight := range formulaWeights {
		rest += min(weight, 0)
	}
	undoes := rest >= 0
	if undoes {
		constant = rest
	}
	values, amounts := terms.Evaluate(solution), map[term.Var]int64{term.NoVar: constant}
	add := func(id term.ID, amount int64) {
		if own := terms.VarsOf(id); len(own) == 1 {
			vars, amounts[own[0]] = append(vars, own[0]), amounts[own[0]]+amount
		} else {
			amounts[term.NoVar] += amount
		}
	}
	for i, f := range node.Formulas {
		weight := formulaWeights[i]
		if undoes && weight < 0 {
			f, weight = f.Not(), -weight
		}
		if values.Holds(f) {
			add(f.ID(), weight)
		}
	}
	for i, n := range node.Numbers {
		add(n.ID(), numberWeights[i]*values.Value(n))
	}
	slices.Sort(vars)
	return slices.DeleteFunc(append(slices.Compact(vars), term.NoVar), func(v term.Var) bool { return amounts[v] == 0 }), amounts
}
