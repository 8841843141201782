package plans

import (
	"math"
	"math/big"
	"slices"

	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/query"
	"github.com/thus-lang/thus/repl/internal/render"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/solver/search"
)

// countIn answers `count states` and `count paths`.
func (q Query) countIn(at position) (result.Result, error) {
	a, err := q.Algorithm(query.Offer{Name: string(search.BreadthFirst), Options: []string{"states"}})
	if err != nil {
		return nil, err
	}
	problem := q.searchFrom(at, "", a.Count("states", 1, 0))
	if a.Err != nil {
		return nil, a.Err
	}
	depth, err := q.countedDepth()
	if err != nil {
		return nil, err
	}
	counted := result.Counted{Noun: "path"}
	if q.Verb == syntax.CountPaths {
		counted.Count, err = search.CountPaths(q.Ctx, problem, depth)
	} else {
		var states int
		states, err = search.CountStates(q.Ctx, problem, depth)
		counted = result.Counted{Noun: "state", Count: big.NewInt(int64(states))}
	}
	return query.Unless(at.searchError(err, "`using bfs(states = N)` sets the limit"), counted)
}

func (q Query) countedDepth() (int, error) {
	if q.Depth == nil {
		return search.AnyDepth, nil
	}
	v, err := q.Evaluator.Known(q.Depth)
	if err != nil {
		return 0, err
	}
	depth, ok := value.Whole(v)
	if !ok || depth < 0 || depth > math.MaxInt {
		return 0, q.Errorf(q.Depth, "a depth is a whole number from 0 up, not %s", value.Brief(v))
	}
	return int(depth), nil
}

// auditHeuristic takes `using NAME`, or the heuristic as `plan` names it.
func (q Query) auditHeuristic(at position) (result.Result, error) {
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
	audit := &render.HeuristicAudit{Machine: at.Machine, Heuristic: a.Name}
	if !slices.Contains(at.Heuristics, a.Name) {
		audit.Heuristic = heuristicOf(a, at)
	}
	problem := q.searchFrom(at, audit.Heuristic, a.Count("states", 1, 0))
	if a.Err != nil {
		return nil, a.Err
	}
	if audit.Verdict, err = search.Audit(q.Ctx, problem); err != nil {
		return nil, at.searchError(err, "audit a smaller case, or set the limit with `using "+audit.Heuristic+"(states = N)`")
	}
	if len(q.Using) == 0 {
		audit.Others = at.Heuristics[1:]
	}
	return query.Unless(at.illustrate(audit, q.Shown), audit)
}

// illustrate gives an audit the routes of its counterexamples.
func (at position) illustrate(audit *render.HeuristicAudit, worded bool) (err error) {
	if audit.Inconsistency != nil {
		audit.ToInconsistency, err = at.route(audit.Inconsistency.Path, worded)
	}
	if audit.Excess != nil && err == nil {
		if audit.ToExcess, err = at.route(audit.Excess.To, worded); err == nil {
			audit.FromExcess, err = at.route(audit.Excess.From, worded)
		}
	}
	return err
}
