package plans

import (
	"slices"

	"github.com/thus-lang/thus/repl/internal/position"
	"github.com/thus-lang/thus/repl/internal/query"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/solver/search"
)

// auditHeuristic takes `using NAME`, or the heuristic as `plan` names it.
func (q Query) auditHeuristic(at position.Position) (result.Result, error) {
	if len(at.Heuristics) == 0 {
		return nil, q.Errorf(q.Subject, "`%s` has no `heuristic` or `judgment` to audit", at.Name)
	}
	var offers []query.Offer
	for _, name := range at.Heuristics {
		offers = append(offers, query.Offer{Name: name, Options: []string{"states"}})
	}
	a, err := q.Algorithm(append(offers, query.Offer{Name: string(search.AStar), Options: []string{"heuristic", "states"}})...)
	if err != nil {
		return nil, err
	}
	audit := &result.HeuristicAudit{Heuristic: a.Name}
	if !slices.Contains(at.Heuristics, a.Name) {
		audit.Heuristic = heuristicOf(a, at)
	}
	problem := q.searchFrom(at, audit.Heuristic, a.Count("states", 1, 0))
	if a.Err != nil {
		return nil, a.Err
	}
	verdict, err := search.Audit(q.Ctx, problem)
	if err != nil {
		return nil, searchError(at, err, "audit a smaller case, or set the limit with `using "+audit.Heuristic+"(states = N)`")
	}
	if len(q.Using) == 0 {
		audit.Others = at.Heuristics[1:]
	}
	audit.States, audit.AtStart = verdict.States, verdict.AtStart
	if verdict.Inconsistency != nil {
		audit.Inconsistency, err = q.inconsistency(at, verdict.Inconsistency)
	}
	if verdict.Excess != nil && err == nil {
		audit.Excess, err = q.excess(at, verdict.Excess)
	}
	return query.Unless(err, audit)
}

func (q Query) inconsistency(at position.Position, found *search.Inconsistency) (flaw *result.Inconsistency, err error) {
	flaw = &result.Inconsistency{AtGoal: found.AtGoal, Before: found.Before, After: found.After}
	if names, states := newStateNames(at.Machine), found.Path.States; !found.AtGoal && len(states) > 1 {
		flaw.BeforeName, flaw.AfterName = names.estimate(states[len(states)-2]), names.estimate(states[len(states)-1])
	}
	flaw.Route, err = route(at, found.Path, q.Shown)
	return flaw, err
}

func (q Query) excess(at position.Position, found *search.Excess) (flaw *result.Excess, err error) {
	there := position.Position{Machine: at.Machine, State: found.From.States[0]}
	flaw = &result.Excess{Estimate: found.Estimate, Name: newStateNames(at.Machine).estimate(there.State)}
	if flaw.To, err = route(at, found.To, q.Shown); err == nil {
		flaw.From, err = route(there, found.From, q.Shown)
	}
	return flaw, err
}
