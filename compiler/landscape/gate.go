package landscape

// kind is what a gate computes from its inputs.
type kind uint8

const (
	source   kind = iota // set from outside
	constant             // k

	and
	xor
	ifElse
	equal    // input = k
	atMost   // input <= k
	distinct // no two inputs are equal
	tour     // inputs are whether each node is visited, and then its successor; table gives a node's place
	head     // the k-th atom of the closure that is its input

	sum // k and the weighted inputs
	product
	quotient
	remainder
	absolute
	maximum
	minimum
	solved  // input div k, held within low..high
	choice  // inputs are pairs of a guard and a number
	lookup  // table[input]
	element // inputs[1 + table[inputs[0]]]
	matrix  // table[inputs[0], inputs[1]]
	closure // changes whenever its heads may have
)

// isFormula reports whether a gate's value is a margin.
func (k kind) isFormula() bool { return and <= k && k <= head }

// A formula's value is its margin: how far it is from holding if positive, and
// from failing if negative. It is never 0, and negation changes the sign.
const (
	holds = -1
	fails = 1
)

func margin(truth bool) int64 {
	if truth {
		return holds
	}
	return fails
}

// indicator is 1 for the margin of a formula that holds, and else 0.
func indicator(margin int64) int64 { return -(margin >> 63) }

// wish is the ways in which the constraints want a formula to go. Only those
// are graded, so a margin that nobody needs causes no work.
type wish uint8

const (
	toHold wish = 1 << iota
	toFail
)

// input is a gate's value times a weight. For a formula, outside a sum, the weight is 1 or -1.
type input struct {
	gate   int32
	weight int64
}

// effect is what a change of an input does to the gate that uses it, besides making it stale.
type effect uint8

const (
	none     effect = iota
	adds            // a number to a sum
	counts          // a formula to a sum
	conjoins        // a margin to those of the failing conjuncts
	occupies        // a value among those that should be distinct
	requires        // a margin to the violation; the use's gate is the number of the constraint
)

type use struct {
	gate   int32
	effect effect
	weight int64
}

type gate struct {
	kind    kind
	wish    wish
	stale   bool
	formula bool
	level   int32 // above that of every input
	tally   int32 // the cell of its running total
	inputs  []input
	uses    []use
	// tests[v - low] is the gate for `= v`, or 0. A change then touches two of them, not all.
	tests []int32

	k, low, high int64
	table        *table
	definition   *definition
}
