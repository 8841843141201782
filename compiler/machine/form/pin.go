package form

import "github.com/thus-lang/thus/lang/value"

// Steps must run before the forms that were pinned with them are read.
type Steps []func() bool

// Pin evaluates f once, in the steps, and gives a form that reads the result
// cheaply and cannot fail. With snapshot the result also survives a write to a cell.
func (b *Builder) Pin(f Form, snapshot bool) (Form, Steps) {
	if ValueOf(f) != nil || isSettled(f) && !snapshot {
		return f, nil
	}
	switch f := f.(type) {
	case *cases:
		return pinCases(f)
	case *truth:
		return pinCases(&cases{asBit(f.get), truthTable()})
	case *integer:
		register, get, low := newRegister(), f.get, f.low
		word := register.word
		return b.counter(register, low, f.high), Steps{func() bool { *word = uint64(get() - low); return true }}
	case *number:
		read, step := held(f.get)
		return &number{f.sort, read}, Steps{step}
	case *boxed:
		read, step := held(f.get)
		return &boxed{read}, Steps{step}
	case *tuple:
		parts, steps := b.PinAll(f.parts, snapshot)
		return &tuple{f.kind, parts}, steps
	case *interval:
		ends, steps := b.PinAll([]Form{f.first, f.last}, snapshot)
		return &interval{ends[0], ends[1]}, steps
	}
	return f, Steps{bails[bool]()}
}

// PinAll pins each of the forms.
func (b *Builder) PinAll(forms []Form, snapshot bool) (pinned []Form, steps Steps) {
	pinned = mapForms(forms, func(f Form) Form {
		f, more := b.Pin(f, snapshot)
		steps = append(steps, more...)
		return f
	})
	return pinned, steps
}

// isSettled reports whether f is a constant or only reads a cell.
func isSettled(f Form) bool {
	switch f := f.(type) {
	case constant:
		return true
	case *cases:
		return f.by.cell != nil && !f.partial
	case *integer:
		return f.cell != nil
	}
	return false
}

// counter is low plus what a register holds.
func (b *Builder) counter(register *Cell, low, high int64) Form {
	n := inCell(register, low, high)
	size, small := n.size(smallSet)
	if !small {
		return n
	}
	b.Work += size / entriesPerWork
	values := make([]value.Value, size)
	for i := range values {
		values[i] = value.Int(low + int64(i))
	}
	return &cases{inCell(register, 0, high-low), newTable(values)}
}

func pinCases(f *cases) (Form, Steps) {
	register := newRegister()
	word, by, values := register.word, f.by.get, f.values
	pinned := &cases{inCell(register, 0, f.by.high), f.table}
	if f.partial {
		pinned.table = f.withoutMistakes()
	}
	return pinned, Steps{func() bool {
		i := by()
		if values[i] == nil {
			Bail()
		}
		*word = uint64(i)
		return true
	}}
}

// withoutMistakes repeats a true value in their places, for where they cannot come up.
func (t *table) withoutMistakes() *table {
	values := make([]value.Value, len(t.values))
	filler := Samples(&cases{table: t})[0]
	for i, v := range t.values {
		if values[i] = v; v == nil {
			values[i] = filler
		}
	}
	return newTable(values)
}

func held[T any](get func() T) (read func() T, step func() bool) {
	var kept T
	return func() T { return kept }, func() bool { kept = get(); return true }
}

// After is f, with the steps run first.
func After(steps Steps, f Form) Form {
	if len(steps) == 0 {
		return f
	}
	switch f := f.(type) {
	case constant:
		return &cases{&integer{get: following(steps, always[int64](0))}, newTable([]value.Value{f.value})}
	case *cases:
		return &cases{After(steps, f.by).(*integer), f.table}
	case *integer:
		return &integer{low: f.low, high: f.high, get: following(steps, f.get)}
	case *number:
		return &number{f.sort, following(steps, f.get)}
	case *truth:
		return &truth{get: following(steps, f.get)}
	case *boxed:
		return &boxed{following(steps, f.get)}
	case *tuple:
		return &tuple{f.kind, mapForms(f.parts, func(part Form) Form { return After(steps, part) })}
	case *interval:
		return &interval{After(steps, f.first), After(steps, f.last)}
	}
	return f
}

func following[T any](steps Steps, get func() T) func() T {
	if first := steps[0]; len(steps) == 1 {
		return func() T { first(); return get() }
	}
	return func() T {
		for _, step := range steps {
			step()
		}
		return get()
	}
}

// Variable is a place that holds any value of a sort. It gives the form that
// reads it, and a way to make the step that stores a form of that sort.
func (b *Builder) Variable(sort Sort) (read Form, store func(Form) Form) {
	switch sort {
	case Whole:
		register := newRegister()
		n := anyInteger(nil)
		return inCell(register, n.low, n.high), func(f Form) Form {
			get, word, low := asInteger(f).get, register.word, n.low
			return Step(func() bool { *word = uint64(get() - low); return true })
		}
	case Boolean:
		register := newRegister()
		return &cases{inCell(register, 0, 1), truthTable()}, func(f Form) Form {
			get := asBit(Holds(f)).get
			return Step(func() bool { register.Set(get()); return true })
		}
	case Real, Number:
		get, store := variable(Float)
		return &number{sort, get}, store
	case Pair:
		x, storeX := b.Variable(Whole)
		y, storeY := b.Variable(Whole)
		return &tuple{value.KindTuple, []Form{x, y}}, func(f Form) Form {
			halves, steps := b.PinAll(append(spread(f), failed{}, failed{})[:2], true)
			return After(steps, b.All(storeX(halves[0]), storeY(halves[1])))
		}
	}
	get, store := variable(Box)
	return &boxed{get}, store
}

func variable[T any](convert func(Form) func() T) (read func() T, store func(Form) Form) {
	var kept T
	return func() T { return kept }, func(f Form) Form {
		get := convert(f)
		return Step(func() bool { kept = get(); return true })
	}
}
