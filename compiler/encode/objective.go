package encode

import (
	"context"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/solver/sat"
)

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
			if operand.count() <= e.limits.nativeValues {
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
