package ground

import (
	"slices"

	"github.com/thus-lang/thus/compiler/relation"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// derivation is what is known of a derived symbol.
type derivation struct {
	statement *syntax.Derive
	domain    *value.Set

	// waiting is true until all that the definition uses has been declared.
	waiting bool
	// growing is true while its least fixpoint is being found.
	growing bool

	// rows has the tuples that can hold, and rank when each was found.
	rows *relation.Table
	rank *value.Map
	// fixed is true if just those hold, whatever the unknowns are.
	fixed bool
	// hasAtoms is true if the symbol has variables.
	hasAtoms bool

	// globals has the values that a definition without atoms was worked out with, and
	// indexes goes with them. `why` needs those, and a `var` may have changed since.
	globals []value.Value
	indexes map[indexKey]*loopIndex
	// askedSolver is true if it also rests on answers that the solver may not give again.
	askedSolver bool

	group []*symbol // the definitions that it is recursive with, itself included
}

// listed reports whether the symbol is false outside rows, and is seen to be.
func (d *derivation) listed(citing bool) bool { return d.growing || !d.waiting && !citing }

func keyOf(args []value.Value) value.Value {
	if len(args) == 1 {
		return args[0]
	}
	return value.Tuple(slices.Clone(args))
}

func (d *derivation) has(args []value.Value) bool {
	_, found := d.rank.Get(keyOf(args))
	return found
}

// derivedAt gives a derived symbol's value at known arguments that are in its domain.
func (e *Evaluator) derivedAt(s *symbol, args []value.Value, x syntax.Expr) value.Value {
	switch d := s.derived; {
	case d.waiting:
		missing := e.missingFrom(s)
		panic(e.failf(x, "%s needs `%s`, which is not defined yet", s.label, missing.Text))
	case d.growing || d.fixed && !e.citing && !slices.Contains(e.defining, s):
		return value.Bool(d.has(args))
	case !d.hasAtoms && e.justifier != nil:
		e.cited = true
		return formula{term: e.justifier.atom(s, args)}
	case !d.hasAtoms:
		e.folded = true
		return value.Bool(d.has(args))
	}
	e.cited = e.cited || s.derived.fixed
	if v, ok := s.Lookup(args); ok {
		return e.variable(s, v, x)
	}
	e.folded = true
	return formula{term: term.False}
}

// cite runs ground so that definitions over known data stay atoms, which an
// explanation can name. Where that fails, as when such an atom guards a lookup,
// it runs ground again with their values folded in.
func (e *Evaluator) cite(ground func()) {
	citing := e.citing
	defer func() { e.citing = citing }()
	e.citing, e.cited = true, false
	err := e.try(ground)
	switch {
	case err == nil:
	case e.cited && isMistake(err):
		e.citing = false
		ground()
	default:
		panic(failure{err})
	}
}

func (e *Evaluator) derive(s *syntax.Derive) {
	declared := e.newSymbol(s.Symbol, s.Says)
	declared.Derived = true
	declared.derived = &derivation{statement: s, domain: declared.Tuples, waiting: true}
	e.Set(s.Symbol.Name, declared)
	e.waiting = append(slices.Clip(e.waiting), declared)
}

// waitingUses lists the waiting definitions that s uses directly, and a name
// in it that is not defined yet, if there is one.
func (e *Evaluator) waitingUses(s *symbol) (used []*symbol, missing *syntax.Name) {
	for _, u := range e.usesIn(s.derived.statement.Body) {
		switch other := e.Global(u.name.Binding.Slot).(type) {
		case nil:
			missing = u.name
		case *symbol:
			if other.derived != nil && other.derived.waiting {
				used = append(used, other)
			}
		}
	}
	return used, missing
}

// missingFrom gives a name that is not defined yet and that s needs, or nil.
func (e *Evaluator) missingFrom(s *symbol) *syntax.Name {
	for reached := []*symbol{s}; ; {
		before := len(reached)
		for _, next := range reached {
			used, missing := e.waitingUses(next)
			if missing != nil {
				return missing
			}
			reached = append(reached, slices.DeleteFunc(used, func(u *symbol) bool { return slices.Contains(reached, u) })...)
		}
		if len(reached) == before {
			return nil
		}
	}
}

// settleDefinitions works out each waiting definition that now has all it needs, those it uses first.
func (e *Evaluator) settleDefinitions() {
	var ready, still []*symbol
	for _, s := range e.waiting {
		if e.missingFrom(s) == nil {
			ready = append(ready, s)
		} else {
			still = append(still, s)
		}
	}
	e.waiting = still
	uses := func(i int) (next []int) {
		used, _ := e.waitingUses(ready[i])
		for _, other := range used {
			next = append(next, slices.Index(ready, other))
		}
		return next
	}
	for _, component := range components(len(ready), uses) {
		var group []*symbol
		for _, i := range component {
			group = append(group, ready[i])
		}
		e.define(group)
	}
}

// define works out definitions that are recursive with each other. It leaves
// the waiting symbols as they are, since a snapshot may hold them.
func (e *Evaluator) define(waiting []*symbol) {
	e.checkMonotone(waiting)
	group := make([]*symbol, len(waiting))
	tuples := 0.0
	for i, s := range waiting {
		d := &derivation{
			statement: s.derived.statement, domain: s.derived.domain, growing: true, group: group,
			rows: relation.NewTable(len(s.Params)), rank: value.NewMap(),
		}
		group[i] = &symbol{Symbol: new(*s.Symbol), label: s.label, derived: d}
		e.Set(d.statement.Symbol.Name, group[i])
		tuples += float64(d.domain.Len())
	}
	asked := e.asked
	fixed := e.leastFixpoint(group)
	askedSolver := e.asked != asked
	for _, s := range group {
		s.derived.growing, s.derived.fixed = false, fixed
	}
	small := tuples <= float64(e.thresholds.completedTuples)
	switch {
	case !fixed:
		e.complete(group, small)
	case small:
		// A definition that only works with its own values folded in is plain data.
		before := e.Model.Snapshot()
		if e.mistaken(func() { e.complete(group, true) }) {
			*e.Model = before
			for _, s := range group {
				s.derived.hasAtoms = false
			}
		}
	}
	for _, s := range group {
		d := s.derived
		if !d.hasAtoms {
			d.globals, d.indexes, d.askedSolver = slices.Clone(e.globals), map[indexKey]*loopIndex{}, askedSolver
		}
		if !s.Helper && (!d.hasAtoms || s.Len() < d.domain.Len()) {
			e.Model.Settle(s.Symbol, d.domain, d.rank.Keys(), fixed)
		}
	}
}

// checkMonotone refuses a definition that its own truth could make false.
func (e *Evaluator) checkMonotone(group []*symbol) {
	for _, s := range group {
		for _, u := range e.usesIn(s.derived.statement.Body) {
			other, _ := e.Global(u.name.Binding.Slot).(*symbol)
			switch {
			case u.polarity == positive || !slices.Contains(group, other):
			case u.polarity == negative:
				panic(e.failf(u.name, "recursion through `not`: %s would hang on `%s` being false, so it has no least meaning", s.label, u.name.Text))
			default:
				panic(e.failf(u.name, "this recursion could go through `not`; in its own definition `%s` may stand only "+
					"under `and`, `or`, `exists`, `forall`, after `=>`, and in `count(...) >= n`", u.name.Text))
			}
		}
	}
}

// inBody runs f in a call of a definition at the arguments.
func (e *Evaluator) inBody(s *symbol, args []value.Value, f func(body syntax.Expr)) {
	statement := s.derived.statement
	e.invoke(s.label, statement.Symbol.Params, args, statement.Symbol, func() value.Value {
		f(statement.Body)
		return nil
	})
}
