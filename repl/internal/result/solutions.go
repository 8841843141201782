package result

import (
	"math/big"

	"github.com/thus-lang/thus/lang/value"
)

// Solution is one way to give the unknowns their values.
type Solution struct {
	// Values maps texts such as "queen(1)" to values, in the order of Unknowns.
	Values Value
	// Unknowns says what the keys of Values stand for.
	Unknowns []Symbol `json:"-"`
	Pictures []Picture
	Cut      Cut
	// Wishes counts those of the model, and Broken has the ones that do not hold.
	Wishes int
	Broken []Wish
}

// Symbol is an unknown, which has a value at each tuple of arguments.
type Symbol struct {
	Name  string
	Arity int
	// Tuples holds the one argument itself, or else a tuple of them all.
	Tuples *value.Set
}

func solutionsRecord(solutions []Solution) value.Value {
	return value.ListOf(solutions, func(solution Solution) value.Value { return solution.Values.Value })
}

// cutFrom is what the solutions leave out.
func cutFrom(solutions []Solution) Cut {
	if len(solutions) == 0 {
		return nil
	}
	return solutions[0].Cut
}

// Solved is the answer to `solve`.
type Solved struct {
	Solutions []Solution
	// Complete is true when it is proved that there are no others.
	Complete bool
	// More is true when another is known to exist.
	More bool
	// Marked is true if the pictures of two solutions mark where they differ.
	Marked bool
	// Conflict may show why there is no solution.
	Conflict *Conflict
}

func (*Solved) Query() string { return "solve" }

func (r *Solved) Record() *value.Map {
	status := "sat"
	switch {
	case len(r.Solutions) > 0:
	case r.Complete:
		status = "unsat"
	default:
		status = "unknown"
	}
	return cutFrom(r.Solutions).noted(value.Record(field("status", value.Text(status)), field("solutions", solutionsRecord(r.Solutions))))
}

// Counted is the answer to `count solutions`, `count states` or `count paths`.
type Counted struct {
	Noun  string // in the singular
	Count *big.Int
}

func (Counted) Query() string { return "count" }

func (r Counted) Record() *value.Map { return record("count", value.Count(r.Count)) }
