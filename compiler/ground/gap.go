package ground

import (
	"slices"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// A gap is what data has in the place of a number, such as the null of an empty cell. If an unknown could
// pick one and leave a sum without a value, the solver would quietly avoid that choice. So it is a mistake.

// withGaps notes where an item that was looked up is no number, although others are.
func (e *Evaluator) withGaps(item value.Value) value.Value { return e.withGapsWhere(term.True, item) }

// withGapsWhere is withGaps for an item that comes from data only where f holds.
func (e *Evaluator) withGapsWhere(f term.Formula, item value.Value) value.Value {
	c, ok := item.(choice)
	if !ok || f == term.False {
		return item
	}
	var gaps []int64
	for i := range c.among.Len() {
		if !isInteger(c.among.At(i)) {
			gaps = append(gaps, int64(i))
		}
	}
	if 0 < len(gaps) && len(gaps) < c.among.Len() {
		c.gapless = e.terms.And(append(slices.Clone(e.guards), f, c.defined, e.terms.Among(c.place, gaps))...).Not()
	}
	return c
}

// gapIn holds where the value v of a branch x may be a gap. A `null` that is written out is meant.
func gapIn(x syntax.Expr, v value.Value) term.Formula {
	if c, ok := v.(choice); ok {
		return c.gapless.Not()
	}
	_, isWritten := x.(*syntax.Literal)
	return term.Truth(!isWritten && (v.Kind() == value.KindNull || v.Kind() == value.KindText))
}

// refuseGaps is for values that are used as numbers. A gap that the unknowns can reach is as bad as a missing key.
func (e *Evaluator) refuseGaps(at syntax.Expr, values ...value.Value) {
	for _, v := range values {
		if c, ok := v.(choice); ok && c.gapless != term.True {
			if reached := e.reach(c.gapless.Not(), at); reached != nil {
				e.check(at, value.Misusedf("the unknowns can lead to %s here, where a number is needed; "+
					"mend the data, or rule that case out with a condition before this", Under(reached, c)))
			}
		}
	}
}
