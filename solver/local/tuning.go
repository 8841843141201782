package local

// Every method.
const (
	// budget is the work after which no new round starts by default: a second or two.
	budget = 250_000_000
	// workOfTry is what proposing a move takes, in the Landscape's measure.
	workOfTry = 12
	// triesBetweenChecks keeps cancellation prompt and the checks cheap.
	triesBetweenChecks = 64
	// newsInABudget is about how often Improved hears during a whole budget.
	newsInABudget = 10
	// A small landscape would take far more rounds than it needs to spend the budget,
	// so they are bounded too: to find a solution, and by method to better one.
	roundsToSolve         = 1000
	climbsToOptimise      = 200
	beamsToOptimise       = 30
	populationsToOptimise = 6
	// The tries without a gain that make a local optimum grow with the number of moves, between these.
	leastPatience = 200
	mostPatience  = 500_000
)

// Moves.
const (
	// longestShift is that of the Or-opt move for tours.
	longestShift = 3
	// fewValues is the size up to which all of a variable's values are equally near.
	fewValues = 16
	// longestChain bounds the moves that are tried as one.
	longestChain = 3
	// A kind of move is used if, over disturbanceMoves, it changes the score at most so many times as much as swaps do.
	disturbanceMoves     = 100
	disturbanceTolerance = 1.25
)

// Hill climbing.
const (
	// plainClimbs come before any shake, so that an easy problem shows the textbook's algorithm.
	plainClimbs = 2
	// A shake is a few moves, after which a climb that is shorterBy a factor is enough to mend them.
	movesOfAShake = 3
	shorterBy     = 50
	// chanceToStay keeps some worse outcomes, to leave a deep optimum; mostIdle shakes without a gain end the round.
	chanceToStay = 0.1
	mostIdle     = 500
)

// The automatic schedule of annealing.
const (
	// It accepts these shares of the worsening moves out of a local optimum at its start
	// and at its end, as a sample of calibrationMoves shows them.
	hotAcceptance    = 0.1
	coldAcceptance   = 0.0005
	calibrationMoves = 2000
	// leastFall is the factor by which even a cool start cools.
	leastFall = 4
	// Steps beyond so many, for each move and in any case, are of no use.
	stepsForEachMove = 1000
	leastSteps       = 300_000
	// The penalty for a violation changes gently, so that the search can follow, and within bounds that keep it finite.
	stepsBetweenAdjustments = 50
	adjustment              = 1.05
	widestAdjustment        = 1e6
)

// Populations.
const (
	// A member of a beam offers a sample of its neighbours, since all would be too many.
	leastSample = 8
	mostSample  = 40
	// leastIdle is the generations without a gain that even the widest beam is given.
	leastIdle = 5
	// The plain genetic algorithm gives way to the climbing one after plainGenerations. Each ends
	// after so many generations without a gain, fewer where a generation costs more.
	plainGenerations = 200
	plainPatience    = 60
	climbingPatience = 12
)

// Breakout.
const (
	// rowWeight is what it weighs at first to miss a row by its largest part, so that hours count no more than days.
	rowWeight = 24
	// variablesTried and valuesTried keep a step short where rows or ranges are long.
	variablesTried, valuesTried = 16, 8
	// plainLooks at each part come before any exchange, since single changes are quicker where they are enough.
	plainLooks = 60
	// exchangesTried come before weights grow, each of at most longestRun variables. Fewer or shorter ones miss the tightest rotas.
	exchangesTried, longestRun = 16, 6
	// workOfPick is what it takes to choose one, in looks at a place.
	workOfPick = 4
	// forgetEvery is the steps after which all weights start afresh.
	forgetEvery = 1 << 14
	// stallsPerSearch is how many times a search has the patience to stand still before it gives up a row.
	stallsPerSearch = 16
	// restingSteps is the least that a variable keeps its new value.
	restingSteps = 3
)
