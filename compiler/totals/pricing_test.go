package totals

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/compiler/term/termtest"
	"github.com/thus-lang/thus/lang/source"
)

// plan is a small model with every kind of term that a Pricing reads.
type plan struct {
	*model.Model
	random   *rand.Rand
	formulas []term.Formula
	numbers  []term.Number
}

func randomPlan(seed uint64) *plan {
	p := &plan{Model: model.New(), random: rand.New(rand.NewPCG(seed, 9))}
	terms := p.Terms
	open, amounts := termtest.Declare(p.Model, "open", nil, termtest.Range(1, 3)), termtest.Declare(p.Model, "make", termtest.Range(0, 3), termtest.Range(1, 3))
	for i := range 3 {
		n := terms.Variable(amounts.Var(i))
		p.formulas, p.numbers = append(p.formulas, terms.Atom(open.Var(i))), append(p.numbers, n)
		if seed%2 == 0 {
			p.formulas = append(p.formulas, terms.Is(n, p.random.Int64N(4)))
			p.numbers = append(p.numbers, terms.Table(n, []int64{0, 1, 2, 3}, []int64{0, 4, 2 * p.random.Int64N(5), 6}))
		}
	}
	for range seed % 4 {
		a, b := p.sum(2), p.sum(2)
		p.numbers = append(p.numbers, []term.Number{terms.Max(a, b), terms.Min(a, b), terms.Abs(a), terms.Either(p.formula(), a, 0)}[p.random.IntN(4)])
		p.formulas = append(p.formulas, []term.Formula{terms.And(p.formula(), p.formula()), terms.LessOrEqual(a, b), terms.Equal(a, b)}[p.random.IntN(3)])
	}
	first, hired := p.numbers[0], terms.Or(p.formulas[0], terms.Atom(open.Var(1)))
	p.formulas = append(p.formulas, hired)
	switch uses := []term.Formula{p.formulas[0], terms.Atom(open.Var(1))}; seed % 5 {
	case 0:
		second, third := terms.Variable(amounts.Var(1)), terms.Variable(amounts.Var(2))
		for _, pair := range [][2]term.Number{{first, second}, {first, third}, {second, third}} {
			p.Add(&model.Unit{Formula: terms.Equal(pair[0], pair[1]).Not()})
		}
	case 1:
		p.Add(&model.Unit{Formula: terms.And(terms.Implies(uses[0], terms.Is(first, 2)), terms.Implies(uses[1], terms.Is(first, 2)))})
		fallthrough
	case 2:
		p.limit(terms.Count(uses...), true)
	}
	var ways []term.Formula
	for k := range int64(4) {
		ways = append(ways, terms.And(terms.Is(p.numbers[0], k), p.formulas[2*p.random.IntN(len(p.formulas)/2)]))
	}
	for range 3 {
		p.limit(p.sum(4), p.random.IntN(2) == 0)
		p.Add(&model.Unit{Formula: []term.Formula{terms.Or(p.formula(), p.formula()), terms.Or(ways...), terms.LessOrEqual(p.sum(2), p.sum(2)), term.True}[p.random.IntN(4)]})
	}
	return p
}

func (p *plan) formula() term.Formula {
	return p.Terms.Xor(p.formulas[p.random.IntN(len(p.formulas))], term.Truth(p.random.IntN(3) == 0))
}

func (p *plan) sum(parts int) term.Number {
	sum, step := p.Terms.NewSum(), 1+p.random.Int64N(2)
	for range parts / 2 {
		sum.AddIf(step*(p.random.Int64N(9)-2), p.formula())
		sum.Add(step*(p.random.Int64N(5)-1), p.numbers[p.random.IntN(len(p.numbers))])
	}
	total, _ := sum.Total()
	return total
}

func (p *plan) limit(amount term.Number, upper bool) *model.Unit {
	low, high := p.Terms.Bounds(amount)
	limit := model.Limit{Amount: amount, Upper: !upper, Bound: low + (high-low)*(2+p.random.Int64N(4))/7}.Opposite(p.Terms)
	unit := &model.Unit{Formula: limit.Formula, Limits: []model.Limit{limit}}
	p.Add(unit)
	return unit
}

// Each sum is held against every assignment that meets what it cites, in the model and in the cases that it splits into.
func TestPricesAgainstBruteForce(t *testing.T) {
	var shortages, bounds, findings, implied, splits int
	for seed := range uint64(200) {
		p := randomPlan(seed)
		terms, goal := p.Terms, p.limit(p.sum(6), seed%3 > 0)
		var checks []*term.Evaluation
		for assignment := range termtest.Assignments(terms) {
			checks = append(checks, terms.Evaluate(slices.Clone(assignment)))
		}
		for pricing, depth := NewPricing(t.Context(), p.Model, goal), 0; depth < 4; depth++ {
			appraisal := pricing.Appraise(t.Context(), 1e7)
			if sum := appraisal.Sum; sum != nil {
				if !sum.AddsUp(terms) {
					t.Fatalf("seed %d: %+v does not add up", seed, sum)
				}
				misreading, cited := sum.Misreading(terms), sum.Units()
				for _, check := range checks {
					if check.Holds(misreading) {
						t.Fatalf("seed %d: %+v misreads a statement", seed, sum)
					}
					checkSum(t, seed, sum, check, slices.DeleteFunc(slices.Clone(cited), func(unit *model.Unit) bool { return check.Holds(unit.Formula) }), goal)
				}
				findings, implied = findings+len(sum.Findings), implied+len(slices.DeleteFunc(slices.Clone(sum.Pins), func(pin Pin) bool { return !pin.Implied }))
				if bounds++; appraisal.Refutes() {
					shortages++
					break
				}
			}
			next, exists, _ := appraisal.Split(t.Context(), 1e7)
			if exists {
				splits++
			} else if next, exists = pricing.AnySplit(); !exists {
				break
			}
			opposite := next.Opposite(terms)
			if slices.ContainsFunc(checks, func(check *term.Evaluation) bool { return check.Holds(next.Formula) == check.Holds(opposite.Formula) }) {
				t.Fatalf("seed %d: the two sides of %+v are no split", seed, next)
			}
			pricing = appraisal.With([]Case{next, opposite}[p.random.IntN(2)].Unit())
		}
	}
	if min(shortages, bounds-shortages, findings, implied, splits) < 20 {
		t.Errorf("met only %d shortages among %d sums, %d findings, %d implied pins and %d splits", shortages, bounds, findings, implied, splits)
	}
}

func checkSum(t *testing.T, seed uint64, sum *Sum, check *term.Evaluation, broken []*model.Unit, goal *model.Unit) {
	t.Helper()
	if len(broken) == 0 && (sum.Shortfall() > 0 || slices.ContainsFunc(sum.Findings, func(f Finding) bool { return !check.Holds(f.Fact) })) {
		t.Fatalf("seed %d: an assignment meets all that %+v cites, but not what it shows", seed, sum)
	}
	if sum.Priced && (len(broken) == 0 || len(broken) == 1 && broken[0] == goal) {
		if _, bound := sum.Bound(); (model.Limit{Upper: !goal.Limits[0].Upper, Bound: bound}).Excess(check.Value(goal.Limits[0].Amount)) > 0 {
			t.Fatalf("seed %d: an assignment beats the bound of %+v", seed, sum)
		}
	}
}

func TestRemaindersAgainstBruteForce(t *testing.T) {
	found := 0
	for seed := range uint64(400) {
		p := randomPlan(seed / 4 * 4)
		p.Units, p.random = nil, rand.New(rand.NewPCG(seed, 1))
		terms, shared, modulus := p.Terms, p.sum(4), 2+p.random.Int64N(2)
		for line := range int32(2) {
			sum := terms.NewSum()
			sum.Add(1, shared)
			sum.Add(modulus, p.sum(2))
			sum.AddIf(p.random.Int64N(2), p.formulas[0])
			amount, _ := sum.Total()
			low, high := terms.Bounds(amount)
			p.Add(&model.Unit{At: source.Span{Start: line}, Formula: terms.Is(amount, (low+high)/2)})
		}
		p.Add(&model.Unit{Formula: p.formula()})
		r := NewTally(t.Context(), p.Model).Indivisible()
		if r == nil {
			continue
		}
		if found++; !r.Holds(terms) {
			t.Fatalf("seed %d: %+v does not hold", seed, r)
		}
		for assignment := range termtest.Assignments(terms) {
			if check := terms.Evaluate(assignment); model.Confirm(check, r.Units(), term.True) == nil || check.Holds(r.Misreading(terms)) {
				t.Fatalf("seed %d: %v meets all that %+v cites, or is misread", seed, assignment, r)
			}
		}
		if r.Left++; r.Holds(terms) {
			t.Fatalf("seed %d: the check takes a wrong remainder", seed)
		}
	}
	if found < 20 {
		t.Errorf("only %d remainders were found", found)
	}
}

// However many days a rota has, like days get one rate, and the rates add up to the least wages.
func TestLikeLimitsGetOneRate(t *testing.T) {
	const nurses, days, need, most = 6, 200, 3, 130
	m := model.New()
	terms, works := m.Terms, termtest.Declare(m, "works", nil, termtest.Range(1, nurses*days))
	add := func(line int32, amount term.Number, upper bool, bound int64) *model.Unit {
		limit := model.Limit{Amount: amount, Upper: upper, Bound: bound}.Opposite(terms).Opposite(terms)
		unit := &model.Unit{Formula: limit.Formula, Limits: []model.Limit{limit}}
		unit.At.Start = line
		m.Add(unit)
		return unit
	}
	byDay, wages := make([][]term.Formula, days), terms.NewSum()
	for n := range nurses {
		var own []term.Formula
		for d := range days {
			own = append(own, terms.Atom(works.Var(n*days+d)))
			byDay[d] = append(byDay[d], own[d])
			wages.AddIf(int64(20+n), own[d])
		}
		add(1, terms.Count(own...), true, most)
	}
	for _, on := range byDay {
		add(2, terms.Count(on...), false, need)
	}
	total, _ := wages.Total()
	const least = most*(20+21+22+23) + (days*need-4*most)*24
	sum := NewPricing(t.Context(), m, add(3, total, true, least-1)).Appraise(t.Context(), 1e7).Sum
	if _, bound := sum.Bound(); bound != least || !sum.Holds(terms) {
		t.Fatalf("the wages are at least %d, want %d", bound, least)
	}
	for _, share := range sum.Shares {
		if !share.Upper && share.Times != 24 {
			t.Fatalf("a day has a rate of %d", share.Times)
		}
	}
}
