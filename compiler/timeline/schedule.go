// Package timeline shows why a schedule cannot be met, as a planner would: by
// the window of time that each task has, by paths of tasks that follow one
// another, by stretches in which a resource is overloaded, and by cases.
//
// All that a proof knows is bounds: on a time, on the difference of two times,
// and on the values that are left to a choice, such as that of a machine. Gaps,
// pairs of orders and resources each have a way of their own to move those. Any
// other statement is a rule, which cuts off what it cannot hold for (narrow.go).
// What cannot be read at all is left out, and that can only make a schedule
// easier to meet, so a refutation of the rest is one of the model.
//
// The checker (check.go) proves each inference again from the statements' terms.
package timeline

import (
	"slices"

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

// minus is a - b + k, where either may be Zero. No time is near overflow.
func minus(terms *term.Store, a, b term.Number, k int64) term.Number {
	sum := terms.NewSum()
	if sum.AddConstant(k); a != Zero {
		sum.Add(1, a)
	}
	if b != Zero {
		sum.Add(-1, b)
	}
	total, _ := sum.Total()
	return total
}

// withoutConstant splits n into a constant and the rest, which is Zero if there is none.
func withoutConstant(terms *term.Store, n term.Number) (rest term.Number, constant int64) {
	node := terms.Node(n.ID())
	if k, isFixed := terms.Fixed(n); isFixed {
		return Zero, k
	} else if node.Op != term.OpSum {
		return n, 0
	}
	_, _, constant = node.Linear()
	return minus(terms, n, Zero, -constant), constant
}

// isNear reports whether a number is small enough to be a time.
func isNear(terms *term.Store, n term.Number) bool {
	low, high := terms.Bounds(n)
	return max(-low, high) <= latestTime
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

// Schedule is what a model says about times.
type Schedule struct {
	terms *term.Store
	// Each quantity has two sides: 2i is its value, and 2i+1 the negative of that. So every
	// bound is a lower bound, and one rule serves both ends of a window. Quantity 0 is Zero.
	quantities []quantity
	times      []int   // the even sides of those that are single unknowns
	choices    []int   // and of those that are choices
	arcs       [][]arc // by the side that they leave
	gaps       []stated
	pairs      []pair
	resources  []*resource
	rounds     []*round
	rules      []rule
	soleVars   map[term.ID]term.Var
}

// quantity is a time, which has Zero as its first, the difference of two times, or a choice.
// A choice uses only its even side, whose bound has a bit for each value that is ruled out.
type quantity struct {
	first, then term.Number
	ends        [2]int     // the even sides of those
	listed      [2][]int64 // by side: the values of a time in ascending order, if they have gaps
	isStart     bool       // of a task on a resource

	choice term.Var
	values uint64 // all that a choice has

	resources, rules []int // that read it
}

func (q *quantity) isChoice() bool     { return q.values != 0 }
func (q *quantity) isDifference() bool { return q.first != Zero }

// bound says that a side is at least so high.
type bound struct {
	side int
	low  int64
}

// arc says that one side is above another by at least the bound on a difference.
type arc struct{ to, by int }

// stated is a gap that always holds.
type stated struct {
	bound
	source Source
}

// pair says that one of two bounds holds: because a statement says so, or because they are opposites.
type pair struct {
	either  [2]bound
	sources []Source
}

func (s *Schedule) factOf(b bound) Fact {
	switch q := &s.quantities[b.side/2]; {
	case q.isChoice():
		return Fact{Choice: q.choice, Values: q.values &^ uint64(b.low)}
	case b.side%2 == 0:
		return Fact{Gap: Gap{q.first, q.then, b.low}}
	default:
		return Fact{Gap: Gap{q.then, q.first, b.low}}
	}
}

// endsOf gives the two sides whose bounds hold a side down: the earlier time, and the negative of the later.
func (s *Schedule) endsOf(side int) (first, then int) {
	ends := s.quantities[side/2].ends
	return ends[side%2], ends[1-side%2] + 1
}

// taskRank is 2 for the start of a task on a resource, 1 for another time that has a gap to some time, and 0 for a mere amount.
func (s *Schedule) taskRank(side int) int {
	if s.quantities[side/2].isStart {
		return 2
	}
	return min(1, len(s.arcs[side]))
}

// Untimed gives those of some units that speak of no time, though they may of choices and amounts.
func (s *Schedule) Untimed(units []*model.Unit) []*model.Unit {
	isTimed := map[term.ID]bool{}
	for _, side := range s.times {
		isTimed[s.quantities[side/2].then.ID()] = s.taskRank(side) > 0
	}
	walker := s.terms.NewWalker()
	return slices.DeleteFunc(slices.Clone(units), func(unit *model.Unit) bool {
		walker.Walk(unit.Formula.ID(), func(id term.ID, node term.Node) {
			isTimed[id] = isTimed[id] || slices.ContainsFunc(operandsOf(node), func(operand term.ID) bool { return isTimed[operand] })
		})
		return isTimed[unit.Formula.ID()]
	})
}

// What soleVar gives for a term that does not have exactly one.
const noVar, severalVars term.Var = -1, -2

func (s *Schedule) soleVar(id term.ID) term.Var {
	sole, known := s.soleVars[id]
	if known {
		return sole
	}
	node := s.terms.Node(id)
	if sole = noVar; node.Op == term.OpAtom || node.Op == term.OpVariable {
		sole = node.Var()
	}
	for _, operand := range operandsOf(node) {
		if v := s.soleVar(operand); sole == noVar {
			sole = v
		} else if v != noVar && v != sole {
			sole = severalVars
		}
	}
	s.soleVars[id] = sole
	return sole
}

func operandsOf(node term.Node) (ids []term.ID) {
	for _, f := range node.Formulas {
		ids = append(ids, f.ID())
	}
	for _, n := range node.Numbers {
		ids = append(ids, n.ID())
	}
	return ids
}

// tabulator evaluates terms of one variable.
type tabulator struct {
	terms      *term.Store
	assignment term.Assignment
	evaluation *term.Evaluation
}

func newTabulator(terms *term.Store) *tabulator {
	return &tabulator{terms, make(term.Assignment, terms.Vars()), terms.Evaluate(nil)}
}

// tabulate gives the value of a node, 0 or 1 for a formula, for each of some values of its variable.
func (t *tabulator) tabulate(id term.ID, v term.Var, domain term.Domain) []int64 {
	table := make([]int64, domain.Len())
	for i := range table {
		t.assignment[v] = domain.At(int64(i))
		if t.evaluation.Reset(t.assignment); t.terms.Op(id).IsNumber() {
			table[i] = t.evaluation.Value(term.Number(id))
		} else if t.evaluation.Holds(id.Formula()) {
			table[i] = 1
		}
	}
	return table
}
