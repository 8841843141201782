package symmetry

import (
	"encoding/binary"
	"slices"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/value"
)

// member numbers a value that is not a tuple.
type member int32

// table is a symbol that the constraints mention.
type table struct {
	symbol *model.Symbol
	args   *relation // a row for each variable
	values *relation // a row for each value, unless they are too many

	// What the constraints do with its values, by row of values.
	equations [][]term.ID // the nodes `x = value`
	kinds     []int       // values of different kinds can be told apart
	pinned    bool        // all can: they are used in arithmetic
}

// code is what a variable holds when it has the value in a row.
func (t *table) code(row int32) int64 {
	if !t.symbol.Numeric {
		return int64(row)
	}
	code, _ := value.Whole(t.symbol.Range.At(int(row)))
	return code
}

// row is the inverse of code.
func (t *table) row(code int64) int32 {
	if !t.symbol.Numeric {
		return int32(code)
	}
	row, _ := t.symbol.Range.Find(value.Int(code))
	return int32(row)
}

// relation is a set of values of one shape, flattened to rows of members.
type relation struct {
	table   *table
	columns []*column
	cells   []member
	rows    map[string]int32 // by key
}

type column struct {
	relation *relation
	index    int
	declared *value.Set // nil if it is not known
	members  []member   // ascending
	rowsWith map[member][]int32
}

func (r *relation) row(i int32) []member {
	return r.cells[int(i)*len(r.columns):][:len(r.columns)]
}

func key(row []member) string {
	bytes := make([]byte, 0, 32)
	for _, m := range row {
		bytes = binary.LittleEndian.AppendUint32(bytes, uint32(m))
	}
	return string(bytes)
}

func (d *detector) buildTables() {
	d.tableOf = map[*model.Symbol]*table{}
	members := numbering{}
	for _, symbol := range d.model.Symbols {
		if !d.mentions(symbol) || d.exhausted() {
			continue
		}
		t := &table{symbol: symbol}
		t.args, t.values = newRelation(t, symbol.Tuples, symbol.Params, members), &relation{}
		if t.pinned = symbol.Range == nil || symbol.Range.Len() > term.MaxNarrow; !t.pinned {
			t.values = newRelation(t, symbol.Range, []*value.Set{symbol.Range}, members)
			t.equations, t.kinds = make([][]term.ID, symbol.Range.Len()), make([]int, symbol.Range.Len())
		}
		d.tables, d.tableOf[symbol] = append(d.tables, t), t
	}
}

func (d *detector) mentions(symbol *model.Symbol) bool {
	for i := range symbol.Len() {
		if d.has(d.terms.VarID(symbol.Var(i))) {
			return true
		}
	}
	return false
}

// newRelation has no columns unless the items of the set are alike in shape.
func newRelation(t *table, set *value.Set, declared []*value.Set, members numbering) *relation {
	r, width := &relation{table: t, rows: map[string]int32{}}, 0
	for i := range set.Len() {
		before := len(r.cells)
		var ok bool
		r.cells, ok = members.flatten(r.cells, set.At(i))
		r.rows[key(r.cells[before:])] = int32(i)
		if !ok || i > 0 && len(r.cells)-before != width || len(r.rows) <= i {
			return &relation{}
		}
		width = len(r.cells) - before
	}
	declared = factors(declared)
	for i := range width {
		c := &column{relation: r, index: i, rowsWith: map[member][]int32{}}
		if len(declared) == width {
			c.declared = declared[i]
		}
		for row := range set.Len() {
			m := r.cells[row*width+i]
			if c.rowsWith[m] == nil {
				c.members = append(c.members, m)
			}
			c.rowsWith[m] = append(c.rowsWith[m], int32(row))
		}
		slices.Sort(c.members)
		r.columns = append(r.columns, c)
	}
	return r
}

func factors(sets []*value.Set) (flat []*value.Set) {
	for _, set := range sets {
		if parts := set.Factors(); parts != nil {
			flat = append(flat, factors(parts)...)
		} else {
			flat = append(flat, set)
		}
	}
	return flat
}

// numbering gives members their numbers.
type numbering map[value.Value]member

func (n numbering) flatten(cells []member, v value.Value) (_ []member, ok bool) {
	switch v := v.(type) {
	case value.Tuple:
		for _, part := range v {
			if cells, ok = n.flatten(cells, part); !ok {
				return cells, false
			}
		}
		return cells, true
	case value.Int, value.Text, value.Bool, *value.Member:
		if _, known := n[v]; !known {
			n[v] = member(len(n))
		}
		return append(cells, n[v]), true
	}
	return cells, false
}

// candidates are the groups of columns in which to try swaps, smallest first.
// Nothing says which columns mean the same thing, since rows and digits may both
// be 1..9, so a column is tried alone, with those declared over the same set,
// with those that have the same members, and with those that have some of them.
func (d *detector) candidates() (groups [][]*column) {
	var columns []*column
	for _, t := range d.tables {
		columns = slices.Concat(columns, t.args.columns, t.values.columns)
	}
	for _, related := range []func(a, b *column) bool{
		func(a, b *column) bool { return a == b },
		func(a, b *column) bool { return a == b || a.declared != nil && a.declared == b.declared },
		func(a, b *column) bool { return slices.Equal(a.members, b.members) },
		func(a, b *column) bool { return !slices.ContainsFunc(b.members, a.lacks) },
	} {
		for _, a := range columns {
			if d.work -= len(columns) + len(groups); d.exhausted() {
				return groups
			}
			group := slices.DeleteFunc(slices.Clone(columns), func(b *column) bool { return !related(a, b) })
			if !slices.ContainsFunc(groups, func(known []*column) bool { return slices.Equal(known, group) }) {
				groups = append(groups, group)
			}
		}
	}
	return groups
}

func (c *column) lacks(m member) bool { return c.rowsWith[m] == nil }
func (c *column) holdsValues() bool   { return c.relation == c.relation.table.values }
