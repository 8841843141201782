package encode

import (
	"slices"

	"github.com/thus-lang/thus/solver/sat"
)

// Solver is where the style ForSearch puts its integers and propagators. The
// clauses belong there too: see Clauses.AddTo.
func (e *Encoder) Solver() *sat.Solver { return e.solver }

// engine is the solver, once it knows all variables so far.
func (e *Encoder) engine() *sat.Solver {
	e.solver.Reserve(e.vars)
	return e.solver
}

// leave is engine for adding a constraint on so many operands.
func (e *Encoder) leave(operands int) *sat.Solver {
	e.charge(numberSize + gateSize*operands)
	e.propagates = true
	e.out.Propagators, e.out.Operands = e.out.Propagators+1, e.out.Operands+operands
	return e.engine()
}

// condition is the literal under which a propagator does the work of a target's clauses.
func (e *Encoder) condition(to target) sat.Lit {
	if to.isDefinition() {
		return e.use(signal(to))
	}
	return e.engine().True()
}

// integer is n as an integer of the solver, in the style ForSearch.
func (n *number) integer(e *Encoder) sat.Int {
	if n.fixed() {
		return sat.Constant(n.low)
	}
	if n.inSolver == (sat.Int{}) {
		n.inSolver = n.form.integer(e, n)
	}
	return n.inSolver
}

func (e *Encoder) newInt(v values) sat.Int {
	e.charge(numberSize)
	return e.engine().NewInt(v.low, v.high)
}

// integerByBounds derives the solver's view from the order view.
func (n *number) integerByBounds(e *Encoder) sat.Int {
	x := e.newInt(n.values)
	for i := range n.count() - 1 {
		k, next := n.at(i), n.at(i+1)
		below := e.useBothWays(n.atMost(e, k))
		if e.engine().Link(below, x.AtMost(k)); next > k+1 {
			e.engine().Link(below.Not(), x.AtLeast(next))
		}
	}
	return x
}

// lazy is an integer of the solver. It has signals only for the bounds and values that are asked for.
type lazy struct{ x sat.Int }

func (e *Encoder) fromInteger(v values, x sat.Int) *number {
	return e.newNumber(v, 1, remember(lazy{x}))
}

func (l lazy) is(e *Encoder, n *number, k int64) signal { return n.isByBoundsBothWays(e, k) }
func (l lazy) integer(*Encoder, *number) sat.Int        { return l.x }
func (l lazy) bits(e *Encoder, n *number) []signal      { return n.bitsByCases(e) }

func (l lazy) atMost(e *Encoder, _ *number, k int64) signal {
	bound := e.engine().Literal(l.x.AtMost(k))
	return e.input(bound.Var()).flipped(bound.Negative())
}

// prepareValues gives n the form that best answers whether it is each of its values.
func (e *Encoder) prepareValues(n *number) {
	if e.style != ForSearch || n.fixed() {
		return
	}
	switch f := n.form.(type) {
	case scaled:
		e.prepareValues(f.n)
		n.effort = f.n.effort
	case *variable:
		if f.stored == nil && n.count() <= e.limits.narrow {
			f.storeDirect(e)
		}
	default:
		if n.effort > e.limits.valueEffort {
			n.form, n.effort = remember(lazy{n.integer(e)}), 1
		}
	}
}

// equate requires the terms to add up to k.
func (e *Encoder) equate(k int64, terms ...sat.Term) {
	e.leave(len(terms)).AddLinear(e.condition(required), terms, k)
	e.leave(len(terms)).AddLinear(e.condition(required), negated(terms), -k)
}

func negated(terms []sat.Term) []sat.Term {
	terms = slices.Clone(terms)
	for i := range terms {
		terms[i].Weight = -terms[i].Weight
	}
	return terms
}

func (e *Encoder) termsOf(parts ...part) []sat.Term {
	terms := make([]sat.Term, len(parts))
	for i, p := range parts {
		terms[i] = sat.Term{Weight: p.weight, X: p.n.integer(e)}
	}
	return terms
}

// total is an integer for n, which is the constant plus the parts.
func (e *Encoder) total(n *number, constant int64, parts ...part) sat.Int {
	x := e.newInt(n.values)
	e.equate(-constant, append(e.termsOf(parts...), sat.Term{Weight: -1, X: x})...)
	return x
}

func (s *sum) integer(e *Encoder, n *number) sat.Int   { return e.total(n, s.constant, s.parts...) }
func (t *tally) integer(e *Encoder, n *number) sat.Int { return t.asSum(e, n).integer(e) }

func (p *pair) integer(e *Encoder, n *number) sat.Int {
	return e.total(n, 0, part{1, p.left}, part{1, p.right})
}

func (s scaled) integer(e *Encoder, n *number) sat.Int {
	switch s.weight {
	case 1:
		return s.n.integer(e).Plus(s.offset)
	case -1:
		return s.n.integer(e).Neg().Plus(s.offset)
	}
	return e.total(n, s.offset, s.part)
}

// integer is shared by all flags of a gate, since a literal can stand for only one bound.
func (f flag) integer(e *Encoder, _ *number) sat.Int {
	plain := signal(f) &^ 1
	x, known := e.flagIntegers[plain]
	if !known {
		x = e.flag(plain).integerByBounds(e)
		e.flagIntegers[plain] = x
	}
	if signal(f).negated() {
		return x.Neg().Plus(1)
	}
	return x
}

func (d *direct) integer(e *Encoder, n *number) sat.Int { return n.integerByBounds(e) }
func (o *order) integer(e *Encoder, n *number) sat.Int  { return n.integerByBounds(e) }
func (b binary) integer(e *Encoder, n *number) sat.Int  { return n.integerByBounds(e) }

// integer is at least each operand, and at most one that the search picks.
func (l largest) integer(e *Encoder, n *number) sat.Int {
	z, options := e.newInt(n.values), make([]sat.Option, len(l))
	for i, operand := range l {
		x := operand.integer(e)
		options[i] = sat.Option{When: e.newVar().Lit(), X: x.Neg()}
		e.leave(2).AddLinear(e.condition(required), []sat.Term{{Weight: 1, X: x}, {Weight: -1, X: z}}, 0)
	}
	e.leave(2*len(l)).AddAtLeastOneOf(z.Neg(), options)
	return z
}

func (s selected) integer(e *Encoder, n *number) sat.Int {
	var options, mirrored []sat.Option
	for i, guard := range s.guards {
		if guard != never {
			when, x := e.useBothWays(guard), s.options[i].integer(e)
			options, mirrored = append(options, sat.Option{When: when, X: x}), append(mirrored, sat.Option{When: when, X: x.Neg()})
		}
	}
	z := e.newInt(n.values)
	e.leave(2*len(options)).AddAtLeastOneOf(z, options)
	e.leave(2*len(options)).AddAtLeastOneOf(z.Neg(), mirrored)
	return z
}

// lazyProduct is a * b, which lies within v. The solver multiplies magnitudes.
func (e *Encoder) lazyProduct(a, b *number, v values) *number {
	e.clausesMayHelp = true
	x := e.magnitudeOf(a)
	y, negative := x, never
	if a != b {
		y, negative = e.magnitudeOf(b), e.xor(a.atMost(e, -1), b.atMost(e, -1))
	}
	size := between(x.low*y.low, x.high*y.high)
	z := e.fromInteger(size, e.newInt(size))
	e.leave(3).AddProduct(z.integer(e), x.integer(e), y.integer(e))
	return e.within(v, e.either(negative, e.negative(z), z))
}

func (e *Encoder) magnitudeOf(n *number) *number {
	switch {
	case n.low >= 0:
		return n
	case n.high <= 0:
		return e.negative(n)
	}
	return e.absolute(n)
}

// lazyDivision divides a natural by a positive number, for results within the given values.
func (e *Encoder) lazyDivision(a, b *number, quotients, remainders values) (quotient, remainder *number) {
	quotient, remainder = e.fromInteger(quotients, e.newInt(quotients)), e.fromInteger(remainders, e.newInt(remainders))
	e.clausesMayHelp = true
	whole := part{b.low, quotient}
	if !b.fixed() {
		v := between(0, a.high)
		whole = part{1, e.fromInteger(v, e.newInt(v))}
		e.leave(3).AddProduct(whole.n.integer(e), quotient.integer(e), b.integer(e))
		e.leave(2).AddLinear(e.condition(required), e.termsOf(part{1, remainder}, part{-1, b}), -1)
	}
	e.equate(0, e.termsOf(whole, part{1, remainder}, part{-1, a})...)
	return quotient, remainder
}
