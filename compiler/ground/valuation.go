package ground

import (
	"slices"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/value"
)

// Valuation gives terms their values, as far as it knows them.
type Valuation interface {
	Truth(term.Formula) (holds, known bool)
	Number(term.Number) (n int64, known bool)
}

// Total is the valuation of a solution. A variable declared after it was found
// counts as its least value.
func Total(terms *term.Store, solution term.Assignment) Valuation {
	solution = slices.Clip(solution)
	for v := len(solution); v < terms.Vars(); v++ {
		solution = append(solution, terms.Domain(term.Var(v)).Low)
	}
	return total{terms.Evaluate(solution)}
}

// cachedSolution keeps a valuation for as long as its solution is the last, since making one takes a pass over the model.
type cachedSolution struct {
	of    term.Assignment
	vars  int
	total Valuation
}

func (c *cachedSolution) valuation(terms *term.Store, solution term.Assignment) Valuation {
	same := len(solution) > 0 && len(solution) == len(c.of) && &solution[0] == &c.of[0]
	if !same || c.vars != terms.Vars() {
		*c = cachedSolution{solution, terms.Vars(), Total(terms, solution)}
	}
	return c.total
}

type total struct{ *term.Evaluation }

func (t total) Truth(f term.Formula) (holds, known bool)   { return t.Holds(f), true }
func (t total) Number(n term.Number) (k int64, known bool) { return t.Value(n), true }

// Under gives what v is under a valuation, or nil if it is undefined or not settled.
func Under(valuation Valuation, v value.Value) value.Value {
	ruledOut := func(defined term.Formula) bool {
		holds, known := valuation.Truth(defined)
		return known && !holds
	}
	switch v := v.(type) {
	case formula:
		if holds, known := valuation.Truth(v.term); known {
			return value.Bool(holds)
		}
	case number:
		if n, known := valuation.Number(v.term); known && !ruledOut(v.defined) {
			return value.Int(n)
		}
	case choice:
		if place, known := valuation.Number(v.place); known && !ruledOut(v.defined) {
			return v.among.At(int(place))
		}
	case *union:
		for i, guard := range v.guards {
			if holds, known := valuation.Truth(guard); known && holds {
				return Under(valuation, v.options[i])
			}
		}
	case interval:
		if first, last := Under(valuation, v.first), Under(valuation, v.last); first != nil && last != nil {
			set, _ := value.Through.Apply(first, last)
			return set
		}
	case *ambiguousName:
		return v.members[0]
	default:
		return partsUnder(valuation, v)
	}
	return nil
}

func partsUnder(valuation Valuation, v value.Value) value.Value {
	if !holdsUnknown(v) {
		return v
	}
	settled := true
	result := mapParts(v, func(_ int, part value.Value) value.Value {
		part = Under(valuation, part)
		settled = settled && part != nil
		return part
	})
	if !settled {
		return nil
	}
	return result
}

// termsOf lists the terms on whose values v depends, leaving out the
// conditions under which it is defined.
func termsOf(v value.Value) []term.ID {
	var ids []term.ID
	switch v := v.(type) {
	case formula:
		return []term.ID{v.term.ID()}
	case number:
		return []term.ID{v.term.ID()}
	case choice:
		return []term.ID{v.place.ID()}
	case interval:
		return []term.ID{v.first.term.ID(), v.last.term.ID()}
	case *union:
		for i, guard := range v.guards {
			ids = append(append(ids, guard.ID()), termsOf(v.options[i])...)
		}
	default:
		mapParts(v, func(_ int, part value.Value) value.Value {
			ids = append(ids, termsOf(part)...)
			return part
		})
	}
	return ids
}
