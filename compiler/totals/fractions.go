package totals

import (
	"context"
	"math"
	"math/big"
	"slices"

	"github.com/thus-lang/thus/compiler/term"
)

// FailInFractions reports whether, within about that many multiplications, the
// constraints are shown to fail even if every term may take fractional values.
// That finds the one week of a rota that is short of staff, which no total shows.
//
// It moves the values so as to break the constraints as little as possible. By how
// much each is still broken is its share in a sum of them that cannot hold.
// Floating point only suggests those shares: the sum is checked exactly.
func (c *Constraints) FailInFractions(ctx context.Context, work int64) bool {
	d := c.newDescent()
	for round := int64(2*len(d.entries) + 1); work > 0 && ctx.Err() == nil; work -= round {
		switch broken, margin := d.measure(); {
		case broken < slightlyBroken:
			return false
		case margin > 0:
			if c.sumFails(d.shares) {
				return true
			}
			work -= exactCost * round
		}
		d.advance()
	}
	return false
}

const (
	// slightlyBroken is far less than integers can miss by, over all constraints together.
	slightlyBroken = 0.02
	// exactCost is the rounds of descent that one exact check is worth.
	exactCost = 20
)

// sumFails reports whether the rows, each times its share, add up to something that no values meet.
func (c *Constraints) sumFails(shares []float64) bool {
	scale := (1 << 30) / slices.Max(shares)
	var excess, product big.Int
	add := func(to, a *big.Int, b int64) { to.Add(to, product.Mul(a, big.NewInt(b))) }
	weights := map[term.ID]*big.Int{}
	for i, row := range c.rows {
		share := big.NewInt(int64(shares[i] * scale))
		if share.Sign() <= 0 {
			continue
		}
		add(&excess, share, -row.limit)
		for _, p := range row.parts {
			if weights[p.id] == nil {
				weights[p.id] = new(big.Int)
			}
			add(weights[p.id], share, p.weight)
		}
	}
	for id, weight := range weights {
		if weight.Sign() > 0 {
			add(&excess, weight, c.bounds(id).low)
		} else {
			add(&excess, weight, c.bounds(id).high)
		}
	}
	return excess.Sign() > 0
}

// descent minimises the squares of the rows' excesses, by gradient steps with
// momentum. Unlike a Market it needs no goal, and like rows get like shares, which round to a sum that can be read.
// Each term is scaled to 0..1. Products are converted before they are
// added, which forbids a fused multiply-add, so all processors agree.
type descent struct {
	entries []entry
	rows    []scaledRow
	shares  []float64 // by row
	axes    []axis
	steps   float64 // since the momentum was last dropped
}

type entry struct {
	axis   int
	weight float64
}

type scaledRow struct {
	end         int // of its entries
	limit, size float64
}

type axis struct {
	value, ahead float64 // ahead is where momentum leads, and where the slope is taken
	slope, size  float64
}

func (c *Constraints) newDescent() *descent {
	d := &descent{shares: make([]float64, len(c.rows))}
	places := map[term.ID]int{}
	for _, row := range c.rows {
		limit, size := row.limit, 0.0
		for _, p := range row.parts {
			bounds := c.bounds(p.id)
			if limit -= p.weight * bounds.low; bounds.low == bounds.high {
				continue
			}
			place, seen := places[p.id]
			if !seen {
				place, places[p.id], d.axes = len(d.axes), len(d.axes), append(d.axes, axis{})
			}
			weight := float64(p.weight * (bounds.high - bounds.low))
			d.entries, size = append(d.entries, entry{place, weight}), size+math.Abs(weight)
			d.axes[place].size += math.Abs(weight)
		}
		d.rows = append(d.rows, scaledRow{len(d.entries), float64(limit), max(size, 1)})
	}
	return d
}

// measure sets the shares and the slopes. It gives the total excess of the rows,
// and the least excess that any values could give their sum by those shares.
func (d *descent) measure() (broken, margin float64) {
	start := 0
	for i, row := range d.rows {
		entries, excess := d.entries[start:row.end], -row.limit
		for _, e := range entries {
			excess += float64(e.weight * d.axes[e.axis].ahead)
		}
		if start, d.shares[i] = row.end, 0; excess <= 0 {
			continue
		}
		share := excess / row.size
		d.shares[i], broken, margin = share, broken+excess, margin-float64(share*row.limit)
		for _, e := range entries {
			d.axes[e.axis].slope += float64(share * e.weight)
		}
	}
	for _, a := range d.axes {
		margin += min(0, a.slope)
	}
	return broken, margin
}

// advance takes one step, and drops the momentum when that leads uphill.
func (d *descent) advance() {
	momentum, rise := d.steps/(d.steps+3), 0.0
	for i := range d.axes {
		a := &d.axes[i]
		next := min(max(a.ahead-a.slope/max(a.size, 1), 0), 1)
		rise += float64(a.size * (a.ahead - next) * (next - a.value))
		a.value, a.ahead, a.slope = next, next+float64(momentum*(next-a.value)), 0
	}
	if d.steps++; rise > 0 {
		d.steps = 0
	}
}
