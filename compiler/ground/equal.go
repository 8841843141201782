package ground

import (
	"slices"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

func (e *Evaluator) equal(a, b value.Value, x syntax.Expr) (term.Formula, error) {
	switch {
	case !holdsUnknown(a) && !holdsUnknown(b):
		holds, err := value.Equal.Holds(a, b)
		return term.Truth(holds), err
	case isInteger(a) && isInteger(b):
		return e.equalNumbers(a, b, x), nil
	case isTruth(a) && isTruth(b):
		return e.terms.Iff(truthOf(a), truthOf(b)), nil
	case isEnumerated(a) && isEnumerated(b):
		return e.equalChoices(a, b, x)
	case hasCases(a) || hasCases(b):
		return e.relateByCases(a, b, x, e.equal)
	case a.Kind() == value.KindNull || b.Kind() == value.KindNull:
		return term.False, nil
	}
	left, right, err := alignParts(a, b)
	if err != nil || len(left) != len(right) {
		return term.False, err
	}
	links := make([]term.Formula, len(left))
	for i := range left {
		if links[i], err = e.equal(left[i], right[i], x); err != nil {
			return term.False, err
		}
	}
	return e.terms.And(links...), nil
}

func (e *Evaluator) equalNumbers(a, b value.Value, x syntax.Expr) term.Formula {
	if _, known := a.(value.Int); known {
		a, b = b, a
	}
	k, known := b.(value.Int)
	if !known {
		return e.terms.Equal(a.(number).term, b.(number).term)
	}
	f := e.terms.Is(a.(number).term, int64(k))
	if f == term.False {
		e.impossible = &impossibleValue{x, a.(number).term, b}
	}
	return f
}

func (e *Evaluator) equalChoices(a, b value.Value, x syntax.Expr) (term.Formula, error) {
	if c, ok := a.(choice); ok && !isUnknown(b) {
		if place, found := c.among.Find(b); found {
			return e.terms.Is(c.place, int64(place)), nil
		}
	}
	if !canEqual(a, b) {
		return term.False, value.Mismatch(a, b)
	}
	if !isUnknown(a) {
		return e.equalChoices(b, a, x)
	}
	if !isUnknown(b) {
		e.impossible = &impossibleValue{x, a.(choice).place, b}
		return term.False, nil
	}
	among := e.possibleValues([]value.Value{a, b}, x)
	return e.terms.Equal(e.placeIn(among, a), e.placeIn(among, b)), nil
}

// canEqual reports whether `=` accepts some value that a may be with some that b may be.
func canEqual(a, b value.Value) bool {
	if a.Kind() == value.KindNull || b.Kind() == value.KindNull {
		return true
	}
	left, leftIsChoice := a.(choice)
	right, rightIsChoice := b.(choice)
	if leftIsChoice && rightIsChoice && left.among == right.among {
		return true
	}
	others := kindsOf(b)
	return slices.ContainsFunc(kindsOf(a), func(one value.Value) bool {
		return slices.ContainsFunc(others, func(other value.Value) bool { return fits(one, other) })
	})
}

// kindsOf gives one sample for each sort of thing, null apart, that v may be.
func kindsOf(v value.Value) []value.Value {
	var kinds []value.Value
	for _, sample := range samplesOf(v) {
		sample = standIn(sample)
		if sample.Kind() != value.KindNull && !slices.ContainsFunc(kinds, func(kind value.Value) bool { return fits(kind, sample) }) {
			kinds = append(kinds, sample)
		}
	}
	return kinds
}

// fits reports whether two values are alike, part by part if they are tuples.
func fits(a, b value.Value) bool {
	left, leftHasParts := value.Parts(a)
	right, rightHasParts := value.Parts(b)
	if leftHasParts && rightHasParts && (a.Kind() == value.KindTuple || b.Kind() == value.KindTuple) {
		return slices.EqualFunc(left, right, fits)
	}
	return isUnknown(a) || isUnknown(b) || value.Alike(standIn(a), standIn(b))
}
