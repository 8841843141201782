package form

// Unrolling trades time to compile, and room in the processor's caches, for speed.
const (
	maxUnrolled  = 1024      // items of one loop
	maxLoopWork  = 60_000    // for one loop
	maxTotalWork = 2_000_000 // after which no more loops are unrolled
	// unrollSample is the items that show whether a loop is heading far past its bound.
	unrollSample = 4
)

// A table pays while filling it takes less than the search that it speeds up.
const (
	// smallSet is the size up to which a range or a product is worked on case by case.
	smallSet = 256
	// maxJoint bounds a table over several numbers, and maxTable any other.
	maxJoint = 1 << 14
	maxTable = 1 << 20
	// maxPlaces bounds the grid that indexes a set of pairs, which may be sparse.
	maxPlaces = 4 * maxTable
	// entriesPerWork is how many entries of a table count as one unit of Work.
	entriesPerWork = 8
)
