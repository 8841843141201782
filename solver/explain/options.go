package explain

// Method is a way to choose the next step.
type Method uint8

const (
	// OCUS finds a cheapest step in one search over all open facts.
	OCUS Method = iota
	// OUS finds a cheapest step for one open fact after another.
	OUS
	// SMUS finds a step with the fewest units and facts, whatever they cost.
	SMUS
	// MUS takes any non-redundant step for each open fact, then the cheapest of these.
	MUS
)

// Growth is a way to turn a counter-model into a constraint on the search.
type Growth uint8

const (
	// GrowGreedily first mends as many of the units it breaks as come easily.
	GrowGreedily Growth = iota
	// GrowNever takes the counter-model as it was found.
	GrowNever
)

// DefaultEffort is an Effort that a person at a prompt hardly notices.
const DefaultEffort = 20_000_000

// Options says how steps are chosen. The zero value is OCUS without a limit.
type Options struct {
	Method Method

	// Effort bounds the search for each step, roughly in visits to clauses;
	// 0 means no limit. Past it, the step is the best non-redundant one found.
	Effort int64

	// Techniques lets the Problem's techniques compete with plain steps. It is for OCUS.
	Techniques bool

	// Growth and NoReuse change only the speed, and serve the benchmark.
	Growth  Growth
	NoReuse bool
}
