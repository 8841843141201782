package landscape

import (
	"context"
	"slices"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/solver/local"
)

// largestTable is the most entries of a part of a row, and largestEntry keeps weighted sums of them far from overflow.
const largestTable, largestEntry = 1024, 1 << 20

// Rows reads statements as the rows of local.Breakout, and keeps them for the next search.
type Rows struct {
	terms *term.Store
	rows  map[term.Formula][]local.Row // nil where a formula has a part that is too large
	parts map[term.ID]local.Part
	trial term.Assignment
	check *term.Evaluation
	// searches seeds each, so that one which failed is not made again.
	searches uint64
}

// NewRows has read nothing yet.
func NewRows(terms *term.Store) *Rows {
	return &Rows{terms: terms, rows: map[term.Formula][]local.Row{}, parts: map[term.ID]local.Part{}, check: terms.Evaluate(nil),
		trial: make(term.Assignment, terms.Vars())}
}

// Soft is a constraint that is given up, the sooner the less it is worth, if a search cannot meet it.
type Soft struct {
	Formula term.Formula
	Worth   int64
}

// Mend looks for a solution of m, starting from an assignment if it is given one. It gives nil if it finds none.
func (r *Rows) Mend(ctx context.Context, m *model.Model, start term.Assignment, work int64, soft ...Soft) (_ term.Assignment, spent int64) {
	r.trial = make(term.Assignment, r.terms.Vars())
	var rows []local.Row
	for _, unit := range m.Units {
		read := r.read(unit.Formula)
		if read == nil || ctx.Err() != nil {
			return nil, 0
		}
		rows = append(rows, read...)
	}
	for _, s := range soft {
		for _, row := range r.read(s.Formula) {
			row.Worth = s.Worth
			rows = append(rows, row)
		}
	}
	sizes, state := make([]int64, len(r.trial)), make(local.State, len(r.trial))
	for v := range sizes {
		domain := r.terms.Domain(term.Var(v))
		if sizes[v] = domain.Len(); v < len(start) && len(domain.Listed) == 0 {
			state[v] = start[v] - domain.Low
		} else if v < len(start) {
			state[v] = int64(slices.Index(domain.Listed, start[v]))
		}
	}
	r.searches++
	solved, spent := local.Breakout(ctx, sizes, rows, state, work, r.searches)
	if !solved {
		return nil, spent
	}
	for v := range state {
		r.trial[v] = r.terms.Domain(term.Var(v)).At(state[v])
	}
	return r.trial, spent
}

func (r *Rows) read(formula term.Formula) []local.Row {
	rows, done := r.rows[formula]
	if done {
		return rows
	}
	rows = []local.Row{}
	for _, f := range r.terms.Conjuncts(nil, formula) {
		if rows = r.appendRows(rows, f); rows == nil {
			break
		}
	}
	r.rows[formula] = rows
	return rows
}

// appendRows gives nil if f cannot be read.
func (r *Rows) appendRows(rows []local.Row, f term.Formula) []local.Row {
	var row local.Row
	readable := true
	add := func(weight int64, id term.ID) {
		part := r.part(id)
		part.Weight, readable = weight, readable && part.Table != nil && max(weight, -weight) <= largestEntry
		row.Parts = append(row.Parts, part)
	}
	count := func(f term.Formula) {
		if f.Negated() {
			add(-1, f.ID())
			row.Limit--
		} else {
			add(1, f.ID())
		}
	}
	node := r.terms.Node(f.ID())
	isBound := node.Op == term.OpAtMost || node.Op == term.OpEqual && !f.Negated()
	switch {
	case isBound && r.terms.Op(node.Numbers[0].ID()) == term.OpSum:
		sum := r.terms.Node(node.Numbers[0].ID())
		formulaWeights, numberWeights, constant := sum.Linear()
		for i, counted := range sum.Formulas {
			add(formulaWeights[i], counted.ID())
		}
		for i, n := range sum.Numbers {
			add(numberWeights[i], n.ID())
		}
		if row.Limit = node.Ints[0] - constant; node.Op == term.OpEqual {
			rows = append(rows, opposite(row))
		} else if f.Negated() {
			row = opposite(local.Row{Parts: row.Parts, Limit: row.Limit + 1})
		}
	case node.Op == term.OpAnd:
		row.Limit = int64(len(node.Formulas) - 1)
		for _, denied := range node.Formulas {
			count(denied)
		}
	default:
		count(f.Not())
	}
	if !readable {
		return nil
	}
	return append(rows, row)
}

// opposite says that the parts add up to at least the limit.
func opposite(row local.Row) local.Row {
	parts := slices.Clone(row.Parts)
	for i := range parts {
		parts[i].Weight = -parts[i].Weight
	}
	return local.Row{Parts: parts, Limit: -row.Limit}
}

// part tabulates a term. It has no table if that would be too large.
func (r *Rows) part(id term.ID) local.Part {
	part, done := r.parts[id]
	if done {
		return part
	}
	vars, size := r.terms.VarsOf(id), int64(1)
	for _, v := range vars {
		part.Variables, size = append(part.Variables, int(v)), min(size*min(r.terms.Domain(v).Len(), largestTable+1), largestTable+1)
	}
	if low, high := r.terms.Bounds(term.Number(id)); size <= largestTable && max(-low, high) <= largestEntry {
		part.Table = make([]int64, size)
	}
	for entry := range part.Table {
		rest := int64(entry)
		for _, v := range slices.Backward(vars) {
			domain := r.terms.Domain(v)
			r.trial[v], rest = domain.At(rest%domain.Len()), rest/domain.Len()
		}
		r.check.Reset(r.trial)
		part.Table[entry] = r.check.Value(term.Number(id))
	}
	r.parts[id] = part
	return part
}
