package ground

import (
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// loopPlan is a loop flattened to one level for each pattern, with each
// conjunct of the guard moved out to the first level at which it can be tested.
type loopPlan struct {
	levels []level
	names  []*syntax.Name
}

type level struct {
	pattern *syntax.Pattern
	set     syntax.Expr
	fresh   bool // whether the set is evaluated here; `a, b in S` shares one
	guards  []syntax.Expr
}

func (e *Evaluator) plan(loop *syntax.Loop) *loopPlan {
	if plan := e.loops[loop]; plan != nil {
		return plan
	}
	plan := &loopPlan{}
	levelOf := map[*syntax.Binding]int{}
	for _, binder := range loop.Binders {
		for i, pattern := range binder.Patterns {
			for _, name := range pattern.Names() {
				levelOf[name.Binding] = len(plan.levels)
				plan.names = append(plan.names, name)
			}
			plan.levels = append(plan.levels, level{pattern: pattern, set: binder.Set, fresh: i == 0})
		}
	}
	// A conjunct never moves ahead of one on its left, which may be its guard.
	at := 0
	for _, guard := range conjuncts(loop.Guard) {
		syntax.Walk(guard, func(node syntax.Node) bool {
			if name, ok := node.(*syntax.Name); ok {
				at = max(at, levelOf[name.Binding])
			}
			return true
		})
		plan.levels[at].guards = append(plan.levels[at].guards, guard)
	}
	e.loops[loop] = plan
	return plan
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

// run is one pass through a loop.
type run struct {
	*Evaluator
	loop     *syntax.Loop
	plan     *loopPlan
	relevant relevance
	known    bool // whether sets and guards must be known
	// visit is given the condition under which this choice of the variables
	// counts, and reports whether to go on.
	visit func(guard term.Formula) bool
}

// each visits each choice of the loop's variables that its guard may let through.
func (e *Evaluator) each(loop *syntax.Loop, relevant relevance, visit func(guard term.Formula) bool) {
	r := run{Evaluator: e, loop: loop, plan: e.plan(loop), relevant: relevant, visit: visit}
	r.start()
}

// eachKnown is each for a loop that cannot depend on unknowns.
func (e *Evaluator) eachKnown(loop *syntax.Loop, visit func() bool) {
	r := run{Evaluator: e, loop: loop, plan: e.plan(loop), known: true, visit: func(term.Formula) bool { return visit() }}
	r.start()
}

func (r *run) start() {
	mark := len(r.locals)
	r.enter(0, nil, term.True)
	r.locals = r.locals[:mark]
}

// enter runs the levels from depth on. set is that of the level before.
func (r *run) enter(depth int, set value.Value, guard term.Formula) bool {
	if depth == len(r.plan.levels) {
		return r.visit(guard)
	}
	level := &r.plan.levels[depth]
	if level.fresh {
		if set = r.eval(level.set); r.known && isUnknown(set) {
			set = r.demand(set, level.set)
		}
	}
	if items, ok := set.(value.Sequence); ok {
		if places, ok := r.indexed(depth, items); ok {
			items = value.ListOf(places, items.At)
		}
		return r.over(depth, set, items, guard, nil)
	}
	return r.overUnknown(depth, set, guard)
}

// over runs a level over the items, each under the condition that admits gives, if any.
func (r *run) over(depth int, set value.Value, items value.Sequence, guard term.Formula, admits func(value.Value) term.Formula) bool {
	level := &r.plan.levels[depth]
	meter, mark, more := len(r.meter.loops), len(r.locals), true
	r.meter.loops = append(r.meter.loops, progress{of: items.Len()})
	for i, n := 0, items.Len(); i < n && more; i++ {
		r.meter.loops[meter].done = i
		r.step()
		item, passes := items.At(i), guard
		r.bind(level.pattern, item)
		if admits != nil {
			passes = r.terms.And(guard, admits(item))
		}
		if passes = r.test(level.guards, passes); passes != term.False {
			more = r.enter(depth+1, set, passes)
		}
	}
	r.meter.loops, r.locals = r.meter.loops[:meter], r.locals[:mark]
	return more
}

func (r *run) test(guards []syntax.Expr, passes term.Formula) term.Formula {
	for _, guard := range guards {
		switch {
		case passes == term.False:
			return passes
		case r.known || r.solution != nil:
			passes = term.Truth(r.knownGuard(guard))
		case passes == term.True:
			passes = r.formula(guard)
		default:
			passes = r.terms.And(passes, r.formula(guard))
		}
	}
	return passes
}

func (r *run) knownGuard(guard syntax.Expr) bool {
	touched := r.touched
	f := r.formula(guard)
	if r.touched != touched && r.solution == nil {
		culprit := r.firstUnknown(guard)
		panic(r.failf(culprit, "%s is unknown here; use `known(…)`, or write the loop straight inside `sum`, `min`, `all_different` or the like, where its `where` may be unknown", quoted(culprit)))
	}
	return r.demand(r.truthValue(f, touched), guard) == value.Bool(true)
}

// overUnknown runs a level over each collection that an unknown may be.
func (r *run) overUnknown(depth int, set value.Value, guard term.Formula) bool {
	x := r.plan.levels[depth].set
	r.touched++
	var cases *union
	switch set := set.(type) {
	case interval:
		low, _ := r.terms.Bounds(set.first.term)
		_, high := r.terms.Bounds(set.last.term)
		hull, err := value.NewRange(low, high)
		r.check(x, err)
		return r.over(depth, set, hull, guard, func(item value.Value) term.Formula { return r.membership(item, set, x) })
	case choice:
		cases = &union{options: samplesOf(set)}
		for i := range cases.options {
			cases.guards = append(cases.guards, r.terms.And(set.defined, r.terms.Is(set.place, int64(i))))
		}
	case *union:
		cases = set
	default:
		panic(r.failf(x, "%s where a set or list is needed%s", value.Describe(set), rangeAdvice(set)))
	}
	for i, option := range cases.options {
		items, ok := option.(value.Sequence)
		within := r.terms.And(guard, cases.guards[i])
		if ok && !r.over(depth, option, items, within, nil) || !ok && !r.overUnknown(depth, option, within) {
			return false
		}
	}
	return true
}
