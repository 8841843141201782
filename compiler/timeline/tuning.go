package timeline

const (
	// latestTime and largestNeed keep the load of any resource far from overflow.
	latestTime, largestNeed = 1 << 36, 1 << 14
	// fewTimes is the most values of a position in a puzzle, as against a time in a schedule.
	fewTimes = 12
	// inferenceWork is what it costs to record an inference, where a look at a task costs 1.
	inferenceWork = 20
	// mostProbed is how many ways to split into cases are tried before one is chosen.
	mostProbed = 60
	// probingWork ends those tries sooner where each is slow.
	probingWork = 2_000_000
	// mostPushing is the most tasks that narrow another's window where each pair has a statement. Five have ten.
	mostPushing = 4

	// mostOpening is how many windows the first step of an unfinished proof works out.
	mostOpening = 3
	// longestPath is the most statements of a path that are told in one step.
	longestPath = 6
	// mostParts is about the most steps that are shown side by side: each takes several lines, and all should fit a screen or two.
	mostParts = 7
)
