package relax

// Precision. The tableau's numbers are scaled to about 1.
const (
	tolerance  = 1e-11 // within which a bound counts as met, and a cost as zero
	leastPivot = 1e-9  // a smaller one would magnify the errors of rounding
	negligible = 1e-14 // an entry that is nothing but such an error
	margin     = 1e-3  // by which a row must be broken, in its own whole numbers

	slightExcess  = 1e-6  // likewise, in a program on its own
	roundingError = 1e-7  // by which it may miss a bound that it cannot meet
	tieBreak      = 1e-10 // is added to its costs

	mostExact = 1 << 60 // bounds every part of an exact sum, well clear of overflow
	mostRoot  = 1 << 30 // bounds the numbers whose squares are cut, likewise
)

// Effort.
const (
	mostEntries      = 1 << 18 // of the tableau, so that a pivot stays within the cache
	mostEntriesAlone = 1 << 23 // likewise for a program on its own, which is solved only once
	patience         = 4       // solutions for which a row may have slack and stay
	pivotsPerRound   = 200
	pivotsPerRestart = 20_000
	roundsInSearch   = 10 // of adding rows and solving again
	roundsAtRoot     = 100
	tighteningPasses = 2 // the second has the cuts that the first made possible

	mostSteps      = 100_000_000 // multiplications after which no new round starts, since the solver cannot be stopped meanwhile
	stepsPerWork   = 16          // multiplications that take as long as a unit of the solver's work
	firstAllowance = 2_000_000   // work, some tens of milliseconds
	idleShare      = 16          // a relaxation that finds nothing gets one part in so many of all work
	conflictWorth  = 16          // usual conflicts, since each of its own cuts off so much more
)

// The sparse method.
const (
	// It restarts when the square of its move has shrunk by restartDecay, or after restartAge of all its steps; but not before leastSteps.
	restartDecay, restartAge, leastSteps = 0.04, 0.36, 16
	// It has settled when no scaled row is broken by settledExcess, and values and prices differ by settledGap
	// in the goal's whole numbers. Where those are large, leastGap of the largest cost will do.
	settledExcess, settledGap, leastGap = 1e-2, 0.2, 1e-4
	// entriesPerWork of a step take as long as a unit of the solver's work.
	entriesPerWork = 8
)
