package ground

import (
	"errors"
	"fmt"
	"slices"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

func (e *Evaluator) field(x *syntax.Field) value.Value {
	if x.Name.Binding != nil {
		return e.named(x.Name, x)
	}
	whole, key := e.eval(x.Of), value.Text(x.Name.Text)
	result, err := e.lookup(whole, key, x.Of, true)
	if e.check(x.Name, err); isUnknown(whole) {
		e.requireKey(whole, key, result, x.Of, x.Name)
		return e.asData(result, term.True)
	}
	return result
}

func (e *Evaluator) index(x *syntax.Index) value.Value {
	whole := e.eval(x.Of)
	touched := e.touched
	key := e.eval(x.Key)
	result, err := e.lookup(whole, key, x.Key, false)
	if e.touched == touched {
		e.check(x.Key, err)
		return result
	}
	if errors.As(err, &value.Absent{}) {
		result, err = undefined, nil
	}
	e.check(x.Key, err)
	e.requireKey(whole, key, result, x.Of, x.Key)
	return e.asData(result, term.True)
}

// lookup is whole[key], which is undefined where an unknown leads to no item.
func (e *Evaluator) lookup(whole, key value.Value, at syntax.Expr, dotted bool) (value.Value, error) {
	if isUnknown(whole) {
		return e.byCases(whole, nil, at, func(option value.Value) (value.Value, error) {
			return e.lookup(option, key, at, dotted)
		}), nil
	}
	m, isMap := whole.(*value.Map)
	if dotted && !isMap {
		return nil, fmt.Errorf("%s is %s, which has no `%s`", quoted(at), value.Describe(whole), value.Display(key))
	}
	if !holdsUnknown(key) {
		return e.texts.Lookup(whole, key)
	}
	var keys value.Sequence
	if isMap {
		keys, key = m, settleAmong(key, m)
		if err := checkComparable(key, m); err != nil {
			return nil, err
		}
	} else if items, ok := whole.(value.Sequence); ok {
		keys, _ = value.NewRange(1, int64(items.Len()))
	}
	return e.expanding(key, keys, at, func(key value.Value) (value.Value, error) { return value.Lookup(whole, key) })
}

// requireKey refuses a lookup in which the unknowns can get past the guards to a key
// that a map lacks. That is nearly always a gap in the data, and a comparison that
// was just false there would turn it into a wrong answer.
func (e *Evaluator) requireKey(whole, key, result value.Value, of, at syntax.Expr) {
	if !isTruth(result) && definedness(e.terms, result) == term.True {
		return
	}
	reached := e.reach(e.lacks(whole, key, at), at)
	if reached == nil {
		return
	}
	missing := value.Brief(Under(reached, key))
	if !holdsUnknown(key) {
		panic(e.failf(at, "%s can be a map that has no key %s; add the key, or put `%[2]s in %[3]s and` before this",
			quoted(of), missing, e.Quote(of)))
	}
	panic(e.failf(at, "the map has no key %s, which %s can be; add the key, or put `%s in %s and` before this",
		missing, quoted(at), asOperand(e.Quote(at), at), e.Quote(of)))
}

// lacks holds where whole is a map without the key.
func (e *Evaluator) lacks(whole, key value.Value, at syntax.Expr) term.Formula {
	if whole.Kind() == value.KindMap {
		f, _ := e.relate(value.NotIn, key, whole, at)
		return f
	}
	if !mayBeMap(whole) {
		return term.False
	}
	return truthOf(e.byCases(whole, nil, at, func(option value.Value) (value.Value, error) {
		return truthValueOf(e.lacks(option, key, at)), nil
	}))
}

func mayBeMap(v value.Value) bool {
	return v.Kind() == value.KindMap || isUnknown(v) &&
		slices.ContainsFunc(samplesOf(v), func(option value.Value) bool { return option.Kind() == value.KindMap || isUnknown(option) })
}

// asOperand restores the brackets that the tuple in `m[a, b]` is written without.
func asOperand(text string, x syntax.Expr) string {
	if len(itemsOf(x)) > 1 && text[0] != '(' {
		return "(" + text + ")"
	}
	return text
}
