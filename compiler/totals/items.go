package totals

import (
	"cmp"
	"slices"

	"github.com/thus-lang/thus/compiler/term"
)

// Item is the choice of one variable that does best in a Sum.
type Item struct {
	Fact term.Formula
	// Net is what it adds to the amounts of the supply, less what it adds to those of the need. Own is the goal's part in that.
	Net, Own int64
	// Taken is false if it is no better than a choice that adds nothing to any amount.
	Taken bool
}

// Finding is a fact whose opposite would add at least Loss to the shortfall of a Sum.
type Finding struct {
	Fact term.Formula
	Loss int64
}

// option is a value that the pins leave to a group, and what the parts of the sum come to with it.
type option struct {
	id    term.ID
	value int64 // of that term
	worth int64
}

// options lists the values of a choice, or else the two ends of an interval.
func (b *balance) options(group int) (options []option) {
	ids, bounds := b.groups[group], b.bounds[group]
	if id := ids[0]; len(ids) == 1 {
		return slices.Compact([]option{{id, bounds[0].low, bounds[0].low * b.weights[id]}, {id, bounds[0].high, bounds[0].high * b.weights[id]}})
	}
	for i, id := range ids {
		if bounds[i].high == 1 {
			options = append(options, option{id, 1, b.weights[id]})
		}
	}
	return options
}

// fact says that a term has a value. It is False unless the term is a variable, or one's value.
func (t *Tally) fact(id term.ID, k int64) term.Formula {
	switch node := t.terms.Node(id); {
	case node.Op == term.OpAtom || node.Op == term.OpVariable:
		return t.terms.Has(node.Var(), k)
	case len(t.groups[t.groupOf[id]]) > 1:
		return id.Formula()
	}
	return term.False
}

// items has the best choice of each variable that the sum counts. Where that adds nothing to any amount, it has the next best.
func (b *balance) items(goal int) (items []Item) {
	own, base, ownBase := map[term.ID]int64{}, make([]int64, len(b.groups)), make([]int64, len(b.groups))
	for i, e := range b.entries {
		if b.times[i] == 0 {
			continue
		}
		for _, p := range e.parts {
			if i == goal {
				own[p.id] += b.times[i] * p.weight
			}
		}
		for group, shift := range b.shifts(e) {
			if base[group] += b.times[i] * shift; i == goal {
				ownBase[group] = b.times[i] * shift
			}
		}
	}
	for group, ids := range b.groups {
		if goal != noGoal && b.entries[goal].Amount.ID() == ids[0] {
			continue // the goal's own unknown, which some statement sets equal to the rest
		}
		var choices []Item
		options := b.options(group)
		if len(options) == 2 && options[0].value == 0 && options[1].worth >= 0 {
			options[1].value, options[1].worth = 1, b.weights[options[1].id] // of an integer, one stands for all
		}
		for _, o := range options {
			item := Item{Fact: b.fact(o.id, o.value), Net: o.worth + base[group], Own: own[o.id]*o.value + ownBase[group]}
			if item.Fact != term.False && (item.Net != 0 || item.Own != 0) {
				item.Taken = item.Net != 0 && o.worth == b.least(group)
				choices = append(choices, item)
			}
		}
		if len(choices) > 0 {
			items = append(items, slices.MinFunc(choices, func(x, y Item) int { return cmp.Compare(x.Net, y.Net) }))
		}
	}
	return items
}

// shifts undoes a term's way of counting denials: it has the days that Ann works as 28 less those that she is off.
// It gives what each group has of that constant, in the row's sign, or nil if the constant is too small for that.
func (t *Tally) shifts(e tallied) map[int]int64 {
	sign, weights, shifts := signOf(e.Limit), map[term.ID]int64{}, map[int]int64{}
	for _, p := range e.parts {
		weights[p.id] += sign * p.weight
	}
	constant := e.Bound - sign*e.limit
	for _, group := range e.groups {
		var lowest int64
		for _, id := range t.groups[group] {
			if !t.terms.Op(id).IsNumber() {
				lowest = min(lowest, weights[id])
			}
		}
		shifts[group], constant = -sign*lowest, constant+lowest
	}
	if constant < 0 {
		return nil
	}
	return shifts
}

// findings lists what the variables cannot be, since the sum has too little to spare.
func (b *balance) findings(isNamed func(term.ID) bool) (findings []Finding) {
	spare := -b.excess
	for group, ids := range b.groups {
		options, least := b.options(group), b.least(group)
		if len(options) < 2 || !isNamed(ids[0]) {
			continue
		}
		lost := slices.DeleteFunc(slices.Clone(options), func(o option) bool { return o.worth-least <= spare })
		if len(lost) == 0 {
			continue
		}
		switch id, weight := ids[0], b.weights[ids[0]]; {
		case b.terms.Op(id) == term.OpVariable && weight > 0:
			room := spare / weight
			findings = append(findings, Finding{b.terms.AtMost(term.Number(id), options[0].value+room), (room + 1) * weight})
		case b.terms.Op(id) == term.OpVariable:
			room := spare / -weight
			findings = append(findings, Finding{b.terms.AtLeast(term.Number(id), options[1].value-room), (room + 1) * -weight})
		case len(ids) > 2 && len(lost) == len(ids)-1:
			left := options[slices.IndexFunc(options, func(o option) bool { return o.worth == least })]
			findings = append(findings, Finding{left.id.Formula(), slices.MinFunc(lost, func(x, y option) int { return cmp.Compare(x.worth, y.worth) }).worth - least})
		default:
			for _, o := range lost {
				findings = append(findings, Finding{b.fact(o.id, o.value).Not(), o.worth - least})
			}
		}
	}
	return findings
}
