package encode

import (
	"context"
	"fmt"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/solver/sat"
)

// Name gives carriers to a variable that nothing has mentioned yet, and notes
// in names what each says: a fact, or else a bit of the value.
func (e *Encoder) Name(ctx context.Context, symbol *model.Symbol, v term.Var, names map[sat.Var]string) error {
	return e.run(ctx, symbol.At, func() {
		subject := symbol.Text(v)
		if e.terms.IsAtom(v) {
			names[e.use(e.lower(e.terms.Atom(v))).Var()] = subject
			return
		}
		n := e.number(e.terms.Variable(v))
		if n.fixed() {
			return
		}
		if word, isBinary := e.variables[v].stored.(binary); isBinary {
			switch {
			case !symbol.Numeric:
				subject = "the place of " + subject + ", from 0"
			case n.origin() != 0:
				subject = fmt.Sprintf("%s - (%d)", subject, n.origin())
			}
			for i, s := range word {
				names[e.use(s).Var()] = fmt.Sprintf("bit %d of %s", i, subject)
			}
			return
		}
		for k := range n.all() {
			names[e.use(n.is(e, k)).Var()] = subject + " = " + symbol.Decode(k).String()
		}
	})
}
