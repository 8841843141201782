package ground

import (
	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/lang/syntax"
)

func (e *Evaluator) wish(s *syntax.Assert) {
	unit := &model.Unit{Kind: model.Wish, At: s.Span, Cost: model.ClueCost, Standing: model.Printed, Weight: 1, Priority: 1}
	e.label(unit, s)
	if s.Weight != nil {
		unit.Weight = e.amount("a weight", s.Weight)
	}
	if s.Priority != nil {
		unit.Priority = e.amount("a priority", s.Priority)
	}
	e.cite(func() { unit.Formula = e.formula(s.Formula) })
	if !unit.Labelled {
		unit.Text = e.Quote(s.Formula)
	}
	e.Model.Add(unit)
}
