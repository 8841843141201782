package game

// The limits, which docs/limits.md states.
const (
	// MaxDepth is the most actions that a search looks ahead.
	MaxDepth = 30_000
	// DefaultNodes is what a search may spend when it has no limit and might never end.
	DefaultNodes = 500_000
	// PatientNodes takes its place where there is no judgment, so that stopping short tells little.
	PatientNodes = 4 * DefaultNodes
	// maxMemoBytes bounds the memory of the transposition table.
	maxMemoBytes = 256 << 20
	// MaxTableMoves bounds the moves in a Table.
	MaxTableMoves = 100_000_000
	// unaskedTableBytes bounds, by an estimate, a Table that a search makes to help itself.
	unaskedTableBytes = 512 << 20
	// All the deals are used if there are at most maxDeals, and otherwise sampledDeals of them.
	maxDeals     = 2000
	sampledDeals = 200
	// MaxAudited is the largest Budget of an Audit.
	MaxAudited = 200_000
)

// Alpha-beta.
const (
	// A tree within these limits is searched in one plain pass, which is what a
	// student would do by hand, and costs less than deepening.
	plainPassNodes = 2000
	plainPassDepth = 12
	// unjudgedNodes is for the attempt at an exact value that follows a judged search, and adds little to it.
	unjudgedNodes = DefaultNodes / 10
	// A tree of at most this depth and branching costs less than a look into a large memo.
	shallowDepth    = 3
	narrowBranching = 8
	// firstBuckets keeps the memo of a small search small.
	firstBuckets = 16
	// historyBits sizes the table that orders moves, so that it stays in fast memory.
	historyBits = 10
	// Past a depth of longGame, deepening meets each state so often that a Table is worth trying.
	longGame = 64
	// The nodes between two looks at the context, which are few since a judgment may be slow, and between two reports.
	pollEvery   = 8
	reportEvery = 1 << 10
)

// Cycles through chance.
const (
	// Chance is followed until the odds that are left with it are negligible, that is, lost to rounding.
	negligible = 1e-16
	mostRounds = 100_000
	// The values of a Table may be backed up so many times, some seconds' worth, before they count as estimates.
	settlingWork         = 50_000_000
	settlingWorkPerState = 500
)

// Deals.
const (
	// listingWork is the moves that listing every deal may take before sampling takes over.
	listingWork = 200_000
	// A sample may replay the game mostReplays times, and gives up a guess that replaysPerDeal have not mended.
	mostReplays    = 1000 * sampledDeals
	replaysPerDeal = 2000
)

// What an Audit calls a jump. Along a scale it is a change of at least leastShare
// of the term's whole range, and steepness times as steep as the steps on either
// side. A move has no such neighbours: it must change the term by at least
// moveShare of its range, and steepness times as much as three moves in four do.
const (
	steepness  = 4
	leastShare = 0.01
	moveShare  = 0.5
	// noise is the relative change that rounding explains.
	noise = 1e-9
	// A step that undoes mostOfTheWay of another is the far side of a spike.
	mostOfTheWay = 0.9
	// A step is small among leastScale values or more. A move is small if it changes at
	// most mostChanged axes, in a world of leastPoints or more.
	leastScale  = 4
	mostChanged = 4
	leastPoints = 30
)

// Where an Audit looks, so that it takes about a second.
const (
	// sampledPoints stand for a grid that is too large.
	sampledPoints = 2000
	// A game of more than so many states or words is sampled by random walks.
	exploredStates = 10_000
	exploredWords  = 100_000
	longestWalk    = 200
)
