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

// Pricing.
const (
	// A rate is given to a usualRate-th where that is enough, and to a finestRate-th at most.
	usualRate, finestRate = 100, 1_000_000
	// maxPricedSum keeps a sum of multiples of rows far from overflow.
	maxPricedSum = 1 << 58
	// A goal is taken to be exceeded by more than slightExcess, and a row broken or a value split by more than slightlyOff.
	slightExcess, slightlyOff = 1e-5, 1e-4
	// foldingWork is the multiplications that take as long as to file one part of a row.
	foldingWork = 150
	// Families within a factor of likeSize are split together.
	likeSize = 3
	// After patientRounds in which the bound has not moved, all families are split.
	patientRounds = 1
	// mostProbed is how many facts, and how many totals, are tried as the next case.
	mostProbed = 5
	// leastGain lets a case that gains on one side only count for something.
	leastGain = 0.01
	// A clique has at least smallClique members. Only a largeClique is worth an argument by totals in a model that has no others.
	smallClique, largeClique = 3, 5
	// cliqueWork is the looks at a pair that the search for cliques gets for each pair.
	cliqueWork = 200
	// A remainder is sought in up to mostCombined of the first mostFamilies of equations.
	mostFamilies, mostCombined = 8, 3
	// mostNamedValues is the most values of an integer that are taken as cases one by one.
	mostNamedValues = 4
)

// priceBits is the binary places to which a price is kept. One that is 0 to aimBits places may be a mere error of the search.
const priceBits, aimBits = 32, 3

// mostPairedValues keeps the table of a comparison between two variables small.
const mostPairedValues = 8
