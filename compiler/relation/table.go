// Package relation joins tables of values. The evaluator uses it to find the
// few choices of a loop's variables that can matter without trying them all.
package relation

import "github.com/thus-lang/thus/lang/value"

// Table is a list of rows of one width, which may grow while it is searched.
type Table struct {
	width   int
	cells   []value.Value
	rows    int
	indexes map[columns]*index // built on demand
}

// columns is a set of column numbers.
type columns uint64

// MaxWidth is the most columns that a Table may have.
const MaxWidth = 64

type index struct {
	keys    *value.Map // to places in buckets
	buckets [][]int32
	rows    int // indexed so far
}

// NewTable is an empty table.
func NewTable(width int) *Table { return &Table{width: width, indexes: map[columns]*index{}} }

// Add appends a row.
func (t *Table) Add(row ...value.Value) {
	t.cells = append(t.cells, row...)
	t.rows++
}

// Len is the number of rows.
func (t *Table) Len() int { return t.rows }

// Row is the i-th row. It must not be changed.
func (t *Table) Row(i int) []value.Value {
	return t.cells[i*t.width : (i+1)*t.width : (i+1)*t.width]
}

// matching lists the rows that agree with pattern in the given columns.
func (t *Table) matching(on columns, pattern []value.Value) []int32 {
	x := t.indexes[on]
	if x == nil {
		x = &index{keys: value.NewMap()}
		t.indexes[on] = x
	}
	for ; x.rows < t.rows; x.rows++ {
		key := on.pick(t.Row(x.rows))
		bucket, found := x.keys.Get(key)
		if !found {
			bucket = value.Int(len(x.buckets))
			x.keys.Put(key, bucket)
			x.buckets = append(x.buckets, nil)
		}
		x.buckets[bucket.(value.Int)] = append(x.buckets[bucket.(value.Int)], int32(x.rows))
	}
	if bucket, found := x.keys.Get(on.pick(pattern)); found {
		return x.buckets[bucket.(value.Int)]
	}
	return nil
}

func (c columns) pick(row []value.Value) value.Value {
	var key value.Tuple
	for i, cell := range row {
		if c == 1<<i {
			return cell
		}
		if c&(1<<i) != 0 {
			key = append(key, cell)
		}
	}
	return key
}
