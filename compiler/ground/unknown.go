package ground

import (
	"slices"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/value"
)

// unknown gives the values below their kind.
type unknown struct{}

func (unknown) Kind() value.Kind { return value.KindUnknown }
func (unknown) String() string   { return "?" }

// formula is an unknown truth value. It is never undefined.
type formula struct {
	unknown
	term term.Formula
}

// number is an unknown integer.
type number struct {
	unknown
	term    term.Number
	defined term.Formula
}

// choice is one of some known values that are not all integers.
type choice struct {
	unknown
	place    term.Number // in among, from 0
	among    *value.Set
	defined  term.Formula
	authored term.Formula // fails where it was picked from data (gap.go)
}

// union is options[i] where guards[i] holds, and undefined where none does.
// At most one guard holds. It serves for what no single term can stand for,
// such as one of several lists of unknowns.
type union struct {
	unknown
	guards  []term.Formula
	options []value.Value
}

// undefined is a term that has no value whatever the unknowns are.
var undefined value.Value = &union{}

// interval is a range with an unknown end.
type interval struct {
	unknown
	first, last number
}

func (formula) Describe() string  { return "a truth value" }
func (number) Describe() string   { return "a number" }
func (c choice) Describe() string { return value.Describe(c.among.At(0)) }
func (interval) Describe() string { return "a set" }

func (u *union) Describe() string {
	if len(u.options) == 0 {
		return "an undefined term"
	}
	return value.Describe(u.options[0])
}

func isUnknown(v value.Value) bool { return v.Kind() == value.KindUnknown }

// holdsUnknown looks inside tuples, lists and the values of maps.
func holdsUnknown(v value.Value) bool {
	switch v := v.(type) {
	case value.Int, *value.Member:
		return false
	case value.Tuple:
		return slices.ContainsFunc(v, holdsUnknown)
	case value.List:
		return slices.ContainsFunc(v, holdsUnknown)
	case *value.Map:
		return slices.ContainsFunc(v.Values(), holdsUnknown)
	}
	return isUnknown(v)
}

// mapParts rebuilds a tuple, list or map with each of its parts changed.
func mapParts(v value.Value, change func(i int, part value.Value) value.Value) value.Value {
	changeAll := func(parts []value.Value) []value.Value {
		changed := make([]value.Value, len(parts))
		for i, part := range parts {
			changed[i] = change(i, part)
		}
		return changed
	}
	switch v := v.(type) {
	case value.Tuple:
		return value.Tuple(changeAll(v))
	case value.List:
		return value.List(changeAll(v))
	case *value.Map:
		return v.WithValues(changeAll(v.Values()))
	}
	return v
}

// sampleSize is how many of a collection's first items show all the sorts of thing that it holds.
func sampleSize(collection value.Sequence) int {
	if set, ok := collection.(*value.Set); ok && !set.Listed() {
		return min(set.Len(), maxSamples)
	}
	return collection.Len()
}

// samplesOf lists known values that show what v may be.
func samplesOf(v value.Value) []value.Value {
	switch v := v.(type) {
	case choice:
		items, _ := value.Items(v.among)
		return items
	case *union:
		return v.options
	case value.Tuple:
		return []value.Value{mapParts(v, func(_ int, part value.Value) value.Value {
			if samples := samplesOf(part); len(samples) > 0 {
				return samples[0]
			}
			return part
		})}
	}
	return []value.Value{v}
}

// definedness holds where v and all its parts are defined.
func definedness(terms *term.Store, v value.Value) term.Formula {
	switch v := v.(type) {
	case number:
		return v.defined
	case choice:
		return v.defined
	case interval:
		return terms.And(v.first.defined, v.last.defined)
	case *union:
		ways := make([]term.Formula, len(v.guards))
		for i, guard := range v.guards {
			ways[i] = terms.And(guard, definedness(terms, v.options[i]))
		}
		return terms.Or(ways...)
	}
	defined := term.True
	parts, _ := value.Parts(v)
	for _, part := range parts {
		if condition := definedness(terms, part); condition != term.True {
			defined = terms.And(defined, condition)
		}
	}
	return defined
}

func all(items []value.Value, test func(value.Value) bool) bool {
	return !slices.ContainsFunc(items, func(item value.Value) bool { return !test(item) })
}

func isTruth(v value.Value) bool {
	_, ok := v.(formula)
	return ok || v.Kind() == value.KindBool
}

func isInteger(v value.Value) bool {
	switch v.(type) {
	case value.Int, number:
		return true
	}
	return false
}

// isEnumerated reports whether the known values that v may be are listed.
func isEnumerated(v value.Value) bool {
	_, ok := v.(choice)
	return ok || !holdsUnknown(v)
}

// hasCases reports whether v is an unknown that only going by cases can work on.
func hasCases(v value.Value) bool {
	switch v.(type) {
	case choice, *union, interval:
		return true
	}
	return false
}

// standIn is a known value of the same kind as v, for a message.
func standIn(v value.Value) value.Value {
	switch v.(type) {
	case formula:
		return value.Bool(true)
	case number:
		return value.Int(0)
	}
	return v
}
