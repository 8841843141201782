package ground

import (
	"slices"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// merge is the value that is options[i] where guards[i] holds. At most one does.
func (e *Evaluator) merge(guards []term.Formula, options []value.Value, at syntax.Expr) value.Value {
	var live []term.Formula
	var liveOptions []value.Value
	for i, guard := range guards {
		if guard != term.False && options[i] != undefined {
			live, liveOptions = append(live, guard), append(liveOptions, options[i])
		}
	}
	if len(live) == 0 {
		return undefined
	}
	if e.solution != nil && live[0] == term.True && !isInteger(liveOptions[0]) {
		return liveOptions[0] // it may be a real
	}
	return e.selectAmong(live, liveOptions, e.terms.Or(live...), at)
}

// selectAmong is merge where chosen says that exactly one guard holds.
func (e *Evaluator) selectAmong(guards []term.Formula, options []value.Value, chosen term.Formula, at syntax.Expr) value.Value {
	options = settleTogether(options)
	if all(options, isTruth) {
		return formula{term: e.selectFormula(guards, options, chosen, at)}
	}
	conditions := []term.Formula{chosen}
	for i, option := range options {
		conditions = append(conditions, e.terms.Implies(guards[i], definedness(e.terms, option)))
	}
	terms := make([]term.Number, len(options))
	switch {
	case all(options, isInteger):
		for i, option := range options {
			terms[i] = e.asNumber(option, at).term
		}
		return number{term: e.terms.Select(guards, terms), defined: e.terms.And(conditions...)}
	case all(options, isEnumerated):
		among := e.possibleValues(options, at)
		for i, option := range options {
			terms[i] = e.placeIn(among, option)
		}
		return choice{place: e.terms.Select(guards, terms), among: among, defined: e.terms.And(conditions...)}
	}
	e.refuseReals(options, at)
	exclusive := make([]term.Formula, len(guards))
	for i, guard := range guards {
		exclusive[i] = e.terms.And(guard, chosen)
	}
	return &union{guards: exclusive, options: options}
}

func (e *Evaluator) selectFormula(guards []term.Formula, options []value.Value, chosen term.Formula, at syntax.Expr) term.Formula {
	if len(guards) == 2 && guards[0] == guards[1].Not() {
		return e.terms.And(chosen, e.terms.If(guards[0], e.asFormula(options[0], at), e.asFormula(options[1], at)))
	}
	ways := make([]term.Formula, len(guards))
	for i, guard := range guards {
		ways[i] = e.terms.And(guard, e.asFormula(options[i], at))
	}
	return e.terms.And(chosen, e.terms.Or(ways...))
}

// possibleValues gathers what known values and choices may be.
func (e *Evaluator) possibleValues(items []value.Value, at syntax.Expr) *value.Set {
	var sets []*value.Set
	var possible []value.Value
	for _, item := range items {
		c, ok := item.(choice)
		switch {
		case !ok:
			possible = append(possible, item)
		case !slices.Contains(sets, c.among):
			sets = append(sets, c.among)
			possible = append(possible, samplesOf(c)...)
		}
	}
	e.refuseReals(possible, at)
	set := value.NewSet(possible...)
	if len(sets) > 0 && sets[0].Len() == set.Len() {
		return sets[0]
	}
	return set
}

// placeIn is the place of a known value or a choice in a set that has all it may be.
func (e *Evaluator) placeIn(set *value.Set, item value.Value) term.Number {
	c, ok := item.(choice)
	if !ok {
		place, _ := set.Find(item)
		return e.terms.Constant(int64(place))
	}
	if c.among == set {
		return c.place
	}
	from, to := make([]int64, c.among.Len()), make([]int64, c.among.Len())
	for i := range from {
		place, _ := set.Find(c.among.At(i))
		from[i], to[i] = int64(i), int64(place)
	}
	return e.terms.Table(c.place, from, to)
}

func (e *Evaluator) placesIn(set *value.Set, items []value.Value) []term.Number {
	places := make([]term.Number, len(items))
	for i, item := range items {
		places[i] = e.placeIn(set, item)
	}
	return places
}
