package plans

import (
	"strings"
	"time"

	"github.com/thus-lang/thus/repl/internal/query"
	"github.com/thus-lang/thus/repl/internal/render"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/solver/search"
)

func (q Query) comparePlans(at position) (result.Result, error) {
	labels, planners, err := q.contestants(at)
	if err != nil {
		return nil, err
	}
	var compared render.Compared
	for i, p := range planners {
		start := time.Now()
		planned, err := q.unseen().runPlanner(at, p)
		if planned == nil {
			return nil, err
		}
		// One that runs out of room is a row of the table, and no reason to stop.
		if compared.Add(render.ComparedRun{Label: labels[i], Planned: planned, Time: time.Since(start)}); query.Stopped(err) {
			return compared, err
		}
	}
	return compared, nil
}

// contestants are the algorithms that `compare` names, or else the usual ones.
func (q Query) contestants(at position) (labels []string, planners []planner, err error) {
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
