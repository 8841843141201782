package encode

import (
	"context"
	"errors"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/solver/budget"
	"github.com/thus-lang/thus/solver/sat"
	"github.com/thus-lang/thus/solver/work"
)

// Clauses are the output of an Encoder, by origin.
type Clauses struct {
	// Required holds the clauses of each call of Require, in order.
	Required sat.CNF

	// Domains make each integer variable take exactly one of its values.
	Domains sat.CNF

	// Definitions give auxiliary variables their meaning. Clause i helps to define Defined[i].
	Definitions sat.CNF
	Defined     []sat.Var

	// Sums stand in for clauses of any origin, in the style ForSearch only.
	Sums []AtMost

	// Propagators counts the other constraints that went straight to the solver, and Operands their size.
	Propagators, Operands int

	// Choices are the new variables that stand for an atom, or for one value of an integer.
	Choices []sat.Var
}

// All lists the clauses of every origin.
func (c *Clauses) All() []*sat.CNF { return []*sat.CNF{&c.Required, &c.Domains, &c.Definitions} }

// Joined moves the clauses of every origin into one list.
func (c *Clauses) Joined() *sat.CNF {
	appendClauses(&c.Required, &c.Domains)
	appendClauses(&c.Required, &c.Definitions)
	return &c.Required
}

func appendClauses(to, from *sat.CNF) {
	for i := range from.Len() {
		to.Add(from.Clause(i)...)
	}
}

// Style says how sums and wide integers are written.
type Style uint8

const (
	// Portable writes nothing but clauses, and adds up in a balanced tree.
	Portable Style = iota
	// ForCounting adds one part at a time, so that a model counter meets one state for each partial sum.
	ForCounting
	// ForSearch leaves long sums, and all arithmetic that is not small, to the solver.
	ForSearch
)

// Encoder writes the clauses of more and more formulas of one store. After a
// method has returned an error, the Encoder is of no further use.
type Encoder struct {
	terms  *term.Store
	limits limits
	parent *Encoder // see fork
	style  Style
	solver *sat.Solver

	circuit
	lowered      []signal // by term.ID, plus one; 0 if the node has not been lowered
	numbers      map[term.Number]*number
	variables    map[term.Var]*variable
	apartGroups  int
	flagIntegers map[signal]sat.Int
	pairs        pairs
	tours        []requiredTour

	out            *Clauses
	vars           int
	clausesMayHelp bool
	schedules      bool // a resource or a tour has its propagator
	propagates     bool
	pending        []signal        // used in a clause, and still to be defined
	expanded       map[signal]bool // the conjunctions already written for the current formula
	literals       []sat.Lit       // the clause being written

	meter work.Meter // of the encoding, roughly in literals
	// taken and reserved are where the meter stood at the last Take, and the last reserve.
	taken, reserved int64
}

// New is an Encoder that refuses to write more than about maxSize literals.
func New(terms *term.Store, style Style, maxSize int) *Encoder {
	return &Encoder{
		terms: terms, style: style, solver: sat.New(), limits: limitsFor(terms, style), circuit: newCircuit(),
		numbers: map[term.Number]*number{}, variables: map[term.Var]*variable{}, flagIntegers: map[signal]sat.Int{},
		out: &Clauses{}, meter: work.Meter{Limit: int64(maxSize), Interval: checkInterval},
	}
}

// fork is an Encoder that shares e's carriers and nothing else, so its clauses
// can be added to e's and taken away again.
func (e *Encoder) fork() *Encoder {
	child := New(e.terms, e.style, int(e.meter.Limit))
	child.parent, child.limits, child.vars, child.meter.Spent = e, e.limits, e.vars, e.meter.Spent
	child.taken, child.reserved = e.meter.Spent, e.meter.Spent
	return child
}

// Require writes clauses that can be satisfied exactly where f holds. A refusal points at `at`.
func (e *Encoder) Require(ctx context.Context, at source.Span, f term.Formula) error {
	return e.run(ctx, at, func() { e.require(f, map[term.Formula]bool{}) })
}

// Implying gives a literal that can be true exactly where f holds. Its falsity says nothing.
func (e *Encoder) Implying(ctx context.Context, at source.Span, f term.Formula) (l sat.Lit, err error) {
	err = e.run(ctx, at, func() { l = e.use(e.lower(f)) })
	return l, err
}

// Equivalent gives a literal that is true exactly where f holds.
func (e *Encoder) Equivalent(ctx context.Context, at source.Span, f term.Formula) (l sat.Lit, err error) {
	err = e.run(ctx, at, func() { l = e.useBothWays(e.lower(f)) })
	return l, err
}

// Vars is the number of SAT variables so far.
func (e *Encoder) Vars() int { return max(e.vars, e.solver.Vars()) }

// Size is what has been charged against the limit.
func (e *Encoder) Size() int { return int(e.meter.Spent) }

// ClausesMayHelp reports whether the style Portable would give a solver something to learn about
// that this one does not: partial sums, or the bits that show a remainder to be impossible.
// It never does for a schedule or a tour, which would lose far more with its propagators.
func (e *Encoder) ClausesMayHelp() bool { return e.clausesMayHelp && !e.schedules }

// Propagates reports whether a propagator does what the style Portable would do differently.
func (e *Encoder) Propagates() bool { return e.clausesMayHelp || e.propagates }

// Take hands over the clauses written since it was last called.
func (e *Encoder) Take() *Clauses {
	taken := e.out
	e.out, e.taken = &Clauses{}, e.meter.Spent
	return taken
}

// run does a job and writes the definitions that it needs. The job may be
// abandoned at any depth, by the panic of charge.
func (e *Encoder) run(ctx context.Context, at source.Span, job func()) (err error) {
	before := e.meter.Spent
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case abandoned:
			err = cause.error
		default:
			panic(cause)
		}
		if errors.Is(err, work.ErrLimit) {
			err = source.Limitf(at, "too large to encode: this takes at least %s literals and brings the model past the limit of %s",
				value.Grouped(e.meter.Spent-before), value.Grouped(e.meter.Limit)).Notef(source.Span{}, "--max-ground raises the limit")
		}
	}()
	e.meter.Context, e.meter.Err = ctx, ctx.Err()
	e.expanded = nil
	job()
	e.definePending()
	return e.reserve(ctx)
}

// reserve asks now and then for the memory that a solver will need to take the clauses, since that cannot be interrupted.
func (e *Encoder) reserve(ctx context.Context) error {
	if e.meter.Spent-e.reserved < reserveInterval {
		return nil
	}
	e.reserved = e.meter.Spent
	return budget.Reserve(ctx, solverBytes*float64(e.meter.Spent-e.taken))
}

type abandoned struct{ error }

const (
	// The literals between looks at the context, and at the budget, which costs more.
	checkInterval, reserveInterval = 1 << 14, 1 << 18
	// solverBytes is what a solver keeps for a literal, with its share of the watches.
	solverBytes = 12
)

// charge accounts for memory, and abandons the job if it must stop.
func (e *Encoder) charge(size int) {
	if err := e.meter.Add(int64(size)); err != nil {
		panic(abandoned{err})
	}
}
