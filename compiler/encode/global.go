package encode

import "github.com/thus-lang/thus/compiler/term"

// global gives the signal of a constraint that has a decomposition.
func (e *Encoder) global(node term.Node) signal {
	return e.lower(e.terms.Decompose(node, func(size int) bool { e.charge(size); return true }))
}
