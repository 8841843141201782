package ground

import (
	"context"
	"slices"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// position is the facts known at one point of an explanation. It is the Host of
// a technique, so there `known`, `possible` and `options` read the pencil marks
// and ask no solver.
//
// Facts are only ever added. Whatever is worked out from them is kept as a memo
// until a fact that it read as undecided is decided.
type position struct {
	Host
	evaluator *Evaluator

	truth   []int8    // by term.ID: 1 or -1 if the fact is decided
	readers [][]*memo // by term.ID
	reader  *memo     // the one being worked out, or nil
	calls   map[*function]*callMemos
}

// memo tracks whether a result still holds.
type memo struct {
	stale      bool
	dependents []*memo
}

func (m *memo) expire() {
	dependents := m.dependents
	m.stale, m.dependents = true, nil
	for _, dependent := range dependents {
		dependent.expire()
	}
}

// callMemos holds the results of one function, by its arguments.
type callMemos struct {
	places  *value.Map
	results []*callMemo
}

type callMemo struct {
	memo
	result value.Value
}

func (p *position) learn(fact term.Formula) {
	id := fact.ID()
	p.cover(id)
	if p.truth[id] = 1; fact.Negated() {
		p.truth[id] = -1
	}
	for _, reader := range p.readers[id] {
		reader.expire()
	}
	p.readers[id] = nil
}

func (p *position) cover(id term.ID) {
	if missing := int(id) + 1 - len(p.truth); missing > 0 {
		p.truth, p.readers = append(p.truth, make([]int8, missing)...), append(p.readers, make([][]*memo, missing)...)
	}
}

// knows reports whether a fact is known. It needs no memo: what is known stays so.
func (p *position) knows(fact term.Formula) bool {
	id := int(fact.ID())
	return id < len(p.truth) && p.truth[id] != 0 && p.truth[id] < 0 == fact.Negated()
}

// allows reports whether a fact is not ruled out.
func (p *position) allows(fact term.Formula) bool {
	id := fact.ID()
	if p.cover(id); p.truth[id] == 0 {
		p.readers[id] = p.withReader(p.readers[id])
	}
	return !p.knows(fact.Not())
}

func (p *position) withReader(readers []*memo) []*memo {
	if p.reader == nil || len(readers) > 0 && readers[len(readers)-1] == p.reader {
		return readers
	}
	return append(readers, p.reader)
}

// record runs work, and makes m expire when anything that it read is decided.
func (p *position) record(m *memo, work func()) {
	outer := p.reader
	defer func() { p.reader = outer }()
	p.reader = m
	work()
	m.stale = false
}

// call gives the result of a `def`, and runs it only if that may have changed.
func (p *position) call(f *function, args []value.Value, run func() value.Value) value.Value {
	if !all(args, isSmallKey) {
		return run()
	}
	memos := p.calls[f]
	if memos == nil {
		memos = &callMemos{places: value.NewMap()}
		p.calls[f] = memos
	}
	place, found := memos.places.Get(value.Tuple(args))
	if !found {
		place = value.Int(len(memos.results))
		memos.places.Put(value.Tuple(slices.Clone(args)), place)
		memos.results = append(memos.results, &callMemo{memo: memo{stale: true}})
	}
	m := memos.results[place.(value.Int)]
	if m.stale {
		p.record(&m.memo, func() { m.result = run() })
	}
	m.dependents = p.withReader(m.dependents)
	return m.result
}

// isSmallKey reports whether v is quick to look up, and equal only to itself.
func isSmallKey(v value.Value) bool {
	switch v := v.(type) {
	case value.Int, value.Text, value.Bool, *value.Member:
		return true
	case value.Tuple:
		return all(v, isSmallKey)
	}
	return false
}

// Solution hides the last one, which a technique must not peek at.
func (*position) Solution() term.Assignment { return nil }

// Possible reports whether some choice among the options of its unknowns makes f hold.
func (p *position) Possible(_ context.Context, f term.Formula) (bool, error) {
	if f == term.True || f == term.False {
		return f == term.True, nil
	}
	if _, isFact := p.evaluator.Model.Fact(f); isFact {
		return p.allows(f), nil
	}
	return p.satisfiable(f, p.evaluator.terms.VarsOf(f.ID()), nil), nil
}

// satisfiable tries the options of one variable after another, until f is settled.
func (p *position) satisfiable(f term.Formula, vars []term.Var, chosen []term.Formula) bool {
	terms := p.evaluator.terms
	if holds, settled := Partial(terms, chosen).Truth(f); settled || len(vars) == 0 {
		return holds || !settled
	}
	var cases []term.Formula
	switch v := vars[0]; {
	case terms.IsAtom(v):
		cases = []term.Formula{terms.Atom(v), terms.Atom(v).Not()}
	case terms.Domain(v).Len() > term.MaxNarrow:
		return p.satisfiable(f, vars[1:], chosen)
	default:
		cases = terms.Cases(v)
	}
	return slices.ContainsFunc(cases, func(option term.Formula) bool {
		p.evaluator.step()
		return p.allows(option) && p.satisfiable(f, vars[1:], append(chosen, option))
	})
}

// options is the built-in that gives the values that x can still have.
func (e *Evaluator) options(x syntax.Expr) value.Value {
	var open []value.Value
	try := func(v value.Value, is term.Formula) {
		if e.possible(is) {
			open = append(open, v)
		}
	}
	each := func(n term.Number, defined term.Formula, decode func(int64) value.Value) {
		domain := e.terms.Values(n)
		if domain.Len() > term.MaxNarrow {
			panic(e.failf(x, "%s has more than %s, which is too many for `options`", quoted(x), value.Plural(term.MaxNarrow, "value")))
		}
		for i := range domain.Len() {
			try(decode(domain.At(i)), e.terms.And(defined, e.terms.Is(n, domain.At(i))))
		}
	}
	switch u := e.eval(x).(type) {
	case formula:
		try(value.Bool(false), u.term.Not())
		try(value.Bool(true), u.term)
	case number:
		each(u.term, u.defined, func(k int64) value.Value { return value.Int(k) })
	case choice:
		each(u.place, u.defined, func(k int64) value.Value { return u.among.At(int(k)) })
	default:
		if holdsUnknown(u) {
			panic(e.failf(x, "`options` takes one unknown, but %s is %s", quoted(x), value.Describe(u)))
		}
		try(u, term.True)
	}
	return value.NewSet(open...)
}
