package machine

// The limits, which docs/limits.md states.
const (
	maxValues = 1 << 20   // in a state
	maxMoves  = 1_000_000 // from one state
	maxTurns  = 1_000_000 // of one `while`
	// maxFastWords bounds the successors that are made without asking the budget of memory.
	maxFastWords = 1 << 21
	// successorWordBytes is what a word of a successor takes, in a list that grows and again in the search.
	successorWordBytes = 32
	// maxJudgments bounds the calls of one judgment that are in progress at once.
	maxJudgments = 1000
)

// Compiling. Work is the measure of package form, about one for each closure.
const (
	// compileAfter is how often a routine is interpreted before it is worth compiling.
	compileAfter = 8
	// Inlining stops at this Work for one routine, and at this depth and Work of one
	// recursion, past which compiling would take longer than most searches.
	maxRoutineWork   = 1_000_000
	maxRecursion     = 32
	maxRecursionWork = 2000
	// worthRemembering is the Work of a function's body from which looking up its result is quicker.
	worthRemembering = 12
	// maxListed is the length up to which a comprehension's items are kept apart, each with its own type.
	maxListed = 64
	// lookBack is how many of a state's last words are tried for room, which keeps laying out linear.
	lookBack = 4
)

// The cache of moves compiles each move again for every list, so it is bounded
// in lists and in Work, and waits cacheAfterFactor times as long as a routine.
const (
	maxCachedLists   = 1024
	maxCacheWork     = 200_000
	cacheAfterFactor = 8
)

// Reading bounds. What lies past one of these may be anything, which only prunes less.
const (
	boundsWork = 20_000 // expressions
	mostItems  = 10_000 // of a constant
	// The readings of mostCounters variables of mostValues each fit in one integer.
	mostCounters = 3
	mostValues   = 1 << 20
)
