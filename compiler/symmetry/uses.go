package symmetry

import (
	"slices"

	"github.com/thus-lang/thus/compiler/term"
)

// noteUsesOfValues finds out which values of each function may be exchanged at
// all. A swap rewrites `x = v`. Every other use of x stays as it is, and so must
// be blind to the exchange.
func (d *detector) noteUsesOfValues() {
	d.ties = map[[2]*table]bool{}
	for _, id := range d.nodes {
		node := d.terms.Node(id)
		if d.comparesVariables(id, node) {
			for i, n := range node.Numbers[1:] {
				d.ties[[2]*table{d.tableOfNumber(node.Numbers[i]), d.tableOfNumber(n)}] = true
			}
			continue
		}
		for _, n := range node.Numbers {
			if t := d.tableOfNumber(n); t != nil && !t.pinned {
				t.noteUse(id, node)
			}
		}
	}
}

// tableOfNumber is nil unless n is a variable of a symbol.
func (d *detector) tableOfNumber(n term.Number) *table {
	if d.terms.Op(n.ID()) != term.OpVariable {
		return nil
	}
	return d.tableOf[d.model.SymbolOf(d.terms.Node(n.ID()).Var())]
}

// comparesVariables reports whether a node asks of variables only which are equal.
func (d *detector) comparesVariables(id term.ID, node term.Node) bool {
	if slices.ContainsFunc(node.Numbers, func(n term.Number) bool { return d.terms.Op(n.ID()) != term.OpVariable }) {
		return false
	}
	return node.Op == term.OpDistinct || node.IsDifference() && !slices.ContainsFunc(d.parentsOf(id), func(parent term.ID) bool {
		return d.terms.Op(parent) != term.OpEqual || d.terms.Node(parent).Ints[0] != 0
	})
}

func (t *table) noteUse(id term.ID, node term.Node) {
	switch node.Op {
	case term.OpEqual:
		row := t.row(node.Ints[0])
		t.equations[row] = append(t.equations[row], id)
	case term.OpAtMost:
		t.tellApart(func(code int64) outcome { return outcome{passes: code <= node.Ints[0]} })
	case term.OpTable:
		from, to := node.Table()
		t.tellApart(func(code int64) outcome {
			if i, found := slices.BinarySearch(from, code); found {
				return outcome{true, to[i]}
			}
			return outcome{}
		})
	default:
		t.pinned = true
	}
}

// outcome is what a use makes of a value.
type outcome struct {
	passes bool
	result int64
}

// tellApart splits the kinds of values by their outcome.
func (t *table) tellApart(use func(code int64) outcome) {
	type finer struct {
		kind int
		outcome
	}
	kinds := map[finer]int{}
	for row, kind := range t.kinds {
		key := finer{kind, use(t.code(int32(row)))}
		if _, known := kinds[key]; !known {
			kinds[key] = len(kinds)
		}
		t.kinds[row] = kinds[key]
	}
	t.pinned = len(kinds) == len(t.kinds)
}
