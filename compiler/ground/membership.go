package ground

import (
	"fmt"
	"slices"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// membership is `item in whole`, right wherever both are defined.
func (e *Evaluator) membership(item, whole value.Value, x syntax.Expr) term.Formula {
	switch whole := whole.(type) {
	case interval:
		n := e.asNumber(item, x).term
		return e.terms.And(definedness(e.terms, whole), e.terms.LessOrEqual(whole.first.term, n), e.terms.LessOrEqual(n, whole.last.term))
	case choice, *union:
		return truthOf(e.byCases(whole, nil, x, func(option value.Value) (value.Value, error) {
			return truthValueOf(e.membership(item, option, x)), nil
		}))
	case *value.Set:
		if first, last, isRange := whole.Range(); isRange && isInteger(item) {
			if n := e.comparand(item); e.terms.Values(n).Len() > term.MaxNarrow {
				return e.terms.Between(n, first, last)
			}
		}
	}
	if parts, _ := value.Parts(whole); slices.ContainsFunc(parts, holdsUnknown) {
		ways := make([]term.Formula, len(parts))
		for i, part := range parts {
			// `in` accepts any value, so a part of another kind is just not equal.
			if ways[i] = term.False; canEqual(item, part) {
				ways[i], _ = e.relate(value.Equal, item, part, x)
			}
		}
		return e.terms.Or(ways...)
	}
	within, _ := whole.(value.Sequence)
	return truthOf(e.expand(item, within, x, func(option value.Value) (value.Value, error) {
		found, err := value.Contains(whole, option)
		return value.Bool(found), err
	}))
}

// checkComparable refuses an unknown key that is of another kind than all the keys.
func checkComparable(key value.Value, keys value.Sequence) error {
	for i := range keys.Len() {
		if canEqual(key, keys.At(i)) {
			return nil
		}
	}
	if keys.Len() == 0 || key == undefined {
		return nil
	}
	return fmt.Errorf("this is %s, and each key is %s", value.Describe(key), value.Describe(keys.At(0)))
}
