package form

import (
	"math"
	"slices"

	"github.com/thus-lang/thus/lang/value"
)

// Choose is `if condition then a else b`.
func (b *Builder) Choose(condition, then, otherwise Form) Form {
	condition = Condition(condition)
	if f := pointwise(condition, then, otherwise); f != nil {
		return f
	}
	return chooser{holds: Holds(condition)}.among([]Form{otherwise, then})
}

// Pick is the option at a place, from 0.
func (b *Builder) Pick(place Form, options []Form) Form {
	if n, known := ValueOf(place).(value.Int); known {
		return options[n]
	}
	if anyFailed(place) {
		return place
	}
	return chooser{place: asInteger(place).get}.among(options)
}

// pointwise chooses case by case if all three vary together, and else gives nil.
func pointwise(condition, then, otherwise Form) Form {
	switch {
	case IsBool(condition, true):
		return then
	case IsBool(condition, false):
		return otherwise
	case anyFailed(condition):
		return condition
	}
	c, ok := condition.(*cases)
	if !ok {
		return nil
	}
	a, b := alongside(c, then), alongside(c, otherwise)
	if a == nil || b == nil {
		return nil
	}
	values := make([]value.Value, len(c.values))
	for i, holds := range c.values {
		if holds == value.Bool(true) {
			values[i] = a(i)
		} else if holds != nil {
			values[i] = b(i)
		}
	}
	return newCases(c.by, newTable(values))
}

// alongside reads f in each of c's cases, or is nil if f depends on more.
func alongside(c *cases, f Form) func(i int) value.Value {
	switch f := f.(type) {
	case constant, failed:
		return func(int) value.Value { return ValueOf(f) }
	case *cases:
		if f.by == c.by {
			return func(i int) value.Value { return f.values[i] }
		}
	}
	return nil
}

// chooser picks one of several options by place, or the second of two if holds.
type chooser struct {
	place func() int64
	holds func() bool
}

func choice[T any](c chooser, options []func() T) func() T {
	if holds := c.holds; holds != nil {
		otherwise, then := options[0], options[1]
		return func() T {
			if holds() {
				return then()
			}
			return otherwise()
		}
	}
	place := c.place
	return func() T { return options[place()]() }
}

func (c chooser) among(options []Form) Form {
	sort := SortOfAll(options)
	entries, listed := entriesOf(options)
	switch {
	case sort == 0:
		return failed{}
	case sort == Boolean:
		return &truth{get: choice(c, mapForms(options, Holds))}
	case listed && (entries == len(options) || sort != Whole && sort != Real && entries <= maxJoint):
		return c.amongCases(options)
	case sort == Whole:
		return c.amongIntegers(mapForms(options, asInteger))
	case sort&^Number == 0:
		return &number{sort, choice(c, mapForms(options, Float))}
	case sort == Pair:
		halves := mapForms(options, func(f Form) []Form { return append(spread(f), failed{}, failed{}) })
		parts := make([]Form, 2)
		for k := range parts {
			column := make([]Form, len(options))
			for i := range column {
				column[i] = halves[i][k]
			}
			parts[k] = c.among(column)
		}
		return Tuple(value.KindTuple, parts)
	}
	return &boxed{choice(c, mapForms(options, Box))}
}

// entriesOf counts the values of the options, if each has a list of them.
func entriesOf(options []Form) (entries int, listed bool) {
	for _, f := range options {
		switch f := f.(type) {
		case constant, failed:
			entries++
		case *cases:
			entries += len(f.values)
		default:
			return 0, false
		}
	}
	return entries, true
}

// amongCases sets the options' tables end to end.
func (c chooser) amongCases(options []Form) Form {
	var values []value.Value
	places := mapForms(options, func(f Form) *integer {
		start := int64(len(values))
		if option, ok := f.(*cases); ok {
			values = append(values, option.values...)
			return offset(option.by, start)
		}
		values = append(values, ValueOf(f))
		return fixedInteger(start)
	})
	if c.holds != nil && !slices.ContainsFunc(places, func(n *integer) bool { return !n.fixed }) {
		return &cases{asBit(c.holds), newTable(values)}
	}
	return &cases{c.amongIntegers(places), newTable(values)}
}

func (c chooser) amongIntegers(options []*integer) *integer {
	n := &integer{low: math.MaxInt64, high: math.MinInt64}
	code := make([]func() int64, len(options))
	for i, option := range options {
		n.low, n.high, code[i] = min(n.low, option.low), max(n.high, option.high), option.get
	}
	n.get = choice(c, code)
	return n
}
