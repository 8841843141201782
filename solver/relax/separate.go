package relax

import (
	"cmp"
	"math"
	"slices"

	"github.com/thus-lang/thus/solver/sat"
)

// separate brings in rows and cuts that the last solution breaks, and reports whether there were any.
func (r *relaxation) separate(s *sat.Solver) (found bool) {
	r.dropIdle()
	for i, row := range r.Rows {
		if r.waiting[i] && r.valueOf(row) > margin && r.activate(row, i) {
			r.waiting[i], found = false, true
		}
	}
	for _, square := range r.Squares {
		found = r.cutSquare(square) || found
	}
	for _, members := range r.Different {
		found = r.cutDifferent(s, members) || found
	}
	return found
}

func (r *relaxation) valueOf(sum Sum) float64 {
	r.tableau.work += 2 + 2*len(sum.Terms)
	return valueAt(sum, r.point)
}

// activate puts a row in the tableau, if there is room and the tableau can tell that it is broken.
func (r *relaxation) activate(sum Sum, origin int) bool {
	entries, scale, size := r.scaled(sum)
	if len(r.tableau.lines)*len(r.columns) > mostEntries || size > mostExact || r.valueOf(sum) < 2*tolerance*scale {
		return false
	}
	at := slices.IndexFunc(r.active, func(row activeRow) bool { return row.origin == vacant })
	if at < 0 {
		at, r.active = len(r.active), append(r.active, activeRow{})
	}
	r.active[at] = activeRow{Sum: sum, origin: origin, scale: scale, size: size}
	r.tableau.addRow(len(r.columns)+at, entries, -float64(r.atLows(sum))/scale)
	return true
}

func (r *relaxation) dropIdle() {
	for i := range r.active {
		row, v := &r.active[i], len(r.columns)+i
		if row.origin == vacant {
			continue
		}
		if row.idle++; !r.tableau.hasSlack(v) {
			row.idle = 0
		}
		if row.idle > patience {
			if r.tableau.dropRow(v); row.origin != cut {
				r.waiting[row.origin] = true
			}
			row.origin = vacant
		}
	}
}

// activateGathered is activate for the weights plus a constant.
func (r *relaxation) activateGathered(constant int64) bool {
	sum := Sum{Constant: constant}
	for j, weight := range r.weights {
		if weight != 0 {
			sum.Terms, r.weights[j] = append(sum.Terms, Term{j, weight}), 0
		}
	}
	r.tableau.work += len(r.weights)
	return r.activate(sum, cut)
}

// cutSquare uses that no whole x has x² below the line through k² and (k+1)².
func (r *relaxation) cutSquare(square Square) bool {
	x := r.valueOf(square.Of)
	k := math.Floor(x)
	if math.Abs(k) > mostRoot || float64((2*k+1)*x)-float64(k*(k+1))-r.point[square.Column] <= margin {
		return false
	}
	r.weights[square.Column]--
	return r.activateGathered(r.gather(square.Of, 2*int64(k)+1) - int64(k)*int64(k+1))
}

type ranked struct {
	value  float64
	member int
}

// cutDifferent uses that n different values of at least k add up to at least
// k + (k+1) + ... + (k+n-1). It tries the members that are smallest now.
func (r *relaxation) cutDifferent(s *sat.Solver, members []Named) bool {
	r.ranked = r.ranked[:0]
	for i, member := range members {
		r.ranked = append(r.ranked, ranked{r.valueOf(member.Sum), i})
	}
	slices.SortFunc(r.ranked, func(a, b ranked) int {
		if a.value != b.value {
			return cmp.Compare(a.value, b.value)
		}
		return a.member - b.member
	})
	r.tableau.work += 40 * len(members)
	total, low := 0.0, int64(math.MaxInt64)
	best, bestLeast, bestDepth := 0, int64(0), margin
	for i, next := range r.ranked {
		total, low = total+next.value, min(low, s.RootLow(members[next.member].X))
		n := int64(i + 1)
		least := n*low + n*(n-1)/2
		if depth := (float64(least) - total) / math.Sqrt(float64(n)); depth > bestDepth {
			best, bestLeast, bestDepth = i+1, least, depth
		}
	}
	if best == 0 {
		return false
	}
	for _, next := range r.ranked[:best] {
		bestLeast += r.gather(members[next.member].Sum, -1)
	}
	return r.activateGathered(bestLeast)
}
