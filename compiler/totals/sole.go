package totals

import "github.com/thus-lang/thus/compiler/term"

// soleVariables finds the one variable that a term depends on.
type soleVariables struct {
	terms *term.Store
	known map[term.ID]term.Var
}

const noVariable, severalVariables term.Var = -1, -2

func (s soleVariables) of(id term.ID) term.Var {
	node := s.terms.Node(id)
	switch node.Op {
	case term.OpAtom, term.OpVariable:
		return node.Var()
	case term.OpEqual, term.OpAtMost:
		return s.of(node.Numbers[0].ID())
	}
	sole, done := s.known[id]
	if done {
		return sole
	}
	sole = noVariable
	operands := idsOf(node.Formulas)
	for _, n := range node.Numbers {
		operands = append(operands, n.ID())
	}
	for _, operand := range operands {
		if v := s.of(operand); sole == noVariable {
			sole = v
		} else if v != noVariable && v != sole {
			sole = severalVariables
		}
		if sole == severalVariables {
			break
		}
	}
	s.known[id] = sole
	return sole
}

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
