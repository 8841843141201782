package describe

import (
	"cmp"
	"slices"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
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
		var change result.Difference
		if change.Fact, err = Fact(m, m.Terms.Has(v, after[v])); err != nil {
			return nil, err
		}
		if symbol.Range != nil {
			sentences, _, err := unknown{m, symbol, v}.says(before[v], after[v])
			if err != nil {
				return nil, err
			}
			blend(sentences, func(middles []string) string { change.Was = middles[0]; return "" })
		}
		changes = append(changes, change)
	}
	return changes, nil
}
