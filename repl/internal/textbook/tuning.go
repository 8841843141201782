package textbook

// Limits on the search.
const (
	// maxPopulationValues bounds the values in all the states of a beam or a population, and so its memory.
	maxPopulationValues = 20_000_000
	// valuesOfAState is what a state takes even when it is empty.
	valuesOfAState = 10
	// mostRepeats is how often in a row a method may find a known solution before it is taken to have no new one.
	mostRepeats = 20
	// seedStride keeps the seeds of one run's attempts apart from those of the next --seed.
	seedStride = 0x9e3779b97f4a7c15
	// mostTightenings bounds the searches for a better objective, each of which may gain only 1.
	mostTightenings = 50
)

// Progress is reported about as often by each method, and too seldom to slow it.
const (
	guessesPerReport = 64
	flipsPerReport   = 1024
	rowsPerReport    = 4096
)

// A trace is cut to what a student would read: a few screens, in lines that fit one.
const (
	mostTracedProofs = 8   // of the clauses that one question comes to
	longestFormula   = 160 // columns for a clause or a sentence
	widestExclusions = 56  // columns for the exclusions that share a line
	widestTrunk      = 60  // of the lines left of a proof tree
	deepestIndent    = 16
	mostInAState     = 12 // the most variables whose values are listed

	// Resolution lists all of so few clauses, and else those of the sentences that its proof uses.
	fewClauses       = 24
	fewOfOneSentence = 6

	wholeTable         = 64 // the most rows of a truth table that is not cut
	firstRows          = 4  // of one that is, before only its solutions are shown
	mostTableRows      = 40
	mostTableSentences = 10 // that get a column each
)
