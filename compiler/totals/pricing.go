package totals

import (
	"context"
	"maps"
	"math"
	"slices"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/value"
)

// Pricing bounds a goal, such as a budget, as an economist would: each other limit gets a rate, and
// no choice does better than those rates allow. It is one case of a proof, and never changes.
type Pricing struct {
	*Tally
	model *model.Model
	goal  int // its entry, or noGoal
	// classes has a number for each entry. Those of one class get one rate, which keeps a sum short to tell and quick to find.
	classes []int
	// familySizes counts, for each entry that the model has, those that were in its class at first.
	familySizes []int

	watchers map[term.Var][]*exclusion
	because  map[Pin][]Pin // of those that are implied
}

const noGoal = -1

// IsBudget reports whether a statement could be the goal of a Pricing: it has one limit, on a sum of unlike amounts.
func IsBudget(terms *term.Store, unit *model.Unit) bool {
	if len(unit.Limits) != 1 {
		return false
	}
	parts, _ := known{terms: terms}.partsOf(unit.Limits[0].Amount, 1)
	return len(parts) > 1 && slices.ContainsFunc(parts, func(p part) bool {
		return terms.Op(p.id) == term.OpTable || p.weight != parts[0].weight && p.weight != -parts[0].weight
	})
}

// NewPricing reads the statements of m. The goal, which may be nil, is one of them.
func NewPricing(ctx context.Context, m *model.Model, goal *model.Unit) *Pricing {
	p := &Pricing{Tally: newTally(ctx, m, func(unit *model.Unit) bool { return unit.Kind != model.Given }), model: m, goal: noGoal, because: map[Pin][]Pin{}}
	p.watch()
	p.imply(slices.Sorted(maps.Keys(p.pins)))
	if goal != nil && len(goal.Limits) == 1 {
		p.goal = slices.IndexFunc(p.entries, func(e tallied) bool { return e.Unit == goal })
	}
	if p.goal != noGoal { // it is the first share of every sum
		p.entries, p.goal = slices.Concat(p.entries[p.goal:p.goal+1], p.entries[:p.goal], p.entries[p.goal+1:]), 0
	}
	p.readCliques(m.Units)
	p.lift()
	defined := map[term.ID]bool{}
	for i := 0; i < len(p.entries) && ctx.Err() == nil; i++ {
		for _, part := range p.entries[i].parts {
			if e := p.entries[i]; !defined[part.id] && p.sole.Of(part.id) == term.SeveralVars {
				defined[part.id] = true
				p.define(e.Unit, e.Formula, part.id)
			}
		}
	}
	type family struct {
		at    source.Span
		upper bool
		form  Form
		goal  bool
	}
	families := map[family]int{}
	for i, e := range p.entries {
		p.entries[i] = p.spelt(e) // an integer may have turned out to be asked about value by value
		p.classes = append(p.classes, numberOf(families, family{e.Unit.At, e.Upper, e.Form, i == p.goal}))
	}
	sizes := make([]int, len(families))
	for _, class := range p.classes {
		sizes[class]++
	}
	for _, class := range p.classes {
		p.familySizes = append(p.familySizes, sizes[class])
	}
	return p
}

func (p *Pricing) define(unit *model.Unit, f term.Formula, id term.ID) {
	k := known{terms: p.terms}
	for _, r := range k.meaning(id) {
		if len(r.parts) > 0 && k.within(r.parts, maxTallied) && max(r.limit, -r.limit) < maxTallied {
			p.addRow(unit, f, Meaning, r)
		}
	}
}

// numberOf numbers keys in the order in which they come.
func numberOf[K comparable](numbers map[K]int, key K) int {
	if _, known := numbers[key]; !known {
		numbers[key] = len(numbers)
	}
	return numbers[key]
}

// HasGoal is false if the goal is not linear, or there is none.
func (p *Pricing) HasGoal() bool { return p.goal != noGoal }

// With is the case in which some further statements hold. They speak only of terms that the first had.
func (p *Pricing) With(units ...*model.Unit) *Pricing {
	inner := *p
	inner.Tally, inner.classes = new(*p.Tally), slices.Clip(p.classes)
	inner.entries, inner.exclusions, inner.pins, inner.because = slices.Clip(p.entries), nil, maps.Clone(p.pins), maps.Clone(p.because)
	for _, unit := range units {
		inner.readUnit(unit, false)
		inner.imply([]term.Var{p.sole.Of(unit.Formula.ID())})
	}
	for len(inner.classes) < len(inner.entries) {
		inner.classes = append(inner.classes, len(inner.classes))
	}
	return &inner
}

// Appraisal is what the limits of a case show, even if choices could be split.
type Appraisal struct {
	*Pricing // with the classes that this took
	// Sum is a shortage, or else the best bound on the goal. It is nil if there is neither.
	Sum  *Sum
	Work int64 // multiplications
	*relaxation
}

// Refutes reports whether the Sum is a shortage.
func (a *Appraisal) Refutes() bool { return a.Sum != nil && a.Sum.Shortfall() > 0 }

// Appraise looks for a sum within about so many multiplications.
func (p *Pricing) Appraise(ctx context.Context, work int64) *Appraisal {
	r := p.relax(ctx, work)
	a := &Appraisal{Pricing: new(*p), Work: r.spent, relaxation: r}
	a.classes = r.refined
	b := p.newBalance(everyPin)
	switch {
	case r.infeasible:
		if p.multiply(b, r.shares) {
			b.lower()
			b.simplify()
			a.Sum = b.proof(noGoal)
		}
	case r.shares != nil && p.HasGoal() && p.price(b, r):
		b.lower()
		// A bound that is whole stays so. Any other may lose its fraction, for the sake of fewer rates.
		step := b.times[p.goal] * p.entries[p.goal].Step
		least := b.excess
		if least%step != 0 {
			least = value.FloorDiv(least, step)*step + 1
		}
		for i := len(b.entries) - 1; i > p.goal; i-- {
			b.dropIfSpare([]int{i}, least)
		}
		var findings []Finding
		if b.excess <= 0 {
			findings = b.findings(p.isNamed)
		}
		a.Sum = b.proof(p.goal)
		a.Sum.Findings = findings
	}
	if a.Sum != nil {
		a.Sum.Pins = p.withReasons(a.Sum.Pins)
	}
	return a
}

func everyPin(Pin) bool { return true }

// multiply makes whole multiples of the shares of a shortage, with the least of them as small as it can.
func (p *Pricing) multiply(b *balance, shares []float64) bool {
	largest := slices.Max(shares)
	least := slices.Min(append(slices.DeleteFunc(slices.Clone(shares), func(share float64) bool { return share < largest/finestRate }), largest))
	return least > 0 && slices.ContainsFunc(scales, func(scale float64) bool {
		return scale >= 1 && p.fits(shares, scale/least) && b.setAll(shares, scale/least) > 0
	})
}

// setAll gives each entry its share of a scale, rounded, and returns the excess.
func (b *balance) setAll(shares []float64, scale float64) int64 {
	for i, share := range shares {
		b.set(i, int64(math.Round(share*scale)))
	}
	return b.excess
}

// price rounds the rates to few decimals. Past two, it adds more only to be exact at three, or to reach the same whole bound.
func (p *Pricing) price(b *balance, r *relaxation) (found bool) {
	goal := p.entries[p.goal]
	exactSoon := !slices.ContainsFunc(r.shares, func(share float64) bool {
		return math.Abs(math.Remainder(share*10*usualRate, 1)) > slightlyOff*usualRate
	})
	for scale := int64(1); scale <= finestRate && p.fits(r.shares, float64(scale)); scale *= 10 {
		found = true
		if reached := float64(b.setAll(r.shares, float64(scale))) / float64(scale); reached >= r.excess-slightExcess || (scale > usualRate || scale == usualRate && !exactSoon) && goal.steps(reached) >= goal.steps(r.excess) {
			break
		}
	}
	return found
}

// steps is the least that a whole excess can be, in steps of the amount.
func (e tallied) steps(excess float64) float64 {
	return math.Ceil(excess/float64(e.Step) - slightExcess)
}

// fits reports whether so many times the shares of the rows are far from overflow.
func (t *Tally) fits(shares []float64, scale float64) bool {
	size := 0.0
	for i, share := range shares {
		for j := 0; j < len(t.entries[i].parts) && share > 0; j++ {
			p := t.entries[i].parts[j]
			bounds := known{terms: t.terms}.bounds(p.id).times(p.weight)
			size += float64((share*scale + 1) * float64(max(-bounds.low, bounds.high, p.weight, -p.weight)+max(t.entries[i].limit, -t.entries[i].limit)))
		}
	}
	return size < maxPricedSum
}

// isNamed reports whether a group's term is an unknown of the model or one's value, of which facts can be told.
func (p *Pricing) isNamed(id term.ID) bool {
	op := p.terms.Op(id)
	if op != term.OpAtom && op != term.OpVariable && len(p.groups[p.groupOf[id]]) == 1 {
		return false
	}
	symbol := p.model.SymbolOf(p.sole.Of(id))
	return symbol != nil && (symbol.Numeric || op != term.OpVariable)
}

// Bound is the nearest that a priced sum lets its goal's amount come, in its Times and then as a whole amount.
func (s *Sum) Bound() (scaled, whole int64) {
	goal, short := s.Shares[0], s.Shortfall()
	sign := signOf(goal.Limit)
	return goal.Times*goal.Bound + sign*short, goal.Bound - sign*goal.Step*value.FloorDiv(-short, goal.Times*goal.Step)
}
