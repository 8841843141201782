package ground

import (
	"slices"

	"github.com/thus-lang/thus/compiler/relation"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// A level of a loop gets a shortlist only once it has run this many times, over
// this many items in all. Until then every item is tried, so a mistake shows
// just as it does on small data, and small loops pay nothing.
const (
	shortlistAfterPasses = 2
	shortlistAfterItems  = 4096
	shortlistLeastItems  = 32
)

// shortlist finds, by an index, the items of one level that can pass a loop's
// guard. It is what keeps `exists m in Node: (m, n) in edges and ...` linear.
type shortlist struct {
	passes, items int
	failures      int // of joins to beat trying every item

	outliner *outliner
	cases    outline
	place    relation.Var // of the item in the level's set
}

// shortlistKey tells apart the modes in which an outline differs.
type shortlistKey struct {
	level              *level
	citing, inSolution bool
}

// relevance is a condition that, besides the guard, an item must meet to matter.
type relevance struct {
	expr  syntax.Expr
	holds bool
}

// shortlisted gives the places of the items worth trying, in order, if it can tell.
func (r *run) shortlisted(depth int, items value.Sequence) ([]int, bool) {
	const mostFailures = 3
	if r.shortlists == nil || items.Len() < shortlistLeastItems || r.loop.Guard == nil && r.relevant.expr == nil {
		return nil, false
	}
	key := shortlistKey{&r.plan.levels[depth], r.citing, r.solution != nil}
	s := r.shortlists[key]
	if s == nil {
		s = &shortlist{}
		r.shortlists[key] = s
	}
	if s.passes < shortlistAfterPasses || s.items < shortlistAfterItems || s.failures >= mostFailures {
		s.passes, s.items = s.passes+1, s.items+items.Len()
		return nil, false
	}
	if s.outliner == nil {
		r.outlineLevel(s, depth)
	}
	places, ok := r.join(s, items.Len())
	if s.failures++; ok {
		s.failures = 0
	}
	return places, ok
}

func (r *run) outlineLevel(s *shortlist, depth int) {
	o, level := r.newOutliner(), r.plan.levels[depth]
	s.outliner, s.place, s.cases = o, o.newVar(nil), anything
	set, ok := o.constant(level.set).(value.Sequence)
	if !ok || set.Len() > maxTableRows {
		return
	}
	scope := names{}
	cases := o.both(o.levels(r.plan.levels[depth:], scope), o.condition(r.loop.Guard, true, scope))
	cases = o.both(cases, o.condition(r.relevant.expr, r.relevant.holds, scope))

	vars, _ := o.variables(patternItems(level.pattern), scope)
	places := relation.NewTable(1 + len(vars))
	for i := range set.Len() {
		if !addRows(places, []value.Value{value.Int(i)}, value.List{set.At(i)}, len(vars)) {
			return
		}
	}
	s.cases = o.both(cases, outline{{relation.InTable{Table: places, Vars: append([]relation.Var{s.place}, vars...)}}})
}

// join gives up when it is no quicker than trying all the items, or the outline is void.
func (r *run) join(s *shortlist, items int) (places []int, ok bool) {
	if slices.ContainsFunc(s.outliner.assumed, func(name *syntax.Name) bool { return holdsUnknown(r.eval(name)) }) {
		return nil, false
	}
	binding := slices.Clone(s.outliner.start)
	touched := r.touched
	for _, input := range s.outliner.inputs {
		var v value.Value
		if !r.mistaken(func() { v = r.eval(input.expr) }) && !holdsUnknown(v) {
			binding[input.v] = v
		}
	}
	r.touched = touched
	budget := items / 2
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
