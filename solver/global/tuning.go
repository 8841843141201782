package global

// How often the propagators that only prune are run.
const (
	// mostSkipped keeps such a propagator from falling asleep for good.
	mostSkipped = 255
	// energyPatience, divided by the tasks, is the fruitless runs after which one more call is skipped.
	energyPatience = 1000
	// mostForEdgeFinding is the tasks of a machine. With more, the reasons of one descent take cubic memory.
	mostForEdgeFinding = 200
	// lengthPatience is the same for the bound on a tour, divided by its arcs.
	lengthPatience = 20_000
	// matchingPatience is the same for a matching, divided by its options.
	matchingPatience = 1000
)

// The bound on a tour's length.
const (
	// mostBoundedNodes keeps the weight of a tree within 64 bits.
	mostBoundedNodes = 2048
	// tollUnits make one unit of cost. Whole tolls keep the bound exact, and these are fine enough.
	tollUnits = 4096
	// The first ascent starts from no tolls, and must come close to the best. Later ones only adjust them.
	firstRounds, firstPatience = 2000, 20
	quickRounds, quickPatience = 20, 3
	// mostAscentWork, in rounds times arcs, holds the first to about a second, since it cannot be interrupted.
	mostAscentWork = 100_000_000
	// mostReasonLiterals bounds the memory of one run's reasons.
	mostReasonLiterals = 100_000
)

// The local search for a short tour.
const (
	// neighbours are tried as a node's successor. Few good tours go further afield.
	neighbours = 8
	// kickReach is the longest stretch that is moved to leave a local optimum; a short one is soon mended.
	kickReach = 30
	// kicksPerNode nearly always finds the best tour of up to 100 nodes. Each costs as
	// many steps as there are nodes, and mostKickWork holds those to about a second.
	kicksPerNode = 60
	mostKickWork = 100_000_000
)
