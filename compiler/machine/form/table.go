package form

import (
	"slices"

	"github.com/thus-lang/thus/lang/value"
)

// table is the values of cases. A nil value is a mistake.
type table struct {
	values  []value.Value
	sort    Sort
	partial bool       // whether any value is nil
	counts  bool       // whether the values are integers that go up by one
	set     *value.Set // of which these are the items, if known

	numbers []int64
	columns []*table
}

func newTable(values []value.Value) *table {
	t := &table{values: values, counts: true}
	for i, v := range values {
		if v == nil {
			t.partial, t.counts = true, false
			continue
		}
		t.sort |= SortOf(v)
		t.counts = t.counts && t.sort == Whole && (i == 0 || v.(value.Int) > values[0].(value.Int) && v.(value.Int)-values[0].(value.Int) == value.Int(i))
	}
	return t
}

// integers is a table of integers as such. Mistakes repeat a true value, and so leave the bounds alone.
func (t *table) integers() []int64 {
	if t.numbers == nil {
		filler := t.values[slices.IndexFunc(t.values, func(v value.Value) bool { return v != nil })]
		t.numbers = make([]int64, len(t.values))
		for i, v := range t.values {
			if v == nil {
				v = filler
			}
			t.numbers[i] = int64(v.(value.Int))
		}
	}
	return t.numbers
}

// halves splits a table of pairs.
func (t *table) halves() []*table {
	for k := len(t.columns); k < 2; k++ {
		column := make([]value.Value, len(t.values))
		for i, v := range t.values {
			if v != nil {
				column[i] = v.(value.Tuple)[k]
			}
		}
		t.columns = append(t.columns, newTable(column))
	}
	return t.columns
}

// newCases is a constant if it can be.
func newCases(by *integer, t *table) Form {
	differs := func(v value.Value) bool { return v != t.values[0] }
	switch {
	case t.sort == 0:
		return failed{}
	case by.fixed && t.values[by.low] == nil:
		return failed{}
	case by.fixed:
		return constant{t.values[by.low]}
	case by.cell != nil && !t.partial && t.sort&^(Whole|Boolean) == 0 && !slices.ContainsFunc(t.values, differs):
		return constant{t.values[0]}
	}
	return &cases{by, t}
}

// Operation computes a value from known arguments, which it must not keep.
type Operation func(args []value.Value) (value.Value, error)

// axis is one of the numbers on which a table depends.
type axis struct {
	by   *integer
	size int
	at   int // while the table is filled
}

// tabulation finds the numbers on which forms depend, and reads the forms' values at the axes' places.
type tabulation struct {
	axes []*axis
	size int
	// joint allows several axes, and axes that are made from integers and truths.
	joint bool
}

// reader gives nil if f cannot be tabulated. The reader gives nil for a mistake.
func (s *tabulation) reader(f Form) func() value.Value {
	switch f := f.(type) {
	case constant:
		return always(f.value)
	case *cases:
		if a := s.axis(f.by, len(f.values)); a != nil {
			return func() value.Value { return f.values[a.at] }
		}
	case *integer:
		if size, small := f.size(maxJoint); small && s.joint {
			if a := s.axis(f, size); a != nil {
				return func() value.Value { return value.Int(f.low + int64(a.at)) }
			}
		}
	case *truth:
		if s.joint {
			return s.reader(&cases{asBit(f.get), truthTable()})
		}
	case *tuple:
		if parts := s.readers(f.parts); parts != nil {
			return func() value.Value {
				if items := getAll(parts, make([]value.Value, len(parts))); !slices.Contains(items, nil) {
					return gathered(f.kind, items)
				}
				return nil
			}
		}
	}
	return nil
}

func (s *tabulation) readers(forms []Form) []func() value.Value {
	readers := make([]func() value.Value, len(forms))
	for i, f := range forms {
		if readers[i] = s.reader(f); readers[i] == nil {
			return nil
		}
	}
	return readers
}

func (s *tabulation) axis(by *integer, size int) *axis {
	for _, a := range s.axes {
		if a.by == by {
			return a
		}
	}
	if len(s.axes) > 0 && (!s.joint || s.size*size > maxJoint) {
		return nil
	}
	s.axes, s.size = append(s.axes, &axis{by: by, size: size}), s.size*size
	return s.axes[len(s.axes)-1]
}

// index is the place in the table, in which the last axis runs fastest.
func (s *tabulation) index() *integer {
	index := fixedInteger(0)
	for _, a := range s.axes {
		index = mixedRadix(index, a.size, offset(a.by, -a.by.low))
	}
	return index
}

// mixedRadix is major * size + minor, both of which count from 0 or more.
func mixedRadix(major *integer, size int, minor *integer) *integer {
	stride, first, second := int64(size), major.get, minor.get
	if major.fixed {
		return offset(minor, major.low*stride)
	}
	n := &integer{low: major.low*stride + minor.low, high: major.high*stride + minor.high}
	if a, b, low := major.cell, minor.cell, n.low; a != nil && b != nil {
		n.get = func() int64 { return a.Get()*stride + b.Get() + low }
	} else {
		n.get = func() int64 { return first()*stride + second() }
	}
	return n
}

func asBit(holds func() bool) *integer {
	return &integer{high: 1, get: func() int64 {
		if holds() {
			return 1
		}
		return 0
	}}
}

func truthTable() *table { return newTable([]value.Value{value.Bool(false), value.Bool(true)}) }

// alongOne carries out op for each case, if the operands are constants or cases that vary together.
func (b *Builder) alongOne(op Operation, operands ...Form) Form {
	return b.tabulate(&tabulation{size: 1}, op, operands)
}

// alongAll carries out op for each combination of the operands' values, if those are few.
func (b *Builder) alongAll(op Operation, operands ...Form) Form {
	return b.tabulate(&tabulation{size: 1, joint: true}, op, operands)
}

func (b *Builder) tabulate(s *tabulation, op Operation, operands []Form) Form {
	if anyFailed(operands...) || SortOfAll(operands)&Unsettled != 0 {
		return failed{}
	}
	readers := s.readers(operands)
	if readers == nil {
		return nil
	}
	values, args, entries := make([]value.Value, s.size), make([]value.Value, len(operands)), s.size
	defer func() { b.Work += entries / entriesPerWork }()
	for i := range values {
		rest := i
		for _, a := range slices.Backward(s.axes) {
			a.at, rest = rest%a.size, rest/a.size
		}
		if slices.Contains(getAll(readers, args), nil) {
			continue
		}
		if v, err := op(args); err == nil {
			values[i] = v
		}
		if items, ok := values[i].(value.Sequence); ok && s.size > 1 {
			if entries += min(items.Len(), maxTable); entries > 4*maxTable {
				return nil
			}
		}
	}
	return newCases(s.index(), newTable(values))
}

// Compute is any operation on the operands' values. Its results are of the sort.
func (b *Builder) Compute(sort Sort, op Operation, operands ...Form) Form {
	if f := b.alongAll(op, operands...); f != nil {
		return f
	}
	boxes, args := mapForms(operands, Box), make([]value.Value, len(operands))
	return Boxed(sort, func() value.Value { return must(op(getAll(boxes, args))) })
}

// Settle lets settle choose among the members that a name in f may mean.
func Settle(f Form, settle func(value.Value) value.Value) Form {
	if f.Sort()&Unsettled == 0 {
		return f
	}
	switch f := f.(type) {
	case constant:
		return constant{settle(f.value)}
	case *cases:
		values := slices.Clone(f.values)
		for i, v := range values {
			if v != nil {
				values[i] = settle(v)
			}
		}
		return &cases{f.by, newTable(values)}
	}
	return f
}

// Samples lists the values that f may give, if it is a constant or has cases.
func Samples(f Form) value.List {
	switch f := f.(type) {
	case constant:
		return value.List{f.value}
	case *cases:
		return slices.DeleteFunc(slices.Clone(f.values), func(v value.Value) bool { return v == nil })
	}
	return nil
}

// Remember keeps the result of body, a function of the pinned args alone, for each
// combination of them that comes up. Filling the table beforehand could run a
// function at arguments for which it never ends.
func (b *Builder) Remember(args []Form, body Form) Form {
	s := &tabulation{size: 1, joint: true}
	if s.readers(args) == nil || s.size > maxJoint {
		return body
	}
	b.Work += s.size / entriesPerWork
	index := s.index().get
	switch f := body.(type) {
	case *integer:
		return &integer{low: f.low, high: f.high, get: remembered(index, s.size, f.get)}
	case *number:
		return &number{f.sort, remembered(index, s.size, f.get)}
	case *truth:
		return &truth{get: remembered(index, s.size, f.get)}
	case *boxed:
		return &boxed{remembered(index, s.size, f.get)}
	case *cases:
		if f.by.cell == nil {
			return &cases{b.Remember(args, f.by).(*integer), f.table}
		}
	}
	return body
}

func remembered[T any](index func() int64, size int, get func() T) func() T {
	type entry struct {
		result T
		known  bool
	}
	entries := make([]entry, size)
	return func() T {
		e := &entries[index()]
		if !e.known {
			*e = entry{get(), true}
		}
		return e.result
	}
}
