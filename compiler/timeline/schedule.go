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
	sole       term.SoleVars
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
			isTimed[id] = isTimed[id] || slices.ContainsFunc(node.Operands(), func(operand term.ID) bool { return isTimed[operand] })
		})
		return isTimed[unit.Formula.ID()]
	})
}
