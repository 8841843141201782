package totals

import (
	"context"
	"fmt"
	"iter"
	"math"
	"math/big"
	"slices"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/solver/relax"
)

// Market looks for a price for each constraint that bears on a sum, such as what one more nurse on Monday
// adds to the wages. Any prices give a bound on the sum. The best ones also say what a solution near that bound
// must be like: a constraint with a price has nothing to spare.
//
// Its prices are only near the best, and so are no good to read; but unlike a Pricing, it needs no likeness among the rows.
type Market struct {
	*relax.Sparse
	terms   *term.Store
	ids     []term.ID
	columns []relax.Span
	rows    []relax.Band
	goal    relax.Sum
}

// Market is nil if the objective is too large to read, or no constraint bears on it.
func (c *Constraints) Market(ctx context.Context, objective term.Number) *Market {
	l := c.linearise()
	goal, ok := l.read(objective)
	if !ok {
		return nil
	}
	c.readPairs(ctx)
	rows := l.around(goal)
	m := &Market{terms: c.terms, ids: l.order, goal: l.sum(goal)}
	for _, id := range m.ids {
		bounds := c.bounds(id)
		m.columns = append(m.columns, relax.Span{Low: bounds.low, High: bounds.high})
	}
	places := map[string]int{}
	for i := 0; i < len(rows) && ctx.Err() == nil; i++ {
		m.add(l.sum(rows[i]), places)
	}
	if len(m.rows) == 0 {
		return nil
	}
	m.Sparse = relax.NewSparse(m.columns, m.rows, m.goal.Terms)
	return m
}

// readPairs tabulates each clause that compares two variables of few values, such as that
// a shift is no earlier than the day before: a value of one excludes some values of the other.
func (c *Constraints) readPairs(ctx context.Context) {
	trial, check := make(term.Assignment, c.terms.Vars()), c.terms.Evaluate(nil)
	isLarge := func(v term.Var) bool { return c.terms.Domain(v).Len() > mostPairedValues }
	isComparison := func(f term.Formula) bool { return len(c.terms.VarsOf(f.ID())) == 2 }
	for _, f := range constraintsOf(ctx, c.model, term.True) {
		node := c.terms.Node(f.ID())
		if node.Op != term.OpAnd || len(node.Formulas) > 3 || !slices.ContainsFunc(node.Formulas, isComparison) || ctx.Err() != nil {
			continue
		}
		vars := c.terms.VarsOf(f.ID())
		if len(vars) != 2 || slices.ContainsFunc(vars, isLarge) {
			continue
		}
		for i, x := range vars {
			y := vars[1-i]
			for a := range c.terms.Domain(x).Len() {
				trial[x] = c.terms.Domain(x).At(a)
				apart := []term.Formula{c.terms.Has(x, trial[x])}
				for b := range c.terms.Domain(y).Len() {
					trial[y] = c.terms.Domain(y).At(b)
					if check.Reset(trial); !check.Holds(f.Formula) {
						apart = append(apart, c.terms.Has(y, trial[y]))
					}
				}
				if len(apart) > 1 {
					c.rows = append(c.rows, atMost(1, apart...))
				}
			}
		}
	}
}

// add says that a sum is at most zero. The bounds on one sum, from above and below, share a row.
func (m *Market) add(sum relax.Sum, places map[string]int) {
	if len(sum.Terms) == 0 {
		return
	}
	upper := sum.Terms[0].Weight > 0
	var reach relax.Span
	for i := range sum.Terms {
		t := &sum.Terms[i]
		if !upper {
			t.Weight = -t.Weight
		}
		part := interval{m.columns[t.Column].Low, m.columns[t.Column].High}.times(t.Weight)
		reach.Low, reach.High = reach.Low+part.low, reach.High+part.high
	}
	key := fmt.Sprint(sum.Terms)
	place, known := places[key]
	if !known {
		place, places[key], m.rows = len(m.rows), len(m.rows), append(m.rows, relax.Band{Terms: sum.Terms, Span: reach})
	}
	if row := &m.rows[place]; upper {
		row.High = min(row.High, -sum.Constant)
	} else {
		row.Low = max(row.Low, sum.Constant)
	}
}

// Quote is the objective, restated exactly at some prices: its least, plus a rate
// for each unit by which a sum is away from the end of its span that the rate favours.
type Quote struct {
	market *Market
	least  *big.Int // times 2^priceBits, as the rates are
	rates  []rate
}

type rate struct {
	relax.Band
	each *big.Int // positive if the low end is favoured
}

// Quote takes the prices as they stand.
func (m *Market) Quote() *Quote {
	q := &Quote{market: m, least: new(big.Int).Lsh(big.NewInt(m.goal.Constant), priceBits)}
	var product, factor big.Int
	add := func(to, a *big.Int, b int64) { to.Add(to, product.Mul(a, factor.SetInt64(b))) }
	charge := func(band relax.Band, each *big.Int) {
		switch each.Sign() {
		case 0:
			return
		case 1:
			add(q.least, each, band.Low)
		default:
			add(q.least, each, band.High)
		}
		q.rates = append(q.rates, rate{band, each})
	}
	rest := make([]big.Int, len(m.columns))
	for _, t := range m.goal.Terms {
		rest[t.Column].Lsh(big.NewInt(t.Weight), priceBits)
	}
	for i, price := range m.Prices() {
		if price = math.Ldexp(-price, priceBits); math.Abs(price) >= 1 && !math.IsInf(price, 0) {
			each, _ := big.NewFloat(price).Int(nil)
			charge(m.rows[i], each)
			for _, t := range m.rows[i].Terms {
				add(&rest[t.Column], each, -t.Weight)
			}
		}
	}
	for j, span := range m.columns {
		charge(relax.Band{Terms: []relax.Term{{Column: j, Weight: 1}}, Span: span}, &rest[j])
	}
	return q
}

// Least is a value that the objective is never below.
func (q *Quote) Least() int64 {
	least := new(big.Int).Neg(q.least)
	if least.Neg(least.Rsh(least, priceBits)); least.BitLen() >= 62 { // only wild prices give that, and it would overflow a sum
		return math.MinInt64 / 2
	}
	return least.Int64()
}

// Implied holds in every solution in which the objective is at most so much, which must be no less than Least.
func (q *Quote) Implied(most int64) term.Formula {
	spare := new(big.Int).Lsh(big.NewInt(most), priceBits)
	spare.Sub(spare, q.least)
	var implied []term.Formula
	var room big.Int
	for _, r := range q.rates {
		if room.Abs(room.Quo(spare, r.each)); room.IsInt64() && room.Int64() < r.High-r.Low {
			implied = append(implied, q.within(r, room.Int64()))
		}
	}
	return q.market.terms.And(implied...)
}

// Aims gives formulas that bring the objective near its least, each with a measure of what it costs to miss.
func (q *Quote) Aims() iter.Seq2[term.Formula, int64] {
	return func(yield func(term.Formula, int64) bool) {
		var worth big.Int
		for _, r := range q.rates {
			worth.Rsh(worth.Abs(r.each), priceBits-aimBits)
			if worth.Sign() > 0 && worth.IsInt64() && r.Low < r.High && !yield(q.within(r, 0), worth.Int64()) {
				return
			}
		}
	}
}

// within says that a sum is no further than that from the end which its rate favours. It is True if that overflows.
func (q *Quote) within(r rate, room int64) term.Formula {
	terms := q.market.terms
	total := terms.NewSum()
	for _, t := range r.Terms {
		addParts(terms, &total, 1, []part{{q.market.ids[t.Column], t.Weight}})
	}
	switch n, err := total.Total(); {
	case err != nil:
		return term.True
	case r.each.Sign() > 0:
		return terms.AtMost(n, r.Low+room)
	default:
		return terms.AtLeast(n, r.High-room)
	}
}
