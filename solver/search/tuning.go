package search

// The limits, which docs/limits.md states.
const (
	// defaultStates is how many states a search may keep unless it is told otherwise.
	defaultStates = 30_000_000
	// entriesPerState bounds a queue, or a list of edges, by the limit on states.
	entriesPerState = 4
	// maxDepth bounds the path of a deepening search.
	maxDepth = 1_000_000
	// maxChances bounds the edges of chance in a row, since a cycle of them gives paths without number.
	maxChances = 10_000
)

// pollEvery is the expansions between two looks at the context: well under a millisecond's worth.
// It is divided among each pollWords of a larger state, so that memory is not used up between two.
const pollEvery, pollWords = 256, 16

// Deepening.
const (
	// The cache has between so many words. A larger one loses more to slow memory than it prunes.
	leastCache = 1 << 14
	mostCache  = 1 << 17
	// shortPath is the depth up to which a walk back along the path beats an index.
	shortPath = 64
)

// The probe.
const (
	// probeEvery is the expansions after which a round of deepening gives it a turn.
	probeEvery = 1 << 16
	// It keeps at most probeWords, since deepening promises little memory. Each state takes stateOverhead more than its own.
	probeWords, stateOverhead = 8 << 20, 6
	// A shortSearch is left to end by itself, as a textbook has it.
	shortSearch = 1000
	// It expands one state for each probeShare of the search's. A guided search mostly
	// succeeds, so that pays one for each guidedProbeShare, and more only past a longSearch.
	probeShare       = 8
	guidedProbeShare = 128
	longSearch       = 1_000_000
	longProbeShare   = 24
)

// The automatic schedule of annealing.
const (
	// The first temperature is a few times the mean change of score over some random
	// walks, so that most of the landscape is open.
	calibrationWalks       = 20
	calibrationWalkLength  = 30
	startTemperatureFactor = 3
	// finalTemperature is the share of it that is left at the end, when the search only climbs.
	finalTemperature = 1e-4
)
