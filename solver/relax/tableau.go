package relax

import (
	"math"
	"slices"
)

// tableau is the dual simplex method in dense form. The variables are the columns and
// then the values of the rows. Each basic one has a line, which gives it in terms of the others.
//
// Every variable has two bounds, so any basis serves once the others stand at the bound that
// their cost favours. A change of bounds or costs therefore needs no fresh start.
//
// Products are converted before they are added. That forbids a fused multiply-add, so all processors agree.
type tableau struct {
	lines    [][]float64
	costs    []float64 // the line of the objective
	basic    []int     // by line
	nonbasic []int     // by place in a line

	place            []int // by variable: its place in a line, or the complement of its line's number
	low, high, value []float64

	broken int // the row variable that the last proof of infeasibility is about, or -1
	pivots int
	work   int // multiplications
}

type entry struct {
	column int
	weight float64
}

func newTableau(columns int) *tableau {
	t := &tableau{low: make([]float64, columns), high: make([]float64, columns), value: make([]float64, columns)}
	for j := range columns {
		t.nonbasic, t.place = append(t.nonbasic, j), append(t.place, j)
	}
	return t
}

func (t *tableau) lineOf(entries []entry) []float64 {
	line := make([]float64, len(t.nonbasic))
	for _, e := range entries {
		if at := t.place[e.column]; at >= 0 {
			line[at] += e.weight
		} else {
			t.addTimes(line, e.weight, t.lines[^at])
		}
	}
	return line
}

func (t *tableau) addTimes(to []float64, times float64, from []float64) {
	to = to[:len(from)]
	for k, a := range from {
		to[k] += float64(times * a)
	}
	t.work += len(from)
}

func (t *tableau) valueOf(line []float64) (total float64) {
	for k, v := range t.nonbasic {
		total += float64(line[k] * t.value[v])
	}
	t.work += len(line)
	return total
}

func (t *tableau) setCosts(entries []entry) { t.costs = t.lineOf(entries) }

// addRow makes v, which is vacant or the next variable, a sum of columns with an upper limit.
func (t *tableau) addRow(v int, entries []entry, limit float64) {
	if v == len(t.place) {
		t.place, t.low, t.high, t.value = append(t.place, 0), append(t.low, 0), append(t.high, 0), append(t.value, 0)
	}
	line, least := t.lineOf(entries), 0.0
	for _, e := range entries {
		least += min(0, e.weight)
	}
	t.place[v], t.low[v], t.high[v], t.value[v] = ^len(t.lines), min(least, limit), limit, t.valueOf(line)
	t.lines, t.basic = append(t.lines, line), append(t.basic, v)
}

func (t *tableau) hasSlack(v int) bool { return t.place[v] < 0 && t.value[v] < t.high[v]-tolerance }

// dropRow is for one that has slack.
func (t *tableau) dropRow(v int) {
	at, last := ^t.place[v], len(t.lines)-1
	t.lines[at], t.basic[at], t.place[t.basic[last]] = t.lines[last], t.basic[last], ^at
	t.lines, t.basic = t.lines[:last], t.basic[:last]
}

// followBounds puts each nonbasic variable where its cost is least, and reports whether any moved.
func (t *tableau) followBounds() (moved bool) {
	for k, v := range t.nonbasic {
		to := min(max(t.value[v], t.low[v]), t.high[v])
		if t.costs[k] > tolerance {
			to = t.low[v]
		} else if t.costs[k] < -tolerance {
			to = t.high[v]
		}
		if to != t.value[v] {
			t.shift(k, to-t.value[v])
			t.value[v], moved = to, true
		}
	}
	return moved
}

// shift tells the basic variables that a nonbasic one has changed.
func (t *tableau) shift(k int, by float64) {
	for i, line := range t.lines {
		t.value[t.basic[i]] += float64(line[k] * by)
	}
	t.work += 2 * len(t.lines)
}

// mostBroken is the line whose variable is furthest outside its bounds, or -1.
// The lower bound of a row only repeats those of its columns.
func (t *tableau) mostBroken() int {
	worst, most := -1, tolerance
	for i, v := range t.basic {
		excess := t.value[v] - t.high[v]
		if v < len(t.nonbasic) {
			excess = max(excess, t.low[v]-t.value[v])
		}
		if excess > most {
			worst, most = i, excess
		}
	}
	return worst
}

type outcome int

const (
	optimal outcome = iota
	infeasible
	stopped // the cost, which is still a lower bound, has passed the ceiling, or the pivots ran out
)

// optimise also gives, if the bounds cannot be met, the line of something that cannot fall far enough.
func (t *tableau) optimise(ceiling float64, pivots int) (outcome, []float64) {
	t.broken = -1
	for ; pivots > 0 && t.valueOf(t.costs) <= ceiling; pivots-- {
		i := t.mostBroken()
		if i < 0 {
			return optimal, nil
		}
		v := t.basic[i]
		sign, to := 1.0, t.high[v]
		if t.value[v] < t.low[v] {
			sign, to = -1, t.low[v]
		}
		k := t.entering(t.lines[i], sign)
		if k < 0 {
			proof := slices.Clone(t.lines[i])
			for k := range proof {
				proof[k] *= sign
			}
			t.broken = v
			return infeasible, proof
		}
		by := (to - t.value[v]) / t.lines[i][k]
		t.shift(k, by)
		t.value[t.nonbasic[k]] += by
		t.value[v] = to
		t.pivot(i, k)
	}
	return stopped, nil
}

// share is how much of a row goes into the proof that a line cannot fall further.
func (t *tableau) share(row int, line []float64) float64 {
	if at := t.place[row]; at >= 0 {
		return max(0, -line[at])
	}
	if row == t.broken {
		return 1
	}
	return 0
}

// entering finds the variable that lowers sign * line at the least cost, or -1.
// Among those that cost about the same it takes the largest weight, which rounds least.
func (t *tableau) entering(line []float64, sign float64) int {
	best, bestWeight, cheapest := -1, 0.0, math.Inf(1)
	for pass := range 2 {
		for k, a := range line {
			weight, v := math.Abs(a), t.nonbasic[k]
			if weight <= leastPivot || sign*a > 0 && t.value[v] <= t.low[v] || sign*a < 0 && t.value[v] >= t.high[v] {
				continue
			}
			if cost := math.Abs(t.costs[k]); pass == 0 {
				cheapest = min(cheapest, (cost+tolerance)/weight)
			} else if weight > bestWeight && cost <= cheapest*weight {
				best, bestWeight = k, weight
			}
		}
	}
	t.work += 4 * len(line)
	return best
}

// pivot swaps the basic variable of line i with the nonbasic one at k.
func (t *tableau) pivot(i, k int) {
	solved := t.lines[i]
	inverse := 1 / solved[k]
	for j := range solved {
		solved[j] *= -inverse
	}
	solved[k] = inverse
	substitute := func(line []float64) {
		times := line[k]
		if line[k] = 0; math.Abs(times) > negligible {
			t.addTimes(line, times, solved)
		}
	}
	for other, line := range t.lines {
		if other != i {
			substitute(line)
		}
	}
	substitute(t.costs)
	t.basic[i], t.nonbasic[k] = t.nonbasic[k], t.basic[i]
	t.place[t.basic[i]], t.place[t.nonbasic[k]] = ^i, k
	t.pivots++
}
