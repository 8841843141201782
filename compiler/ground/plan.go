package ground

import (
	"slices"

	"github.com/thus-lang/thus/lang/syntax"
)

// loopPlan is a loop flattened to one level for each pattern. A loop means what it
// would if its whole guard were tested last; the plan moves each conjunct out to
// the first level at which it already has the value that it would have there.
type loopPlan struct {
	levels []level
	names  []*syntax.Name
	// steady is false if the loop's body can change what its guard or an inner set gives.
	steady bool
	// rectangular is true if every level runs over the same items each time, and only the last has guards.
	rectangular bool
	// breaks is true if the loop's body holds a `break`.
	breaks bool
}

type level struct {
	pattern *syntax.Pattern
	set     syntax.Expr
	fresh   bool // whether the set is evaluated here; `a, b in S` shares one
	guards  []syntax.Expr
}

func (e *Evaluator) plan(loop *syntax.Loop) *loopPlan {
	plan := e.loops[loop]
	if plan == nil {
		plan = e.newPlan(loop)
		e.loops[loop] = plan
	}
	return plan
}

func (e *Evaluator) newPlan(loop *syntax.Loop) *loopPlan {
	plan := &loopPlan{steady: true, rectangular: true}
	var assigned []*syntax.Binding
	if loop.For != nil {
		assigned, plan.breaks = effectsOf(loop.For)
	}
	changes := func(x syntax.Expr) bool {
		uses := e.findUses(x)
		return uses.draws || loop.For != nil && uses.changedBy(assigned)
	}

	levelOf := map[*syntax.Binding]int{}
	// innermost gives the last level whose names x uses, or -1.
	innermost := func(x syntax.Expr) int {
		at := -1
		for _, name := range freeLocals(x) {
			if depth, own := levelOf[name.Binding]; own {
				at = max(at, depth)
			}
		}
		return at
	}
	for _, binder := range loop.Binders {
		for i, pattern := range binder.Patterns {
			if len(plan.levels) > 0 {
				plan.steady = plan.steady && !changes(binder.Set)
				plan.rectangular = plan.rectangular && plan.steady && innermost(binder.Set) < 0
			}
			for _, name := range pattern.Names() {
				levelOf[name.Binding] = len(plan.levels)
				plan.names = append(plan.names, name)
			}
			plan.levels = append(plan.levels, level{pattern: pattern, set: binder.Set, fresh: i == 0})
		}
	}
	// A conjunct never moves ahead of one on its left, which may be its guard.
	at, last := 0, len(plan.levels)-1
	for _, guard := range conjuncts(loop.Guard) {
		if at = max(at, innermost(guard)); changes(guard) {
			at, plan.steady = last, false
		}
		plan.levels[at].guards = append(plan.levels[at].guards, guard)
		plan.rectangular = plan.rectangular && at == last
	}
	return plan
}

// effectsOf lists the variables that the body of a loop assigns, and reports whether it holds a `break`.
func effectsOf(loop *syntax.For) (assigned []*syntax.Binding, breaks bool) {
	syntax.Walk(loop, func(node syntax.Node) bool {
		switch s := node.(type) {
		case *syntax.Break:
			breaks = true
		case *syntax.Assign:
			target := s.Target
			if call, ok := target.(*syntax.Call); ok {
				target = call.Callee
			}
			assigned = append(assigned, syntax.BindingOf(target))
		}
		return true
	})
	return assigned, breaks
}

func conjuncts(x syntax.Expr) []syntax.Expr {
	if x == nil {
		return nil
	}
	if logic, ok := x.(*syntax.Logic); ok && logic.Op == syntax.And {
		return logic.Operands
	}
	return []syntax.Expr{x}
}

// unguarded is the plan for every choice of the variables.
func (p *loopPlan) unguarded() *loopPlan {
	levels := slices.Clone(p.levels)
	for i := range levels {
		levels[i].guards = nil
	}
	return &loopPlan{levels: levels}
}
