package interp

import (
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/result"
)

// Measure is one thing by which solutions are ranked. It has a Name, a Value, and the Bound that nothing betters, if one is proved.
type Measure = result.Measure

// Wish is a statement that should hold.
type Wish struct {
	Statement
	Weight, Priority int64
}

func wishOf(w result.Wish) Wish { return Wish{statementOf(w.Use), w.Weight, w.Priority} }

// Alternative is the best solution in which something else holds, told by how it differs from the last.
type Alternative struct {
	Solution Solution
	Changes  []Change
	// Nearest says that none as good has fewer changes; proved so.
	Nearest bool
	// Outdated says that the model has changed since the last solution, which may account for some of the Changes.
	Outdated bool
	// Breaks has the wishes that held before and do not now, and Frees the reverse.
	Breaks, Frees []Wish
	// Before has what the answer's Measures were.
	Before []Measure
	// Program adopts the answer to a `what if`, when it is given to [Session.Exec].
	Program string
}

// Change is the new fact about an Unknown. From and To are its values, in source syntax.
type Change struct {
	Fact
	Unknown, From, To string
}

func alternativeOf(a *result.Alternative) *Alternative {
	return &Alternative{
		Solution: solutionOf(a.Solution), Nearest: a.Nearest, Outdated: a.Outdated, Breaks: lists.Map(a.Breaks, wishOf), Frees: lists.Map(a.Frees, wishOf), Before: a.Before,
		Changes: lists.Map(a.Changes, func(d result.Difference) Change {
			return Change{factOf(d.Fact), d.Unknown, d.From.String(), d.To.String()}
		}),
	}
}

// Account leads from the Base, which a measure would have if nothing clashed, to its value.
type Account struct {
	Measure Measure
	Base    int64
	Clashes []Clash
	// Unexplained is the rest of the way, where the value is not proved best.
	Unexplained int64
}

// Clash is a part of a measure's best value that some statements force.
type Clash struct {
	// Number is what [Session.OpenClash] takes.
	Number int
	Cost   int64
	// Wishes or Facts are what has to be paid for, where those can be named. Broken has the Wishes that the best solution breaks.
	Wishes, Broken []Wish
	Facts          []Fact
	// Least is how many of those must be paid for, or 0 if they only come to the Cost between them.
	Least int64
	Uses  []Statement
	// Higher says that it also rests on the earlier measures being at their best.
	Higher bool
	// A clash that is the whole of an objective may have the Subtotals of that, and its Steps.
	Subtotals []Subtotal
	Steps     []Step
}

// Subtotal is what so many facts like the First add to a sum.
type Subtotal struct {
	First Fact
	Count int
	Total int64
}

func accountOf(a result.Account) Account {
	return Account{Measure: a.Measure, Base: a.Floor, Clashes: lists.Map(a.Causes, clashOf), Unexplained: a.Unexplained}
}

func clashOf(c result.Cause) Clash {
	return Clash{
		Number: c.Number, Cost: c.Cost, Wishes: lists.Map(c.Wishes, wishOf), Broken: lists.Map(c.Broken(), wishOf), Facts: lists.Map(c.Facts, factOf),
		Uses: lists.Map(c.Uses, statementOf), Least: c.Least, Higher: c.Higher, Steps: lists.Map(c.InPlace(), stepOf),
		Subtotals: lists.Map(c.Subtotals, func(s result.Subtotal) Subtotal { return Subtotal{factOf(s.Fact), len(s.Amounts), s.Total()} }),
	}
}
