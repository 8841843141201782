package render

import (
	"fmt"
	"slices"
	"time"

	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/solver/search"
)

// Compared is the answer to `compare` for a problem.
type Compared struct{ Runs []ComparedRun }

// ComparedRun is one algorithm's part in a comparison.
type ComparedRun struct {
	Label string
	*Planned
	Time time.Duration
	// Beaten is true if another run shows that the heuristic overestimates.
	Beaten bool
}

// Add appends a run, and takes back every guarantee that a cheaper plan refutes.
func (r *Compared) Add(run ComparedRun) {
	r.Runs = append(r.Runs, run)
	for i := range r.Runs {
		ours := &r.Runs[i]
		if ours.Guarantee == search.CheapestIfAdmissible && slices.ContainsFunc(r.Runs, func(other ComparedRun) bool {
			return other.Status == search.Found && other.Path.Undercuts(ours.Path)
		}) {
			ours.Beaten, ours.Guarantee = true, search.NoGuarantee
		}
	}
}

func (Compared) Query() string { return "compare" }

func (r Compared) Record() *value.Map {
	return record("runs", value.ListOf(r.Runs, func(run ComparedRun) value.Value {
		return value.Record(
			field("algorithm", value.Text(run.Label)), field("status", value.Text(run.Status)), field("actions", run.Route.actions()),
			field("cost", run.costRecord()), field("expanded", value.Int(run.Expanded)), field("frontier", value.Int(run.PeakFrontier)),
			field("seconds", value.Real(run.Time.Seconds())), field("guarantee", value.Text(run.Guarantee)))
	}))
}

func (r Compared) write(p *printer) {
	rows := [][]string{{"algorithm", "actions", "cost", "expanded", "peak frontier", "seconds", "guarantee"}}
	for _, run := range r.Runs {
		actions, cost, verdict := "-", "-", string(run.Guarantee)
		switch run.Status {
		case search.Found:
			actions, cost = prose.Whole(len(run.Route.Legs)), figure(run.Route.cost())
		case search.None:
			verdict = "(there is no plan)"
		case search.Cutoff:
			verdict = "(cut off)"
		default:
			verdict = "(stopped)"
		}
		if run.Overestimate != nil || run.Beaten {
			verdict += " (`" + run.Heuristic + "` overestimates)"
		}
		rows = append(rows, []string{run.Label, actions, cost, prose.Whole(run.Expanded), prose.Whole(run.PeakFrontier), fmt.Sprintf("%.3f", run.Time.Seconds()), verdict})
	}
	p.table(rows)
}
