package sat

import "slices"

// CNF is a list of clauses in two flat arrays. The zero value is empty.
type CNF struct {
	lits []Lit
	ends []int32
}

// Add appends a copy of the clause.
func (c *CNF) Add(clause ...Lit) {
	c.lits = append(withRoom(c.lits, len(clause)), clause...)
	c.ends = append(withRoom(c.ends, 1), int32(len(c.lits)))
}

// withRoom doubles a slice that is full. Append grows a large one by a quarter,
// which leaves four times its size as garbage.
func withRoom[T any](items []T, more int) []T {
	if len(items)+more <= cap(items) {
		return items
	}
	return slices.Grow(items, len(items)+more)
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

// Vars is one more than the highest variable that a clause mentions.
func (c *CNF) Vars() int { return varsOf(c.lits) }

// Literals is the total length of the clauses.
func (c *CNF) Literals() int { return len(c.lits) }

// SatisfiedBy reports whether every clause has a literal that holds.
func (c *CNF) SatisfiedBy(holds func(Lit) bool) bool {
	for i := range c.Len() {
		if !slices.ContainsFunc(c.Clause(i), holds) {
			return false
		}
	}
	return true
}

func varsOf(lits []Lit) int {
	highest := noLit
	for _, l := range lits {
		highest = max(highest, l)
	}
	return int(highest.Var()) + 1
}
