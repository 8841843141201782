package ground

import (
	"errors"
	"slices"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

func (e *Evaluator) comparison(x *syntax.Comparison) term.Formula {
	if holds, ok := e.compareIntegers(x); ok {
		return term.Truth(holds)
	}
	result := term.True
	touched := e.touched
	left := e.eval(x.Operands[0])
	anyUnknown := false
	for i, op := range x.Ops {
		var right value.Value
		if op == value.In || op == value.NotIn {
			right = e.container(x.Operands[i+1])
		} else {
			right = e.eval(x.Operands[i+1])
		}
		link, unknown := e.relate(op, left, right, x)
		anyUnknown = anyUnknown || unknown
		if i > 0 {
			link = e.terms.And(result, link)
		}
		if result, left = link, right; result == term.False {
			break
		}
	}
	if e.touched = touched; anyUnknown {
		e.touched++
	}
	return result
}

// container evaluates the right side of `in`, where even a set may list unknowns.
func (e *Evaluator) container(expr syntax.Expr) value.Value {
	switch x := expr.(type) {
	case *syntax.Collection:
		if x.Kind == value.KindSet {
			return value.List(e.evalAll(x.Items))
		}
	case *syntax.Comprehension:
		if x.Kind == value.KindSet {
			_, items := e.comprehend(x)
			return value.List(items)
		}
	}
	return e.eval(expr)
}

// relate compares two values, and reports whether an unknown took part.
func (e *Evaluator) relate(op value.Relation, a, b value.Value, x syntax.Expr) (f term.Formula, unknown bool) {
	if holdsHomonym(a) || holdsHomonym(b) {
		a, b = e.settleSides(op, a, b)
	}
	if e.solution != nil && (isReal(a) || isReal(b)) {
		a, b = e.demand(a, x), e.demand(b, x)
	}
	isMembership := op == value.In || op == value.NotIn
	if !holdsUnknown(a) && (isMembership && b.Kind() == value.KindMap || !holdsUnknown(b)) {
		holds, err := op.Holds(a, b)
		e.check(x, err)
		return term.Truth(holds), false
	}
	f, err := e.relateUnknown(op, a, b, x)
	e.check(x, err)
	defined := definedness(e.terms, a)
	if !isMembership || isUnknown(b) {
		defined = e.terms.And(defined, definedness(e.terms, b))
	}
	if defined != term.True {
		f = e.whereDefined(defined, f)
	}
	return f, true
}

// whereDefined is `defined and f`. Where that says that f alone of several conditions
// holds, as `(the x in S: p(x)) = a` does, it is spelled out, so that it can be given as facts.
func (e *Evaluator) whereDefined(defined, f term.Formula) term.Formula {
	if node := e.terms.Node(defined.ID()); node.Op == term.OpEqual && node.Ints[0] == 1 && !defined.Negated() {
		counted := e.terms.Node(node.Numbers[0].ID()).Formulas
		if i := slices.Index(counted, f); i >= 0 && e.terms.Count(counted...) == node.Numbers[0] {
			return e.terms.And(f, e.terms.Or(slices.Delete(slices.Clone(counted), i, i+1)...).Not())
		}
	}
	return e.terms.And(defined, f)
}

// settleSides lets each side of a comparison settle the homonyms of the other.
func (e *Evaluator) settleSides(op value.Relation, a, b value.Value) (value.Value, value.Value) {
	if op != value.In && op != value.NotIn {
		a = settle(a, samplesOf(b))
		b = settle(b, samplesOf(a))
	} else if items, ok := b.(value.Sequence); ok {
		a = settleAmong(a, items)
		if list, ok := b.(value.List); ok {
			b = mapParts(list, func(_ int, item value.Value) value.Value { return settle(item, samplesOf(a)) })
		}
	}
	e.refuseHomonyms(a)
	e.refuseHomonyms(b)
	return a, b
}

func (e *Evaluator) refuseHomonyms(v value.Value) {
	if h, ok := v.(*homonym); ok {
		panic(e.unsettled(h))
	}
	parts, _ := value.Parts(v)
	for _, part := range parts {
		e.refuseHomonyms(part)
	}
}

// relateUnknown is right wherever both sides are defined.
func (e *Evaluator) relateUnknown(op value.Relation, a, b value.Value, x syntax.Expr) (f term.Formula, err error) {
	switch op {
	case value.In:
		return e.membership(a, b, x), nil
	case value.NotIn:
		return e.membership(a, b, x).Not(), nil
	case value.Equal:
		return e.equal(a, b, x)
	case value.NotEqual:
		f, err = e.equal(a, b, x)
		return f.Not(), err
	}
	return e.order(op, a, b, x)
}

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

// relateByCases goes through the cases of whichever side has them.
func (e *Evaluator) relateByCases(a, b value.Value, x syntax.Expr, relate func(a, b value.Value, x syntax.Expr) (term.Formula, error)) (term.Formula, error) {
	split, left := b, hasCases(a)
	if left {
		split = a
	}
	return truthOf(e.byCases(split, nil, x, func(option value.Value) (value.Value, error) {
		one, other := a, option
		if left {
			one, other = option, b
		}
		f, err := relate(one, other, x)
		return truthValueOf(f), err
	})), nil
}

func truthValueOf(f term.Formula) value.Value {
	if f == term.True || f == term.False {
		return value.Bool(f == term.True)
	}
	return formula{term: f}
}

// alignParts gives the parts of two tuples or two lists, or says why a and b do not compare.
func alignParts(a, b value.Value) (left, right []value.Value, err error) {
	left, ok := value.Parts(a)
	right, _ = value.Parts(b)
	switch {
	case isReal(a) && isInteger(b) || isInteger(a) && isReal(b):
		err = errRealWithUnknown
	case a.Kind() == value.KindMap && b.Kind() == value.KindMap:
		err = errors.New("maps that hold unknowns cannot be compared; compare their `values`")
	case !ok || a.Kind() != b.Kind():
		err = value.Mismatch(a, b)
	}
	return left, right, err
}
