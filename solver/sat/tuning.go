package sat

// Learning and deciding.
const (
	// pollInterval is the work between looks at the context: well under a millisecond.
	pollInterval = 1 << 14
	// activityDecay halves the weight of a conflict in about 14 more. Activities are scaled down at maxActivity.
	activityDecay, maxActivity = 0.95, 1e100
	// firstLearntLimit is how many learnt clauses are kept at first. It grows by learntLimitStep with each cleaning.
	firstLearntLimit, learntLimitStep = 2000, 100
	// maxMinimizeDepth bounds the recursion on long chains of implications.
	maxMinimizeDepth = 200
	// firstWishes is how many candidates for the backbone the first counterexample tries to refute.
	firstWishes = 16
)

// Restarts, all in conflicts.
const (
	styleLength   = 1000 // of the first turn of each style; the n-th is n times as long
	steadyUnit    = 512  // times the Luby sequence, between steady restarts
	focusedLeast  = 10   // between focused restarts
	recentWindow  = 32
	averageWindow = 8192
)

// glueMargin is how much worse than usual the recent clauses must be.
const glueMargin = 1.05

// Integers.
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
	shortTurn     = 40   // enough to tell a rule's depth
	longTurn      = 400  // for the rule with the lesser depth,
	longestTurn   = 2000 // or with less than half the other's
	depthWindow   = 100  // over which depth is averaged
	randomShare   = 3    // atRandom has one part in so many of the turn before
	backwardDelay = 500  // or half the variables, since it undoes what a large problem has reached
	backwardTurn  = 5    // it succeeds at once or not at all,
	diveLength    = 5    // and so does a dive
)

// Counting.
const (
	// headStart keeps enumeration in the lead of a problem with few models, or
	// none, when a counter meets some small loose part in a dead end.
	headStart = 1000
	// maxTurn bounds the work between two looks at the context.
	maxTurn = 1 << 18
	// lookupWork is what a visit to the cache costs, in visits to clauses.
	lookupWork = 50
	// maxDeadEnds is how long plain backtracking may flounder before the Solver is
	// asked whether there is anything to find.
	maxDeadEnds = 32
	// maxDepth keeps the recursion within Go's stack. A counter that gets there
	// leaves the race.
	maxDepth = 200_000
	// maxBag is the most neighbours that a variable may have when it is eliminated.
	// A wider cut is of no use to a counter, and costs its square to record.
	maxBag = 48
	// maxClique is the longest clause whose variables all count as neighbours. A
	// longer one is either satisfied or not, so it ties them no more than a chain.
	maxClique       = 8
	generationBytes = 48 << 20 // of each of the two halves of a counter's cache
	entryBytes      = 96       // the map's slot and the number's header
)

// polishConflicts is small, since slack that propagation cannot remove is left to the search.
const polishConflicts = 10
