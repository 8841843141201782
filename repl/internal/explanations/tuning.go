package explanations

import (
	"github.com/thus-lang/thus/compiler/ground"
	"github.com/thus-lang/thus/solver/explain"
)

// Nobody asked for the conflict that follows "There is no solution", so it must
// not delay that answer much, nor bury it.
const (
	largestModel    = ground.DefaultMaxGround / 100
	conflictEffort  = explain.DefaultEffort / 4
	longestConflict = 12
)

// mostCandidates is the number of values that still fit a square as pencil marks.
const mostCandidates = 25

// mostSquares is the size up to which a hint draws a model that has no view of its own, as tables.
const mostSquares = 200

// mostOrdered is the most statements that are put in order. A longer step is only summed up.
const mostOrdered = 6

// mostCutOffs bounds the conclusions, and the required nodes, for which a step's graph is searched.
const mostCutOffs = 40

// mostEntries is how many numbers a square offers to choose from. With more, the number is typed.
const mostEntries = 36
