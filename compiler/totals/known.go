package totals

import (
	"math"
	"slices"

	"github.com/thus-lang/thus/compiler/term"
)

// known holds the bounds that single constraints put on terms. Adding up blurs
// the exceptions in a statement, such as the one nurse who is away for a week or
// works part time, so each constraint is first made as tight as these allow.
type known struct {
	terms     *term.Store
	intervals map[term.ID]interval
}

type interval struct{ low, high int64 }

func exactly(k int64) interval { return interval{k, k} }

// times is the interval of a multiple.
func (i interval) times(weight int64) interval {
	return interval{min(weight*i.low, weight*i.high), max(weight*i.low, weight*i.high)}
}

func newKnown(terms *term.Store, constraints []constraint) known {
	k := known{terms, map[term.ID]interval{}}
	var unequal []term.Node
	for _, c := range constraints {
		k.narrow(c.ID(), truthOf(c.Formula))
		switch node := terms.Node(c.ID()); {
		case node.Op == term.OpAtMost && c.Negated():
			k.narrow(node.Numbers[0].ID(), interval{node.Ints[0] + 1, math.MaxInt64})
		case node.Op == term.OpAtMost:
			k.narrow(node.Numbers[0].ID(), interval{math.MinInt64, node.Ints[0]})
		case node.Op == term.OpEqual && c.Negated():
			unequal = append(unequal, node)
		case node.Op == term.OpEqual:
			k.narrow(node.Numbers[0].ID(), exactly(node.Ints[0]))
		}
	}
	for _, node := range unequal {
		id := node.Numbers[0].ID()
		switch i := k.bounds(id); node.Ints[0] {
		case i.low:
			k.narrow(id, interval{i.low + 1, i.high})
		case i.high:
			k.narrow(id, interval{i.low, i.high - 1})
		}
	}
	return k
}

// narrow ignores a bound that leaves no value: the solver sees so plain a contradiction by itself.
func (k known) narrow(id term.ID, to interval) {
	old := k.bounds(id)
	if both := (interval{max(old.low, to.low), min(old.high, to.high)}); both != old && both.low <= both.high {
		k.intervals[id] = both
	}
}

// bounds encloses the value of a term. A formula counts 1 if it holds.
func (k known) bounds(id term.ID) interval {
	if id == term.True.ID() {
		return exactly(1)
	}
	if i, noted := k.intervals[id]; noted {
		return i
	}
	if node := k.terms.Node(id); len(node.Numbers) == 1 && len(node.Formulas) == 0 {
		if i, noted := k.intervals[node.Numbers[0].ID()]; noted && i.low == i.high {
			return exactly(k.terms.Compute(id, soleOperand(i.low)))
		} else if noted && node.Op == term.OpEqual && (node.Ints[0] < i.low || node.Ints[0] > i.high) {
			return exactly(0)
		}
	}
	low, high := k.terms.Bounds(term.Number(id))
	return interval{low, high}
}

// soleOperand is the term.Operands of a node that has one number and no formula.
type soleOperand int64

func (soleOperand) Holds(term.Formula) bool   { return false }
func (o soleOperand) Value(term.Number) int64 { return int64(o) }

// exclusive reports whether no two of the different formulas can hold: they are
// values of one number, or a constraint says just that.
func (k known) exclusive(formulas []term.Formula) bool {
	first := k.terms.Node(formulas[0].ID())
	if !slices.ContainsFunc(formulas, func(f term.Formula) bool {
		node := k.terms.Node(f.ID())
		return f.Negated() || node.Op != term.OpEqual || node.Numbers[0] != first.Numbers[0]
	}) {
		return true
	}
	count := k.terms.Count(formulas...)
	atMostOne := k.terms.AtMost(count, 1)
	return k.bounds(count.ID()).high <= 1 || k.bounds(atMostOne.ID()) == truthOf(atMostOne)
}

// truthOf is the value of f's node where f holds.
func truthOf(f term.Formula) interval {
	if f.Negated() {
		return exactly(0)
	}
	return exactly(1)
}

// partsOf splits sign * n.
func (k known) partsOf(n term.Number, sign int64) (parts []part, constant int64) {
	node := k.terms.Node(n.ID())
	if node.Op != term.OpSum {
		return []part{{n.ID(), sign}}, 0
	}
	formulaWeights, numberWeights, constant := node.Linear()
	for i, f := range node.Formulas {
		parts = append(parts, part{f.ID(), sign * formulaWeights[i]})
	}
	for i, operand := range node.Numbers {
		parts = append(parts, part{operand.ID(), sign * numberWeights[i]})
	}
	return parts, sign * constant
}

func (k known) within(parts []part, magnitude int64) bool {
	return !slices.ContainsFunc(parts, func(p part) bool {
		low, high := k.terms.Bounds(term.Number(p.id))
		return max(p.weight, -p.weight) > magnitude/max(1, -low, high)
	})
}
