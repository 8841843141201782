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
		mark := e.guard(result)
		if op == value.In || op == value.NotIn {
			right = e.container(x.Operands[i+1])
		} else {
			right = e.eval(x.Operands[i+1])
		}
		e.unguard(mark)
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
			_, items := e.comprehend(x, e.collectKnown)
			return value.List(items)
		}
	}
	return e.eval(expr)
}

// relate compares two values, and reports whether an unknown took part.
func (e *Evaluator) relate(op value.Relation, a, b value.Value, x syntax.Expr) (f term.Formula, unknown bool) {
	if holdsAmbiguous(a) || holdsAmbiguous(b) {
		a, b = e.settleSides(op, a, b)
	}
	if e.solution != nil && (isReal(a) || isReal(b)) {
		a, b = e.demand(a, x), e.demand(b, x)
	}
	isMembership := op == value.In || op == value.NotIn
	if !isMembership && op != value.Equal && op != value.NotEqual {
		e.checkOrder(x, a, b)
	}
	if !holdsUnknown(a) && (isMembership && b.Kind() == value.KindMap || !holdsUnknown(b)) {
		holds, err := op.Holds(a, b)
		e.check(x, err)
		return term.Truth(holds), false
	}
	f, err := e.relateUnknown(op, a, b, x)
	e.check(x, err)
	e.noteLimit(op, a, b, f)
	e.met.amounts = e.met.amounts || isInteger(a)
	if defined := e.terms.And(definedness(e.terms, a), definedness(e.terms, b)); defined != term.True {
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
