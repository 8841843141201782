package ground

import (
	"math"
	"slices"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// run is one pass through a loop.
type run struct {
	*Evaluator
	loop     *syntax.Loop
	plan     *loopPlan
	relevant relevance
	extent   extent
	known    bool // whether sets and guards must be known
	// visit is given the condition under which this choice of the variables
	// counts, and reports whether to go on.
	visit func(guard term.Formula) bool
}

// extent says what is known in advance of how far a loop goes.
type extent int

const (
	mayStop     extent = iota
	visitsAll          // every choice is visited
	collectsAll        // and each adds an item to a collection
)

// each visits each choice of the loop's variables that its guard may let through.
func (e *Evaluator) each(loop *syntax.Loop, extent extent, relevant relevance, visit func(guard term.Formula) bool) {
	r := run{Evaluator: e, loop: loop, plan: e.plan(loop), extent: extent, relevant: relevant, visit: visit}
	r.start()
}

// eachKnown is each for a loop that cannot depend on unknowns.
func (e *Evaluator) eachKnown(loop *syntax.Loop, extent extent, visit func() bool) {
	r := run{Evaluator: e, loop: loop, plan: e.plan(loop), extent: extent, known: true, visit: func(term.Formula) bool { return visit() }}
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
		} else if depth == len(r.plan.levels)-1 && r.extent != mayStop && r.plan.rectangular {
			r.checkTurns(items.Len())
		}
		return r.over(depth, set, items, guard, nil)
	}
	return r.overUnknown(depth, set, guard)
}

// over runs a level over the items, each under the condition that admits gives, if any.
func (r *run) over(depth int, set value.Value, items value.Sequence, guard term.Formula, admits func(value.Value) term.Formula) bool {
	level := &r.plan.levels[depth]
	meter, mark, more := len(r.meter.loops), len(r.locals), true
	early := len(level.guards) > 0 && depth < len(r.plan.levels)-1
	r.meter.loops = append(r.meter.loops, progress{of: items.Len()})
	for i, n := 0, items.Len(); i < n && more; i++ {
		r.meter.loops[meter].done = i
		r.step()
		item, passes := items.At(i), guard
		r.bind(level.pattern, item)
		if admits != nil {
			passes = r.terms.And(guard, admits(item))
		}
		guarded := r.guard(passes)
		if early {
			passes = r.testEarly(depth, set, passes)
		} else {
			passes = r.test(level.guards, passes)
		}
		if passes != term.False {
			more = r.enter(depth+1, set, passes)
		}
		r.unguard(guarded)
	}
	r.meter.loops, r.locals = r.meter.loops[:meter], r.locals[:mark]
	return more
}

// testEarly is test for guards that were moved out of inner levels. A mistake
// in them counts only if those levels have a choice to test them on.
func (r *run) testEarly(depth int, set value.Value, passes term.Formula) term.Formula {
	err := r.try(func() { passes = r.test(r.plan.levels[depth].guards, passes) })
	if err == nil {
		return passes
	}
	inner := run{Evaluator: r.Evaluator, loop: r.loop, plan: r.plan.unguarded(), known: r.known, visit: func(term.Formula) bool { return false }}
	if !isMistake(err) || !inner.enter(depth+1, set, passes) {
		panic(failure{err})
	}
	return term.False
}

// test narrows passes by the guards, each of which it leaves in force.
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
		if passes != term.False {
			r.guard(passes)
		}
	}
	return passes
}

// checkTurns refuses a rectangular loop as soon as the rest of it is sure to
// pass a limit. Its last level is about to run over that many items.
func (r *run) checkTurns(items int) {
	outer := r.meter.loops[len(r.meter.loops)-len(r.plan.levels)+1:]
	left, within := float64(items), float64(items)
	for _, level := range slices.Backward(outer) {
		left, within = left+within*float64(level.of-level.done-1), within*float64(level.of)
	}
	if r.extent == collectsAll && r.loop.Guard == nil && within > value.MaxItems {
		r.check(r.loop.Binders[0].Set, value.CheckItems(int(min(within, math.MaxInt/2))))
	}
	if steps := float64(r.meter.steps) + left; steps > float64(r.meter.maxSteps()) && !r.mayIndex(outer, items) {
		r.refuseSteps(steps)
	}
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
