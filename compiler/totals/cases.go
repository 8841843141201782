package totals

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
)

// Case is one side of a split: a fact, or else a limit on an amount that some statement has.
type Case struct {
	model.Limit             // only its Formula, for a fact
	In          *model.Unit // that statement, or nil
}

// Opposite is the other side.
func (c Case) Opposite(terms *term.Store) Case {
	if c.In == nil {
		return FactCase(c.Formula.Not())
	}
	return Case{c.Limit.Opposite(terms), c.In}
}

// Unit states the case, for With.
func (c Case) Unit() *model.Unit {
	unit := &model.Unit{Kind: model.Given, Cost: model.GivenCost, Formula: c.Formula}
	if c.In != nil {
		unit.Limits = []model.Limit{c.Limit}
	}
	return unit
}

// Split tries both sides of some things that the fractions left between two values. It takes the one
// that brings both nearest to a shortage, and gives the side that is nearer. There is none if all came out whole.
func (a *Appraisal) Split(ctx context.Context, work int64) (best Case, exists bool, spent int64) {
	bestScore, gap := -1.0, max(-a.excess, 0)+1
	for _, c := range a.undecided() {
		if exists && spent >= work {
			break
		}
		var gains [2]float64
		for i, side := range []Case{c, c.Opposite(a.terms)} {
			r := a.With(side.Unit()).relax(ctx, work/4)
			if spent, gains[i] = spent+r.spent, max(r.excess-a.excess, 0)/gap; r.refutes() {
				gains[i] = 1
			}
		}
		if gains[1] > gains[0] {
			c = c.Opposite(a.terms)
		}
		if score := float64((gains[0] + leastGain) * (gains[1] + leastGain)); score > bestScore {
			best, bestScore, exists = c, score, true
		}
		if min(gains[0], gains[1]) == 1 {
			break
		}
	}
	return best, exists, spent
}

// IsSplit reports whether the fractions left anything between two values.
func (a *Appraisal) IsSplit() bool { return len(a.undecided()) > 0 }

// undecided lists a few cases whose two sides both rule the point out. Where many like choices are split evenly, only their total tells.
func (a *Appraisal) undecided() []Case {
	type candidate struct {
		Case
		stake float64
	}
	var facts, totals []candidate
	consider := func(to *[]candidate, c func(below int64) Case, value, weight float64) {
		if off := math.Abs(value - math.Round(value)); off > slightlyOff {
			*to = append(*to, candidate{c(int64(math.Floor(value))), float64(off * weight)})
		}
	}
	limit := func(amount term.Number, in *model.Unit, step, base int64) func(int64) Case {
		return func(below int64) Case {
			bound := base + below*step
			return Case{model.Limit{Amount: amount, Upper: true, Bound: bound, Formula: a.terms.AtMost(amount, bound)}, in}
		}
	}
	weights, seen := map[term.ID]float64{}, map[term.ID]bool{}
	for _, e := range a.entries {
		for _, p := range e.parts {
			weights[p.id] += math.Abs(float64(p.weight))
		}
	}
	for i := 0; i < len(a.entries) && a.point != nil; i++ {
		e := a.entries[i]
		if i != a.goal && e.Form == Total && e.Unit.Kind != model.Given && len(e.Unit.Limits) == 1 && len(e.groups) > 1 && !seen[e.Amount.ID()] {
			seen[e.Amount.ID()] = true
			steps := float64(signOf(e.Limit)) * (e.valueAt(a.point) - float64(e.limit)) / float64(e.Step)
			if !IsBudget(a.terms, e.Unit) {
				consider(&totals, limit(e.Amount, e.Unit, e.Step, e.Bound), steps, 1)
			}
		}
		for _, p := range e.parts {
			switch op := a.terms.Op(p.id); {
			case seen[p.id]:
			case op == term.OpMax || op == term.OpMin:
				consider(&totals, limit(term.Number(p.id), e.Unit, 1, 0), a.point[p.id], 2)
			case !a.isNamed(p.id):
			case op == term.OpVariable:
				consider(&facts, func(below int64) Case { return FactCase(a.terms.AtMost(term.Number(p.id), below)) }, a.point[p.id], weights[p.id])
			default:
				consider(&facts, func(int64) Case { return FactCase(p.id.Formula()) }, a.point[p.id], weights[p.id])
			}
			seen[p.id] = true
		}
	}
	var cases []Case
	for _, candidates := range [][]candidate{totals, facts} {
		slices.SortStableFunc(candidates, func(x, y candidate) int { return cmp.Compare(y.stake, x.stake) })
		for _, c := range candidates[:min(len(candidates), mostProbed)] {
			cases = append(cases, c.Case)
		}
	}
	return cases
}

// FactCase is the case that a fact holds.
func FactCase(f term.Formula) Case { return Case{Limit: model.Limit{Formula: f}} }

// AnySplit halves what is left to an unknown, where fractions are no guide. It takes one of
// the fewest values that has a part in most statements. There is none if all are decided.
func (p *Pricing) AnySplit() (best Case, exists bool) {
	mentions := map[term.Var]int{}
	for _, unit := range p.model.Units {
		for _, v := range p.terms.VarsOf(unit.Formula.ID()) {
			mentions[v]++
		}
	}
	if p.HasGoal() && p.terms.Op(p.entries[p.goal].Amount.ID()) == term.OpVariable {
		mentions[p.sole.Of(p.entries[p.goal].Amount.ID())] = 1 // to halve an objective only bounds it once more
	}
	bestScore := 0.0
	for _, symbol := range p.model.Symbols {
		for i := 0; i < symbol.Len() && !symbol.Derived; i++ {
			v := symbol.Var(i)
			if half, left := p.halve(v, symbol.Numeric); left > 1 && float64(mentions[v])/float64(left) > bestScore {
				best, exists, bestScore = FactCase(half), true, float64(mentions[v])/float64(left)
			}
		}
	}
	return best, exists
}

// halve counts the values that the pins leave to a variable, and gives a fact that holds for some but not all.
func (t *Tally) halve(v term.Var, isNumeric bool) (half term.Formula, left int64) {
	values := t.valuesLeft(v, t.pins[v])
	if values == nil {
		bounds := known{terms: t.terms}.bounds(t.terms.VarID(v))
		for _, pin := range t.pins[v] {
			bounds = bounds.narrowed(t.terms, t.terms.VarID(v), pin.Formula)
		}
		return t.terms.AtMost(t.terms.Variable(v), bounds.low+(bounds.high-bounds.low)/2), bounds.high - bounds.low + 1
	}
	switch n := len(values); {
	case n < 2:
		return term.True, int64(n)
	case isNumeric && n > mostNamedValues:
		return t.terms.AtMost(t.terms.Variable(v), values[(n-1)/2]), int64(n)
	default:
		return t.terms.Has(v, values[n-1]), int64(n)
	}
}
