package totals

// So that no total overflows, each product in a constraint is at most
// maxRowMagnitude, and at most maxMagnitude if the constraint is added to others.
const maxRowMagnitude, maxMagnitude = 1 << 48, 1 << 31

// A relaxation has at most so many integers and sums. A statement that would need more is left out.
const (
	maxTotals = 32
	maxSums   = 2 * maxTotals
)

// maxCombinations is the most statements that a goal is combined with.
const maxCombinations = 8

// fewestLookups is how many it takes before their total tells a search anything new.
const fewestLookups = 5

// A relaxation inside a search has at most so many columns and parts. A larger one would take too long to solve.
const (
	maxColumns = 2500
	maxParts   = 100_000
)

// wideRange is more values than a search should try one by one.
const wideRange = 100
