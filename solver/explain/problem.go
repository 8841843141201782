package explain

import (
	"slices"

	"github.com/thus-lang/thus/solver/sat"
)

// Problem is a theory cut into the units that an explanation may cite.
type Problem struct {
	Vars int

	// Background is always in force and never cited.
	Background sat.CNF

	// Definitions give auxiliary variables their meaning and constrain nothing
	// by themselves. Clause i helps to define Defined[i], so it matters only
	// where that variable is mentioned, directly or by another definition.
	Definitions sat.CNF
	Defined     []sat.Var

	Units []Unit

	// Atoms are the variables whose literals are facts.
	Atoms []sat.Var

	// Functions are groups of atoms of which Background makes exactly one true.
	// Knowing the true one silently brings the falsity of the others.
	Functions [][]sat.Var

	// TwoSided are the atoms whose negation states something of its own, such as the
	// other of two values, where that of any other atom only rules out.
	TwoSided []sat.Var

	// Shortcuts, if set, gives those to try when the clauses have not shown whether
	// there is a solution. It is asked after each round of that search, from 0, and
	// each round is twice as long as the last. With unlimited effort there is only one.
	Shortcuts func(round int) []Shortcut

	// Techniques come cheapest first, and the Matcher finds where they apply.
	Techniques []Technique
	Matcher    Matcher
}

// Unit is a group of clauses that a step cites as a whole, at a positive cost.
type Unit struct {
	Cost    int
	Clue    bool // a step that cites it is never routine
	Clauses sat.CNF

	// PartEnds cuts a large unit into its instances: part i ends before clause
	// PartEnds[i]. It is empty for a unit of one part.
	PartEnds []int
}

func (u *Unit) parts() int { return max(len(u.PartEnds), 1) }

func (u *Unit) partOf(clause int) int {
	part, _ := slices.BinarySearch(u.PartEnds, clause+1)
	return min(part, u.parts()-1)
}

func (u *Unit) partStart(part int) int {
	if part == 0 {
		return 0
	}
	return u.PartEnds[part-1]
}
