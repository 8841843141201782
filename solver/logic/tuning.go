package logic

// The limits, which docs/limits.md states.
const (
	// MaxRows is the size of the largest truth table.
	MaxRows = 1 << 22
	// MaxLiterals bounds the literals that a Converter writes, those of its rough work included.
	MaxLiterals = 10_000_000
	// MaxResolvents bounds the memory of resolution, and maxComparisons, of pairs of clauses, its time.
	MaxResolvents  = 1_000_000
	maxComparisons = 500_000_000
)

const (
	// mostDistributed is the most clauses that distributing one disjunction may
	// give. Past it, a new symbol stands for one of its parts.
	mostDistributed = 32
	// stepsBetweenChecks keeps cancellation prompt and the checks cheap.
	stepsBetweenChecks = 256
)
