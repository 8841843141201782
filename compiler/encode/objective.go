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
