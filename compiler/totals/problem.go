package totals

import (
	"maps"
	"slices"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/solver/relax"
	"github.com/thus-lang/thus/solver/sat"
)

// linearised is the constraints, with what is linear about the terms in them and in an objective.
type linearised struct {
	*Constraints
	defined   map[term.ID]bool
	squares   map[term.ID]row // the number that each is the square of
	different [][]term.Number

	columns map[term.ID]int
	order   []term.ID
}

// Bounding states the constraints that bear on an objective as a linear problem, unless that
// is too large or says no more than bounds do. If the objective is a constant, it states those
// that bear on long sums of wide integers, where bounds alone leave a search blind. Integer gives the solver's integer for a term.
func (c *Constraints) Bounding(objective term.Number, integer func(term.ID) sat.Int) (p relax.Problem, ok bool) {
	l := c.linearise()
	goal, ok := l.read(objective)
	if !ok || c.size() > maxParts || len(goal.parts) == 0 && !slices.ContainsFunc(c.rows, l.isLongAndWide) {
		return p, false
	}
	rows := l.around(goal)
	if len(l.order) > maxColumns || c.size() > maxParts {
		return p, false
	}
	ok = len(goal.parts) > 1
	for _, r := range rows {
		p.Rows, ok = append(p.Rows, l.sum(r)), ok || len(r.parts) > 2
	}
	for _, id := range l.order {
		if root, isSquare := l.squares[id]; isSquare {
			p.Squares = append(p.Squares, relax.Square{Column: l.columns[id], Of: l.sum(root)})
		}
	}
	l.different = slices.DeleteFunc(l.different, func(members []term.Number) bool { return !l.hasColumns(members) })
	if !ok && len(p.Squares)+len(l.different) == 0 {
		return p, false
	}
	for _, id := range l.order {
		p.Columns = append(p.Columns, integer(id))
	}
	for _, members := range l.different {
		var rising, falling []relax.Named
		for _, n := range members {
			r, _ := l.read(n)
			x := integer(n.ID())
			rising, falling = append(rising, relax.Named{Sum: l.sum(r), X: x}), append(falling, relax.Named{Sum: l.sum(row{}.minus(r)), X: x.Neg()})
		}
		p.Different = append(p.Different, rising, falling)
	}
	p.Goal = relax.Named{Sum: l.sum(goal), X: integer(objective.ID())}
	return p, true
}

func (c *Constraints) linearise() *linearised {
	return &linearised{Constraints: c, defined: map[term.ID]bool{}, squares: map[term.ID]row{}, columns: map[term.ID]int{}}
}

// around lists the rows that bear on a goal, with those that define their terms.
func (l *linearised) around(goal row) []row {
	l.define(goal)
	for i := 0; i < len(l.rows); i++ {
		l.define(l.rows[i])
	}
	for _, members := range l.distinct {
		l.readDifferent(members)
	}
	return l.connect(goal)
}

func (c *Constraints) size() (parts int) {
	for _, r := range c.rows {
		parts += len(r.parts)
	}
	return parts
}

// read gives a number as the excess of a row: its parts less its limit.
func (l *linearised) read(n term.Number) (row, bool) {
	parts, constant := l.partsOf(n, 1)
	if !l.within(parts, maxRowMagnitude) || max(constant, -constant) > maxRowMagnitude {
		return row{}, false
	}
	return row{l.spellOut(parts), -constant}, true
}

// minus is the row whose excess is the difference of two.
func (r row) minus(other row) row {
	r = row{slices.Clone(r.parts), r.limit - other.limit}
	for _, p := range other.parts {
		r.parts = append(r.parts, part{p.id, -p.weight})
	}
	return r
}

// define adds what is linear about each part of a row.
func (l *linearised) define(r row) {
	for _, p := range r.parts {
		if l.defined[p.id] {
			continue
		}
		l.defined[p.id] = true
		node := l.terms.Node(p.id)
		l.readChoice(node)
		l.link(p.id)
		for _, n := range node.Numbers {
			switch operand, ok := l.read(n); {
			case !ok:
			case node.Op == term.OpProduct && node.Numbers[0] == node.Numbers[1]:
				l.squares[p.id] = operand
				l.define(operand)
			default:
				l.rows = append(l.rows, extremeRows(node.Op, p.id, operand)...)
			}
		}
	}
}

// readDifferent says that each value is taken once, if the values of these variables
// are in the rows anyway. Otherwise it keeps the numbers for cuts.
func (l *linearised) readDifferent(members []term.Number) {
	takers := map[int64][]term.Formula{}
	for _, n := range members {
		if node := l.terms.Node(n.ID()); node.Op == term.OpVariable && l.chosen[node.Var()] {
			for _, f := range l.terms.Cases(node.Var()) {
				k := l.terms.Node(f.ID()).Ints[0]
				takers[k] = append(takers[k], f)
			}
		}
	}
	for _, k := range slices.Sorted(maps.Keys(takers)) {
		l.rows = append(l.rows, atMost(1, takers[k]...))
	}
	l.different = append(l.different, members)
}

// connect numbers the terms that rows and squares tie to the goal, and lists those rows.
func (l *linearised) connect(goal row) (rows []row) {
	mentions, taken := map[term.ID][]int{}, make([]bool, len(l.rows))
	for i, r := range l.rows {
		for _, p := range r.parts {
			mentions[p.id] = append(mentions[p.id], i)
		}
	}
	l.sum(goal)
	for _, r := range l.rows {
		if len(goal.parts) == 0 && l.isLongAndWide(r) {
			l.sum(r)
		}
	}
	for next := 0; next < len(l.order); next++ {
		l.sum(l.squares[l.order[next]])
		for _, i := range mentions[l.order[next]] {
			if !taken[i] {
				taken[i], rows = true, append(rows, l.rows[i])
				l.sum(l.rows[i])
			}
		}
	}
	return rows
}

func (l *linearised) isLongAndWide(r row) bool {
	return len(r.parts) > 2 && slices.ContainsFunc(r.parts, func(p part) bool {
		return l.terms.Op(p.id) == term.OpVariable && l.bounds(p.id).high-l.bounds(p.id).low > wideRange
	})
}

func (l *linearised) hasColumns(numbers []term.Number) bool {
	return !slices.ContainsFunc(numbers, func(n term.Number) bool {
		r, ok := l.read(n)
		return !ok || slices.ContainsFunc(r.parts, func(p part) bool { _, has := l.columns[p.id]; return !has })
	})
}

// sum is the excess of a row, over columns that it numbers if they are new.
func (l *linearised) sum(r row) relax.Sum {
	weights := map[int]int64{}
	for _, p := range r.parts {
		column, known := l.columns[p.id]
		if !known {
			column, l.columns[p.id], l.order = len(l.order), len(l.order), append(l.order, p.id)
		}
		weights[column] += p.weight
	}
	sum := relax.Sum{Constant: -r.limit}
	for _, column := range slices.Sorted(maps.Keys(weights)) {
		if weights[column] != 0 {
			sum.Terms = append(sum.Terms, relax.Term{Column: column, Weight: weights[column]})
		}
	}
	return sum
}
