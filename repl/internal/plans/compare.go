package plans

import (
	"slices"
	"time"

	"github.com/thus-lang/thus/repl/internal/position"
	"github.com/thus-lang/thus/repl/internal/query"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/solver/search"
)

func (q Query) compare(at position.Position) (result.Result, error) {
	labels, planners, err := q.contestants(at)
	if err != nil {
		return nil, err
	}
	var compared result.PlansCompared
	for i, p := range planners {
		start := time.Now()
		planned, _, err := q.run(at, p, false)
		if planned == nil {
			return nil, err
		}
		// One that runs out of room is a row of the table, and no reason to stop.
		compared.Runs = append(compared.Runs, result.PlanRun{Label: labels[i], Planned: planned, Time: time.Since(start)})
		if refuteGuarantees(compared.Runs); query.Stopped(err) {
			return compared, err
		}
	}
	return compared, nil
}

// refuteGuarantees takes back each guarantee that a cheaper plan shows to be false.
func refuteGuarantees(runs []result.PlanRun) {
	for i, run := range runs {
		if run.Guarantee == result.CheapestIfAdmissible && slices.ContainsFunc(runs, func(other result.PlanRun) bool {
			return other.Status == result.PlanFound && search.Less(other.Route.Cost(), run.Route.Cost())
		}) {
			runs[i].Beaten, run.Guarantee = true, result.NoGuarantee
		}
	}
}

// contestants are the algorithms that `compare` names, or else the usual ones.
func (q Query) contestants(at position.Position) (labels []string, planners []planner, err error) {
	if q.Trace {
		return nil, nil, q.Errorf(q, "`compare` has no working to trace; trace one `plan`")
	}
	for _, using := range q.Using {
		p, err := q.planner(at, using)
		if err == nil && p.dot != "" {
			err = q.Errorf(using, "`compare` draws no tree; give `dot` to one `plan`")
		}
		if err != nil {
			return nil, nil, err
		}
		labels, planners = append(labels, position.Label(using)), append(planners, p)
	}
	if len(planners) > 0 {
		return labels, planners, nil
	}
	add := func(algorithm search.Algorithm, heuristic string) {
		label := string(algorithm)
		if heuristic != "" {
			label += "(heuristic = " + heuristic + ")"
		}
		labels, planners = append(labels, label), append(planners, planner{Options: search.Options{Algorithm: algorithm, Weight: 1}, heuristic: heuristic})
	}
	for _, algorithm := range []search.Algorithm{search.BreadthFirst, search.DepthFirst, search.UniformCost} {
		add(algorithm, "")
	}
	for _, heuristic := range at.Heuristics {
		add(search.Greedy, heuristic)
		add(search.AStar, heuristic)
	}
	return labels, planners, nil
}
