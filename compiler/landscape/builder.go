package landscape

import (
	"context"
	"slices"

	"github.com/thus-lang/thus/compiler/term"
)

// builder turns terms into the gates of a circuit, each term once.
type builder struct {
	*circuit
	ctx   context.Context
	terms *term.Store
	built map[term.ID]input
	// variable makes the gate of a variable that has none yet.
	variable func(term.Var) input
	// apart may report that two variables never have the same value.
	apart func(a, b term.Var) bool

	grids     map[uint64]*table // by a hash of their values
	spareGrid []int64
}

var always = input{gate: 0, weight: 1}

func newBuilder(ctx context.Context, terms *term.Store) *builder {
	return &builder{
		circuit: &circuit{gates: []gate{{kind: constant, formula: true, k: holds}}},
		ctx:     ctx, terms: terms, built: map[term.ID]input{term.True.ID(): always}, grids: map[uint64]*table{},
		apart: func(_, _ term.Var) bool { return false },
	}
}

func (in input) negated() input { return input{in.gate, -in.weight} }

func (b *builder) add(g gate) input {
	g.formula = g.formula || g.kind.isFormula()
	b.gates = append(b.gates, g)
	return input{int32(len(b.gates) - 1), 1}
}

func (b *builder) constant(k int64) input { return b.add(gate{kind: constant, k: k, low: k, high: k}) }

// source adds a gate for a variable, which starts at the given value.
func (b *builder) source(v term.Var, start int64) input {
	if b.terms.IsAtom(v) {
		return b.add(gate{kind: source, formula: true, k: margin(start == 1)})
	}
	domain := b.terms.Domain(v)
	return b.add(gate{kind: source, k: start, low: domain.Low, high: domain.High})
}

func (b *builder) formula(f term.Formula) input {
	if f.Negated() {
		return b.node(f.ID()).negated()
	}
	return b.node(f.ID())
}

func (b *builder) number(n term.Number) input { return b.node(n.ID()) }

func (b *builder) formulas(formulas []term.Formula) []input {
	inputs := make([]input, len(formulas))
	for i, f := range formulas {
		inputs[i] = b.formula(f)
	}
	return inputs
}

func (b *builder) numbers(numbers []term.Number) []input {
	inputs := make([]input, len(numbers))
	for i, n := range numbers {
		inputs[i] = b.number(n)
	}
	return inputs
}

func (b *builder) node(id term.ID) input {
	in, ok := b.built[id]
	if !ok {
		stopIfAsked(b.ctx)
		in = b.build(id)
		b.built[id] = in
	}
	return in
}

func (b *builder) build(id term.ID) input {
	node := b.terms.Node(id)
	g := gate{kind: kindOf(node.Op)}
	g.low, g.high = b.terms.Bounds(term.Number(id))
	switch node.Op {
	case term.OpAtom, term.OpVariable:
		return b.variable(node.Var())
	case term.OpAnd:
		return b.conjunction(node.Formulas)
	case term.OpCumulative:
		return b.formula(b.terms.Decompose(node, func(int) bool { stopIfAsked(b.ctx); return true }))
	case term.OpCircuit:
		g.table = &table{keys: node.Ints}
		for place := range node.Ints {
			g.table.values = append(g.table.values, int64(place))
		}
	case term.OpSum:
		return b.sum(g, node)
	case term.OpSelect:
		return b.selection(g, node)
	case term.OpEqual, term.OpAtMost:
		g.k = node.Ints[0]
	case term.OpTable:
		from, to := node.Table()
		g.table = &table{keys: from, values: to}
	case term.OpDistinct:
		g.low, g.high = b.terms.Bounds(node.Numbers[0])
		for _, n := range node.Numbers {
			low, high := b.terms.Bounds(n)
			g.low, g.high = min(g.low, low), max(g.high, high)
		}
	}
	g.inputs = append(b.formulas(node.Formulas), b.numbers(node.Numbers)...)
	return b.add(g)
}

func kindOf(op term.Op) kind {
	return [...]kind{
		term.OpXor: xor, term.OpIf: ifElse, term.OpEqual: equal, term.OpAtMost: atMost, term.OpDistinct: distinct, term.OpCircuit: tour,
		term.OpSum: sum, term.OpProduct: product, term.OpDiv: quotient, term.OpMod: remainder,
		term.OpAbs: absolute, term.OpMax: maximum, term.OpMin: minimum, term.OpTable: lookup,
	}[op]
}

func (b *builder) conjunction(parts []term.Formula) input {
	if len(parts) == 2 && b.clash(parts[0], parts[1]) {
		return always.negated()
	}
	inputs := slices.DeleteFunc(b.formulas(parts), func(in input) bool { return in == always })
	switch {
	case len(inputs) == 0:
		return always
	case len(inputs) == 1:
		return inputs[0]
	case slices.Contains(inputs, always.negated()):
		return always.negated()
	}
	return b.add(gate{kind: and, inputs: inputs})
}

// clash recognises `x = k and y = k` for variables that are kept apart. A table
// of distances that leaves out its diagonal is defined under many of these.
func (b *builder) clash(f, g term.Formula) bool {
	x, j, ok := assignmentOf(b.terms, f)
	y, k, alsoOK := assignmentOf(b.terms, g)
	return ok && alsoOK && j == k && b.apart(x, y)
}

// assignmentOf reads f as `v = k`, for an integer variable.
func assignmentOf(terms *term.Store, f term.Formula) (v term.Var, k int64, ok bool) {
	node := terms.Node(f.ID())
	if f.Negated() || node.Op != term.OpEqual {
		return 0, 0, false
	}
	v, ok = variableOf(terms, node.Numbers[0])
	return v, node.Ints[0], ok
}

func variableOf(terms *term.Store, n term.Number) (term.Var, bool) {
	if node := terms.Node(n.ID()); node.Op == term.OpVariable {
		return node.Var(), true
	}
	return 0, false
}

func (b *builder) sum(g gate, node term.Node) input {
	formulaWeights, numberWeights, offset := node.Linear()
	if g.k = offset; len(node.Formulas)+len(node.Numbers) == 0 {
		return b.constant(offset)
	}
	for i, f := range node.Formulas {
		in := b.formula(f)
		if in.weight < 0 {
			g.k += formulaWeights[i]
		}
		g.inputs = append(g.inputs, input{in.gate, in.weight * formulaWeights[i]})
	}
	for i, n := range node.Numbers {
		g.inputs = append(g.inputs, input{b.number(n).gate, numberWeights[i]})
	}
	return b.add(g)
}
