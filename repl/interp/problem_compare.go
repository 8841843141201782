package interp

import (
	"strings"
	"time"

	"github.com/thus-lang/thus/repl/report"
	"github.com/thus-lang/thus/solver/search"
)

func (r request) comparePlans(at position) (report.Result, error) {
	labels, planners, err := r.contestants(at)
	if err != nil {
		return nil, err
	}
	var compared report.Compared
	for i, p := range planners {
		start := time.Now()
		planned, err := request{r.Session, r.Query, r.ctx, report.Discard}.runPlanner(at, p)
		if planned == nil {
			return nil, err
		}
		// One that runs out of room is a row of the table, and no reason to stop.
		if compared.Add(report.ComparedRun{Label: labels[i], Planned: planned, Time: time.Since(start)}); stopped(err) {
			return compared, err
		}
	}
	return compared, nil
}

// contestants are the algorithms that `compare` names, or else the usual ones.
func (r request) contestants(at position) (labels []string, planners []planner, err error) {
	if r.Trace {
		return nil, nil, r.errorf(r, "`compare` has no working to trace; trace one `plan`")
	}
	for _, using := range r.Using {
		p, err := r.planner(at, using)
		if err == nil && p.dot != "" {
			err = r.errorf(using, "`compare` draws no tree; give `dot` to one `plan`")
		}
		if err != nil {
			return nil, nil, err
		}
		labels, planners = append(labels, strings.Join(strings.Fields(using.Source()), " ")), append(planners, p)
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
