package totals

import (
	"context"
	"math"
	"slices"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/source"
)

// Sum is some multiples of limits, added up. The lower limits among the shares come to a need, and the upper ones to
// a supply. What is counted for the need exceeds what is counted for the supply by at most Rest, whatever values the Pins
// leave to the variables. If the need is more than the supply and Rest together, that is a shortage.
type Sum struct {
	Shares []Share
	Pins   []Pin
	Rest   int64
	// Priced is true if the first share is a goal. Each other then has a rate: its Times over the goal's.
	Priced bool
	// Items show how the choices come to the Rest, as far as each is of one variable.
	Items []Item
	// Findings are facts whose opposites would make a shortage.
	Findings []Finding
}

// Shortfall is the need, less the supply and the Rest.
func (s *Sum) Shortfall() int64 {
	short := -s.Rest
	for _, share := range s.Shares {
		short -= signOf(share.Limit) * share.Times * share.Bound
	}
	return short
}

// Units lists the statements that the proof rests on, each once.
func (s *Sum) Units() (units []*model.Unit) {
	seen := map[*model.Unit]bool{}
	note := func(unit *model.Unit) {
		if !seen[unit] {
			seen[unit], units = true, append(units, unit)
		}
	}
	for _, share := range s.Shares {
		note(share.Unit)
		for _, unit := range share.With {
			note(unit)
		}
	}
	for _, pin := range s.Pins {
		note(pin.Unit)
	}
	return units
}

// scales are tried in turn as the largest multiple in a sum. A fraction keeps only the rows with the largest shares.
var scales = []float64{0.55, 0.7, 1, 1.49, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 15, 16, 20, 24, 40, 60, 120, 1000, 30000}

const (
	// firstRounding is the step of the descent at which its shares are first rounded. Each later try waits twice as long.
	firstRounding = 16
	// patience is the tries for a sum in which each limit counts once, after one with multiples is known.
	patience = 4
)

// Plainest looks for a shortage whose multiples are small, within about that many multiplications.
func (t *Tally) Plainest(ctx context.Context, work int64) *Sum {
	shortage, _ := t.shortage(ctx, func(*model.Unit) bool { return true }, work, patience)
	return shortage
}

// Any looks for a shortage among the statements that are in force, and says how many multiplications that took.
func (t *Tally) Any(ctx context.Context, inForce func(*model.Unit) bool, work int64) (_ *Sum, spent int64) {
	return t.shortage(ctx, inForce, work, 1)
}

// shortage tries first without clauses, which blur the totals.
func (t *Tally) shortage(ctx context.Context, inForce func(*model.Unit) bool, work int64, tries int) (_ *Sum, spent int64) {
	b := t.newBalance(func(pin Pin) bool { return inForce(pin.Unit) })
	for _, withClauses := range []bool{false, true} {
		var rows []int
		for i, e := range t.entries {
			if inForce(e.Unit) && (withClauses || e.Form != Clause) {
				rows = append(rows, i)
			}
		}
		if len(rows) > 0 && b.descend(ctx, rows, work-b.spent/2, tries) {
			b.simplify()
			return b.proof(noGoal), b.spent
		}
	}
	return nil, b.spent
}

// balance is a sum of multiples of a Tally's rows.
type balance struct {
	*Tally
	inForce func(Pin) bool
	bounds  [][]interval // by group
	times   []int64      // by entry
	weights map[term.ID]int64
	// excess is the least by which the sum exceeds its limit. If it is positive, there is no solution.
	excess int64
	spent  int64
}

func (t *Tally) newBalance(inForce func(Pin) bool) *balance {
	b := &balance{Tally: t, times: make([]int64, len(t.entries)), weights: map[term.ID]int64{}, inForce: inForce}
	for group := range t.groups {
		b.bounds = append(b.bounds, t.pinned(group, inForce))
	}
	return b
}

// descend looks for multiples of the rows that have an excess, the smaller the better.
func (b *balance) descend(ctx context.Context, rows []int, work int64, tries int) bool {
	d := b.relaxed(rows).newDescent()
	var best []int64
	for step, round := 1, int64(2*len(d.entries)+1); work > 0 && tries > 0 && ctx.Err() == nil; step++ {
		broken, margin := d.measure()
		if work, b.spent = work-round, b.spent+round; broken < slightlyBroken {
			break
		}
		if margin > 0 && step >= firstRounding && (step&(step-1) == 0 || work <= 0) {
			if b.round(rows, d.shares[:len(rows)]) && (best == nil || slices.Max(b.times) < slices.Max(best)) {
				best = slices.Clone(b.times)
			}
			if best != nil && slices.Max(best) == 1 {
				break
			} else if best != nil {
				tries--
			}
		}
		d.advance()
	}
	for i, times := range best {
		b.set(i, times)
	}
	return best != nil
}

// relaxed has the rows, and after them the rule that each variable in them has one value.
func (b *balance) relaxed(rows []int) *Constraints {
	c, used := &Constraints{known: known{b.terms, map[term.ID]interval{}}}, make([]bool, len(b.groups))
	for _, i := range rows {
		c.rows = append(c.rows, b.entries[i].row)
		for _, group := range b.entries[i].groups {
			used[group] = true
		}
	}
	for group, ids := range b.groups {
		var all row
		for i, id := range ids {
			c.intervals[id], all.parts, all.limit = b.bounds[group][i], append(all.parts, part{id, 1}), 1
		}
		if used[group] && len(ids) > 1 {
			c.rows = append(c.rows, all, row{}.minus(all))
		}
	}
	return c
}

// round makes whole multiples of the shares, at the least scale that leaves an excess.
func (b *balance) round(rows []int, shares []float64) bool {
	largest := slices.Max(shares)
	return largest > 0 && slices.ContainsFunc(scales, func(scale float64) bool {
		for k, i := range rows {
			b.set(i, int64(math.Round(scale*shares[k]/largest)))
		}
		return b.excess > 0
	})
}

// set changes how many times a row is added.
func (b *balance) set(i int, times int64) {
	e, change := &b.entries[i], times-b.times[i]
	if change == 0 {
		return
	}
	b.excess -= b.least(e.groups...) + change*e.limit
	for _, p := range e.parts {
		b.weights[p.id] += change * p.weight
	}
	b.excess, b.times[i] = b.excess+b.least(e.groups...), times
}

// least is the least that some groups add to the sum.
func (b *balance) least(groups ...int) (total int64) {
	for _, group := range groups {
		ids, bounds := b.groups[group], b.bounds[group]
		least, possible := bounds[0].times(b.weights[ids[0]]).low, false
		for i := 0; i < len(ids) && len(ids) > 1; i++ {
			if weight := b.weights[ids[i]]; bounds[i].high == 1 && (!possible || weight < least) {
				least, possible = weight, true
			}
		}
		total += least
	}
	return total
}

// simplify leaves out whole statements while there is any excess, the last first, and single rows
// while the excess is as large. So the whole of a shortage is told, and not just enough of it.
func (b *balance) simplify() {
	type family struct {
		at    source.Span
		upper bool
	}
	members, order := map[family][]int{}, []family{}
	for i, e := range slices.Backward(b.entries) {
		if f := (family{e.Unit.At, e.Upper}); b.times[i] > 0 {
			if members[f] = append(members[f], i); len(members[f]) == 1 {
				order = append(order, f)
			}
		}
	}
	for _, f := range order {
		b.dropIfSpare(members[f], 1)
	}
	for i := range slices.Backward(b.entries) {
		b.dropIfSpare([]int{i}, b.excess)
	}
}

func (b *balance) dropIfSpare(rows []int, leastExcess int64) {
	before := make([]int64, len(rows))
	for k, i := range rows {
		before[k] = b.times[i]
		b.set(i, 0)
	}
	if b.excess < leastExcess {
		for k, i := range rows {
			b.set(i, before[k])
		}
	}
}

// proof gives the sum with as few pins as it needs, and uses the balance up.
func (b *balance) proof(goal int) *Sum {
	s := &Sum{Rest: -b.excess, Priced: goal != noGoal, Items: b.items(goal)}
	for i, e := range b.entries {
		if times := b.times[i]; times > 0 {
			s.Shares, s.Rest = append(s.Shares, b.share(e, times)), s.Rest-signOf(e.Limit)*times*e.Bound
		}
	}
	for group, ids := range b.groups {
		least, spare := b.least(group), map[Pin]bool{}
		for _, pin := range b.pins[b.sole.Of(ids[0])] {
			if !b.inForce(pin) {
				continue
			}
			spare[pin] = true
			if b.bounds[group] = b.pinned(group, func(p Pin) bool { return b.inForce(p) && !spare[p] }); b.least(group) != least {
				spare[pin], s.Pins = false, append(s.Pins, pin)
			}
		}
	}
	slices.SortStableFunc(s.Pins, func(a, b Pin) int { return a.Unit.Number - b.Unit.Number })
	return s
}
