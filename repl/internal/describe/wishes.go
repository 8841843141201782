package describe

import (
	"cmp"
	"slices"
	"strings"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/result"
)

// Wishes cites those whose formulas are picked: the highest priority first, and otherwise as they were stated.
func (d *Describer) Wishes(picked func(term.Formula) bool) []result.Wish {
	all := d.evaluator.Model.Wishes
	return d.CiteWishes(slices.DeleteFunc(slices.Clone(all), func(wish *model.Unit) bool { return !picked(wish.Formula) }))
}

// CiteWishes cites some wishes, the highest priority first.
func (d *Describer) CiteWishes(units []*model.Unit) (wishes []result.Wish) {
	if len(units) == 0 {
		return nil
	}
	all := d.evaluator.Model.Wishes
	weighted := slices.ContainsFunc(all, func(wish *model.Unit) bool { return wish.Weight != 1 })
	ranked := slices.ContainsFunc(all, func(wish *model.Unit) bool { return wish.Priority != all[0].Priority })
	uses, _ := d.CiteAll(units) // only a given can fail to be worded
	for i, unit := range units {
		if _, isFact := d.evaluator.Model.Fact(unit.Formula); isFact && !unit.Labelled {
			fact, _ := Fact(d.evaluator.Model, unit.Formula) // the source does without words that fail
			uses[i].Words = fact.Words
		}
		wishes = append(wishes, result.Wish{Use: uses[i], Weight: unit.Weight, Priority: unit.Priority, Weighted: weighted, Ranked: ranked})
	}
	slices.SortStableFunc(wishes, func(a, b result.Wish) int { return cmp.Compare(b.Priority, a.Priority) })
	return wishes
}

// Changes words what is chosen otherwise in one solution than in an earlier one.
func Changes(m *model.Model, before, after term.Assignment) (changes []result.Difference, err error) {
	for _, v := range m.Shown() {
		symbol := m.SymbolOf(v)
		if before[v] == after[v] || symbol.Derived {
			continue
		}
		change := result.Difference{Unknown: VarText(m, v), From: result.Value{Value: VarValue(m, v, before[v])}, To: result.Value{Value: VarValue(m, v, after[v])}}
		if change.Fact, err = Fact(m, m.Terms.Has(v, after[v])); err != nil {
			return nil, err
		}
		if symbol.Range != nil {
			sentences, _, err := unknown{m, symbol, v}.says(before[v], after[v])
			if err != nil {
				return nil, err
			}
			blend(sentences, func(middles []string) string { change.Was = middles[0]; return "" })
		} else if change.Words == change.Source {
			change.Words, change.Was = symbol.Text(v)+" = "+symbol.Decode(after[v]).String(), symbol.Decode(before[v]).String()
		}
		changes = append(changes, change)
	}
	return changes, nil
}

// CiteInstances cites the units of Unit.ByInstances. Those of one text and place stand once, with their variables.
func (d *Describer) CiteInstances(units []*model.Unit) (uses []result.Use, err error) {
	var firsts []*model.Unit
	cases := map[citation][][]value.Field{}
	for _, unit := range units {
		bindings := unit.Bindings
		for _, instance := range unit.Instances {
			bindings = slices.Concat(bindings, instance.Bindings)
		}
		if cases[citationOf(unit)] == nil {
			firsts = append(firsts, unit)
		}
		cases[citationOf(unit)] = append(cases[citationOf(unit)], bindings)
	}
	for _, unit := range firsts {
		use, err := d.Cite(unit)
		if err != nil {
			return nil, err
		}
		if words := casesText(cases[citationOf(unit)]); words != "" {
			use.Words = cmp.Or(use.Words, use.Text) + " (here " + words + ")"
		}
		uses = append(uses, use)
	}
	return uses, nil
}

// casesText lists the first few values of some variables, with those together that differ only in one: "p = 6, d = 5 and 7".
func casesText(cases [][]value.Field) string {
	const most = 6
	var groups, values []string
	shown := cases[:min(most, len(cases))]
	stem := func(bindings []value.Field) string {
		last := len(bindings) - 1
		return strings.Join(append(lists.Map(bindings[:last], bindingText), bindings[last].Name+" = "), ", ")
	}
	if slices.ContainsFunc(shown, func(bindings []value.Field) bool { return len(bindings) == 0 }) {
		return ""
	}
	shown = varyingLast(shown)
	for i, bindings := range shown {
		if values = append(values, value.Brief(bindings[len(bindings)-1].Value)); i+1 == len(shown) || stem(shown[i+1]) != stem(bindings) {
			groups, values = append(groups, stem(bindings)+prose.Listed(values, "and")), nil
		}
	}
	if more := len(cases) - most; more > 0 {
		groups = append(groups, prose.Whole(more)+" more")
	}
	return strings.Join(groups, "; ")
}

// varyingLast moves a variable to the end if it is the only one in which the cases differ.
func varyingLast(cases [][]value.Field) [][]value.Field {
	if len(cases) < 2 || slices.ContainsFunc(cases, func(c []value.Field) bool { return len(c) != len(cases[0]) }) {
		return cases
	}
	var varying []int
	for k, first := range cases[0] {
		if slices.ContainsFunc(cases, func(c []value.Field) bool { return bindingText(c[k]) != bindingText(first) }) {
			varying = append(varying, k)
		}
	}
	if len(varying) != 1 {
		return cases
	}
	k := varying[0]
	return lists.Map(cases, func(c []value.Field) []value.Field { return slices.Concat(c[:k], c[k+1:], c[k:k+1]) })
}

// Said words a formula that is a few facts, if their author has words for them all. Otherwise it gives nil.
func Said(m *model.Model, f term.Formula) []result.Fact {
	const most = 8
	parts := m.Terms.Conjuncts(nil, f)
	if len(parts) > most {
		return nil
	}
	facts, _ := Facts(m, inOrder(m, parts)) // the source does without words that fail
	if len(facts) < 2 || slices.ContainsFunc(facts, func(fact result.Fact) bool { return fact.Words == fact.Source }) {
		return nil
	}
	return facts
}

// inOrder sorts facts as their unknowns were declared.
func inOrder(m *model.Model, facts []term.Formula) []term.Formula {
	variable := func(f term.Formula) term.Var { fact, _ := m.Fact(f); return fact.Var }
	return slices.SortedStableFunc(slices.Values(facts), func(a, b term.Formula) int { return cmp.Compare(variable(a), variable(b)) })
}

// Facts words some formulas. It gives nil unless each speaks of a single unknown.
func Facts(m *model.Model, formulas []term.Formula) ([]result.Fact, error) {
	facts := make([]result.Fact, len(formulas))
	for i, f := range formulas {
		if about, _ := m.Fact(f); about.Symbol == nil {
			return nil, nil
		}
		var err error
		if facts[i], err = Fact(m, f); err != nil {
			return nil, err
		}
	}
	return facts, nil
}
