package logic

import (
	"context"
	"iter"
)

// Table is a truth table. A column may have any number of values, so a function needs no symbol for each.
type Table struct {
	sizes []int64
	// Rows is how many there are.
	Rows int
}

// NewTable has a column of each size, unless that makes more than MaxRows rows.
func NewTable(sizes []int64) (Table, error) {
	rows := int64(1)
	for _, size := range sizes {
		if size > MaxRows/rows {
			return Table{}, ErrTooLarge
		}
		rows *= size
	}
	return Table{sizes: sizes, Rows: int(rows)}, nil
}

// All yields the number of each row and its values, in a slice that it reuses.
// The last column changes fastest. It ends early if ctx does.
func (t Table) All(ctx context.Context) iter.Seq2[int, []int64] {
	return func(yield func(int, []int64) bool) {
		row := make([]int64, len(t.sizes))
		for number := range t.Rows {
			if number%stepsBetweenChecks == 0 && ctx.Err() != nil || !yield(number, row) {
				return
			}
			for column := len(row) - 1; column >= 0; column-- {
				if row[column]++; row[column] < t.sizes[column] {
					break
				}
				row[column] = 0
			}
		}
	}
}
