package plans

import (
	"github.com/thus-lang/thus/repl/internal/query"
	"github.com/thus-lang/thus/repl/internal/render"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/solver/search"
)

var improveOffers = []query.Offer{
	{Name: "hill", Options: []string{"restarts", "walk", "sideways"}, Traces: true},
	{Name: "annealing", Options: []string{"start", "cooling", "steps"}, Traces: true},
	{Name: "beam", Options: []string{"width"}, Traces: true},
}

func (q Query) improve(at position) (result.Result, error) {
	if !at.HasJudgment() {
		return nil, q.Errorf(q.Subject, "`%s` has no `judgment`, and `improve` needs one to climb", at.Name)
	}
	climb, err := q.climber()
	if err != nil {
		return nil, err
	}
	landscape := search.Landscape{Problem: q.searchFrom(at, "", 0), Judge: at.Machine, Seed: q.Seed}
	trace := render.NewClimbTrace(at.Machine)
	if q.Tracing() {
		landscape.Observe = trace.Observe
	}
	summit, err := climb(landscape)
	err = q.ShowWorking(trace.Working, at.searchError(err, "ask for fewer steps or restarts"))
	if err != nil && (!query.Stopped(err) || summit.Path.States == nil) {
		return nil, err
	}
	improved, wordingErr := q.improved(at, summit)
	if wordingErr != nil {
		return nil, wordingErr
	}
	return improved, err
}

func (q Query) climber() (func(search.Landscape) (search.Best, error), error) {
	a, err := q.Algorithm(improveOffers...)
	if err != nil {
		return nil, err
	}
	hill := search.Hill{Restarts: a.Count("restarts", 0, 10), Walk: a.Count("walk", 1, 100), Sideways: a.Count("sideways", 0, 0)}
	annealing := search.Annealing{Steps: a.Count("steps", 1, 100_000)}
	annealing.Start, annealing.Cooling = a.Schedule(0)
	width := a.Count("width", 1, 10)
	return func(l search.Landscape) (search.Best, error) {
		switch a.Name {
		case "annealing":
			return search.Anneal(q.Ctx, l, annealing)
		case "beam":
			return search.Beam(q.Ctx, l, width)
		}
		return search.Climb(q.Ctx, l, hill)
	}, a.Err
}

func (q Query) improved(at position, summit search.Best) (*render.Improved, error) {
	end := summit.Path.States[len(summit.Path.Costs)]
	improved := &render.Improved{Value: summit.Value, State: at.Values(end)}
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
		improved.Route, err = at.route(summit.Path, q.Shown)
	}
	return improved, err
}
