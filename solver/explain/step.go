package explain

import (
	"cmp"
	"errors"

	"github.com/thus-lang/thus/solver/sat"
)

var (
	// ErrDisagreement reports that the second solver could not prove a step.
	// It is a fault in this program, never a property of the problem.
	ErrDisagreement = errors.New("internal error: the two solvers disagree about a step")

	// ErrNoSolution reports that the question needs a solution and there is none.
	ErrNoSolution = errors.New("there is no solution")

	// ErrHasSolution reports that there is no conflict to show.
	ErrHasSolution = errors.New("there is a solution")

	// ErrDoesNotFollow reports that some solution falsifies the goal.
	ErrDoesNotFollow = errors.New("the goal does not follow")
)

// Step says that some units and known facts entail new facts, or cannot all
// hold. Nothing can be dropped from Units or Facts without losing one of the
// conclusions, unless to find that out was itself past the effort, or Open made
// the step to stand for an unfinished case. Steps are shared between calls and must not be changed.
type Step struct {
	// Cost is that of its technique, or else the sum of the units' costs plus the number of facts.
	Cost int

	Pattern

	// Routine marks bookkeeping, which a person does without a word.
	Routine bool

	// Optimal is true when the step is proved cheapest. In an answer that is
	// cut down to a goal, that means cheapest for one of its conclusions.
	Optimal bool

	Units []int     // indexes into Problem.Units, ascending
	Facts []sat.Lit // ascending

	// Derives lists, ascending, every undecided fact that follows, but not the
	// siblings of a true function atom. It is empty for a contradiction. A
	// technique's step has only the facts that the technique concludes.
	Derives       []sat.Lit
	Contradiction bool

	// Needed is the part of Derives that the goal or a later step rests on.
	// It is all of Derives in an answer that was not cut down.
	Needed []sat.Lit

	// Nested opens the step into cheaper ones: one refutation for each needed
	// fact that has one (a few, for a large step), or the cases of a contradiction:
	// an atom and its negation, or each value that Facts leave to a function.
	// A very large tree is cut short, and Open goes on from there.
	Nested []Refutation

	// ByShortcut marks a contradiction that the clauses are too slow to show.
	ByShortcut bool

	layout *layout

	// unfinished is set in the closing step of a case that got no cheaper: it is
	// the cost that the steps inside must beat.
	unfinished int

	// indivisible marks a contradiction that has no atom left to split into cases.
	indivisible bool
}

// Pattern is what a person would recognise in a step. A plain step has at most a Chain.
type Pattern struct {
	Technique *Technique

	// Says is the technique's reason for the step, and Look where to find it. Either may be empty.
	Says, Look string

	// Candidates are the undecided facts, apart from the conclusions, that the pattern is made of.
	Candidates []sat.Lit

	// Chain is the step as a line of inferences from the opposite of its conclusion.
	// Its step may cite more than it needs, for the sake of that order.
	Chain []Link

	// Choices counts the different steps that techniques offered at this cost.
	Choices int
}

// Refutation supposes a literal and reaches a contradiction, with the facts and
// units of the step that it opens and no others.
type Refutation struct {
	Assume sat.Lit
	Steps  []*Step
}

// Progress counts the undecided facts that follow, and those explained so far.
// When there is no solution it counts steps.
type Progress struct {
	Done, Total int
}

// Goal is a literal to be explained: a fact, or any other literal.
type Goal struct {
	Lit sat.Lit

	// Definitions make Lit equivalent to a formula. They may use variables from
	// Problem.Vars upwards, and must constrain nothing by themselves.
	Definitions sat.CNF
}

// Selection is a set of units and givens.
type Selection struct {
	Units []int     // ascending
	Facts []sat.Lit // ascending

	// Cost counts as for a step. Optimal is true when it is proved least.
	Cost    int
	Optimal bool
}

// move is a step before it is checked and opened.
type move struct {
	*reason
	optimal                bool
	derives                []sat.Lit
	contradiction          bool
	needed                 []sat.Lit
	unfinished, byShortcut bool // see Step

	Pattern
	chainCost  int
	amongNamed bool // techniques competed for this move
	hurried    bool // there may be a cheaper chain
}

// cost is what a technique's move counts as.
func (m *move) cost() int { return cmp.Or(m.chainCost, m.Technique.Cost) }

// newStep makes a step of a move, given its contents in this problem's numbering.
func (l *layout) newStep(m *move, units []int, facts, derives, needed []sat.Lit) *Step {
	step := &Step{
		Pattern:       m.Pattern,
		Optimal:       m.optimal,
		Units:         sortedSet(units),
		Facts:         facts,
		Derives:       derives,
		Needed:        needed,
		Contradiction: m.contradiction,
		layout:        l,
		ByShortcut:    m.byShortcut,
	}
	if step.Cost = step.plainCost(); m.Technique != nil {
		step.Cost = m.cost()
	}
	step.indivisible = step.Contradiction && step.Openable() && !step.hasCases()
	return step
}

func (s *Step) plainCost() int {
	cost := len(s.Facts)
	for _, u := range s.Units {
		cost += s.layout.Units[u].Cost
	}
	return cost
}
