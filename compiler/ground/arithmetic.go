package ground

import (
	"errors"
	"slices"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/data"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

var errRealWithUnknown = errors.New("reals never mix with unknowns; make the number whole with `int`, `floor` or `ceil`, or scale both sides")

func (e *Evaluator) binary(x *syntax.Binary) value.Value {
	left, right := e.eval(x.Left), e.eval(x.Right)
	if e.solution != nil && (x.Op == value.Divide || isReal(left) || isReal(right)) {
		left, right = e.demand(left, x.Left), e.demand(right, x.Right)
	}
	result, err := e.operate(x, left, right)
	e.check(x, err)
	if _, isInt := result.(value.Int); !isInt && isCollection(result) {
		e.check(x, e.sizes.CheckTakenFrom(result, left, right))
	}
	return result
}

func (e *Evaluator) operate(x *syntax.Binary, left, right value.Value) (value.Value, error) {
	if m, ok := left.(value.Int); ok && x.Op <= value.Multiply {
		if n, ok := right.(value.Int); ok {
			result, err := x.Op.OnInts(int64(m), int64(n))
			return value.Int(result), err
		}
	}
	if a, ok := left.(value.Text); ok && x.Op == value.Add {
		if b, ok := right.(value.Text); ok {
			if err := data.CheckJoin(a, b, e.tables); err != nil {
				return nil, err
			}
			return e.texts.Join(a, b)
		}
	}
	leftTuple, leftIsTuple := left.(value.Tuple)
	rightTuple, rightIsTuple := right.(value.Tuple)
	switch {
	case leftIsTuple && rightIsTuple && x.Op <= value.Subtract:
		return value.ByPosition(leftTuple, rightTuple, func(a, b value.Value) (value.Value, error) { return e.operate(x, a, b) })
	case !isUnknown(left) && !isUnknown(right):
		e.needMemory(bytesForOperator(x.Op, left, right))
		return x.Op.Apply(left, right)
	case isReal(left) || isReal(right):
		return nil, errRealWithUnknown
	case isInteger(left) && isInteger(right):
		return e.onNumbers(x, left, right)
	case hasCases(left):
		return e.byCases(left, nil, x, func(option value.Value) (value.Value, error) { return e.operate(x, option, right) }), nil
	case hasCases(right):
		return e.byCases(right, nil, x, func(option value.Value) (value.Value, error) { return e.operate(x, left, option) }), nil
	}
	return nil, x.Op.Misuse(standIn(left), standIn(right))
}

func isReal(v value.Value) bool {
	_, ok := v.(value.Real)
	return ok
}

func (e *Evaluator) refuseReals(values []value.Value, at syntax.Node) {
	if slices.ContainsFunc(values, isReal) {
		e.check(at, errRealWithUnknown)
	}
}

func (e *Evaluator) onNumbers(x *syntax.Binary, left, right value.Value) (value.Value, error) {
	a, b := e.asNumber(left, x.Left), e.asNumber(right, x.Right)
	result := number{defined: e.terms.And(a.defined, b.defined)}
	var err error
	switch x.Op {
	case value.Add, value.Subtract:
		sum := e.terms.NewSum()
		sum.Add(1, a.term)
		if x.Op == value.Add {
			sum.Add(1, b.term)
		} else {
			sum.Add(-1, b.term)
		}
		result.term, err = sum.Total()
	case value.Multiply:
		result.term, err = e.terms.Product(a.term, b.term)
	case value.Divide:
		err = errors.New("`/` gives a real, and reals never mix with unknowns; use `div`, or multiply the other side")
	case value.Div, value.Mod:
		if right == value.Int(0) {
			return nil, value.ErrDivisionByZero
		}
		result.defined = e.terms.And(result.defined, e.terms.Is(b.term, 0).Not())
		if x.Op == value.Div {
			result.term = e.terms.Div(a.term, b.term)
		} else {
			result.term = e.terms.Mod(a.term, b.term)
		}
	case value.Power:
		return e.power(x, left, right)
	case value.Through:
		return interval{first: a, last: b}, nil
	}
	return result, err
}

// power raises to each exponent in turn. An unknown exponent below zero would
// give a real, so there the term is undefined.
func (e *Evaluator) power(x *syntax.Binary, base, exponent value.Value) (value.Value, error) {
	if isUnknown(exponent) {
		return e.byCases(exponent, nil, x, func(option value.Value) (value.Value, error) {
			if option.(value.Int) < 0 {
				return undefined, nil
			}
			return e.operate(x, base, option)
		}), nil
	}
	n := exponent.(value.Int)
	if n < 0 {
		return nil, errRealWithUnknown
	}
	square := base.(number).term
	result := number{term: e.terms.Constant(1), defined: base.(number).defined}
	var err error
	for ; n > 0 && err == nil; n >>= 1 {
		if n&1 == 1 {
			result.term, err = e.terms.Product(result.term, square)
		}
		if n > 1 && err == nil {
			square, err = e.terms.Product(square, square)
		}
	}
	e.check(x, err)
	return result, nil
}

func (e *Evaluator) negate(x *syntax.Negate) value.Value {
	v := e.eval(x.Operand)
	if !isUnknown(v) {
		result, err := value.Negate(v)
		e.check(x, err)
		return result
	}
	n := e.asNumber(v, x.Operand)
	sum := e.terms.NewSum()
	sum.Add(-1, n.term)
	return e.total(&sum, n.defined, x)
}

func (e *Evaluator) total(sum *term.Sum, defined term.Formula, at syntax.Node) number {
	n, err := sum.Total()
	e.check(at, err)
	return number{term: n, defined: defined}
}

// asNumber gives the term for an integer, known or not.
func (e *Evaluator) asNumber(v value.Value, x syntax.Expr) number {
	switch v := v.(type) {
	case number:
		return v
	case value.Int:
		return number{term: e.terms.Constant(e.checkMagnitude(v, x))}
	case value.Real:
		e.check(x, errRealWithUnknown)
	case value.Huge:
		e.check(x, term.ErrOverflow)
	case choice, *union:
		result, ok := e.byCases(v, nil, x, func(option value.Value) (value.Value, error) {
			if !isInteger(option) {
				return nil, value.Misusedf("%s where a number is needed", option)
			}
			return option, nil
		}).(number)
		if !ok {
			return number{term: e.terms.Constant(0), defined: term.False}
		}
		return result
	}
	panic(e.failureAt(x, value.Misusedf("%s where a number is needed", v)))
}

func (e *Evaluator) checkMagnitude(n value.Int, at syntax.Node) int64 {
	if n > term.MaxMagnitude || n < -term.MaxMagnitude {
		e.check(at, term.ErrOverflow)
	}
	return int64(n)
}
