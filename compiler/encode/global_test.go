package encode

import (
	"fmt"
	"slices"
	"testing"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/compiler/term/termtest"
)

// checkUnits compares the models of the formulas, taken together, with brute force in each forced way.
func checkUnits(t *testing.T, seeds uint64, build func(g *termtest.Generator) []term.Formula) {
	for name, way := range forced {
		for seed := range seeds {
			t.Run(fmt.Sprint(name, " ", seed), func(t *testing.T) {
				g := termtest.New(seed)
				g.Store = term.NewStore()
				formulas := build(g)
				var units []*model.Unit
				for _, f := range formulas {
					units = append(units, &model.Unit{Formula: f})
				}
				e := New(g.Store, way.style, 1<<30)
				e.limits = way.limits
				must(t, e.RequireUnits(t.Context(), units))
				over, out, solver := mentionAll(t, e), e.Take(), e.engine()
				solver.Audit(func(err error) { t.Fatal(err) })
				out.AddTo(solver)
				all, evaluation := g.Store.And(formulas...), g.Store.Evaluate(nil)
				checkModels(t, e, solver, over, func(a term.Assignment) bool { evaluation.Reset(a); return evaluation.Holds(all) })
			})
		}
	}
}

func variables(s *term.Store, count int, high int64) (numbers []term.Number) {
	for range count {
		numbers = append(numbers, s.Variable(s.NewVariable(term.Domain{High: high})))
	}
	return numbers
}

func TestPairsOfTasksKeepTheirModelsAsMachines(t *testing.T) {
	checkUnits(t, 8, func(g *termtest.Generator) (formulas []term.Formula) {
		s := g.Store
		starts := variables(s, 4, 5)
		task := func(start term.Number) term.Task {
			return term.Task{Start: start, Duration: s.Constant(g.Between(1, 2))}
		}
		for i, a := range starts {
			for _, b := range starts[:i] {
				if g.IntN(8) > 0 {
					formulas = append(formulas, s.Apart(task(a), task(b)))
				}
			}
		}
		return formulas
	})
}

func TestSumsOverAToursArcsKeepTheirValue(t *testing.T) {
	checkUnits(t, 12, func(g *termtest.Generator) []term.Formula {
		s, codes := g.Store, []int64{0, 1, 2, 3}
		next, length, sign := variables(s, 4, 3), s.NewSum(), 1-2*g.Int64N(2)
		for _, n := range next {
			length.Add(sign, s.Table(n, codes, []int64{g.Between(0, 9), g.Between(0, 9), g.Between(-2, 9), g.Between(0, 9)}))
			length.AddIf(g.Between(0, 1), s.Is(n, g.Between(0, 3)))
		}
		length.Add(g.Between(-1, 1), variables(s, 1, 2)[0])
		total, _ := length.Total()
		middle := sign * g.Between(12, 22)
		return []term.Formula{
			s.Between(total, middle-4, middle+4),
			s.Or(s.Is(next[0], 1), s.Is(next[0], 3)),
			s.Circuit(term.Tour{Codes: codes, Next: next, Visited: slices.Repeat([]term.Formula{term.True}, 4)}),
		}
	})
}
