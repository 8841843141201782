package ground

import (
	"slices"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// A gap is an item of data that an operation cannot take, such as the null of an empty cell in a sum. If that
// only left the term without a value, the solver would quietly avoid the item. So it is a mistake, if the
// unknowns can reach it past the guards. The values that an author lists for an unknown are not data.

// asData notes that a choice was picked from data where f holds.
func (e *Evaluator) asData(v value.Value, f term.Formula) value.Value {
	if c, ok := v.(choice); ok && f != term.False {
		c.authored = e.terms.And(append(slices.Clone(e.guards), f)...).Not()
		return c
	}
	return v
}

// isData holds where the value v of a branch x is data. A `null` that is written out is not.
func isData(x syntax.Expr, v value.Value) term.Formula {
	if c, ok := v.(choice); ok {
		return c.authored.Not()
	}
	_, isWritten := x.(*syntax.Literal)
	return term.Truth(!isWritten && !isUnknown(v))
}

// byCasesOfData is byCases for a choice that may be data.
func (e *Evaluator) byCasesOfData(c choice, at syntax.Expr, op operation) value.Value {
	var gaps []int64
	mistakes := map[int64]error{}
	place := number{term: c.place, defined: c.defined}
	result := e.tabulate(place, e.valuesOf(c.place, nil), at, func(k int64) value.Value {
		e.step()
		result := undefined
		err := e.try(func() {
			if v, err := op(c.among.At(int(k))); err == nil {
				result = v
			} else if !leavesUndefined(err) {
				e.check(at, err)
			}
		})
		switch {
		case isMistake(err):
			gaps, mistakes[k] = append(gaps, k), err
		case err != nil:
			panic(failure{err})
		}
		return result
	})
	if gaps == nil {
		return result
	}
	reached := e.reach(e.terms.And(c.authored.Not(), c.defined, e.terms.Among(c.place, gaps)), at)
	if reached == nil {
		return result
	}
	k, _ := reached.Number(c.place)
	mistake := source.At(at.Where(), mistakes[k])
	if note := (source.Note{Message: gapAdvice}); !slices.Contains(mistake.Notes, note) { // as it is if two choices meet
		mistake.Notes = append(mistake.Notes, note)
	}
	panic(failure{mistake})
}

const gapAdvice = "the unknowns can lead to that item here; mend the data, or rule it out with a condition before this"
