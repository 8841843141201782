package plans

import (
	"slices"

	"github.com/thus-lang/thus/compiler/machine"
	"github.com/thus-lang/thus/repl/internal/position"
	"github.com/thus-lang/thus/repl/internal/query"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/solver/search"
)

// why sets a plan beside the best one that takes another action at one step.
func (q Query) why(start position.Position, p planner, plan search.Result, question position.Question) (result.Result, error) {
	start.SetContext(q.Ctx)
	start, plan, err := q.replan(start, p, plan)
	if err != nil {
		return nil, err
	}
	chosen, err := movesAlong(start.Machine, plan.Path)
	if err != nil {
		return nil, err
	}
	reason := &result.PlanReason{}
	if reason.Chosen, err = start.Route(chosen, q.Shown); err != nil {
		return nil, err
	}
	if reason.Step, err = q.questionedStep(start.Machine, plan.Path.States, chosen, question); err != nil {
		return nil, err
	}
	shared := chosen[:reason.Step-1]
	fork, err := start.Then(shared...)
	if err != nil {
		return nil, err
	}
	rivals, err := q.rivals(fork, question, chosen[len(shared)], reason)
	if err != nil || len(rivals) == 0 {
		return query.Unless(err, reason)
	}
	rest, err := q.bestThrough(fork, rivals, p.exact(plan), reason)
	if err != nil {
		return nil, err
	}
	other, err := start.Route(slices.Concat(shared, rest), q.Shown)
	reason.Other = &other
	return query.Unless(err, reason)
}

// replan gives the plan that `why` is about: the last one, or with `after` one from further on.
func (q Query) replan(start position.Position, p planner, plan search.Result) (position.Position, search.Result, error) {
	start, err := start.After(q.Env)
	if err == nil && q.After != nil {
		plan, err = search.Plan(q.Ctx, q.searchFrom(start, p.heuristic, p.maxStates), p.Options)
		err = searchError(start, err, p.advice())
	}
	if err == nil && len(plan.Path.Choices) == 0 {
		err = q.Errorf(q.Subject, "`why` asks about an action of a plan, and the last `plan` chose none")
	}
	return start, plan, err
}

// questionedStep is the step after `at`. Without one it is the first; but `why` of an action that the plan takes means that step.
func (q Query) questionedStep(m *machine.Machine, states []machine.State, plan []machine.Move, question position.Question) (int, error) {
	if q.At != nil {
		return position.StepAt(q.Env, "plan", "step", len(plan))
	}
	for i := 0; i < len(plan) && !question.Not; i++ {
		if move, err := m.Find(states[i], question.Action); err == nil && m.Same(move, plan[i]) {
			return i + 1, nil
		}
	}
	return 1, nil
}

// rivals are the moves to set against the plan's: the one asked about, or if that is the plan's own, all the others.
func (q Query) rivals(fork position.Position, question position.Question, chosen machine.Move, reason *result.PlanReason) ([]machine.Move, error) {
	asked, err := fork.Written(question.Action, q.Subject)
	if err != nil || !fork.Same(asked, chosen) {
		return []machine.Move{asked}, err
	}
	reason.RunnerUp = true
	moves, err := fork.Moves(fork.State, nil)
	return slices.DeleteFunc(moves, func(move machine.Move) bool { return fork.Same(move, chosen) }), err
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

// bestThrough is the cheapest way to a goal that starts with one of the moves, or failing that the first move alone.
func (q Query) bestThrough(fork position.Position, moves []machine.Move, p planner, reason *result.PlanReason) ([]machine.Move, error) {
	reason.Heuristic, reason.Reaches = p.heuristic, false
	first, rest := moves[:1], search.Path{}
	for i, move := range moves {
		next, err := fork.Then(move)
		if err != nil {
			return nil, err
		}
		found, err := search.Plan(q.Ctx, q.searchFrom(next, p.heuristic, p.maxStates), p.Options)
		switch {
		case err != nil:
			return nil, searchError(next, err, "first `plan` with `using idastar`, which keeps only one path")
		case found.Overestimate != nil:
			p.Algorithm, p.heuristic = search.UniformCost, ""
			return q.bestThrough(fork, moves, p, reason)
		case found.Status == search.Found && (!reason.Reaches || search.Less(move.Cost+found.Path.Cost(), first[0].Cost+rest.Cost())):
			first, rest, reason.Reaches = moves[i:i+1], found.Path, true
		}
	}
	onward, err := movesAlong(fork.Machine, rest)
	return slices.Concat(first, onward), err
}
