package totals

import (
	"context"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/value"
)

// Constraints are the linear constraints of a model and a goal, one by one and added up.
type Constraints struct {
	model *model.Model
	known

	tables       [][]term.Number // lookups by variables, of which each list has one table
	tableNumbers map[string]int
	noted        map[term.ID]bool

	rows            []row
	distinct        [][]term.Number
	sums            map[origin]*inequality
	counts, clauses []*inequality     // the same in order; counts say more
	chosen          map[term.Var]bool // variables whose choice of a value has been added
	linked          map[term.ID]bool  // conjunctions that have been tied to their parts
}

// A row says that its parts add up to at most its limit.
type row struct {
	parts []part
	limit int64
}

// origin is what the constraints in one sum have in common. Upper and lower
// bounds are kept apart, or they would cancel.
type origin struct {
	at       source.Span
	symbol   *model.Symbol // for the rule that each of its variables has one value
	upper    bool
	isClause bool
}

// part is weight * id.
type part struct {
	id     term.ID
	weight int64
}

// constraint is a conjunct of a statement, or of the goal.
type constraint struct {
	term.Formula
	at source.Span
}

// constraintsOf stops early if ctx ends. What it has listed holds all the same.
func constraintsOf(ctx context.Context, m *model.Model, goal term.Formula) (constraints []constraint) {
	add := func(at source.Span, formula term.Formula) {
		for _, f := range m.Terms.Conjuncts(nil, formula) {
			constraints = append(constraints, constraint{f, at})
		}
	}
	add(source.Span{}, goal)
	for _, unit := range m.Units {
		if ctx.Err() == nil {
			add(unit.At, unit.Formula)
		}
	}
	return constraints
}

// Read reads the goal, and then the statements of m. If ctx ends, the result only says less.
func Read(ctx context.Context, m *model.Model, goal term.Formula) *Constraints {
	constraints := constraintsOf(ctx, m, goal)
	c := &Constraints{
		model: m, known: newKnown(m.Terms, constraints), sums: map[origin]*inequality{}, chosen: map[term.Var]bool{}, linked: map[term.ID]bool{},
		tableNumbers: map[string]int{}, noted: map[term.ID]bool{},
	}
	for _, f := range constraints {
		if ctx.Err() == nil {
			c.readConstraint(f)
		}
	}
	return c
}

func (c *Constraints) readConstraint(f constraint) {
	switch node := c.terms.Node(f.ID()); {
	case node.Op == term.OpAnd:
		c.readClause(f.at, node.Formulas)
	case node.Op == term.OpDistinct && !f.Negated():
		c.distinct = append(c.distinct, node.Numbers)
	case node.Op == term.OpAtMost && f.Negated():
		c.readBound(f.at, node.Numbers[0], -1, -node.Ints[0]-1)
	case node.Op == term.OpAtMost:
		c.readBound(f.at, node.Numbers[0], 1, node.Ints[0])
	case node.Op == term.OpEqual && !f.Negated() && c.terms.Op(node.Numbers[0].ID()) == term.OpSum:
		c.readBound(f.at, node.Numbers[0], 1, node.Ints[0])
		c.readBound(f.at, node.Numbers[0], -1, -node.Ints[0])
	}
}

// readClause reads that not all of the formulas hold.
func (c *Constraints) readClause(at source.Span, formulas []term.Formula) {
	c.add(origin{at: at, isClause: true}, atMost(len(formulas)-1, formulas...))
}

// atMost says that no more than so many of the formulas hold.
func atMost(limit int, formulas ...term.Formula) row {
	count := row{make([]part, len(formulas)), int64(limit)}
	for i, f := range formulas {
		if count.parts[i] = (part{f.ID(), 1}); f.Negated() {
			count.parts[i].weight, count.limit = -1, count.limit-1
		}
	}
	return count
}

// readBound reads that sign * n is at most limit.
func (c *Constraints) readBound(at source.Span, n term.Number, sign, limit int64) {
	parts, constant := c.partsOf(n, sign)
	if !c.within(parts, maxRowMagnitude) {
		return
	}
	var most int64
	for _, p := range parts {
		most += c.bounds(p.id).times(p.weight).high
	}
	one := row{c.spellOut(parts), min(min(limit, c.bounds(n.ID()).times(sign).high)-constant, most)}
	one.limit = one.usable()
	if c.within(parts, maxMagnitude) {
		c.add(origin{at: at}, one)
	} else {
		c.rows = append(c.rows, one)
	}
	for _, p := range one.parts {
		c.link(p.id)
	}
}

// step divides every change of the row's parts.
func (r row) step() (step int64) {
	for _, p := range r.parts {
		step = value.GCD(step, max(p.weight, -p.weight))
	}
	return max(step, 1)
}

// usable rounds the limit to what the parts can come to: 44 hours allow only 40 in shifts of 8.
func (r row) usable() int64 { return r.limit - value.FloorMod(r.limit, r.step()) }

// link ties a conjunction that is counted to its parts, as in the days on which someone works any shift.
func (c *Constraints) link(id term.ID) {
	if c.terms.Op(id) == term.OpAnd && !c.linked[id] {
		c.linked[id], c.rows = true, append(c.rows, c.conjunctionRows(id)...)
	}
}

// spellOut turns each table over a variable, such as the hours of a shift, into a part for each value.
func (c *Constraints) spellOut(parts []part) (spelt []part) {
	for _, p := range parts {
		spelt = c.appendSpelt(spelt, p)
	}
	return spelt
}

func (c *Constraints) appendSpelt(parts []part, p part) []part {
	node := c.terms.Node(p.id)
	if node.Op != term.OpTable || c.terms.Op(node.Numbers[0].ID()) != term.OpVariable {
		return append(parts, p)
	}
	from, to := node.Table()
	domain, before := c.terms.Values(node.Numbers[0]), len(parts)
	for i, k := range from {
		if domain.Has(k) {
			parts = append(parts, part{c.terms.Is(node.Numbers[0], k).ID(), p.weight * to[i]})
		}
	}
	if int64(len(parts)-before) != domain.Len() {
		return append(parts[:before], p)
	}
	c.noteTable(p.id)
	return parts
}

func (c *Constraints) add(from origin, one row) {
	c.rows = append(c.rows, one)
	var balance int64
	for _, p := range one.parts {
		balance += p.weight
	}
	from.upper = balance > 0
	sum := c.sums[from]
	if sum == nil {
		sum = &inequality{weights: map[term.ID]int64{}}
		if c.sums[from] = sum; from.isClause {
			c.clauses = append(c.clauses, sum)
		} else {
			c.counts = append(c.counts, sum)
		}
	}
	sum.limit += one.limit
	for _, p := range one.parts {
		if sum.weights[p.id] += p.weight; sum.weights[p.id] == 0 {
			delete(sum.weights, p.id)
		}
	}
	for _, p := range one.parts {
		c.readChoice(c.terms.Node(p.id))
	}
}

// readChoice, given `x = k`, reads that x has exactly one value.
func (c *Constraints) readChoice(equation term.Node) {
	if equation.Op != term.OpEqual || c.terms.Op(equation.Numbers[0].ID()) != term.OpVariable {
		return
	}
	v := c.terms.Node(equation.Numbers[0].ID()).Var()
	if c.chosen[v] || c.terms.Domain(v).Len() > term.MaxNarrow {
		return
	}
	c.chosen[v] = true
	for _, sign := range []int64{1, -1} {
		var parts []part
		for _, f := range c.terms.Cases(v) {
			parts = append(parts, part{f.ID(), sign})
		}
		c.add(origin{symbol: c.model.SymbolOf(v)}, row{parts, sign})
	}
}
