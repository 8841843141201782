package timeline

import (
	"math/bits"
	"slices"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/value"
)

// span encloses the values of a term. Those of a formula are 0 and 1.
type span struct{ low, high int64 }

func (a span) isFixed() bool    { return a.low == a.high }
func (a span) hull(b span) span { return span{min(a.low, b.low), max(a.high, b.high)} }

// nothing is the span that any other takes the place of in a hull.
var nothing = span{term.MaxMagnitude, -term.MaxMagnitude}

// truth is the span of a formula that surely holds, or surely fails, or neither.
func truth(holds, fails bool) span {
	switch {
	case holds:
		return span{1, 1}
	case fails:
		return span{}
	}
	return span{0, 1}
}

// gauge gives the span of a term under the bounds of all sides.
type gauge func(lows []int64) span

// estimate is the gauge of a term, with the quantities that it reads and the work that it takes.
type estimate struct {
	of    gauge
	reads []int
	size  int
}

type estimator struct {
	*reader
	estimate
}

func (r *reader) estimateFormula(f term.Formula) estimate {
	e := estimator{reader: r}
	return e.finish(e.formula(f))
}

func (r *reader) estimateNumber(n term.Number) estimate {
	e := estimator{reader: r}
	return e.finish(e.node(n.ID()))
}

func (e *estimator) finish(of gauge) estimate {
	slices.Sort(e.reads)
	return estimate{of, slices.Compact(e.reads), e.size}
}

func (e *estimator) formula(f term.Formula) gauge {
	holds := e.node(f.ID())
	if !f.Negated() {
		return holds
	}
	return func(lows []int64) span { s := holds(lows); return span{1 - s.high, 1 - s.low} }
}

// node never says less than the term's own bounds do. That is all it says of a term that is too large, or of an unknown that has no name.
func (e *estimator) node(id term.ID) gauge {
	low, high := e.terms.Bounds(term.Number(id))
	if id == term.True.ID() {
		low, high = 1, 1
	}
	node, v := e.terms.Node(id), e.sole.Of(id)
	switch e.size++; {
	case low == high || e.size > largestEstimate:
	case v >= 0 && e.isChoice(v):
		return e.table(id, v)
	case e.mayBeTime(term.Number(id)):
		return e.side(e.sideOf(Zero, term.Number(id)))
	case node.Op != term.OpAtom && node.Op != term.OpVariable:
		of := e.operation(id, node)
		return func(lows []int64) span { s := of(lows); return span{max(s.low, low), min(s.high, high)} }
	}
	return func([]int64) span { return span{low, high} }
}

func (r *reader) isChoice(v term.Var) bool {
	return r.model.SymbolOf(v) != nil && r.terms.Domain(v).Len() <= mostValues && !r.isPlaced(term.Number(r.terms.VarID(v))) || r.choiceOf[v] > 0
}

// valuesFor has a bit for each value of a choice that a formula about it alone allows.
func (r *reader) valuesFor(f term.Formula, v term.Var) (values uint64) {
	for i, holds := range r.tables.tabulate(f.ID(), v, r.terms.Domain(v)) {
		if holds == 1 != f.Negated() {
			values |= 1 << i
		}
	}
	return values
}

// table is exact, for a term that depends on one choice.
func (e *estimator) table(id term.ID, v term.Var) gauge {
	all := uint64(1)<<e.terms.Domain(v).Len() - 1
	if e.choiceOf[v] == 0 {
		side := e.add(quantity{choice: v, values: all})
		e.choiceOf[v], e.choices = side/2, append(e.choices, side)
	}
	side := 2 * e.choiceOf[v]
	if e.reads = append(e.reads, side/2); !e.terms.Op(id).IsNumber() {
		allowed := e.valuesFor(id.Formula(), v)
		return func(lows []int64) span {
			left := all &^ uint64(lows[side])
			return truth(left&^allowed == 0, left&allowed == 0)
		}
	}
	table := e.tables.tabulate(id, v, e.terms.Domain(v))
	return func(lows []int64) span {
		s := nothing
		for left := all &^ uint64(lows[side]); left != 0; left &= left - 1 {
			k := table[bits.TrailingZeros64(left)]
			s = s.hull(span{k, k})
		}
		return s
	}
}

func (e *estimator) side(side int) gauge {
	first, then := e.endsOf(side)
	if e.reads = append(e.reads, side/2); e.quantities[side/2].isDifference() {
		e.reads = append(e.reads, first/2, then/2)
	}
	return func(lows []int64) span { return spanOf(lows, side, first, then) }
}

// spanOf is what is known of a side, by its own bounds and by the windows of its ends.
func spanOf(lows []int64, side, first, then int) span {
	return span{max(lows[side], lows[first^1]+lows[then^1]), -max(lows[side^1], lows[first]+lows[then])}
}

func (e *estimator) operation(id term.ID, node term.Node) gauge {
	if node.Op == term.OpSum {
		return e.sum(node)
	}
	var operands []gauge
	for _, f := range node.Formulas {
		operands = append(operands, e.formula(f))
	}
	for _, n := range node.Numbers {
		operands = append(operands, e.node(n.ID()))
	}
	first := operands[0]
	switch node.Op {
	case term.OpAtMost:
		k := node.Ints[0]
		return func(lows []int64) span { s := first(lows); return truth(s.high <= k, s.low > k) }
	case term.OpEqual:
		k := node.Ints[0]
		return func(lows []int64) span { s := first(lows); return truth(s == span{k, k}, k < s.low || s.high < k) }
	}
	terms, spans := e.terms, make([]span, len(operands))
	return func(lows []int64) span {
		for i, operand := range operands {
			spans[i] = operand(lows)
		}
		return combine(terms, id, node, spans)
	}
}

// sum takes a time that it adds and one that it takes away together, since more may be known of their difference.
func (e *estimator) sum(node term.Node) gauge {
	formulaWeights, numberWeights, constant := node.Linear()
	weights := slices.Clone(formulaWeights)
	var parts []gauge
	for _, f := range node.Formulas {
		parts = append(parts, e.formula(f))
	}
	plus, less, hasDifference := e.timesIn(node)
	if hasDifference = hasDifference && e.isPlaced(plus) && e.isPlaced(less); hasDifference {
		parts, weights = append(parts, e.side(e.sideOf(less, plus))), append(weights, 1)
	}
	for i, n := range node.Numbers {
		if !hasDifference || n != plus && n != less {
			parts, weights = append(parts, e.node(n.ID())), append(weights, numberWeights[i])
		}
	}
	return func(lows []int64) span {
		total := span{constant, constant}
		for i, part := range parts {
			s := part(lows)
			total = span{total.low + min(weights[i]*s.low, weights[i]*s.high), total.high + max(weights[i]*s.low, weights[i]*s.high)}
		}
		return total
	}
}

// combine gives the span of a node from those of its formulas and numbers.
func combine(terms *term.Store, id term.ID, node term.Node, spans []span) span {
	a, b := spans[0], spans[len(spans)-1]
	switch node.Op {
	case term.OpAnd, term.OpMin:
		for _, s := range spans {
			a = span{min(a.low, s.low), min(a.high, s.high)}
		}
		return a
	case term.OpMax:
		for _, s := range spans {
			a = span{max(a.low, s.low), max(a.high, s.high)}
		}
		return a
	case term.OpAbs:
		return span{max(a.low, -a.high), max(-a.low, a.high)}
	case term.OpIf:
		return selected([]span{a, {1, 1}}, spans[1:], nothing)
	case term.OpSelect:
		n := len(node.Formulas)
		arbitrary, _ := terms.Bounds(term.Number(id))
		if n == 2 && node.Formulas[0] == node.Formulas[1].Not() {
			return selected(spans[:n], spans[n:], nothing)
		}
		return selected(spans[:n], spans[n:], span{arbitrary, arbitrary})
	case term.OpProduct:
		corners := []int64{a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high}
		return span{slices.Min(corners), slices.Max(corners)}
	case term.OpDiv, term.OpMod:
		if !b.isFixed() || b.low <= 0 {
			break
		}
		if quotient := (span{value.FloorDiv(a.low, b.low), value.FloorDiv(a.high, b.low)}); node.Op == term.OpDiv {
			return quotient
		} else if quotient.isFixed() {
			return span{value.FloorMod(a.low, b.low), value.FloorMod(a.high, b.low)}
		}
	case term.OpCircuit:
		if closesEarly(node, spans) {
			return span{}
		}
	case term.OpDistinct:
		for i, s := range spans {
			if s.isFixed() && slices.Contains(spans[:i], s) {
				return span{}
			}
		}
	}
	if slices.ContainsFunc(spans, func(s span) bool { return !s.isFixed() }) {
		return span{-term.MaxMagnitude, term.MaxMagnitude}
	}
	k := terms.Compute(id, fixed{node, spans})
	return span{k, k}
}

// selected encloses the first option whose guard holds, or else the last resort.
func selected(guards, options []span, otherwise span) span {
	all := nothing
	for i, guard := range guards {
		if guard.high == 1 {
			all = all.hull(options[i])
		}
		if guard.low == 1 {
			return all
		}
	}
	return all.hull(otherwise)
}

// fixed is the operands of a node, once each has one value.
type fixed struct {
	node  term.Node
	spans []span
}

func (o fixed) Holds(f term.Formula) bool { return o.spans[slices.Index(o.node.Formulas, f)].low == 1 }

func (o fixed) Value(n term.Number) int64 {
	return o.spans[len(o.node.Formulas)+slices.Index(o.node.Numbers, n)].low
}
