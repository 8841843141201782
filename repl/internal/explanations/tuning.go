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
