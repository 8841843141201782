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

// noVar stands for the variable of an amount that depends on several, or on none.
const noVar term.Var = -1

// Subtotals breaks a multiple of a sum down by what a solution chooses: for each
// first argument, such as each nurse, if those are few enough, and else for each symbol.
func Subtotals(m *model.Model, sum term.Number, times int64, solution term.Assignment) (subtotals []result.Subtotal, err error) {
	vars, amounts := amountsOf(m.Terms, sum, solution)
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
			if v != noVar {
				if key.symbol = m.SymbolOf(v); byArgument && len(key.symbol.Params) > 0 {
					key.first = value.Display(key.symbol.Args(v)[0])
				}
			}
			if _, known := places[key]; !known {
				places[key], firsts, subtotals = len(firsts), append(firsts, v), append(subtotals, result.Subtotal{})
			}
			subtotals[places[key]].Amounts = append(subtotals[places[key]].Amounts, times*amounts[v])
		}
		if len(subtotals) <= mostSubtotals {
			break
		}
	}
	for i, v := range firsts {
		if v != noVar && err == nil {
			subtotals[i].Fact, err = Fact(m, m.Terms.Has(v, solution[v]))
		}
	}
	return subtotals, err
}

// amountsOf gives the variables that add anything to a sum, in order and with noVar last, and what each adds.
func amountsOf(terms *term.Store, sum term.Number, solution term.Assignment) (vars []term.Var, amounts map[term.Var]int64) {
	node := terms.Node(sum.ID())
	if node.Op != term.OpSum {
		return nil, nil
	}
	formulaWeights, numberWeights, constant := node.Linear()
	values, amounts := terms.Evaluate(solution), map[term.Var]int64{noVar: constant}
	add := func(id term.ID, amount int64) {
		if own := terms.VarsOf(id); len(own) == 1 {
			vars, amounts[own[0]] = append(vars, own[0]), amounts[own[0]]+amount
		} else {
			amounts[noVar] += amount
		}
	}
	for i, f := range node.Formulas {
		if weight := formulaWeights[i]; values.Holds(f) {
			add(f.ID(), weight)
		}
	}
	for i, n := range node.Numbers {
		add(n.ID(), numberWeights[i]*values.Value(n))
	}
	slices.Sort(vars)
	return slices.DeleteFunc(append(slices.Compact(vars), noVar), func(v term.Var) bool { return amounts[v] == 0 }), amounts
}

// Strains says how near a solution comes to the limit of each statement that has just one, on a sum.
func (d *Describer) Strains(units []*model.Unit, solution term.Assignment) (strains []result.Strain, err error) {
	terms := d.evaluator.Model.Terms
	values := terms.Evaluate(solution)
	for _, unit := range units {
		if len(unit.Limits) != 1 || terms.Op(unit.Limits[0].Amount.ID()) != term.OpSum {
			continue
		}
		uses, err := d.CiteInstances([]*model.Unit{unit})
		if err != nil {
			return nil, err
		}
		limit := unit.Limits[0]
		strains = append(strains, result.Strain{Use: uses[0], Amount: values.Value(limit.Amount), Bound: limit.Bound, Upper: limit.Upper})
	}
	return strains, nil
}
