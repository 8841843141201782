package describe

import (
	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/value"
)

// Remainder is the values that are left to a variable. Codes is nil for a wide integer that has several.
type Remainder struct {
	Codes     []int64
	Low, High int64
}

// Remaining gives what is left to each variable by all the facts that follow.
func Remaining(m *model.Model, consequences []term.Formula) func(term.Var) Remainder {
	facts := map[term.Var][]model.Fact{}
	for _, f := range consequences {
		fact, _ := m.Fact(f)
		facts[fact.Var] = append(facts[fact.Var], fact)
	}
	return func(v term.Var) Remainder { return remainder(m, v, facts[v]) }
}

func remainder(m *model.Model, v term.Var, facts []model.Fact) Remainder {
	domain, excluded := m.Terms.Domain(v), map[int64]bool{}
	left := Remainder{Low: domain.Low, High: domain.High}
	for _, fact := range facts {
		switch fact.Relation {
		case value.Equal:
			left.Low, left.High = fact.Code, fact.Code
		case value.GreaterOrEqual:
			left.Low = fact.Code
		case value.LessOrEqual:
			left.High = fact.Code
		default:
			excluded[fact.Code] = true
		}
	}
	switch {
	case left.Low == left.High:
		left.Codes = []int64{left.Low}
	case !m.SymbolOf(v).Wide():
		for i := range domain.Len() {
			if !excluded[domain.At(i)] {
				left.Codes = append(left.Codes, domain.At(i))
			}
		}
		left.Low, left.High = left.Codes[0], left.Codes[len(left.Codes)-1]
	}
	return left
}
