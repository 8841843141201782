package ground

// The limits on a program, which docs/limits.md lists.
const (
	// DefaultMaxGround is the default limit on the size of a model: about one for
	// each operator and operand of its ground formulas.
	DefaultMaxGround = 50_000_000
	// stepsPerSize sets the limit on a statement's loop steps from the limit on
	// size, since a step that a guard turns away leaves nothing behind.
	stepsPerSize = 40
	// maxTermDepth keeps the passes that recurse over terms within the stack.
	maxTermDepth = 100_000
	// MaxCalls bounds the calls in progress, and maxDepth the expressions open in them all.
	MaxCalls = 20_000
	maxDepth = 6 * MaxCalls
	// maxLimits is the most comparisons of one statement that are kept in its author's figures.
	maxLimits = 1 << 16
	// maxCost keeps the total of any explanation far from overflow.
	maxCost = 1_000_000_000
	// maxSquares is the size of the largest view.
	maxSquares = 1_000_000
	// maxInstances is the largest `forall` whose instances are kept for explanations.
	maxInstances = 20_000
	// maxCallCases bounds the calls that stand in for one call of a `def` that needs known arguments.
	maxCallCases = 1 << 20
)

// What things add to a model's size besides their terms, in the measure of term.Store.Size.
const (
	unitSize     = 16
	variableSize = 8 // its node, and what the solver will keep for it
	tupleSize    = 8 // of a definition
	caseSize     = 8 // one value of an unknown that is taken by cases
)

// What values take in memory, roughly, with the room that they need to grow.
const (
	storedItemBytes  = 24 // in a list
	indexedItemBytes = 96 // in a set or a map
	dataFileBytes    = 30 // for each byte of a CSV or JSON file
	runeBytes        = 5  // for each byte of a text that is taken apart into characters
	printedItemBytes = 8
	printedCopies    = 4   // of a text, as it grows and is laid out
	drawnSquareBytes = 400 // of a view, in an answer
)

const (
	// stepsBetweenChecks keeps the checks of size cheap.
	stepsBetweenChecks = 256
	// maxPlainDepth keeps cheap the attempts at plain arithmetic that give up.
	maxPlainDepth = 6
	// maxSamples is how many items of a range or product are looked at to tell what it holds.
	maxSamples = 10_000
	// maxInlined and maxTableRows are the bounds past which a filter is not worth having.
	maxInlined   = 8
	maxTableRows = 5_000_000
	// maxIndexFailures is how often in a row an index may fail to save work before it is dropped.
	maxIndexFailures = 3
)

// thresholds holds the sizes at which the evaluator changes its method. No answer
// depends on them, which the tests check by moving them.
type thresholds struct {
	// A level of a loop gets an index only if it has indexLeastItems, and once it has
	// run indexAfterPasses times over indexAfterItems in all, so small loops pay nothing.
	indexLeastItems, indexAfterPasses, indexAfterItems int
	// joinEffort is the steps that a join may take for each item, past which trying them all is as quick.
	joinEffort float64
	// filterCases is the most alternatives in a filter, since each is a join of its own.
	filterCases int
	// completedTuples is the most tuples that definitions may have while each one gets an
	// atom and a unit. Past it only those that can hold do, or over known data none.
	completedTuples int
	// eliminatedVertices is the largest cycle that vertex elimination is tried on. A larger one gets levels.
	eliminatedVertices int
}

var defaultThresholds = thresholds{
	indexLeastItems: 32, indexAfterPasses: 2, indexAfterItems: 4096, joinEffort: 0.5,
	filterCases: 64, completedTuples: 10_000, eliminatedVertices: 1_000_000,
}

// callsOnHostStack is how deep calls go in WebAssembly before they yield. There they also take up
// the browser's own stack, which holds only a few hundred, and a goroutine that yields leaves it empty.
const callsOnHostStack = 32
