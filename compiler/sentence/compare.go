package sentence

import (
	"cmp"
	"slices"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/solver/logic"
)

// partsOf gives factor * n as a constant and parts, each with its options in ascending order.
func (t *Translator) partsOf(n term.Number, factor int64) (parts [][]option, constant int64) {
	add := func(weight int64, options ...option) {
		scaled := make([]option, len(options))
		for i, o := range options {
			scaled[i] = option{factor * weight * o.value, o.when}
		}
		if factor*weight < 0 {
			slices.Reverse(scaled)
		}
		parts = append(parts, scaled)
	}
	node := t.terms.Node(n.ID())
	if node.Op != term.OpSum {
		add(1, t.options(n)...)
		return parts, 0
	}
	formulaWeights, numberWeights, constant := node.Linear()
	for i, f := range node.Formulas {
		add(formulaWeights[i], option{0, t.formula(f.Not())}, option{1, t.formula(f)})
	}
	for i, part := range node.Numbers {
		add(numberWeights[i], t.options(part)...)
	}
	return parts, factor * constant
}

func (t *Translator) equal(n term.Number, k int64, holds bool) *logic.Sentence {
	switch {
	case !holds:
		return t.compare(n, 1, value.NotEqual, k)
	case len(t.terms.Node(n.ID()).Formulas) > 0 && t.terms.Op(n.ID()) == term.OpSum:
		// The two bounds of a count give the clauses that people write by hand.
		return logic.And(t.atMost(n, k-1, false), t.atMost(n, k, true))
	}
	return t.compare(n, 1, value.Equal, k)
}

func (t *Translator) atMost(n term.Number, k int64, holds bool) *logic.Sentence {
	if holds {
		return t.compare(n, 1, value.LessOrEqual, k)
	}
	return t.compare(n, -1, value.LessOrEqual, -k-1)
}

// comparison relates a sum to a target, one part at a time: whichever value the
// first part has, the others must stand in the relation to what is left.
type comparison struct {
	*Translator
	relation    value.Relation
	parts       [][]option
	least, most []int64 // of the parts from each one on
	tails       map[[2]int64]*logic.Sentence
}

func (t *Translator) compare(n term.Number, factor int64, relation value.Relation, k int64) *logic.Sentence {
	parts, constant := t.partsOf(n, factor)
	if t.err != nil {
		return truth(false)
	}
	// The parts that vary most go first, which soonest settles the rest.
	spread := func(part []option) int64 { return part[len(part)-1].value - part[0].value }
	slices.SortStableFunc(parts, func(a, b []option) int { return cmp.Compare(spread(b), spread(a)) })
	c := comparison{
		Translator: t, relation: relation, parts: parts, tails: map[[2]int64]*logic.Sentence{},
		least: make([]int64, len(parts)+1), most: make([]int64, len(parts)+1),
	}
	for i, part := range slices.Backward(parts) {
		c.least[i], c.most[i] = c.least[i+1]+part[0].value, c.most[i+1]+part[len(part)-1].value
	}
	return c.tail(0, k-constant)
}

func (c *comparison) admits(total, target int64) bool {
	if c.relation == value.LessOrEqual {
		return total <= target
	}
	return total == target == (c.relation == value.Equal)
}

// tail says that the parts from the first-th on stand in the relation to the target.
func (c *comparison) tail(first int, target int64) *logic.Sentence {
	least, most := c.least[first], c.most[first]
	if target < least || target > most || least == most || target == most && c.relation == value.LessOrEqual {
		return truth(c.admits(least, target))
	}
	key := [2]int64{int64(first), target}
	if c.tails[key] == nil {
		if !c.spend(3 * len(c.parts[first])) {
			return truth(false)
		}
		c.tails[key] = c.branch(first, target)
	}
	return c.tails[key]
}

func (c *comparison) branch(first int, target int64) *logic.Sentence {
	var parts []*logic.Sentence
	if first == len(c.parts)-1 && c.relation == value.Equal {
		for _, o := range c.parts[first] {
			if o.value == target {
				parts = append(parts, o.when)
			}
		}
		return logic.Or(parts...)
	}
	for i, o := range c.parts[first] {
		rest := c.tail(first+1, target-o.value)
		if i > 0 || c.relation != value.LessOrEqual { // what the lowest value asks of the rest, every value does
			rest = logic.Or(logic.Not(o.when), rest)
		}
		parts = append(parts, rest)
	}
	slices.Reverse(parts)
	return logic.And(parts...)
}
