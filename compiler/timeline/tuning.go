package timeline

const (
	// latestTime and largestNeed keep the load of any resource far from overflow.
	latestTime, largestNeed = 1 << 36, 1 << 14
	// unbounded is the bound on a difference of which nothing is known. It is below any real one.
	unbounded = -16 * latestTime
	// fewTimes is the most values of a position in a puzzle, as against a time in a schedule.
	fewTimes = 12
	// mostValues is how many a choice can have: a bit for each must fit a positive integer.
	mostValues = 62
	// leastCrowd is how many things that only have to differ are too many for ordinary steps to count.
	leastCrowd = 5
	// mostPools bounds the sets of resources that are added up. Jobs that each have their own set would make one each.
	mostPools = 12
	// largestEstimate is the most nodes of a term that are read. Shared ones count each time.
	largestEstimate = 5000

	// inferenceWork is what it costs to record an inference, and estimateWork to look at a node of a term, where a look at a task costs 1.
	inferenceWork, estimateWork = 20, 2
	// glanceWork is spent on the question whether a model is a schedule at all.
	glanceWork = 1_000_000
	// mostProbed is how many ways to split into cases are tried before one is chosen.
	mostProbed = 60
	// probingWork ends those tries sooner where each is slow.
	probingWork = 400_000
	// choiceWeight is what a choice between two values counts for, where a window counts the root of its width.
	choiceWeight = 3
	// mostPushing is the most tasks that narrow another's window where each pair has a statement. Five have ten.
	mostPushing = 4

	// longestPath is the most statements of a path that are told in one step.
	longestPath = 6
	// mostParts is about the most steps that are shown side by side: each takes several lines, and all should fit a screen or two.
	mostParts = 7
	// mostDeferred is how many cases are named where a proof is too long to work out. With its first step and the case that is left, that makes mostParts.
	mostDeferred = mostParts - 2
)
