package sat

// The constants that tune integers.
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
	// eventsPerAddition keeps the exact arithmetic of that look a modest share of a round.
	eventsPerAddition = 4
	// mostCombinedBits ends a look whose numbers keep growing.
	mostCombinedBits = 512
)
