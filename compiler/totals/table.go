package totals

import (
	"fmt"

	"github.com/thus-lang/thus/compiler/term"
)

// noteTable files a lookup with the others in the same table.
func (c *Constraints) noteTable(id term.ID) {
	if c.noted[id] || !c.within([]part{{id, 1}}, maxMagnitude) {
		return
	}
	c.noted[id] = true
	key := fmt.Sprint(c.terms.Node(id).Ints)
	at, known := c.tableNumbers[key]
	if !known {
		at, c.tableNumbers[key], c.tables = len(c.tables), len(c.tables), append(c.tables, nil)
	}
	c.tables[at] = append(c.tables[at], term.Number(id))
}

// TableTotals gives a formula that follows from the constraints. Where it is known how often
// some variables take each value, it bounds the total of what a table says of them: so many
// cars of each kind are so many sunroofs in all. Search can then count down what is left.
func (c *Constraints) TableTotals() term.Formula {
	var totals []term.Formula
	for _, lookups := range c.tables {
		if len(lookups) < fewestLookups {
			continue
		}
		from, to := c.terms.Node(lookups[0].ID()).Table()
		total, takers := c.terms.NewSum(), make([]term.Formula, len(lookups))
		for _, lookup := range lookups {
			total.Add(1, lookup)
		}
		var implied interval
		for i, k := range from {
			for j, lookup := range lookups {
				takers[j] = c.terms.Is(c.terms.Node(lookup.ID()).Numbers[0], k)
			}
			part := c.bounds(c.terms.Count(takers...).ID()).times(to[i])
			implied = interval{implied.low + part.low, implied.high + part.high}
		}
		if n, err := total.Total(); err == nil {
			totals = append(totals, c.terms.Between(n, implied.low, implied.high))
		}
	}
	return c.terms.And(totals...)
}
