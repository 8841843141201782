package sat

// CNF is a list of clauses in two flat arrays. The zero value is empty.
type CNF struct {
	lits []Lit
	ends []int32
}

// Add appends a copy of the clause.
func (c *CNF) Add(clause ...Lit) {
	c.lits = append(c.lits, clause...)
	c.ends = append(c.ends, int32(len(c.lits)))
}

// Len is the number of clauses.
func (c *CNF) Len() int { return len(c.ends) }

// Clause is the i-th clause. It shares storage with c and must not be changed.
func (c *CNF) Clause(i int) []Lit {
	start := int32(0)
	if i > 0 {
		start = c.ends[i-1]
	}
	return c.lits[start:c.ends[i]:c.ends[i]]
}
