package landscape

const (
	// probes is the random looks for an input to blame, before a scan that would favour some.
	probes = 4
	// mostSpare bounds the values that a permutation parks, since swaps among those change nothing.
	mostSpare = 1024
	// neighbours is the nearest values that a move prefers. A good tour seldom uses others.
	neighbours = 8
	// A lookup by two numbers becomes a grid if that has at most mostColumns, and no
	// more than sparsest rows for each that is used, so that it stays small.
	mostColumns = 4096
	sparsest    = 16
	// mostTests is the widest range whose tests of equality are found by value, in a table of that size.
	mostTests = 4096
)
