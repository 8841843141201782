package explain

// Work is counted roughly in visits to clauses. None of these constants decides
// whether a step is right: they trade time against how cheap or tidy it is.

// Choosing a step.
const (
	// firstShare is the fraction of the effort that the exact search gets before
	// an approximation or a technique's step, and that each stage of the approximation gets.
	firstShare = 8

	// allowance is the work on each target that does not count against the effort,
	// so that a large problem's easy steps are as exact as a small one's.
	allowance = 2000

	// An approximation trims this many new reasons, and this many old ones again.
	// Trimming is its main cost, and the lightest is nearly always among these.
	freshReasons = 24
	oldReasons   = 8

	// One check of whether something follows gets this much work, unless the effort
	// is greater or unlimited. Each check that fails halves it, down to the least.
	mostForCheck  = DefaultEffort / 4
	leastForCheck = 100_000

	// focusSize is how many atoms a route to a goal considers, besides those on one
	// proof of it. It covers a whole puzzle, and keeps `why` local in a large model.
	focusSize = 2000

	// tightestAmong is how many of the smallest unmet correction sets a branch
	// chooses from. Looking at all of them costs more than it prunes.
	tightestAmong = 8
)

// Techniques and chains.
const (
	// A chain costs LeastChainCost, plus for each link its unit's cost over
	// linkShare. So one of two rules costs about what that plain step does, a dozen
	// links about what three rules in no order do, and named patterns fit below.
	LeastChainCost = 110
	linkShare      = 12

	// chainShare is the fraction of the effort for finding the very cheapest chain.
	chainShare = 32

	// chainSlack is how much dearer than an earlier cheapest chain one may be, where chains
	// are slow to find: about two links.
	chainSlack = 15

	// mostHalvings bounds how often the effort to prove a chain the cheapest step is
	// halved, once for each further such proof in a row that has failed.
	mostHalvings = 4

	// longestChain is the most that a chain's links may cost: some fifty rules, with
	// shared links counted each time. Longer arguments are better split into cases.
	longestChain = 300

	// fewestChainUnits is the size from which a plain step reads better as a chain.
	fewestChainUnits = 3
)

// Finding counter-models.
const (
	// A probe learns no clauses, so after this many conflicts it asks the CDCL
	// solver. Each time that happens the limit halves, down to about the minimum.
	maxConflictLimit = 1000
	minConflictLimit = 30

	// agendaWindow is how many waiting clauses a decision chooses from, which keeps
	// a decision's cost constant.
	agendaWindow = 32

	// mendConflicts bounds the search that mends one unit, since growth only saves time.
	mendConflicts = 30

	// Growth gives up after maxStalledMends mends without gain, or with maxSpread
	// times as many units broken as at its best.
	maxStalledMends = 100
	maxSpread       = 8

	// maxSkipped is the most models that go by between two growths, so that growth
	// is taken up again if it starts to pay.
	maxSkipped = 32

	// satisfyEffort bounds the search for a model of as many units as possible.
	// Any model of the facts will do, only more slowly.
	satisfyEffort = 500_000

	// maxResolutions bounds the pairs of clauses tried to eliminate one variable.
	// With more, the resolvents are hardly ever shorter than the clauses.
	maxResolutions = 64
)

// Opening a step.
const (
	// plainFacts is the most facts in a step of one unit that needs no opening.
	plainFacts = 8

	// fewUnits is the most units in a step whose refutations are worth a search
	// for the cheapest hard steps. Larger ones go by cases.
	fewUnits = 6

	// fewRefutations is how many conclusions of a larger step are opened in advance.
	fewRefutations = 3

	// nestedEffort is the Effort of each inner step. It is small because there are
	// many, and they do not claim to be cheapest.
	nestedEffort = 200_000

	// These bound the work and the size of one step's tree. Open goes on from there.
	budgetForEachUnit = 2_000_000
	nestingBudget     = 50_000_000
	nestingSteps      = 2000

	// splitCandidates is how many atoms compete to split a contradiction into cases.
	splitCandidates = 256

	// A split by a function's values reads best with few of them, and is never made with many.
	fewValues  = 4
	manyValues = 16

	// firstExcerpt is how many clauses are looked at for the smallest excerpt: about
	// what one instance of a large unit has.
	firstExcerpt = 32

	// partsEffort bounds the work on dropping spare parts, which only shortens the text.
	partsEffort = DefaultEffort / 4
)

// Conflicts and repairs.
const (
	// shortcutWork is what a try of a shortcut counts as, besides the size of the problem.
	shortcutWork = 100_000
)

// pollEvery is the work between two looks at the context: well under a millisecond.
const pollEvery = 1 << 14
