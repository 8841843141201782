package sat

// The constants that tune integers.
const (
	// fewTemporaries is how many literals of bounds may be made before any is recycled.
	fewTemporaries = 1000
	// patientFailures is how many values of an integer are tried one by one before its range is split.
	patientFailures = 4
	// parallelArcs is the most differences of one pair of integers that are compared with their opposites.
	parallelArcs = 4

	// suspectPasses is how often a bound may rise in a round before a circle is looked for,
	suspectPasses = 8
	// and mostPasses how often before it is left alone. That bounds the time and memory of a round.
	mostPasses = 256
	// mostLaps is how many of the bound's earlier rises a look goes back through.
	mostLaps = 3
	// Looks that meet no conflict may take freeWaste work, and beyond that one part in wasteShare.
	freeWaste, wasteShare = 100_000, 8
	// workPerBigTerm is the cost of a term in exact arithmetic.
	workPerBigTerm = 40
	// mostCombinedBits ends a look whose numbers keep growing.
	mostCombinedBits = 512
)

// The turns of the rules for decisions, in conflicts.
const (
	shortTurn     = 40 // enough to tell a rule's depth
	longTurn      = 400
	longestTurn   = 2000 // for a rule whose depth is less than half the other's
	depthWindow   = 100
	backwardDelay = 500 // or half the variables, since it undoes what a large problem has reached
	randomShare   = 3   // one part in so many of the turn before
	diveLength    = 5
	backwardTurn  = 5
)
