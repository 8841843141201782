package value

// The sizes at which a value changes how it is stored. None shows in a result.
const (
	// scanLimit is the size up to which comparing every item beats hashing.
	scanLimit = 8
	// leastSharedRatio is how many times larger than a change a set or map must be
	// for the result to share its storage. Below that, a copy is as quick.
	leastSharedRatio = 32
	// leastCachedText is the length from which a pass over a text costs more than looking it up,
	// and cachedTexts is how many a loop may be working on at once.
	leastCachedText = 256
	cachedTexts     = 8
	// leastCachedWeight is the same for weighing a value. A remembered weight keeps
	// its value alive, so there are only two generations of cachedWeights each.
	leastCachedWeight = 64
	cachedWeights     = 128
)
