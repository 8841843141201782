package ground

import (
	"slices"

	"github.com/thus-lang/thus/compiler/relation"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// loopIndex finds, by an index, the items of one level that can pass a loop's
// guard. It is what keeps `exists m in Node: (m, n) in edges and ...` linear.
type loopIndex struct {
	passes, items int
	failures      int // of joins to beat trying every item

	builder *filterBuilder
	cases   filter
	place   relation.Var // of the item in the level's set
}

// indexKey tells apart the modes in which a filter differs.
type indexKey struct {
	level              *level
	citing, inSolution bool
}

// relevance is a condition that, besides the guard, an item must meet to matter.
type relevance struct {
	expr  syntax.Expr
	holds bool
}

// indexFor gives the index of a level over that many items, or nil if it will never have one that helps.
func (r *run) indexFor(depth, items int) *loopIndex {
	if r.indexes == nil || items < r.thresholds.indexLeastItems || !r.plan.steady || r.loop.Guard == nil && r.relevant.expr == nil {
		return nil
	}
	key := indexKey{&r.plan.levels[depth], r.citing, r.solution != nil}
	s := r.indexes[key]
	if s == nil {
		s = &loopIndex{}
		r.indexes[key] = s
	}
	if s.failures >= maxIndexFailures {
		return nil
	}
	return s
}

// mayIndex reports whether an index may yet shorten a level that is still to run
// again. The outer levels are in progress, and the last has that many items.
func (r *run) mayIndex(outer []progress, items int) bool {
	for depth := 1; depth < len(outer); depth++ {
		if r.indexFor(depth, outer[depth].of) != nil {
			return true
		}
	}
	return len(outer) > 0 && r.indexFor(len(outer), items) != nil
}

// indexed gives the places of the items worth trying, in order, if it can tell.
func (r *run) indexed(depth int, items value.Sequence) ([]int, bool) {
	s := r.indexFor(depth, items.Len())
	if s == nil {
		return nil, false
	}
	if s.passes < r.thresholds.indexAfterPasses || s.items < r.thresholds.indexAfterItems {
		s.passes, s.items = s.passes+1, s.items+items.Len()
		return nil, false
	}
	if s.builder == nil {
		r.filterLevel(s, depth)
	}
	places, ok := r.join(s, items.Len())
	if s.failures++; ok {
		s.failures = 0
	}
	return places, ok
}

func (r *run) filterLevel(s *loopIndex, depth int) {
	fb, level := r.newFilterBuilder(), r.plan.levels[depth]
	s.builder, s.place, s.cases = fb, fb.newVar(nil), anything
	set, ok := fb.constant(level.set).(value.Sequence)
	if !ok || set.Len() > maxTableRows {
		return
	}
	scope := names{}
	cases := fb.both(fb.levels(r.plan.levels[depth:], scope), fb.condition(r.loop.Guard, true, scope))
	cases = fb.both(cases, fb.condition(r.relevant.expr, r.relevant.holds, scope))

	vars, _ := fb.variables(patternItems(level.pattern), scope)
	places := relation.NewTable(1 + len(vars))
	for i := range set.Len() {
		if !addRows(places, []value.Value{value.Int(i)}, value.List{set.At(i)}, len(vars)) {
			return
		}
	}
	s.cases = fb.both(cases, filter{{relation.InTable{Table: places, Vars: append([]relation.Var{s.place}, vars...)}}})
}

// join gives up when it is no quicker than trying all the items, or the filter is void.
func (r *run) join(s *loopIndex, items int) (places []int, ok bool) {
	if slices.ContainsFunc(s.builder.assumed, func(name *syntax.Name) bool { return holdsUnknown(r.eval(name)) }) {
		return nil, false
	}
	binding := slices.Clone(s.builder.start)
	touched := r.touched
	for _, input := range s.builder.inputs {
		var v value.Value
		if !r.mistaken(func() { v = r.eval(input.expr) }) && !holdsUnknown(v) {
			binding[input.v] = v
		}
	}
	r.touched = touched
	budget := float64(items) * r.thresholds.joinEffort
	join := relation.Join{
		Wanted: []relation.Var{s.place},
		Step:   func() bool { budget--; return budget > 0 },
		Visit: func(b relation.Binding) bool {
			place, found := b[s.place].(value.Int)
			places = append(places, int(place))
			return found
		},
	}
	for _, conditions := range s.cases {
		if !join.Run(conditions, binding) {
			return nil, false
		}
	}
	slices.Sort(places)
	return slices.Compact(places), true
}
