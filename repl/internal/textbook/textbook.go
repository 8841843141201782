// Package textbook runs the methods that courses teach on a model: truth tables,
// DPLL, WalkSAT, resolution, chaining and local search.
//
// Each has a trace, which observes the solver's events, keeps a bounded part of
// them, and is shown as a result.Working ahead of the answer.
package textbook

import (
	"slices"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/repl/internal/describe"
	"github.com/thus-lang/thus/repl/internal/query"
	"github.com/thus-lang/thus/repl/internal/reason"
)

// Query is a query that names one of these methods after `using`.
type Query struct {
	*query.Env
	Describe *describe.Describer
	// Reasoner finishes what chaining cannot.
	Reasoner *reason.Reasoner
}

// The methods on offer to each verb.
var (
	SolveOffers    = slices.Concat(completeOffers, []query.Offer{{Name: "walksat", Options: []string{"flips", "noise"}, Traces: true}}, MinimizeOffers)
	AskOffers      = slices.Concat(completeOffers, []query.Offer{{Name: "resolution", Traces: true}, {Name: "forward", Traces: true}, {Name: "backward", Traces: true}})
	MinimizeOffers = []query.Offer{
		{Name: "hill", Options: []string{"restarts", "sideways"}, Traces: true},
		{Name: "annealing", Options: []string{"start", "cooling", "steps"}, Traces: true},
		{Name: "beam", Options: []string{"width"}, Traces: true},
		{Name: "genetic", Options: []string{"population", "mutation", "climb"}, Traces: true},
	}
	completeOffers = []query.Offer{{Name: "dpll", Traces: true}, {Name: "truth_table", Traces: true}}
)

// Solve finds up to want solutions by one of SolveOffers.
func (q Query) Solve(chosen *query.Algorithm, want int) (reason.Solutions, error) {
	switch chosen.Name {
	case "dpll":
		return q.solveWithDPLL(want)
	case "truth_table":
		return q.solveWithTruthTable(want)
	case "walksat":
		return q.solveWithWalkSAT(chosen, want)
	}
	return q.solveLocally(chosen, want)
}

// Judge finds out whether f follows, by one of AskOffers.
func (q Query) Judge(chosen *query.Algorithm, f term.Formula) (reason.Verdict, error) {
	switch chosen.Name {
	case "dpll":
		return q.askWithDPLL(f)
	case "truth_table":
		return q.askWithTruthTable(f)
	case "resolution":
		return q.askWithResolution(f)
	}
	return q.askByChaining(chosen.Name, f)
}

// side is one way for a question to go.
type side struct {
	formula term.Formula
	words   string
}

// bothWays looks for a solution in which f fails, as a refutation does, and then for one in which it holds.
func (q Query) bothWays(f term.Formula, find func(side) (term.Assignment, error)) (v reason.Verdict, err error) {
	claim, err := q.Describe.Claim(q.Subject, f)
	if err == nil {
		v.Fails, err = find(side{f.Not(), claim.Denial})
	}
	if err == nil {
		v.Holds, err = find(side{f, claim.Words})
	}
	return v, err
}
