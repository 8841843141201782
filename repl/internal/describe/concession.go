package describe

import (
	"cmp"
	"slices"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/reason"
	"github.com/thus-lang/thus/repl/internal/result"
)

// mostCasesNamed is the most cases of a statement that a repair names. Of more, it gives the first.
const mostCasesNamed = 6

// Concession says what becomes of a dropped statement in a solution: how its limits move,
// which of its cases are broken, or what value takes the place of the one that it states.
func Concession(m *model.Model, unit *model.Unit, c reason.Concession, solution term.Assignment) (result.Dropped, error) {
	drop, values := result.Dropped{By: c.By, Least: c.Least}, m.Terms.Evaluate(solution)
	if fact, isFact := m.Fact(unit.Formula); isFact && fact.Relation == value.Equal && fact.Symbol.Range != nil && unit.Instances == nil {
		instead, err := Fact(m, m.Terms.Has(fact.Var, solution[fact.Var]))
		if drop.Instead = instead.Words; err != nil {
			return drop, err
		}
	}
	if c.By > 0 {
		_, broken := c.Leeway.Breach(values)
		drop.Moves = movesOf(broken, values)
		return drop, nil
	}
	if broken := unit.Broken(values); len(broken) < len(unit.Instances) && len(broken) <= mostCasesNamed {
		drop.Exceptions = casesText(lists.Map(broken, func(instance model.Instance) []value.Field { return instance.Bindings }))
		for i, instance := range unit.Instances {
			if drop.Exceptions != "" && !values.Holds(instance.Formula) {
				drop.Exempt = append(drop.Exempt, i+1)
			}
		}
	}
	return drop, nil
}

// movesOf puts together the limits that move alike, the farthest first.
func movesOf(broken []*model.Threshold, values *term.Evaluation) []result.Move {
	type change struct{ from, to int64 }
	changeOf := func(t *model.Threshold) change {
		from := t.Figure
		if t.Sides != nil {
			return change{values.Value(t.Sides[1].Amount), values.Value(t.Sides[0].Amount)}
		} else if t.Resource != nil {
			from += values.Value(t.Resource.Capacity)
		}
		return change{from, t.Moved(from, t.Breach(values))}
	}
	slices.SortStableFunc(broken, func(a, b *model.Threshold) int { return cmp.Compare(b.Breach(values), a.Breach(values)) })
	kindOf := func(t *model.Threshold) change {
		if t.Sides != nil { // their values are happenstance
			return change{}
		}
		return changeOf(t)
	}
	return lists.Map(lists.Grouped(broken, kindOf), func(alike []*model.Threshold) result.Move {
		c, cases := changeOf(alike[0]), lists.Map(alike, func(t *model.Threshold) []value.Field { return t.Bindings })
		move := result.Move{From: c.from, To: c.to, Capacity: alike[0].Resource != nil}
		if len(cases) > mostCasesNamed || alike[0].Sides != nil {
			cases, move.Unnamed = cases[:1], len(cases)-1
		}
		move.Cases = casesText(cases)
		for _, side := range alike[0].Sides {
			move.Sides = append(move.Sides, side.Text)
		}
		return move
	})
}
