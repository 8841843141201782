package ground

import (
	"slices"

	"github.com/thus-lang/thus/compiler/relation"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// fixpoint finds the tuples of some definitions that can hold, semi-naively: the
// filter of each body says which tuples a newly found one can help to derive,
// and only those are tried again.
type fixpoint struct {
	*Evaluator
	rules []*rule
	found int
	fixed bool
}

type rule struct {
	*symbol
	builder *filterBuilder
	head    []relation.Var
	cases   filter
	// open has the arguments that joins have proposed with some missing. Each is tried
	// once in a round, however often it is proposed.
	open *value.Map
	// sweep is true if every tuple is to be tried in this round.
	sweep bool
	seen  int // of the symbol's rows, by the rules that use it
}

// leastFixpoint fills in the rows of a group, and reports whether no unknown had a say.
func (e *Evaluator) leastFixpoint(group []*symbol) (fixed bool) {
	f := &fixpoint{Evaluator: e, fixed: true}
	for _, s := range group {
		f.rules = append(f.rules, f.newRule(s))
	}
	for _, r := range f.rules {
		f.begin(r)
	}
	for before := 0; f.found > before; {
		before = f.found
		for _, r := range f.rules {
			for end := r.derived.rows.Len(); r.seen < end; r.seen++ {
				f.follow(r.derived.rows, r.seen)
			}
		}
		for _, r := range f.rules {
			f.endRound(r)
		}
	}
	return f.fixed
}

func (f *fixpoint) newRule(s *symbol) *rule {
	r := &rule{symbol: s, builder: f.newFilterBuilder(), open: value.NewMap()}
	r.builder.triesOperands = true
	scope := names{}
	for i, param := range s.derived.statement.Symbol.Params {
		v := r.builder.newVar(nil)
		r.head = append(r.head, v)
		r.builder.domains[v], r.builder.known[v] = s.Params[i], true
		if param.Name != nil {
			scope[param.Name.Binding] = v
		}
	}
	r.cases = r.builder.condition(s.derived.statement.Body, true, scope)
	return r
}

// begin tries the tuples that need no others. While there are few it tries them
// all, so that a mistake in the definition shows.
func (f *fixpoint) begin(r *rule) {
	if r.sweep = r.builder.untracked || r.derived.domain.Len() <= f.thresholds.completedTuples; r.sweep {
		f.endRound(r)
		return
	}
	first := make([]value.Value, len(r.head))
	for i, set := range r.Params {
		first[i] = set.At(0)
	}
	f.attempt(r, first)
	for _, conditions := range r.cases {
		if !slices.ContainsFunc(conditions, f.isRecursive) {
			f.joinFor(r).Run(conditions, r.builder.start)
		}
	}
	f.endRound(r)
}

// endRound tries the tuples that were put off.
func (f *fixpoint) endRound(r *rule) {
	if r.sweep {
		f.tryAll(r, make([]value.Value, len(r.head)), 0)
	} else {
		for _, args := range r.open.Values() {
			f.tryAll(r, args.(value.Tuple), 0)
		}
	}
	r.sweep, r.open = r.builder.untracked, value.NewMap()
}

func (f *fixpoint) isRecursive(condition relation.Condition) bool {
	in, _ := condition.(relation.InTable)
	return slices.ContainsFunc(f.rules, func(r *rule) bool { return r.derived.rows == in.Table })
}

// follow tries the tuples that a new row can help to derive.
func (f *fixpoint) follow(table *relation.Table, row int) {
	for _, r := range f.rules {
		for _, conditions := range r.cases {
			for i, condition := range conditions {
				if in, _ := condition.(relation.InTable); in.Table == table && !r.sweep {
					rest := slices.Delete(slices.Clone(conditions), i, i+1)
					f.joinFor(r).From(in.Vars, table.Row(row), rest, r.builder.start)
				}
			}
		}
	}
}

func (f *fixpoint) joinFor(r *rule) relation.Join {
	return relation.Join{
		Wanted: r.head,
		Step:   func() bool { f.step(); return true },
		Visit: func(b relation.Binding) bool {
			args := make([]value.Value, len(r.head))
			for i, v := range r.head {
				if b[v] == nil {
					continue
				}
				place, inside := r.Params[i].Find(b[v])
				if !inside {
					return true
				}
				args[i] = r.Params[i].At(place)
			}
			f.propose(r, args)
			return !r.sweep
		},
	}
}

// propose tries a tuple now if it has all its arguments, and else at the end of the round.
func (f *fixpoint) propose(r *rule, args []value.Value) {
	if !slices.Contains(args, nil) {
		f.attempt(r, args)
		return
	}
	var given value.Tuple
	for i, arg := range args {
		if arg != nil {
			given = append(given, value.Int(i), arg)
		}
	}
	r.open.Put(given, value.Tuple(args))
	r.sweep = r.sweep || given == nil
}

// tryAll tries each way to fill in the arguments that are nil, from the given one on.
func (f *fixpoint) tryAll(r *rule, args []value.Value, from int) {
	i := from + slices.Index(args[from:], nil)
	if i < from {
		f.attempt(r, args)
		return
	}
	set, meter := r.Params[i], len(f.meter.loops)
	f.meter.loops = append(f.meter.loops, progress{of: set.Len()})
	for k := range set.Len() {
		f.meter.loops[meter].done, args[i] = k, set.At(k)
		f.tryAll(r, args, i+1)
	}
	f.meter.loops, args[i] = f.meter.loops[:meter], nil
}

func (f *fixpoint) attempt(r *rule, args []value.Value) {
	d := r.derived
	if f.step(); d.has(args) {
		return
	}
	var body term.Formula
	f.inBody(r.symbol, args, func(x syntax.Expr) { body = f.formula(x) })
	if body != term.False {
		f.found++
		f.fixed = f.fixed && body == term.True
		f.meter.data += tupleSize
		d.rows.Add(args...)
		d.rank.Put(keyOf(args), value.Int(f.found))
	}
}
