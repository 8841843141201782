package encode

import (
	"slices"

	"github.com/thus-lang/thus/compiler/term"
)

// listedValues reads f as a list of the values that a variable may take.
func (e *Encoder) listedValues(f term.Formula) (variable term.Number, allowed []int64) {
	if !f.Negated() || e.terms.Op(f.ID()) != term.OpAnd {
		return 0, nil
	}
	for i, denied := range e.terms.Node(f.ID()).Formulas {
		if !denied.Negated() || e.terms.Op(denied.ID()) != term.OpEqual {
			return 0, nil
		}
		node := e.terms.Node(denied.ID())
		if i > 0 && node.Numbers[0] != variable || e.terms.Op(node.Numbers[0].ID()) != term.OpVariable {
			return 0, nil
		}
		variable, allowed = node.Numbers[0], append(allowed, node.Ints[0])
	}
	slices.Sort(allowed)
	return variable, allowed
}

// narrow takes the other values from a variable whose values a required formula lists,
// which propagation alone would not. If it is new, they never get signals.
func (e *Encoder) narrow(f term.Formula) {
	if e.style != ForSearch {
		return
	}
	subject, allowed := e.listedValues(f)
	if allowed == nil {
		return
	}
	isNew := e.numbers[subject] == nil
	n := e.number(subject)
	if x := n.form.(*variable); isNew {
		n.values = listing(allowed)
		x.storeDirect(e)
	} else if x.inputs != nil {
		for k := range n.all() {
			if _, found := slices.BinarySearch(allowed, k); !found {
				e.clause(required, n.is(e, k).not())
			}
		}
	}
}
