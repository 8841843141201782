package model

import (
	"slices"

	"github.com/thus-lang/thus/compiler/term"
)

// Around is the part of the model that shares a variable with f, directly or
// through other units. If the model has a solution, the rest has no bearing on f.
func (m *Model) Around(f term.Formula) *Model {
	parent := make([]term.ID, m.Terms.Len())
	for id := range parent {
		parent[id] = term.ID(id)
	}
	root := func(id term.ID) term.ID {
		for parent[id] != id {
			parent[id] = parent[parent[id]]
			id = parent[id]
		}
		return id
	}
	var variables []term.ID
	// Constants are shared too, but link nothing.
	link := func(id term.ID, node term.Node) {
		if node.Op == term.OpAtom || node.Op == term.OpVariable {
			variables = append(variables, id)
		}
		for _, part := range node.Formulas {
			if part.ID() != term.True.ID() {
				parent[root(part.ID())] = root(id)
			}
		}
		for _, part := range node.Numbers {
			if operand := m.Terms.Node(part.ID()); operand.Op == term.OpVariable || len(operand.Formulas)+len(operand.Numbers) > 0 {
				parent[root(part.ID())] = root(id)
			}
		}
	}
	walker := m.Terms.NewWalker()
	walker.Walk(f.ID(), link)
	for _, unit := range m.Units {
		walker.Walk(unit.Formula.ID(), link)
	}
	isApart := func(id term.ID) bool { return root(id) != root(f.ID()) }
	part := m.Snapshot()
	part.Units = slices.DeleteFunc(slices.Clone(m.Units), func(unit *Unit) bool { return isApart(unit.Formula.ID()) })
	part.Only = map[term.Var]bool{}
	for _, id := range slices.DeleteFunc(variables, isApart) {
		part.Only[m.Terms.Node(id).Var()] = true
	}
	return &part
}
