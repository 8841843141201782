package interp

import (
	"github.com/thus-lang/thus/repl/report"
	"github.com/thus-lang/thus/solver/search"
)

var improveOffers = []offer{
	{name: "hill", options: []string{"restarts", "walk", "sideways"}, traces: true},
	{name: "annealing", options: []string{"start", "cooling", "steps"}, traces: true},
	{name: "beam", options: []string{"width"}, traces: true},
}

func (r request) improve(at position) (report.Result, error) {
	if !at.HasJudgment() {
		return nil, r.errorf(r.Subject, "`%s` has no `judgment`, and `improve` needs one to climb", at.Name)
	}
	climb, err := r.climber()
	if err != nil {
		return nil, err
	}
	landscape := search.Landscape{Problem: r.searchFrom(at, "", 0), Judge: at.Machine, Seed: r.options.Seed}
	trace := report.NewClimbTrace(at.Machine)
	if r.tracing() {
		landscape.Observe = trace.Observe
	}
	summit, err := climb(landscape)
	err = r.showWorking(trace.Working, at.searchError(err, "ask for fewer steps or restarts"))
	if err != nil && (!stopped(err) || summit.Path.States == nil) {
		return nil, err
	}
	improved, wordingErr := r.improved(at, summit)
	if wordingErr != nil {
		return nil, wordingErr
	}
	return improved, err
}

func (r request) climber() (func(search.Landscape) (search.Best, error), error) {
	a, err := r.algorithm(improveOffers...)
	if err != nil {
		return nil, err
	}
	hill := search.Hill{Restarts: a.count("restarts", 0, 10), Walk: a.count("walk", 1, 100), Sideways: a.count("sideways", 0, 0)}
	annealing := search.Annealing{Steps: a.count("steps", 1, 100_000)}
	annealing.Start, annealing.Cooling = a.schedule(0)
	width := a.count("width", 1, 10)
	return func(l search.Landscape) (search.Best, error) {
		switch a.name {
		case "annealing":
			return search.Anneal(r.ctx, l, annealing)
		case "beam":
			return search.Beam(r.ctx, l, width)
		}
		return search.Climb(r.ctx, l, hill)
	}, a.err
}

func (r request) improved(at position, summit search.Best) (*report.Improved, error) {
	end := summit.Path.States[len(summit.Path.Costs)]
	improved := &report.Improved{Value: summit.Value, State: at.Values(end)}
	// The search leaves the coefficients of the state in which it ends.
	breakdown, err := at.Weigh(end)
	if err != nil {
		return nil, err
	}
	improved.Terms = breakdown.Terms
	if err = at.Freeze(at.state); err == nil {
		improved.Start, err = at.Judge(at.state)
	}
	if err == nil {
		improved.Route, err = at.route(summit.Path, r.shown())
	}
	return improved, err
}
