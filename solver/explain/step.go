package explain

import (
	"errors"

	"github.com/thus-lang/thus/solver/sat"
)

var (
	// ErrDisagreement reports that the second solver could not prove a step.
	// It is a fault in this program, never a property of the problem.
	ErrDisagreement = errors.New("internal error: the two solvers disagree about a step")

	// ErrNoSolution reports that the question needs a solution and there is none.
	ErrNoSolution = errors.New("there is no solution")

	// ErrHasSolution reports that there is no conflict to show or repair.
	ErrHasSolution = errors.New("there is a solution")

	// ErrDoesNotFollow reports that some solution falsifies the goal.
	ErrDoesNotFollow = errors.New("the goal does not follow")

	// ErrBackground reports that Background has no solution, whatever is dropped.
	ErrBackground = errors.New("the background has no solution")
)

// Step says that some units and known facts entail new facts, or cannot all
// hold. Nothing can be dropped from Units or Facts without losing one of the
// conclusions, unless to find that out was itself past the effort, or Open made
// the step to stand for an unfinished case. Steps are shared between calls and must not be changed.
type Step struct {
	// Cost is the sum of the units' costs plus the number of facts.
	Cost int

	// Optimal is true when the step is proved cheapest. In an answer that is
	// cut down to a goal, that means cheapest for one of its conclusions.
	Optimal bool

	Units []int     // indexes into Problem.Units, ascending
	Facts []sat.Lit // ascending

	// Derives lists, ascending, every undecided fact that follows, but not the
	// siblings of a true function atom. It is empty for a contradiction.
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

	layout *layout

	// unfinished is set in the closing step of a case that got no cheaper: it is
	// the cost that the steps inside must beat.
	unfinished int

	// byShortcut marks a contradiction that the clauses are too slow to show.
	byShortcut bool

	// indivisible marks a contradiction that has no atom left to split into cases.
	indivisible bool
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
}

// newStep makes a step of a move, given its contents in this problem's numbering.
func (l *layout) newStep(m *move, units []int, facts, derives, needed []sat.Lit) *Step {
	step := &Step{
		Cost:          len(facts),
		Optimal:       m.optimal,
		Units:         sortedSet(units),
		Facts:         facts,
		Derives:       derives,
		Needed:        needed,
		Contradiction: m.contradiction,
		layout:        l,
		byShortcut:    m.byShortcut,
	}
	for _, u := range units {
		step.Cost += l.Units[u].Cost
	}
	step.indivisible = step.Contradiction && step.Openable() && !step.hasCases()
	return step
}
