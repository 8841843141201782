package encode

import (
	"context"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/solver/sat"
)

// Integer gives a term as an integer of the Solver, in the style ForSearch. A formula counts 1 if it holds.
func (e *Encoder) Integer(ctx context.Context, id term.ID) (x sat.Int, err error) {
	err = e.run(ctx, source.Span{}, func() {
		if e.terms.Op(id).IsNumber() {
			x = e.number(term.Number(id)).integer(e)
		} else {
			x = e.flag(e.lower(id.Formula())).integer(e)
		}
	})
	return x, err
}

// Lowering lists literals that each make a part of a sum smaller. A search that
// tries them first finds good solutions sooner.
func (e *Encoder) Lowering(ctx context.Context, at source.Span, n term.Number) (literals []sat.Lit, err error) {
	err = e.run(ctx, at, func() {
		node := e.terms.Node(n.ID())
		if node.Op != term.OpSum {
			return
		}
		var signals []signal
		formulaWeights, numberWeights, _ := node.Linear()
		for i, f := range node.Formulas {
			signals = append(signals, e.lower(f).flipped(formulaWeights[i] > 0))
		}
		for i, operand := range e.numbersOf(node.Numbers) {
			if operand.count() <= e.limits.small {
				for k := range operand.all() {
					signals = append(signals, operand.atMost(e, k).flipped(numberWeights[i] < 0))
				}
			}
		}
		for _, s := range signals {
			if s != always && s != never {
				literals = append(literals, e.use(s))
			}
		}
	})
	return literals, err
}
