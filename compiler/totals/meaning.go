package totals

import (
	"slices"

	"github.com/thus-lang/thus/compiler/term"
)

// The rows in this file hold by what a term means, whatever the model says.

// conjunctionRows tie a conjunction to its parts. If no two parts can fail together, one row says more than several.
func (k known) conjunctionRows(id term.ID) []row {
	whole, parts := id.Formula(), k.terms.Node(id).Formulas
	rows := []row{atMost(len(parts), append(slices.Clone(parts), whole.Not())...)}
	failures := make([]term.Formula, len(parts))
	for i, f := range parts {
		failures[i] = f.Not()
	}
	if k.exclusive(failures) {
		return append(rows, atMost(1, append(failures, whole)...))
	}
	for _, failure := range failures {
		rows = append(rows, atMost(1, failure, whole))
	}
	return rows
}

// extremeRows tie a largest, a smallest or an absolute value to one operand, which is the excess of a row.
func extremeRows(op term.Op, id term.ID, operand row) []row {
	switch whole := (row{parts: []part{{id, 1}}}); op {
	case term.OpAbs:
		return []row{operand.minus(whole), row{}.minus(operand).minus(whole)}
	case term.OpMax:
		return []row{operand.minus(whole)}
	case term.OpMin:
		return []row{whole.minus(operand)}
	}
	return nil
}

// meaning is all that is linear about a term. Its rows for a condition are weak until that is decided.
func (k known) meaning(id term.ID) (rows []row) {
	node, whole := k.terms.Node(id), row{parts: []part{{id, 1}}}
	if node.Op == term.OpAnd {
		return k.conjunctionRows(id)
	}
	hasCases := node.Op == term.OpSelect && (len(node.Formulas) == 2 && node.Formulas[0] == node.Formulas[1].Not() || k.exclusive(node.Formulas))
	for i, n := range node.Numbers {
		parts, constant := k.partsOf(n, 1)
		if !k.within(parts, maxTallied) || max(constant, -constant) > maxTallied {
			continue
		}
		switch operand := (row{parts, -constant}); {
		case node.Op == term.OpAtMost || node.Op == term.OpEqual:
			over, holds := operand.minus(row{limit: -node.Ints[0]}), id.Formula()
			if rows = append(rows, k.onlyIf(holds, over)); node.Op == term.OpEqual {
				rows = append(rows, k.onlyIf(holds, row{}.minus(over)))
			} else {
				rows = append(rows, k.onlyIf(holds.Not(), row{limit: -1}.minus(over)))
			}
		case hasCases:
			rows = append(rows, k.onlyIf(node.Formulas[i], operand.minus(whole)), k.onlyIf(node.Formulas[i], whole.minus(operand)))
		default:
			rows = append(rows, extremeRows(node.Op, id, operand)...)
		}
	}
	return rows
}

// onlyIf is r where a condition holds, and has room for anything elsewhere.
func (k known) onlyIf(condition term.Formula, r row) row {
	if !k.within(r.parts, maxTallied) {
		return row{}
	}
	room := -r.limit
	for _, p := range r.parts {
		room += k.bounds(p.id).times(p.weight).high
	}
	if condition.Negated() {
		return row{append(slices.Clip(r.parts), part{condition.ID(), -room}), r.limit}
	}
	return row{append(slices.Clip(r.parts), part{condition.ID(), room}), r.limit + room}
}
