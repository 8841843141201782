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

// fewValues is the most that an integer can have for a hint to rule them out one by one.
const fewValues = 12

// mostOrdered is the most statements that are put in order. A longer step is only summed up.
const mostOrdered = 6

// mostCutOffs bounds the conclusions, and the required nodes, for which a step's graph is searched.
const mostCutOffs = 40

// mostEntries is how many numbers a square offers to choose from. With more, the number is typed.
const mostEntries = 36

// Arguments by totals and by time windows.
const (
	// The search for a shortage gets tallyWork multiplications for each term of the model, and as many as for tallyBase more.
	tallyWork, tallyBase = 1000, 40_000
	// plainMultiple is the most times that a limit may count in a sum that is still easy to follow, as the hours in a day do.
	plainMultiple = 24
	// mostWeighted is the most lines of such a sum in which not all count once.
	mostWeighted = 3
	// Ordinary steps can go through a sum of up to mostWideAmounts that have more than wideAmount values.
	mostWideAmounts, wideAmount = 3, 100
	// pricingWork is the multiplications for the rates of a goal, a second or two at most. A case gets one part in caseShare.
	pricingWork, caseShare = 3_000_000_000, 40
	// casesEffort is the multiplications that a unit of `effort` allows for cases. To word one takes as long as caseWork.
	casesEffort, caseWork = 10, 500_000
	// mostCases stand side by side, and so do mostListings, and mostRates for one statement in the model's text.
	mostCases, mostListings, mostRates = 4, 7, 8
	// mostNamedFacts is how many of a long list a line names.
	mostNamedFacts = 3
	// scheduleEffort is the looks at a task that a unit of `effort` buys. A proof that needs more than the default is better cut into cases than read.
	scheduleEffort = 5
	// promptEffort is the looks that are spent on a proof about a schedule before anything is shown.
	promptEffort = 10_000_000
	// dividingShare is the part of its effort that a proof gets again, to choose the cases that it is cut into.
	dividingShare = 3
	// longestListing is the most statements in a step that does not open.
	longestListing = 10
	// mostFindings is the most facts that a line of an outline lists.
	mostFindings = 2
)
