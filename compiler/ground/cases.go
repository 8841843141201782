package ground

import (
	"errors"
	"slices"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// operation is applied to one of the values that an unknown may have. The
// error value.Absent, or a division by zero, leaves that case undefined.
type operation func(value.Value) (value.Value, error)

func leavesUndefined(err error) bool {
	_, absent := errors.AsType[value.Absent](err)
	return absent || errors.Is(err, value.ErrDivisionByZero)
}

// byCases applies op to each value that the unknown u may have, and merges the
// results. If within is not nil, op is undefined outside it, which spares
// trying every value of a wide integer.
//
// Any other error also leaves its case undefined, as for the null among an
// unknown's own values. It is a mistake if no case works, or if the case is data.
func (e *Evaluator) byCases(u value.Value, within value.Sequence, at syntax.Expr, op operation) value.Value {
	e.touched++
	if c, ok := u.(choice); ok && c.authored != term.True {
		return e.byCasesOfData(c, at, op)
	}
	var mistake error
	attempt := func(v value.Value) value.Value {
		e.step()
		result, err := op(v)
		if err == nil {
			return result
		}
		if !leavesUndefined(err) {
			if mistake = err; errors.Is(err, value.ErrOverflow) {
				e.check(at, err)
			}
		}
		return undefined
	}
	var result value.Value
	switch u := u.(type) {
	case formula:
		result = e.merge([]term.Formula{u.term, u.term.Not()},
			[]value.Value{attempt(value.Bool(true)), attempt(value.Bool(false))}, at)
	case number:
		result = e.tabulate(u, e.valuesOf(u.term, within), at, func(k int64) value.Value { return attempt(value.Int(k)) })
	case choice:
		place := number{term: u.place, defined: u.defined}
		result = e.tabulate(place, e.valuesOf(u.place, nil), at, func(k int64) value.Value { return attempt(u.among.At(int(k))) })
	case *union:
		results := make([]value.Value, len(u.options))
		for i, option := range u.options {
			results[i] = attempt(option)
		}
		result = e.merge(u.guards, results, at)
	case interval:
		return e.expand(value.Tuple{u.first, u.last}, nil, at, func(ends value.Value) (value.Value, error) {
			set, err := value.Through.Apply(ends.(value.Tuple)[0], ends.(value.Tuple)[1])
			if err != nil {
				return nil, err
			}
			return op(set)
		})
	case *ambiguousName:
		panic(e.unsettled(u))
	}
	if result == undefined {
		e.check(at, mistake)
	}
	return result
}

// expand is byCases for every unknown inside v.
func (e *Evaluator) expand(v value.Value, within value.Sequence, at syntax.Expr, op operation) value.Value {
	result, err := e.expanding(v, within, at, op)
	e.check(at, err)
	return result
}

func (e *Evaluator) expanding(v value.Value, within value.Sequence, at syntax.Expr, op operation) (value.Value, error) {
	if !holdsUnknown(v) {
		return op(v)
	}
	u, candidates, replace := firstUnknownIn(v, within)
	return e.byCases(u, candidates, at, func(option value.Value) (value.Value, error) {
		return e.expanding(replace(option), within, at, op)
	}), nil
}

// firstUnknownIn finds an unknown inside v, what is known to bound it, and a way to replace it.
func firstUnknownIn(v value.Value, within value.Sequence) (value.Value, value.Sequence, func(value.Value) value.Value) {
	if isUnknown(v) {
		return v, within, func(option value.Value) value.Value { return option }
	}
	parts, ok := value.Parts(v)
	if !ok {
		parts = v.(*value.Map).Values()
	}
	first := slices.IndexFunc(parts, holdsUnknown)
	var factor value.Sequence
	if product, ok := within.(*value.Set); ok && len(product.Factors()) == len(parts) {
		factor = product.Factors()[first]
	}
	u, candidates, replace := firstUnknownIn(parts[first], factor)
	return u, candidates, func(option value.Value) value.Value {
		return mapParts(v, func(i int, part value.Value) value.Value {
			if i == first {
				return replace(option)
			}
			return part
		})
	}
}

// valuesOf lists in ascending order the values of n that are worth trying.
func (e *Evaluator) valuesOf(n term.Number, within value.Sequence) []int64 {
	domain := e.terms.Values(n)
	var values []int64
	if within != nil && int64(within.Len()) < domain.Len() && domain.Len() > term.MaxNarrow {
		e.needMemory(storedItemBytes * float64(within.Len()))
		for i := range within.Len() {
			if k, ok := value.Whole(within.At(i)); ok && domain.Has(k) {
				values = append(values, k)
			}
		}
		slices.Sort(values)
		return slices.Compact(values)
	}
	e.reserve(caseSize * float64(domain.Len()))
	for i := range domain.Len() {
		values = append(values, domain.At(i))
	}
	return values
}

// tabulate is the value that is result(k) where n = k.
func (e *Evaluator) tabulate(n number, values []int64, at syntax.Expr, result func(int64) value.Value) value.Value {
	var from []int64
	var results []value.Value
	for _, k := range values {
		if v := result(k); v != undefined {
			from, results = append(from, k), append(results, v)
		}
	}
	if len(from) == 0 {
		return undefined
	}
	if slices.ContainsFunc(results, holdsUnknown) {
		guards := make([]term.Formula, len(from))
		for i, k := range from {
			guards[i] = e.terms.Is(n.term, k)
		}
		return e.selectAmong(guards, results, e.terms.And(n.defined, e.terms.Among(n.term, from)), at)
	}
	if all(results, isTruth) {
		var holding []int64
		for i, k := range from {
			if results[i] == value.Bool(true) {
				holding = append(holding, k)
			}
		}
		return formula{term: e.terms.And(n.defined, e.terms.Among(n.term, holding))}
	}
	defined := e.terms.And(n.defined, e.terms.Among(n.term, from))
	to := make([]int64, len(from))
	if all(results, isInteger) {
		for i, v := range results {
			to[i] = e.checkMagnitude(v.(value.Int), at)
		}
		return number{term: e.terms.Table(n.term, from, to), defined: defined}
	}
	among := e.possibleValues(results, at)
	for i, v := range results {
		place, _ := among.Find(v)
		to[i] = int64(place)
	}
	return choice{place: e.terms.Table(n.term, from, to), among: among, defined: defined}
}
