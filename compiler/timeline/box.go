package timeline

import (
	"maps"
	"slices"

	"github.com/thus-lang/thus/compiler/term"
)

// box copies terms into a scratch store, in which each number has only the values that some formulas leave to it.
type box struct {
	*Checker
	values      map[term.ID]term.Domain
	differences map[[2]term.Number]term.Number // that have a bound, by what they add and take away
	isEmpty     bool

	scratch  *term.Store
	formulas map[term.ID]term.Formula
	numbers  map[term.Number]term.Number
}

func (c *Checker) newBox(assumed []term.Formula, values map[term.ID]term.Domain) *box {
	b := &box{
		Checker: c, values: map[term.ID]term.Domain{}, differences: map[[2]term.Number]term.Number{},
		scratch: term.NewStore(), formulas: map[term.ID]term.Formula{term.True.ID(): term.True}, numbers: map[term.Number]term.Number{},
	}
	maps.Copy(b.values, values)
	for _, whole := range assumed {
		for _, f := range c.terms.Conjuncts(nil, whole) {
			b.assume(f)
		}
	}
	return b
}

func (b *box) valuesOf(id term.ID) term.Domain {
	if values, isNarrowed := b.values[id]; isNarrowed {
		return values
	}
	if node := b.terms.Node(id); node.Op == term.OpAtom || node.Op == term.OpVariable {
		return b.terms.Domain(node.Var())
	}
	low, high := b.terms.Bounds(term.Number(id))
	return term.Domain{Low: low, High: high}
}

// within keeps the values between two bounds. If there are none, Low is above High.
func within(d term.Domain, low, high int64) term.Domain {
	if len(d.Listed) == 0 {
		return term.Domain{Low: max(d.Low, low), High: min(d.High, high)}
	}
	return listing(slices.DeleteFunc(slices.Clone(d.Listed), func(k int64) bool { return k < low || k > high }))
}

func listing(values []int64) term.Domain {
	if len(values) == 0 {
		return term.Domain{Low: 1}
	}
	return term.Listing(values)
}

// tableOf gives the values of a node for each that is left to its variable, if it has just one and those are few.
func (b *box) tableOf(id term.ID) (variable term.ID, table []int64) {
	v := b.sole.Of(id)
	if v < 0 || b.isEmpty || b.valuesOf(b.terms.VarID(v)).Len() > mostValues {
		return 0, nil
	}
	return b.terms.VarID(v), b.tables.tabulate(id, v, b.valuesOf(b.terms.VarID(v)))
}

func (b *box) assume(f term.Formula) {
	narrow := func(id term.ID, values term.Domain) {
		b.values[id], b.isEmpty = values, b.isEmpty || values.Low > values.High
	}
	node := b.terms.Node(f.ID())
	if variable, table := b.tableOf(f.ID()); table != nil {
		var left []int64
		for i, holds := range table {
			if holds == 1 != f.Negated() {
				left = append(left, b.valuesOf(variable).At(int64(i)))
			}
		}
		narrow(variable, listing(left))
	} else if node.Op == term.OpAtMost || node.Op == term.OpEqual && !f.Negated() {
		n, low, high := node.Numbers[0], int64(-term.MaxMagnitude), node.Ints[0]
		if f.Negated() {
			low, high = high+1, term.MaxMagnitude
		} else if node.Op == term.OpEqual {
			low = high
		}
		narrow(n.ID(), within(b.valuesOf(n.ID()), low, high))
		if sum := b.terms.Node(n.ID()); sum.IsDifference() {
			b.differences[[2]term.Number(sum.Numbers)] = n
		}
	}
}

func (b *box) formula(f term.Formula) term.Formula {
	copied, done := b.formulas[f.ID()]
	if !done {
		if node, known := b.copy(f.ID()); known == nil {
			copied = b.scratch.BuildFormula(node)
		} else if known.Len() == 1 {
			copied = term.Truth(known.Low == 1)
		} else {
			copied = b.scratch.Atom(b.scratch.NewAtom())
		}
		b.formulas[f.ID()] = copied
	}
	return b.scratch.Xor(copied, term.Truth(f.Negated()))
}

func (b *box) number(n term.Number) term.Number {
	copied, done := b.numbers[n]
	if done {
		return copied
	}
	node, known := b.copy(n.ID())
	if known == nil {
		copied = b.scratch.BuildNumber(node)
		low, high := b.scratch.Bounds(copied)
		known = &term.Domain{Low: low, High: high}
	}
	allowed := b.valuesOf(n.ID())
	switch left := within(*known, allowed.Low, allowed.High); {
	case left.Low > left.High: // unless that is by an assumption, the term is undefined here, and any value will do
		_, isAssumed := b.values[n.ID()]
		b.isEmpty, copied = b.isEmpty || isAssumed, b.scratch.Constant(allowed.Low)
	case left.Len() == 1:
		copied = b.scratch.Constant(left.Low)
	case copied == 0 || left.Len() < known.Len():
		copied = b.scratch.Variable(b.scratch.NewVariable(left))
	}
	b.numbers[n] = copied
	return copied
}

// copy gives the values of a node where those are known as they are, and else the node over copies of its operands.
func (b *box) copy(id term.ID) (term.Node, *term.Domain) {
	node := b.terms.Node(id)
	if node.Op == term.OpAtom || node.Op == term.OpVariable {
		return node, new(b.valuesOf(id))
	}
	if _, table := b.tableOf(id); table != nil {
		return node, new(term.Listing(table))
	}
	if node.Op == term.OpSum {
		node = b.withDifference(id, node)
	}
	copied, spans := term.Node{Op: node.Op, Ints: node.Ints}, []span(nil)
	for _, f := range node.Formulas {
		g := b.formula(f)
		copied.Formulas, spans = append(copied.Formulas, g), append(spans, truth(g == term.True, g == term.False))
	}
	for _, n := range node.Numbers {
		m := b.number(n)
		low, high := b.scratch.Bounds(m)
		copied.Numbers, spans = append(copied.Numbers, m), append(spans, span{low, high})
	}
	if node.Op == term.OpCircuit && closesEarly(node, spans) {
		return node, &term.Domain{}
	}
	if node.Op == term.OpSum || slices.ContainsFunc(spans, func(s span) bool { return !s.isFixed() }) {
		return copied, nil
	}
	k := b.terms.Compute(id, fixed{node, spans})
	return node, &term.Domain{Low: k, High: k}
}

// withDifference writes two parts of a longer sum as their difference, if that has a bound.
func (b *box) withDifference(id term.ID, sum term.Node) term.Node {
	weights := sum.Ints[len(sum.Formulas):]
	for i, x := range sum.Numbers {
		for k, y := range sum.Numbers {
			if difference, isBounded := b.differences[[2]term.Number{x, y}]; isBounded && difference.ID() != id && weights[i] == -weights[k] {
				sum.Numbers, sum.Ints = slices.Clone(sum.Numbers), slices.Clone(sum.Ints)
				sum.Numbers[i], sum.Ints[len(sum.Formulas)+k] = difference, 0
				return sum
			}
		}
	}
	return sum
}
