package plans

import (
	"slices"

	"github.com/thus-lang/thus/repl/internal/position"
	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/query"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/solver/search"
)

var improveOffers = []query.Offer{
	{Name: "hill", Options: []string{"restarts", "walk", "sideways"}, Traces: true},
	{Name: "annealing", Options: []string{"start", "cooling", "steps"}, Traces: true},
	{Name: "beam", Options: []string{"width"}, Traces: true},
}

func (q Query) improve(at position.Position) (result.Result, error) {
	if !at.HasJudgment() {
		return nil, q.Errorf(q.Subject, "`%s` has no `judgment`, and `improve` needs one to climb", at.Name)
	}
	climb, err := q.climber()
	if err != nil {
		return nil, err
	}
	landscape := search.Landscape{Problem: q.searchFrom(at, "", 0), Judge: at.Machine, Seed: q.Seed}
	trace := &climbTrace{names: newStateNames(at.Machine)}
	if q.Tracing() {
		landscape.Observe = trace.observe
	}
	best, err := climb(landscape)
	err = q.ShowWorking(trace.working, searchError(at, err, "ask for fewer steps or restarts"))
	if err != nil && (!query.Stopped(err) || best.Path.States == nil) {
		return nil, err
	}
	improved, wordingErr := q.improved(at, best)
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

func (q Query) improved(at position.Position, best search.Best) (*result.Improved, error) {
	end := best.Path.States[len(best.Path.Costs)]
	improved := &result.Improved{Value: best.Value, State: result.Value{Value: at.Values(end)}}
	// The search leaves the coefficients of the state in which it ends.
	breakdown, err := at.Weigh(end)
	if err != nil {
		return nil, err
	}
	improved.Terms = position.Breakdown(breakdown).Terms
	if err = at.Freeze(at.State); err == nil {
		improved.Start, err = at.Judge(at.State)
	}
	if err == nil {
		improved.Route, err = route(at, best.Path, q.Shown)
	}
	return improved, err
}

// climbTrace is the working of `improve`.
type climbTrace struct {
	names stateNames
	steps result.Excerpt[search.ClimbStep]
}

// observe notes a move.
func (t *climbTrace) observe(step search.ClimbStep) {
	step.From, step.To = slices.Clone(step.From), slices.Clone(step.To)
	t.steps.Add(step)
}

// working lists the moves.
func (t *climbTrace) working() *result.Working {
	w := &result.Working{}
	w.Say("The moves that were taken. Both scores of a move use the same coefficients.")
	t.steps.Tabulate(w, []string{"run", "action", "before", "after", "state"}, func(s search.ClimbStep) []string {
		action := ""
		if actions := t.names.actions(s.From); s.Choice < len(actions) {
			action = actions[s.Choice]
		}
		return []string{prose.Whole(s.Run + 1), action, prose.Figure(s.Before), prose.Figure(s.After), t.names.details(s.To)}
	})
	return w
}
