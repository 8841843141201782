package symmetry

import (
	"slices"

	"github.com/thus-lang/thus/compiler/term"
)

func mix(a, b uint64) uint64 {
	const odd = 0x9e3779b97f4a7c15
	hash := (a ^ a>>31 + 1) * odd
	hash = (hash ^ hash>>29 + b) * odd
	return hash ^ hash>>32
}

// hashContexts hashes, for each node, all the ways in which the constraints use
// it. The hash leaves out whatever a swap may change: which variable of a symbol,
// which value, the order of arguments, and the signs that the store derives from that order.
func (d *detector) hashContexts() []uint64 {
	shapes, contexts := make([]uint64, len(d.reached)), make([]uint64, len(d.reached))
	for _, id := range d.nodes {
		node := d.terms.Node(id)
		shape := mix(uint64(node.Op), d.label(node))
		d.eachEdge(node, func(child term.ID, label uint64) { shape += mix(shapes[child], label) })
		shapes[id] = shape
	}
	for _, f := range d.constraints {
		contexts[f.ID()] += mix(0, d.sign(f))
	}
	for _, id := range slices.Backward(d.nodes) {
		context := mix(contexts[id], shapes[id])
		d.eachEdge(d.terms.Node(id), func(child term.ID, label uint64) { contexts[child] += mix(context, label) })
	}
	return contexts
}

func (d *detector) label(node term.Node) (label uint64) {
	switch node.Op {
	case term.OpAtom, term.OpVariable:
		if symbol := d.model.SymbolOf(node.Var()); symbol != nil {
			return uint64(symbol.First)
		}
		return uint64(node.Var())
	case term.OpAtMost:
		return uint64(max(node.Ints[0], -1-node.Ints[0]))
	case term.OpEqual:
		if d.terms.Op(node.Numbers[0].ID()) != term.OpVariable {
			return magnitude(node.Ints[0])
		}
	case term.OpTable:
		for _, k := range node.Ints {
			label = mix(label, uint64(k))
		}
	}
	return label
}

func (d *detector) eachEdge(node term.Node, visit func(child term.ID, label uint64)) {
	weight := func(i int) uint64 {
		if node.Op == term.OpSum {
			return magnitude(node.Ints[i])
		}
		return 0
	}
	for i, f := range node.Formulas {
		visit(f.ID(), weight(i)+d.sign(f))
	}
	for i, n := range node.Numbers {
		visit(n.ID(), weight(len(node.Formulas)+i))
	}
}

// sign is 1 for a negation that every image of f shares.
func (d *detector) sign(f term.Formula) uint64 {
	if op := d.terms.Op(f.ID()); f.Negated() && op != term.OpAtMost && op != term.OpXor {
		return 1
	}
	return 0
}

func magnitude(k int64) uint64 { return uint64(max(k, -k)) }

// lookalikes groups the members of the columns whose surroundings hash alike.
func (d *detector) lookalikes(columns []*column) (groups [][]member) {
	signatures := map[member]uint64{}
	var members []member
	for i, c := range columns {
		if d.work -= len(c.relation.rows); c.holdsValues() && c.relation.table.pinned || d.exhausted() {
			return nil
		}
		members = append(members, c.members...)
		for m, rows := range c.rowsWith {
			for _, row := range rows {
				signatures[m] += mix(uint64(i), d.hashRow(c, row))
			}
		}
	}
	slices.Sort(members)
	places := map[uint64]int{}
	for _, m := range slices.Compact(members) {
		place, known := places[signatures[m]]
		if !known {
			place, places[signatures[m]] = len(groups), len(groups)
			groups = append(groups, nil)
		}
		groups[place] = append(groups[place], m)
	}
	return groups
}

func (d *detector) hashRow(c *column, row int32) uint64 {
	t := c.relation.table
	if !c.holdsValues() {
		return d.contexts[d.terms.VarID(t.symbol.Var(int(row)))]
	}
	hash := uint64(t.kinds[row])
	for _, equation := range t.equations[row] {
		hash += mix(d.contexts[equation], 0)
	}
	return hash
}
