package totals

import (
	"context"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/source"
)

// maxMagnitude bounds each product in a constraint that is added up, so that no total overflows.
const maxMagnitude = 1 << 31

// reader adds up the constraints of a model.
type reader struct {
	model *model.Model
	terms *term.Store

	sums            map[origin]*inequality
	counts, clauses []*inequality     // the same in order; counts say more
	fixed           map[term.ID]int64 // formulas that are known to hold, or not to
	chosen          map[term.Var]bool // variables whose choice of a value has been added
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

func newReader(m *model.Model) *reader {
	return &reader{model: m, terms: m.Terms, sums: map[origin]*inequality{}, fixed: map[term.ID]int64{}, chosen: map[term.Var]bool{}}
}

// readUnits stops early if ctx ends. What it has read holds all the same.
func (r *reader) readUnits(ctx context.Context) {
	for _, unit := range r.model.Units {
		if ctx.Err() == nil {
			r.read(unit.At, unit.Formula)
		}
	}
}

func (r *reader) read(at source.Span, formula term.Formula) {
	for _, f := range r.terms.Conjuncts(nil, formula) {
		r.fixed[f.ID()] = int64(1 - f&1)
		switch node := r.terms.Node(f.ID()); {
		case node.Op == term.OpAnd:
			r.readClause(at, node.Formulas)
		case node.Op == term.OpAtMost && f.Negated():
			r.readBound(at, node.Numbers[0], -1, -node.Ints[0]-1)
		case node.Op == term.OpAtMost:
			r.readBound(at, node.Numbers[0], 1, node.Ints[0])
		case node.Op == term.OpEqual && !f.Negated() && r.terms.Op(node.Numbers[0].ID()) == term.OpSum:
			r.readBound(at, node.Numbers[0], 1, node.Ints[0])
			r.readBound(at, node.Numbers[0], -1, -node.Ints[0])
		}
	}
}

// readClause reads that not all of the formulas hold.
func (r *reader) readClause(at source.Span, formulas []term.Formula) {
	parts, limit := make([]part, len(formulas)), int64(len(formulas)-1)
	for i, f := range formulas {
		if parts[i] = (part{f.ID(), 1}); f.Negated() {
			parts[i].weight, limit = -1, limit-1
		}
	}
	r.add(origin{at: at, isClause: true}, parts, limit)
}

// readBound reads that sign * n is at most limit.
func (r *reader) readBound(at source.Span, n term.Number, sign, limit int64) {
	parts := []part{{n.ID(), sign}}
	if node := r.terms.Node(n.ID()); node.Op == term.OpSum {
		formulaWeights, numberWeights, constant := node.Linear()
		parts, limit = nil, limit-sign*constant
		for i, f := range node.Formulas {
			parts = append(parts, part{f.ID(), sign * formulaWeights[i]})
		}
		for i, operand := range node.Numbers {
			parts = append(parts, part{operand.ID(), sign * numberWeights[i]})
		}
	}
	var spelt []part
	for _, p := range parts {
		low, high := r.terms.Bounds(term.Number(p.id))
		if max(p.weight, -p.weight) > maxMagnitude/max(1, -low, high) {
			return
		}
		spelt = r.spellOut(spelt, p)
	}
	r.add(origin{at: at}, spelt, limit)
}

// spellOut turns a table over a variable, such as the hours of a shift, into a part for each value.
func (r *reader) spellOut(parts []part, p part) []part {
	node := r.terms.Node(p.id)
	if node.Op != term.OpTable || r.terms.Op(node.Numbers[0].ID()) != term.OpVariable {
		return append(parts, p)
	}
	from, to := node.Table()
	domain, before := r.terms.Values(node.Numbers[0]), len(parts)
	for i, k := range from {
		if domain.Has(k) {
			parts = append(parts, part{r.terms.Is(node.Numbers[0], k).ID(), p.weight * to[i]})
		}
	}
	if int64(len(parts)-before) != domain.Len() {
		return append(parts[:before], p)
	}
	return parts
}

func (r *reader) add(from origin, parts []part, limit int64) {
	var balance int64
	for _, p := range parts {
		balance += p.weight
	}
	from.upper = balance > 0
	sum := r.sums[from]
	if sum == nil {
		sum = &inequality{weights: map[term.ID]int64{}}
		if r.sums[from] = sum; from.isClause {
			r.clauses = append(r.clauses, sum)
		} else {
			r.counts = append(r.counts, sum)
		}
	}
	sum.limit += limit
	for _, p := range parts {
		if sum.weights[p.id] += p.weight; sum.weights[p.id] == 0 {
			delete(sum.weights, p.id)
		}
	}
	for _, p := range parts {
		r.readChoice(r.terms.Node(p.id))
	}
}

// readChoice, given `x = k`, reads that x has exactly one value.
func (r *reader) readChoice(equation term.Node) {
	if equation.Op != term.OpEqual || r.terms.Op(equation.Numbers[0].ID()) != term.OpVariable {
		return
	}
	v := r.terms.Node(equation.Numbers[0].ID()).Var()
	if r.chosen[v] || r.terms.Domain(v).Len() > term.MaxNarrow {
		return
	}
	r.chosen[v] = true
	for _, sign := range []int64{1, -1} {
		var parts []part
		for _, f := range r.terms.Cases(v) {
			parts = append(parts, part{f.ID(), sign})
		}
		r.add(origin{symbol: r.model.SymbolOf(v)}, parts, sign)
	}
}

func (r *reader) bounds(id term.ID) (low, high int64) {
	if id == term.True.ID() {
		return 1, 1
	}
	if truth, known := r.fixed[id]; known {
		return truth, truth
	}
	return r.terms.Bounds(term.Number(id))
}
