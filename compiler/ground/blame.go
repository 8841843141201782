package ground

import (
	"fmt"

	"github.com/mattn/go-runewidth"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// Blame narrows a known condition that is false to the part that makes it so,
// and says what the values there are.
func (e *Evaluator) Blame(condition syntax.Expr) (culprit syntax.Expr, notes []string) {
	if e.try(func() { culprit, notes = e.blame(condition) }) != nil {
		return condition, nil
	}
	return culprit, notes
}

func (e *Evaluator) blame(condition syntax.Expr) (culprit syntax.Expr, notes []string) {
	switch x := condition.(type) {
	case *syntax.Logic:
		for _, operand := range x.Operands {
			if x.Op == syntax.And && !e.truth(operand) {
				return e.blame(operand)
			}
		}
		if x.Op == syntax.Implies {
			return e.blame(x.Operands[1])
		}
	case *syntax.Quantified:
		if x.Quantifier == syntax.Forall {
			return e.blameInstance(x)
		}
	case *syntax.Comparison:
		const columns = 400
		for i, operand := range x.Operands {
			side := "left: "
			if i > 0 {
				side = "right:"
			}
			notes = append(notes, side+" "+runewidth.Truncate(e.shown(operand).String(), columns, "..."))
		}
	}
	return condition, notes
}

func (e *Evaluator) blameInstance(x *syntax.Quantified) (culprit syntax.Expr, notes []string) {
	culprit = x
	e.each(x.Loop, mayStop, relevance{}, func(term.Formula) bool {
		if e.truth(x.Body) {
			return true
		}
		culprit, notes = e.blame(x.Body)
		for _, binding := range e.bindings(x.Loop) {
			notes = append(notes, fmt.Sprintf("with `%s = %s`", binding.Name, value.Brief(binding.Value)))
		}
		return false
	})
	return culprit, notes
}
