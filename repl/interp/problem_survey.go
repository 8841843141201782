package interp

import (
	"math"
	"math/big"
	"slices"

	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/report"
	"github.com/thus-lang/thus/solver/search"
)

// countIn answers `count states` and `count paths`.
func (r request) countIn(at position) (report.Result, error) {
	a, err := r.algorithm(offer{name: string(search.BreadthFirst), options: []string{"states"}})
	if err != nil {
		return nil, err
	}
	problem := r.searchFrom(at, "", a.count("states", 1, 0))
	if a.err != nil {
		return nil, a.err
	}
	depth, err := r.countedDepth()
	if err != nil {
		return nil, err
	}
	counted := report.Counted{Noun: "path"}
	if r.Verb == syntax.CountPaths {
		counted.Count, err = search.CountPaths(r.ctx, problem, depth)
	} else {
		var states int
		states, err = search.CountStates(r.ctx, problem, depth)
		counted = report.Counted{Noun: "state", Count: big.NewInt(int64(states))}
	}
	return resultUnless(at.searchError(err, "`using bfs(states = N)` sets the limit"), counted)
}

func (r request) countedDepth() (int, error) {
	if r.Depth == nil {
		return search.AnyDepth, nil
	}
	v, err := r.evaluator.Known(r.Depth)
	if err != nil {
		return 0, err
	}
	depth, ok := value.Whole(v)
	if !ok || depth < 0 || depth > math.MaxInt {
		return 0, r.errorf(r.Depth, "a depth is a whole number from 0 up, not %s", value.Brief(v))
	}
	return int(depth), nil
}

// auditHeuristic takes `using NAME`, or the heuristic as `plan` names it.
func (r request) auditHeuristic(at position) (report.Result, error) {
	if len(at.Heuristics) == 0 {
		return nil, r.errorf(r.Subject, "`%s` has no `heuristic` or `judgment` to audit", at.Name)
	}
	var offers []offer
	for _, name := range at.Heuristics {
		offers = append(offers, offer{name: name, options: []string{"states"}})
	}
	a, err := r.algorithm(append(offers, offer{name: string(search.AStar), options: []string{"heuristic", "states"}})...)
	if err != nil {
		return nil, err
	}
	audit := &report.HeuristicAudit{Machine: at.Machine, Heuristic: a.name}
	if !slices.Contains(at.Heuristics, a.name) {
		audit.Heuristic = a.heuristic(at)
	}
	problem := r.searchFrom(at, audit.Heuristic, a.count("states", 1, 0))
	if a.err != nil {
		return nil, a.err
	}
	if audit.Verdict, err = search.Audit(r.ctx, problem); err != nil {
		return nil, at.searchError(err, "audit a smaller case, or set the limit with `using "+audit.Heuristic+"(states = N)`")
	}
	if len(r.Using) == 0 {
		audit.Others = at.Heuristics[1:]
	}
	return resultUnless(at.illustrate(audit, r.shown()), audit)
}

// illustrate gives an audit the routes of its counterexamples.
func (at position) illustrate(audit *report.HeuristicAudit, worded bool) (err error) {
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
