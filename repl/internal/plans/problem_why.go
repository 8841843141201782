package plans

import (
	"slices"

	"github.com/thus-lang/thus/compiler/machine"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/query"
	"github.com/thus-lang/thus/repl/internal/render"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/solver/search"
)

// whyPlanned sets a plan beside the best one that takes another action at one step.
func (q Query) whyPlanned(start position, p planner, plan search.Result, action string, not bool) (result.Result, error) {
	if err := q.Plainly(); err != nil {
		return nil, err
	}
	start.SetContext(q.Ctx)
	start, plan, err := q.replan(start, p, plan)
	if err != nil {
		return nil, err
	}
	reason := &render.PlanReason{}
	if reason.Chosen, err = start.route(plan.Path, q.Shown); err != nil {
		return nil, err
	}
	if reason.Step, err = q.questionedStep(start, plan.Path, action, not); err != nil {
		return nil, err
	}
	fork := position{start.Machine, plan.Path.States[reason.Step-1], slices.Clone(start.path)}
	for _, leg := range reason.Chosen.Legs[:reason.Step-1] {
		fork.path = append(fork.path, leg.Action)
	}
	rivals, err := q.rivals(fork, action, plan.Path.Choices[reason.Step-1], reason)
	if err != nil || len(rivals) == 0 {
		return query.Unless(err, reason)
	}
	rest, err := q.bestThrough(fork, rivals, p.exact(plan), reason)
	if err != nil {
		return nil, err
	}
	other, err := start.route(spliced(plan.Path, reason.Step-1, rest), q.Shown)
	reason.Other = &other
	return query.Unless(err, reason)
}

// replan gives the plan that `why` is about: the last one, or with `after` one from further on.
func (q Query) replan(start position, p planner, plan search.Result) (position, search.Result, error) {
	start, err := q.after(start)
	if err == nil && q.After != nil {
		plan, err = search.Plan(q.Ctx, q.searchFrom(start, p.heuristic, p.maxStates), p.Options)
		err = start.searchError(err, p.advice())
	}
	if err == nil && len(plan.Path.Choices) == 0 {
		err = q.Errorf(q.Subject, "`why` asks about an action of a plan, and the last `plan` chose none")
	}
	return start, plan, err
}

// questionedStep is the step after `at`. Without one it is the first; but `why` of an action that the plan takes means that step.
func (q Query) questionedStep(start position, path search.Path, action string, not bool) (int, error) {
	if q.At == nil {
		for i := 0; i < len(path.Choices) && !not; i++ {
			if choice, err := (position{start.Machine, path.States[i], nil}).choice(action, q); err == nil && choice == path.Choices[i] {
				return i + 1, nil
			}
		}
		return 1, nil
	}
	v, err := q.Evaluator.Known(q.At)
	if err != nil {
		return 0, err
	}
	step, ok := value.Whole(v)
	if !ok || step < 1 || step > int64(len(path.Choices)) {
		return 0, q.Errorf(q.At, "the plan has the steps 1..%d, and no step %s", len(path.Choices), value.Brief(v))
	}
	return int(step), nil
}

// choice is the place among the position's moves of the action that the query asks about.
func (at position) choice(action string, q Query) (int, error) {
	move, err := at.find(action, q.Subject)
	if err != nil {
		return 0, err
	}
	moves, err := at.Moves(at.state, nil)
	return slices.IndexFunc(moves, func(other machine.Move) bool { return at.Text(other) == at.Text(move) }), err
}

// rivals are the choices to set against the plan's: the one asked about, or if that is the plan's own, all the others.
func (q Query) rivals(fork position, action string, chosen int, reason *render.PlanReason) (rivals []int, err error) {
	asked, err := fork.choice(action, q)
	if reason.RunnerUp = asked == chosen; err != nil || !reason.RunnerUp {
		return []int{asked}, err
	}
	moves, err := fork.Moves(fork.state, nil)
	for choice := range moves {
		if choice != chosen {
			rivals = append(rivals, choice)
		}
	}
	return rivals, err
}

// exact is a planner like p that finds a cheapest plan, as far as the one that p found lets us trust its heuristic.
func (p planner) exact(plan search.Result) planner {
	p.Tree, p.NoReopening, p.Weight = false, false, min(p.Weight, 1)
	switch {
	case plan.Guarantee != search.NoGuarantee:
	case p.heuristic == "" || plan.Overestimate != nil:
		p.Algorithm, p.heuristic = search.UniformCost, ""
	case p.Algorithm == search.Greedy:
		p.Algorithm = search.AStar
	}
	return p
}

// bestThrough is the cheapest path to a goal that starts with one of the choices, or failing that the first choice alone.
func (q Query) bestThrough(fork position, choices []int, p planner, reason *render.PlanReason) (best search.Path, err error) {
	moves, err := fork.Moves(fork.state, nil)
	if err != nil {
		return best, err
	}
	reason.Heuristic = p.heuristic
	for i, choice := range choices {
		next, err := fork.play(moves[choice])
		if err != nil {
			return best, err
		}
		answer, err := search.Plan(q.Ctx, q.searchFrom(next, p.heuristic, p.maxStates), p.Options)
		if err != nil {
			return best, next.searchError(err, "first `plan` with `using idastar`, which keeps only one path")
		}
		if answer.Overestimate != nil {
			p.Algorithm, p.heuristic = search.UniformCost, ""
			return q.bestThrough(fork, choices, p, reason)
		}
		path := search.Path{States: []search.State{fork.state, next.state}, Choices: []int{choice}, Costs: []float64{moves[choice].Cost}}
		if answer.Status == search.Found {
			path = spliced(path, 1, answer.Path)
		}
		if i == 0 || answer.Status == search.Found && (!reason.Reaches || path.Undercuts(best)) {
			best, reason.Reaches = path, answer.Status == search.Found
		}
	}
	return best, nil
}

// spliced is the first steps of a path, and then rest, which starts where they end.
func spliced(path search.Path, steps int, rest search.Path) search.Path {
	return search.Path{
		States:  slices.Concat(path.States[:steps], rest.States),
		Choices: slices.Concat(path.Choices[:steps], rest.Choices),
		Costs:   slices.Concat(path.Costs[:steps], rest.Costs),
	}
}
