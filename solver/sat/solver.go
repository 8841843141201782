package sat

import "math"

// Status is the outcome of a search.
type Status int8

const (
	// Unknown means that the budget ran out or the context ended first.
	Unknown Status = iota
	// Sat means that a model was found.
	Sat
	// Unsat means that there is provably no model.
	Unsat
)

func (s Status) String() string { return [...]string{"unknown", "sat", "unsat"}[s] }

// truth is the value of a literal under a partial assignment.
type truth int8

const (
	unset   truth = 0
	isTrue  truth = 1
	isFalse truth = -1
)

// noLit stands where there is no literal.
const noLit Lit = -1

// Unlimited is the budget of a solver that may work for ever.
const Unlimited int64 = math.MaxInt64

// Solver is an incremental CDCL solver. Clauses and variables may be added
// between calls. It is deterministic, and not safe for concurrent use, but
// separate solvers share nothing.
type Solver struct {
	clauses arena
	watches watchTable
	refuted bool // the constraints alone are unsatisfiable
	truth   Lit  // see True

	ints    integers
	ladders ladders
	splits  splits

	propagators propagators
	inferences  inferences
	round       round
	sums        *sums
	differences *differences
	lemmas      *lemmas
	audit       *auditor

	values     []truth  // by literal
	origins    []origin // by variable; meaningful while it is assigned
	trail      []Lit    // the true literals, oldest first
	propagated int      // how much of the trail has been propagated
	levels     []level  // one for each decision
	assumed    []Lit    // assumption i is the decision of level i+1

	confinement confinement

	order    activityQueue
	phases   []phase
	target   target
	first    []Lit // see DecideFirst
	firstSet int   // first[:firstSet] are all assigned
	hints    []Lit // decided next, but only once: they cannot hold a hard search up

	analysis  analysis
	restarts  restartPolicy
	turns     turns
	upkeep    upkeep
	conflicts int64
	work      int64
	workLimit int64

	model   []truth
	core    []Lit
	scratch []Lit
}

// New returns a solver with no variables and no clauses.
func New() *Solver {
	s := &Solver{workLimit: Unlimited, truth: noLit, order: activityQueue{increment: 1}, upkeep: upkeep{limit: firstLearntLimit}}
	s.inferences.ends = []extent{{}}
	s.NewInt(0, 0)
	return s
}

// Vars is the number of variables.
func (s *Solver) Vars() int { return len(s.origins) }

// NewVar adds a variable.
func (s *Solver) NewVar() Var {
	s.Reserve(s.Vars() + 1)
	return Var(s.Vars() - 1)
}

// Reserve makes sure that the variables 0 to n-1 exist. Every method that is
// given a literal does so by itself.
func (s *Solver) Reserve(n int) {
	if n <= s.Vars() {
		return
	}
	s.values = extend(s.values, 2*n)
	s.watches.lists = extend(s.watches.lists, 2*n)
	s.origins = extend(s.origins, n)
	s.phases = extend(s.phases, n)
	s.analysis.marks = extend(s.analysis.marks, n)
	s.order.reserve(n)
}

func (s *Solver) reserveFor(lits ...Lit) { s.Reserve(varsOf(lits)) }

// extend pads a slice with zero values to length n.
func extend[T any](items []T, n int) []T {
	if n <= len(items) {
		return items
	}
	return append(items, make([]T, n-len(items))...)
}

// Value reports whether l is true in the last model found. The model outlives
// later calls that find none. Variables newer than the model are false.
func (s *Solver) Value(l Lit) bool {
	if b, ok := s.ladders.boundOf(l); ok {
		return s.IntValue(Int{side: b.side}) >= b.least
	}
	if int(l) >= len(s.model) {
		return l.Negative()
	}
	return s.model[l] == isTrue
}

// Model is a copy of the last model found, indexed by variable.
func (s *Solver) Model() []bool {
	model := make([]bool, s.Vars())
	for v := range model {
		model[v] = s.Value(Var(v).Lit())
	}
	return model
}

// Core is a subset of the assumptions that cannot all hold, after Solve said
// Unsat or Propagate met a conflict. It need not be minimal. It is empty once
// the clauses alone have been refuted. The caller may keep it.
func (s *Solver) Core() []Lit { return append([]Lit(nil), s.core...) }

// Work is the effort spent since New, roughly in visits to clauses. It does
// not depend on the machine.
func (s *Solver) Work() int64 { return s.work }

// Conflicts is the number of conflicts met since New.
func (s *Solver) Conflicts() int64 { return s.conflicts }

// SetBudget allows that much more Work, over all later calls together. Once it
// is spent, Solve answers Unknown. SetBudget(Unlimited) lifts the limit.
func (s *Solver) SetBudget(work int64) {
	s.workLimit = s.work + min(work, Unlimited-s.work)
}
