package encode

import (
	"slices"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/solver/sat"
)

// variable is an integer variable of the model.
type variable struct {
	n      *number
	stored form     // nil until a view is asked for
	inputs []signal // none if it is stored in the solver
}

// storage is a form whose signals can be a variable's inputs.
type storage interface {
	// read gives the value from the truth of each input.
	read(n *number, inputs []bool) int64
}

func (e *Encoder) variable(v term.Var) *number {
	domain := e.terms.Domain(v)
	possible := between(domain.Low, domain.High)
	if len(domain.Listed) > 0 {
		possible = listing(domain.Listed)
	}
	x := &variable{}
	x.n = e.newNumber(possible, 1, x)
	if e.parent != nil && e.parent.variables[v] != nil {
		x.adopt(e, e.parent.variables[v])
	}
	if x.stored == nil && e.style != ForSearch && len(domain.Listed) == 0 && possible.count() > e.limits.narrow {
		x.n.effort = float64(possible.width())
		x.storeBits(e)
	}
	e.variables[v] = x
	return x.n
}

// adopt stores x in the SAT variables that the parent encoder has for it.
func (x *variable) adopt(e *Encoder, original *variable) {
	for _, s := range original.inputs {
		x.inputs = append(x.inputs, e.input(e.parent.gate(s).variable))
	}
	x.n.effort = original.n.effort
	switch original.stored.(type) {
	case *direct:
		x.stored = e.newDirect(x.n, x.inputs)
	case *order:
		x.stored = &order{bounds: x.inputs}
	case binary:
		x.stored = binary(x.inputs)
	}
}

func (e *Encoder) atom(v term.Var) signal {
	if e.parent != nil {
		if carriers := e.parent.Carriers(nil, v); len(carriers) > 0 {
			return e.input(carriers[0])
		}
	}
	return e.choice()
}

func (e *Encoder) choice() signal {
	v := e.newVar()
	e.out.Choices = append(e.out.Choices, v)
	return e.input(v)
}

func (x *variable) is(e *Encoder, n *number, k int64) signal {
	switch {
	case x.stored != nil:
	case x.suitsSolver(e) && n.count() > e.limits.small:
		x.storeInSolver(e)
	default:
		x.storeDirect(e)
	}
	return x.stored.is(e, n, k)
}

func (x *variable) atMost(e *Encoder, n *number, k int64) signal { return x.ordered(e).atMost(e, n, k) }
func (x *variable) integer(e *Encoder, n *number) sat.Int        { return x.ordered(e).integer(e, n) }

// ordered is how x is stored, when it is asked about its bounds.
func (x *variable) ordered(e *Encoder) form {
	switch {
	case x.stored != nil:
	case x.suitsSolver(e):
		x.storeInSolver(e)
	default:
		x.storeOrder(e)
	}
	return x.stored
}

func (x *variable) suitsSolver(e *Encoder) bool {
	return e.style == ForSearch && x.n.count() > x.n.span()
}

func (x *variable) isLazy() bool { return x != nil && x.inputs == nil && x.n.inSolver != sat.Int{} }

func (x *variable) storeInSolver(e *Encoder) {
	x.n.inSolver = e.newInt(x.n.values)
	x.stored = remember(lazy{x.n.inSolver})
	e.solver.Choose(x.n.inSolver)
}

func (x *variable) bits(e *Encoder, n *number) []signal {
	switch {
	case x.stored != nil:
	case n.count() <= e.limits.small || n.count() <= n.span():
		x.storeDirect(e)
	default:
		x.storeBits(e)
	}
	return x.stored.bits(e, n)
}

func (x *variable) storeDirect(e *Encoder) {
	x.inputs = make([]signal, x.n.count())
	for i := range x.inputs {
		x.inputs[i] = e.choice()
	}
	x.stored = e.newDirect(x.n, x.inputs)
	e.clause(domains, x.inputs...)
	e.expandAtMostOne(domains, x.inputs)
}

func (x *variable) storeOrder(e *Encoder) {
	x.inputs = e.inputs(int(x.n.count() - 1))
	x.stored = &order{bounds: x.inputs}
	for i, bound := range x.inputs[1:] {
		e.clause(domains, x.inputs[i].not(), bound)
	}
}

func (x *variable) storeBits(e *Encoder) {
	n := x.n
	x.inputs = e.inputs(n.width())
	x.stored = binary(x.inputs)
	e.expand(domains, e.wordAtMost(constantWord(uint64(n.low-n.origin())), x.inputs))
	e.expand(domains, e.wordAtMost(x.inputs, constantWord(uint64(n.high-n.origin()))))
}

// order has a signal for being at most each value but the highest.
type order struct {
	bounds    []signal
	equations []signal // nil until one is asked for
}

func (o *order) is(e *Encoder, n *number, k int64) signal {
	if o.equations == nil {
		o.equations = slices.Repeat([]signal{never}, len(o.bounds)+1)
	}
	equation := &o.equations[n.place(k)]
	if *equation == never {
		*equation = n.isByBoundsBothWays(e, k)
	}
	return *equation
}

func (o *order) atMost(_ *Encoder, n *number, k int64) signal { return o.bounds[n.place(k)] }
func (o *order) bits(e *Encoder, n *number) []signal          { return n.bitsByCases(e) }

func (o *order) read(n *number, inputs []bool) int64 {
	if i := slices.Index(inputs, true); i >= 0 {
		return n.at(uint64(i))
	}
	return n.high
}

// Carriers appends the SAT variables that hold the value of v: each value is
// exactly one assignment to them. There are none if no clause depends on v,
// or if it is among the Integers.
func (e *Encoder) Carriers(list []sat.Var, v term.Var) []sat.Var {
	if e.terms.IsAtom(v) {
		if id := e.terms.Atom(v).ID(); int(id) < len(e.lowered) && e.lowered[id] != 0 {
			list = append(list, e.gate(e.lowered[id]-1).variable)
		}
	} else if x := e.variables[v]; x != nil {
		for _, s := range x.inputs {
			list = append(list, e.gate(s).variable)
		}
	}
	return list
}

// Integers appends the solver's integer for v, if that is how it is stored.
func (e *Encoder) Integers(list []sat.Int, v term.Var) []sat.Int {
	if x := e.variables[v]; x.isLazy() {
		list = append(list, x.n.inSolver)
	}
	return list
}

// Mentions reports whether any constraint depends on v.
func (e *Encoder) Mentions(v term.Var) bool {
	return e.variables[v].isLazy() || len(e.Carriers(nil, v)) > 0
}

// Decode reads a model of the clauses, with the Solver's last values of the Integers.
// A variable that nothing mentions gets its lowest value.
func (e *Encoder) Decode(holds func(sat.Lit) bool) term.Assignment {
	assignment := make(term.Assignment, e.terms.Vars())
	var carriers []sat.Var
	var truths []bool
	for v := range term.Var(len(assignment)) {
		carriers, truths = e.Carriers(carriers[:0], v), truths[:0]
		for _, carrier := range carriers {
			truths = append(truths, holds(carrier.Lit()))
		}
		switch x := e.variables[v]; {
		case x != nil && len(truths) > 0:
			assignment[v] = x.stored.(storage).read(x.n, truths)
		case x.isLazy():
			assignment[v] = e.solver.IntValue(x.n.inSolver)
		case len(truths) == 0:
			assignment[v] = e.terms.Domain(v).Low
		case truths[0]:
			assignment[v] = 1
		}
	}
	return assignment
}
