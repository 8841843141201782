package encode

import "github.com/thus-lang/thus/compiler/term"

// limits are the sizes at which one encoding gives way to another.
type limits struct {
	narrow         uint64  // the most values of an integer that has a signal for each
	small          uint64  // the most values of a variable that is never stored as bits, nor lazily if a value is asked for
	pairwise       int     // the most signals of an at-most-one that gets a clause for each pair
	cases          uint64  // the most pairs of operands for which an operation is tabulated
	unary          float64 // the most clauses for a bound on a sum in the order view,
	unaryPerPart   float64 // plus this many for each of its parts
	nativeParts    int     // the fewest parts of a sum that the solver adds up as literals,
	nativeValues   uint64  // and the most values of each
	products       uint64  // like cases, for products and quotients
	valueEffort    float64 // the most clauses for each value of a number that is asked for them all,
	tightEffort    float64 // or is one of a permutation
	orderedTasks   int     // the most tasks of a machine that has a literal for the order of each pair
	valueSignals   uint64  // the most signals that an all_different may have for the values of its numbers
	matchedNumbers int     // and the fewest numbers for which clauses are slow to see that values are short
}

var defaultLimits = limits{
	narrow: 4096, small: 128, pairwise: 9, cases: 4096, unary: 100_000, unaryPerPart: 300,
	nativeValues: 128, products: 4096,
}

// searchLimits keep clauses to what is small, since the solver propagates the rest.
var searchLimits = limits{
	narrow: 4096, small: 256, pairwise: 9, cases: 4096, unary: 200,
	nativeParts: 5, nativeValues: 16, products: 256, valueEffort: 40, tightEffort: 100,
	orderedTasks: 60, valueSignals: 1 << 20, matchedNumbers: 10,
}

// differenceCost is roughly the clauses that keep two wide numbers apart.
const differenceCost = 100

// valuesPerNumber is how many values take the solver's memory for one such pair.
const valuesPerNumber = 8

// effortPerPair bounds the search for machines among pairs of tasks. A job shop takes about 3.
const effortPerPair = 8

// The direct and order views of integers that are not small may take about
// maxUnaryClauses in all. A SAT variable takes the memory of several clauses.
const (
	maxUnaryClauses    = 9_000_000
	clausesPerVariable = 6
)

// limitsFor lowers the limit on narrow integers if the store has too many of
// them. That is settled for the whole store at once: converting between the views
// of integers that were stored in different ways costs more than either way alone.
func limitsFor(terms *term.Store, style Style) limits {
	if style == ForSearch {
		return searchLimits
	}
	l := defaultLimits
	for l.narrow > l.small && unaryClauses(terms, l.small, l.narrow) > maxUnaryClauses {
		l.narrow /= 2
	}
	return l
}

// unaryClauses estimates the clauses for the variables with more than least and
// at most most values, and for the comparisons between two such numbers.
func unaryClauses(terms *term.Store, least, most uint64) (clauses uint64) {
	count := func(n term.Number) uint64 {
		low, high := terms.Bounds(n)
		if count := uint64(high-low) + 1; least < count && count <= most {
			return count
		}
		return 0
	}
	for id := range term.ID(terms.Len()) {
		switch terms.Op(id) {
		case term.OpVariable:
			clauses += clausesPerVariable * count(term.Number(id))
		case term.OpEqual, term.OpAtMost:
			if parts := terms.Node(terms.Node(id).Numbers[0].ID()).Numbers; len(parts) > 1 {
				clauses += min(count(parts[0]), count(parts[1]))
			}
		}
	}
	return clauses
}
