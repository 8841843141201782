package term

import (
	"slices"

	"github.com/thus-lang/thus/lang/value"
)

// Assignment gives each variable a value; that of a Boolean is 0 or 1.
type Assignment []int64

// Evaluation gives terms their values under one assignment, each shared
// subterm once.
type Evaluation struct {
	store      *Store
	assignment Assignment
	values     []int64
	stamps     []uint32 // values[id] is current if stamps[id] is stamp
	stamp      uint32
}

// Evaluate starts an evaluation. It covers terms that are added later too.
func (s *Store) Evaluate(assignment Assignment) *Evaluation {
	return &Evaluation{store: s, assignment: assignment, stamp: 1}
}

// Reset moves to another assignment, reusing the memory.
func (e *Evaluation) Reset(assignment Assignment) {
	e.assignment = assignment
	e.stamp++
}

// Holds gives the truth of f.
func (e *Evaluation) Holds(f Formula) bool { return (e.of(f.ID()) == 1) != f.Negated() }

// Value gives the value of n.
func (e *Evaluation) Value(n Number) int64 { return e.of(n.ID()) }

func (e *Evaluation) of(id ID) int64 {
	if int(id) >= len(e.stamps) {
		missing := e.store.Len() - len(e.stamps)
		e.values = append(e.values, make([]int64, missing)...)
		e.stamps = append(e.stamps, make([]uint32, missing)...)
	}
	if e.stamps[id] != e.stamp {
		var result int64
		if op := e.store.Op(id); op == OpAtom || op == OpVariable {
			result = e.assignment[e.store.Node(id).Var()]
		} else {
			result = e.store.Compute(id, e)
		}
		e.values[id], e.stamps[id] = result, e.stamp
	}
	return e.values[id]
}

// Operands supplies the values of a node's arguments.
type Operands interface {
	Holds(Formula) bool
	Value(Number) int64
}

// Compute is the meaning of every node but a variable: its value from those of
// its arguments, 0 or 1 for a formula. An arbitrary value is the lower bound.
func (s *Store) Compute(id ID, operands Operands) int64 {
	node := s.Node(id)
	if !node.Op.IsNumber() {
		if holds(node, operands) {
			return 1
		}
		return 0
	}
	if result, defined := compute(node, operands); defined {
		return result
	}
	return s.nodes[id].low
}

func holds(node Node, operands Operands) bool {
	switch node.Op {
	case OpAnd:
		for _, f := range node.Formulas {
			if !operands.Holds(f) {
				return false
			}
		}
	case OpXor:
		return operands.Holds(node.Formulas[0]) != operands.Holds(node.Formulas[1])
	case OpIf:
		if operands.Holds(node.Formulas[0]) {
			return operands.Holds(node.Formulas[1])
		}
		return operands.Holds(node.Formulas[2])
	case OpEqual:
		return operands.Value(node.Numbers[0]) == node.Ints[0]
	case OpAtMost:
		return operands.Value(node.Numbers[0]) <= node.Ints[0]
	case OpDistinct:
		values := valuesOf(node.Numbers, operands)
		slices.Sort(values)
		return len(slices.Compact(values)) == len(node.Numbers)
	case OpCumulative:
		return node.Resource().holds(operands)
	case OpCircuit:
		return node.Tour().holds(operands)
	}
	return true
}

func compute(node Node, operands Operands) (result int64, defined bool) {
	switch node.Op {
	case OpSum:
		formulaWeights, numberWeights, total := node.Linear()
		for i, f := range node.Formulas {
			if operands.Holds(f) {
				total += formulaWeights[i]
			}
		}
		for i, n := range node.Numbers {
			total += numberWeights[i] * operands.Value(n)
		}
		return total, true
	case OpAbs:
		return abs(operands.Value(node.Numbers[0])), true
	case OpMax:
		return slices.Max(valuesOf(node.Numbers, operands)), true
	case OpMin:
		return slices.Min(valuesOf(node.Numbers, operands)), true
	case OpSelect:
		if i := slices.IndexFunc(node.Formulas, operands.Holds); i >= 0 {
			return operands.Value(node.Numbers[i]), true
		}
		return 0, false
	case OpTable:
		from, to := node.Table()
		if i, found := slices.BinarySearch(from, operands.Value(node.Numbers[0])); found {
			return to[i], true
		}
		return 0, false
	}
	a, b := operands.Value(node.Numbers[0]), operands.Value(node.Numbers[1])
	switch {
	case node.Op == OpProduct:
		return a * b, true
	case b == 0:
		return 0, false
	case node.Op == OpDiv:
		return value.FloorDiv(a, b), true
	}
	return value.FloorMod(a, b), true
}

func valuesOf(numbers []Number, operands Operands) []int64 {
	values := make([]int64, len(numbers))
	for i, n := range numbers {
		values[i] = operands.Value(n)
	}
	return values
}
