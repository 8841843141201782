package landscape

import (
	"slices"

	"github.com/thus-lang/thus/compiler/term"
)

// table is a function of one integer, or a grid that is a function of two.
type table struct {
	keys   []int64 // of a function of one, ascending
	values []int64

	firstRow, firstColumn, columns int64
}

func (t *table) find(key, otherwise int64) int64 {
	if place := key - t.keys[0]; 0 <= place && place < int64(len(t.keys)) && t.keys[place] == key {
		return t.values[place]
	}
	if place, found := slices.BinarySearch(t.keys, key); found {
		return t.values[place]
	}
	return otherwise
}

func (t *table) at(row, column int64) int64 {
	return t.values[(row-t.firstRow)*t.columns+column-t.firstColumn]
}

// selection compiles an OpSelect. One whose guards all test one number needs no guards.
func (b *builder) selection(g gate, node term.Node) input {
	index, places, ok := b.indexOf(node.Formulas)
	if !ok {
		g.kind = choice
		for i, guard := range node.Formulas {
			g.inputs = append(g.inputs, b.formula(guard), b.number(node.Numbers[i]))
		}
		return b.add(g)
	}
	if column, ok := b.commonArgument(index, node.Numbers); ok {
		g.kind, g.inputs = matrix, []input{b.number(index), b.number(column)}
		g.table = b.grid(index, column, places, node.Numbers, g.low)
		return b.add(g)
	}
	g.kind, g.table, g.inputs = element, places, append([]input{b.number(index)}, b.numbers(node.Numbers)...)
	return b.add(g)
}

// indexOf finds the number that every guard compares with a constant, and the guard for each constant.
func (b *builder) indexOf(guards []term.Formula) (index term.Number, places *table, ok bool) {
	places = &table{}
	byKey := make(map[int64]int, len(guards))
	for i, guard := range guards {
		node := b.terms.Node(guard.ID())
		if guard.Negated() || node.Op != term.OpEqual || i > 0 && node.Numbers[0] != index {
			return 0, nil, false
		}
		index, byKey[node.Ints[0]] = node.Numbers[0], i
		places.keys = append(places.keys, node.Ints[0])
	}
	slices.Sort(places.keys)
	for _, key := range places.keys {
		places.values = append(places.values, int64(byKey[key]))
	}
	return index, places, true
}

// argument is the one number that n is a plain function of, or else n itself.
func (b *builder) argument(n term.Number) term.Number {
	node := b.terms.Node(n.ID())
	if node.Op == term.OpTable || node.Op == term.OpSum && len(node.Numbers) == 1 && len(node.Formulas) == 0 {
		return node.Numbers[0]
	}
	return n
}

// commonArgument finds the one number that all the options depend on, if a grid of it and the index is not too sparse.
func (b *builder) commonArgument(index term.Number, options []term.Number) (column term.Number, ok bool) {
	for _, option := range options {
		if _, fixed := b.terms.Fixed(option); fixed {
			continue
		}
		if ok && b.argument(option) != column {
			return 0, false
		}
		column, ok = b.argument(option), true
	}
	if !ok {
		return 0, false
	}
	firstRow, lastRow := b.terms.Bounds(index)
	first, last := b.terms.Bounds(column)
	return column, last-first < mostColumns && lastRow-firstRow < sparsest*int64(len(options))
}

// grid tabulates a table that is indexed by two unknowns. Every leg of a tour
// has the same one, and sharing it keeps it in the processor's cache.
func (b *builder) grid(index, column term.Number, places *table, options []term.Number, undefined int64) *table {
	firstRow, lastRow := b.terms.Bounds(index)
	first, last := b.terms.Bounds(column)
	t := &table{firstRow: firstRow, firstColumn: first, columns: last - first + 1, values: b.spareGrid[:0]}
	hash := uint64(0)
	for row := firstRow; row <= lastRow; row++ {
		place := places.find(row, -1)
		for k := first; k <= last; k++ {
			entry := undefined
			if place >= 0 {
				entry = b.valueAt(options[place], column, k)
			}
			t.values, hash = append(t.values, entry), hash*1_000_003+uint64(entry)
		}
	}
	if known := b.grids[hash]; known != nil && known.firstRow == firstRow && known.firstColumn == first &&
		known.columns == t.columns && slices.Equal(known.values, t.values) {
		b.spareGrid = t.values
		return known
	}
	b.grids[hash], b.spareGrid = t, nil
	return t
}

// valueAt is the value of n where its argument is k.
func (b *builder) valueAt(n, argument term.Number, k int64) int64 {
	low, high := b.terms.Bounds(n)
	switch node := b.terms.Node(n.ID()); {
	case n == argument:
		return k
	case low == high:
		return low
	case node.Op == term.OpTable:
		from, to := node.Table()
		return (&table{keys: from, values: to}).find(k, low)
	default:
		_, weights, offset := node.Linear()
		return weights[0]*k + offset
	}
}
