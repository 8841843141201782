package form

import (
	"slices"

	"github.com/thus-lang/thus/lang/value"
)

// Not is the negation of a condition.
func (b *Builder) Not(f Form) Form {
	f = Condition(f)
	if table := b.alongOne(func(args []value.Value) (value.Value, error) { return !args[0].(value.Bool), nil }, f); table != nil {
		return table
	}
	t := asTruth(f)
	if t.masks != nil {
		return (&masks{t.masks.patterns, !t.masks.negated}).truth()
	}
	holds := t.get
	return &truth{get: func() bool { return !holds() }}
}

// All runs conditions or steps from left to right, until one is false.
func (b *Builder) All(forms ...Form) Form {
	var parts []Form
	for _, f := range forms {
		f = Condition(f)
		if last := len(parts) - 1; last >= 0 {
			if both := pointwise(parts[last], f, Bool(false)); both != nil {
				parts, f = parts[:last], both
			}
		}
		if !IsBool(f, true) {
			parts = append(parts, f)
		}
		if IsBool(f, false) || anyFailed(f) {
			break
		}
	}
	switch len(parts) {
	case 0:
		return Bool(true)
	case 1:
		return parts[0]
	}
	return inSequence(merged(mapForms(parts, asTruth)))
}

// merged joins neighbours that are all masks, all tallies, all edits or all appending.
func merged(parts []*truth) (joined []*truth) {
	for len(parts) > 0 {
		first, n := parts[0], 1
		switch {
		case first.masks != nil:
			m := &masks{slices.Clone(first.masks.patterns), first.masks.negated}
			for n < len(parts) && parts[n].masks != nil && m.and(parts[n].masks) {
				n++
			}
			first = m.truth()
		case first.tally != nil:
			t := &tally{total: first.tally.total, lookups: slices.Clone(first.tally.lookups)}
			for ; n < len(parts) && parts[n].tally != nil; n++ {
				t.add(parts[n].tally)
			}
			first = t.step()
		case first.edits != nil:
			e := slices.Clone(first.edits)
			for ; n < len(parts) && parts[n].edits != nil; n++ {
				e = e.then(parts[n].edits)
			}
			first = e.step()
		case first.appending != nil:
			var a appending
			a, n = first.appending.join(parts)
			first = a.step()
		}
		joined, parts = append(joined, first), parts[n:]
	}
	return joined
}

func inSequence(parts []*truth) Form {
	code := make([]func() bool, len(parts))
	for i, part := range parts {
		code[i] = part.get
	}
	switch len(code) {
	case 1:
		return parts[0]
	case 2:
		first, second := code[0], code[1]
		return &truth{get: func() bool { return first() && second() }}
	case 3:
		first, second, third := code[0], code[1], code[2]
		return &truth{get: func() bool { return first() && second() && third() }}
	}
	return &truth{get: func() bool {
		for _, holds := range code {
			if !holds() {
				return false
			}
		}
		return true
	}}
}

// allStrictly is All for conditions that must all be evaluated, since any may hold a mistake.
func (b *Builder) allStrictly(tests []Form) Form {
	if !slices.ContainsFunc(tests, func(f Form) bool { return !isSettled(f) }) {
		return b.All(tests...)
	}
	code := mapForms(tests, Holds)
	return &truth{get: func() bool {
		all := true
		for _, holds := range code {
			all = holds() && all
		}
		return all
	}}
}

// Implies runs then only where the guard holds, and is true elsewhere.
func (b *Builder) Implies(guard, then Form) Form {
	guard, then = Condition(guard), Condition(then)
	if f := pointwise(guard, then, Bool(true)); f != nil {
		return f
	}
	if IsBool(then, false) {
		return b.Not(guard)
	}
	if IsBool(then, true) && isSettled(guard) {
		return then
	}
	g, t := asTruth(guard), asTruth(then)
	if f := t.tally.onlyWhere(guard); f != nil {
		return f
	}
	if g.masks != nil && t.masks != nil {
		return b.Not(b.All(guard, b.Not(then)))
	}
	holds, run := g.get, t.get
	if m := g.masks; m != nil && len(m.patterns) == 1 && len(m.patterns[0]) == 1 {
		test, negated := m.patterns[0][0], m.negated
		if t.appending != nil {
			if a := t.appending.onlyWhere(test, negated); a != nil {
				return a.step()
			}
		}
		return &truth{get: func() bool { return (*test.word&test.mask == test.want) == negated || run() }}
	}
	return &truth{get: func() bool { return !holds() || run() }}
}
