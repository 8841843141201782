package totals

import "github.com/thus-lang/thus/compiler/term"

// valueAt evaluates the terms of one variable, which has this value.
type valueAt struct {
	terms *term.Store
	value int64
}

func (a valueAt) Holds(f term.Formula) bool { return (a.of(f.ID()) == 1) != f.Negated() }
func (a valueAt) Value(n term.Number) int64 { return a.of(n.ID()) }

func (a valueAt) of(id term.ID) int64 {
	if op := a.terms.Op(id); op == term.OpAtom || op == term.OpVariable {
		return a.value
	}
	return a.terms.Compute(id, a)
}
