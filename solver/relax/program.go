package relax

import (
	"context"
	"math"
)

// Optimum is how far Minimise got.
type Optimum struct {
	// Shares has a multiple of each row. Added to the cost, those bound it from below by
	// Bound. If the rows are Infeasible, they add up to something that no point meets.
	Shares     []float64
	Bound      float64
	Infeasible bool
	// Point is nil unless it meets every row, and then its cost is the least.
	Point []float64
	Work  int64 // multiplications
}

// Minimise solves a linear program on its own, within about so many multiplications. Each column
// lies in 0..1, and each row is at most zero. All figures are rounded, so a caller checks what it takes from them.
func Minimise(ctx context.Context, columns int, cost Sum, rows []Sum, work int64) Optimum {
	t := newTableau(columns)
	costs, unit := normalised(cost)
	for j := range columns {
		t.high[j] = 1
		// Ties among costs would let the method go round in a circle.
		_, spread := math.Modf(float64(float64(j) * math.Phi))
		costs = append(costs, entry{j, float64(tieBreak * (1 + spread))})
	}
	t.setCosts(costs)
	t.followBounds()

	var active []int
	scales, found, line := make([]float64, len(rows)), Optimum{Shares: make([]float64, len(rows))}, t.costs
	for ctx.Err() == nil && int64(t.work) < work && len(active)*columns <= mostEntriesAlone {
		outcome, proof := t.optimise(math.Inf(1), pivotsPerRound/10)
		if v := t.broken; outcome == infeasible && max(t.value[v]-t.high[v], t.low[v]-t.value[v]) < roundingError {
			t.low[v], t.high[v] = min(t.low[v], t.value[v]), max(t.high[v], t.value[v])
			continue
		} else if outcome == infeasible {
			found.Infeasible, line = true, proof
			break
		} else if outcome == stopped {
			continue
		}
		before := len(active)
		for i, row := range rows {
			if t.work += len(row.Terms); scales[i] == 0 && valueAt(row, t.value) > slightExcess && len(active)*columns <= mostEntriesAlone {
				var entries []entry
				entries, scales[i] = normalised(row)
				t.addRow(columns+len(active), entries, -float64(row.Constant)/scales[i])
				active = append(active, i)
			}
		}
		if len(active) == before {
			found.Point = t.value[:columns]
			break
		}
	}
	for k, i := range active {
		found.Shares[i] = t.share(columns+k, line) * unit / scales[i]
	}
	found.Bound, found.Work = valueAt(cost, t.value), int64(t.work)
	return found
}

// normalised gives the terms of a sum with the largest weight 1, and that weight.
func normalised(sum Sum) (entries []entry, scale float64) {
	scale = 1
	for _, t := range sum.Terms {
		scale = max(scale, math.Abs(float64(t.Weight)))
	}
	for _, t := range sum.Terms {
		entries = append(entries, entry{t.Column, float64(t.Weight) / scale})
	}
	return entries, scale
}

func valueAt(sum Sum, point []float64) float64 {
	total := float64(sum.Constant)
	for _, t := range sum.Terms {
		total += float64(float64(t.Weight) * point[t.Column])
	}
	return total
}
