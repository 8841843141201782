package timeline

import (
	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
)

// Zero stands for time 0 in a Gap, which then is a bound.
const Zero term.Number = 0

// Gap says that Then is at least so much later than First. Each is a variable, or Zero.
type Gap struct {
	First, Then term.Number
	Least       int64
}

// Fact is a Gap or, if it has Values, says that a choice takes one of those.
type Fact struct {
	Gap
	Choice term.Var
	Values uint64 // a bit for each place in its domain
}

// Cases gives the formulas for the values that a fact leaves to its choice, and for the others.
func (f Fact) Cases(terms *term.Store) (left, others []term.Formula) {
	domain := terms.Domain(f.Choice)
	for i := range domain.Len() {
		if has := terms.Has(f.Choice, domain.At(i)); f.Values>>i&1 == 1 {
			left = append(left, has)
		} else {
			others = append(others, has)
		}
	}
	return left, others
}

// Formula is the fact as a term.
func (f Fact) Formula(terms *term.Store) term.Formula {
	if f.Values != 0 {
		left, _ := f.Cases(terms)
		return terms.Or(left...)
	}
	return terms.AtMost(minus(terms, f.First, f.Then, 0), -f.Least)
}

// Implied lists what a fact says of one unknown: each value that it rules out, or the bound itself where the values are many.
func (f Fact) Implied(terms *term.Store) (implied []term.Formula) {
	if f.Values != 0 {
		left, others := f.Cases(terms)
		for _, other := range others {
			implied = append(implied, other.Not())
		}
		return append(implied, terms.Or(left...))
	}
	time := max(f.First, f.Then)
	values := terms.Values(time)
	if min(f.First, f.Then) != Zero || values.Len() > term.MaxNarrow {
		return []term.Formula{f.Formula(terms)}
	}
	for i := range values.Len() {
		if k := values.At(i); time == f.Then && k < f.Least || time == f.First && k > -f.Least {
			implied = append(implied, terms.Is(time, k).Not())
		}
	}
	return implied
}

// Source is the part of a statement that an inference uses.
type Source struct {
	Unit *model.Unit
	// Likewise is true if the statement stands for a row of them, one for each time.
	Likewise bool
	// Legs has the statements that say how long a tour takes, if the part follows from that tour and those.
	Legs []*model.Unit

	formula term.Formula
	// clash narrows a resource to two of its tasks that are too large to run at once.
	clash *[2]term.Task
}

// Formula is what the part says.
func (s Source) Formula(terms *term.Store) term.Formula {
	if s.clash != nil {
		return terms.Apart(s.clash[0], s.clash[1])
	}
	return s.formula
}
