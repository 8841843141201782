package ground

import "github.com/thus-lang/thus/compiler/term"

// Partial is the valuation that knows what follows plainly from some facts.
func Partial(terms *term.Store, facts []term.Formula) Valuation {
	p := &partial{terms: terms, settled: map[term.ID]settled{}}
	for _, f := range facts {
		p.settled[f.ID()] = settled{known: true, value: truthNumber(!f.Negated())}
		if node := terms.Node(f.ID()); node.Op == term.OpEqual && !f.Negated() {
			p.settled[node.Numbers[0].ID()] = settled{known: true, value: node.Ints[0]}
		}
	}
	return p
}

type partial struct {
	terms   *term.Store
	settled map[term.ID]settled
}

type settled struct {
	known bool
	value int64
}

func truthNumber(holds bool) int64 {
	if holds {
		return 1
	}
	return 0
}

func (p *partial) Truth(f term.Formula) (holds, known bool) {
	s := p.of(f.ID())
	return (s.value == 1) != f.Negated(), s.known
}

func (p *partial) Number(n term.Number) (k int64, known bool) {
	s := p.of(n.ID())
	return s.value, s.known
}

// Holds and Value serve term.Store.Compute, once every argument is known.
func (p *partial) Holds(f term.Formula) bool {
	holds, _ := p.Truth(f)
	return holds
}

func (p *partial) Value(n term.Number) int64 { return p.of(n.ID()).value }

func (p *partial) of(id term.ID) settled {
	s, done := p.settled[id]
	if !done {
		s = p.settle(id)
		p.settled[id] = s
	}
	return s
}

func (p *partial) settle(id term.ID) settled {
	node := p.terms.Node(id)
	if node.Op == term.OpAtom || node.Op == term.OpVariable {
		low, high := p.terms.Bounds(term.Number(id))
		return settled{known: low == high, value: low}
	}
	complete := true
	for i, f := range node.Formulas {
		holds, known := p.Truth(f)
		switch {
		case !known:
			complete = false
		case node.Op == term.OpAnd && !holds:
			return settled{known: true}
		case node.Op == term.OpSelect && holds:
			return p.of(node.Numbers[i].ID())
		}
	}
	for _, n := range node.Numbers {
		complete = complete && p.of(n.ID()).known
	}
	if !complete {
		return settled{}
	}
	return settled{known: true, value: p.terms.Compute(id, p)}
}
