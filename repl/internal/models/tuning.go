package models

const (
	// maxListedValues bounds the values in all the solutions of one `solve`, and so its memory.
	maxListedValues = 10_000_000
	// valuesOfASolution is what a solution takes even when it is empty.
	valuesOfASolution = 10
	// mostTried is how many what-ifs are kept, in case one of them is adopted.
	mostTried = 20
	// nearnessShare is the part of a what-if's own `seconds` that is kept for making its changes few.
	nearnessShare = 0.25
	// mostWhenStopped is how many solutions a query still shows once it is stopped, since drawing all takes long.
	mostWhenStopped = 20
)

// longestName is the most characters of an objective that are repeated in the steps about it.
const longestName = 40
