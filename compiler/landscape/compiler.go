package landscape

import (
	"context"
	"slices"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
)

// compiler decides what stands for each variable: a constant, a slot, or a gate that computes it.
type compiler struct {
	*Landscape
	build *builder

	domains     map[term.Var]term.Domain // those that facts narrow
	permutation map[term.Var]int         // of each member, from 1
	equations   map[term.Var]term.Node   // the OpEqual that computes a variable
}

func newCompiler(ctx context.Context, m *model.Model) *compiler {
	b := newBuilder(ctx, m.Terms)
	c := &compiler{
		Landscape: &Landscape{circuit: b.circuit, terms: m.Terms, slotOf: map[int32]int{}, variables: map[term.Var]input{}},
		build:     b, domains: map[term.Var]term.Domain{}, permutation: map[term.Var]int{}, equations: map[term.Var]term.Node{},
	}
	b.variable = c.variable
	b.apart = func(x, y term.Var) bool { return c.permutation[x] != 0 && c.permutation[x] == c.permutation[y] }
	c.cost = b.constant(0)

	var required []term.Formula
	var definitions []*model.Unit
	for _, unit := range m.Units {
		if unit.Kind != model.Definition {
			required = m.Terms.Conjuncts(required, unit.Formula)
		} else if unit.Head != term.True {
			definitions = append(definitions, unit)
		}
	}
	for _, f := range required {
		stopIfAsked(ctx)
		c.narrow(f)
	}
	required = slices.DeleteFunc(gatherCounts(m.Terms, required), c.makePermutation)
	c.define(definitions) // first, since an equation may mention any derived atom
	for _, f := range required {
		c.noteEquation(f)
	}
	for _, f := range required {
		if in := b.formula(f); in != always {
			c.constraints = append(c.constraints, in)
		}
	}
	return c
}

func (c *compiler) finish() *Landscape {
	outputs := []int32{c.cost.gate}
	for _, in := range c.variables {
		outputs = append(outputs, in.gate)
	}
	c.wire(c.build.ctx, outputs)
	return c.Landscape
}

func (c *compiler) domain(v term.Var) term.Domain {
	if domain, ok := c.domains[v]; ok {
		return domain
	}
	return c.terms.Domain(v)
}

// narrow takes from a variable the values that f rules out, if f is a fact or a
// bound. It never takes them all: f stays a constraint, and will then be seen to fail.
func (c *compiler) narrow(f term.Formula) {
	node := c.terms.Node(f.ID())
	if node.Op == term.OpAtom {
		truth := indicator(margin(!f.Negated()))
		c.domains[node.Var()] = term.Domain{Low: truth, High: truth}
	}
	if node.Op != term.OpEqual && node.Op != term.OpAtMost {
		return
	}
	v, ok := variableOf(c.terms, node.Numbers[0])
	if !ok {
		return
	}
	domain, k := c.domain(v), node.Ints[0]
	switch {
	case node.Op == term.OpAtMost && f.Negated():
		domain, ok = within(domain, k+1, domain.High)
	case node.Op == term.OpAtMost:
		domain, ok = within(domain, domain.Low, k)
	case f.Negated():
		domain, ok = without(domain, k)
	default:
		domain, ok = within(domain, k, k)
	}
	if ok {
		c.domains[v] = domain
	}
}

func within(domain term.Domain, low, high int64) (term.Domain, bool) {
	if len(domain.Listed) > 0 {
		return filtered(domain, func(k int64) bool { return low <= k && k <= high })
	}
	domain = term.Domain{Low: max(low, domain.Low), High: min(high, domain.High)}
	return domain, domain.Low <= domain.High
}

func without(domain term.Domain, excluded int64) (term.Domain, bool) {
	if domain.Len() > term.MaxNarrow {
		return domain, false
	}
	return filtered(domain, func(k int64) bool { return k != excluded })
}

func filtered(domain term.Domain, keep func(int64) bool) (term.Domain, bool) {
	var values []int64
	for i := range domain.Len() {
		if k := domain.At(i); keep(k) {
			values = append(values, k)
		}
	}
	if len(values) == 0 {
		return domain, false
	}
	return term.Listing(values), true
}

// noteEquation lets a linear equation compute its widest variable. A search
// could hardly hit on the one right value of a total.
func (c *compiler) noteEquation(f term.Formula) {
	node := c.terms.Node(f.ID())
	if f.Negated() || node.Op != term.OpEqual || c.terms.Op(node.Numbers[0].ID()) != term.OpSum {
		return
	}
	widest, size := term.Var(0), int64(1)
	for _, part := range c.terms.Node(node.Numbers[0].ID()).Numbers {
		v, ok := variableOf(c.terms, part)
		_, placed := c.variables[v]
		if _, computed := c.equations[v]; !ok || placed || computed {
			continue
		}
		if domain := c.domain(v); len(domain.Listed) == 0 && domain.Len() >= size {
			widest, size = v, domain.Len()
		}
	}
	if size > 1 {
		c.equations[widest] = node
	}
}

func (c *compiler) variable(v term.Var) input {
	if equation, ok := c.equations[v]; ok {
		delete(c.equations, v)
		// If the equation leads back to v, v is given a slot on the way, and that stands.
		computed := c.solve(equation, v)
		if _, circular := c.variables[v]; !circular {
			c.variables[v] = computed
		}
	}
	if _, ok := c.variables[v]; !ok {
		c.variables[v] = c.choose(v, c.domain(v))
	}
	return c.variables[v]
}

// solve computes v from an equation, as nearly as its domain allows. The
// equation stays a constraint, which grades what is left over.
func (c *compiler) solve(equation term.Node, v term.Var) input {
	linear := c.terms.Node(equation.Numbers[0].ID())
	place := slices.Index(linear.Numbers, c.terms.Variable(v))
	weight := linear.Ints[len(linear.Formulas)+place]
	linear.Numbers = slices.Delete(slices.Clone(linear.Numbers), place, place+1)
	linear.Ints = slices.Delete(slices.Clone(linear.Ints), len(linear.Formulas)+place, len(linear.Formulas)+place+1)
	linear.Ints[len(linear.Ints)-1] -= equation.Ints[0]
	rest := c.build.sum(gate{kind: sum}, linear)
	domain := c.domain(v)
	return c.build.add(gate{kind: solved, inputs: []input{rest}, k: -weight, low: domain.Low, high: domain.High})
}

// choose leaves a variable to the search, if it has a choice.
func (c *compiler) choose(v term.Var, domain term.Domain) input {
	switch {
	case domain.Len() > 1:
		in := c.build.source(v, domain.Low)
		c.slotOf[in.gate] = len(c.slots)
		c.addSlot(slot{variable: v, domain: domain, gate: in.gate})
		return in
	case !c.terms.IsAtom(v):
		return c.build.constant(domain.Low)
	case domain.Low == 1:
		return always
	}
	return always.negated()
}

func (c *compiler) addSlot(s slot) {
	c.slots, c.Space.Sizes = append(c.slots, s), append(c.Space.Sizes, s.domain.Len())
}
