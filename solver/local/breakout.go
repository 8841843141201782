package local

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"
)

// Row says that some parts add up to at most a limit.
type Row struct {
	Parts []Part
	Limit int64
	// Worth, if it is positive, lets the row be given up, the sooner the less it is.
	Worth int64
}

// Part is a multiple of a function of a few variables. Its table has an entry
// for each choice of their values, in which the last variable changes fastest.
type Part struct {
	Weight    int64
	Variables []int
	Table     []int64
}

// Breakout changes a state, by one variable or one exchange at a time, until it meets all the rows or the work runs out.
// Where no change helps, the rows that are broken come to weigh more. That finds the
// rota which only just fits, where clause learning is lost in counting. It gives the work done.
// Whenever a part of the work brings no progress, it gives up the rows with a Worth that have been most in the way.
func Breakout(ctx context.Context, sizes []int64, rows []Row, state State, work int64, seed uint64) (solved bool, spent int64) {
	b := newBreakout(sizes, rows, state, seed)
	for b.step = 1; len(b.broken) > 0 && b.spent < work && (b.step%256 != 0 || ctx.Err() == nil); b.step++ {
		// Weights that have grown for long say more of where the search has been than of where it is.
		if b.step%forgetEvery == 0 {
			for i := range b.rows {
				b.rows[i].weight = b.rows[i].increment
			}
		}
		if b.review(work / stallsPerSearch); len(b.broken) == 0 {
			break
		}
		row := b.broken[b.random.IntN(len(b.broken))]
		if variable, value, helps := b.bestChange(row); helps {
			b.set(variable, value)
			b.restsUntil[variable] = b.step + restingSteps + b.random.Int64N(restingSteps) // it must not change back at once
			continue
		}
		// Exchanges are slow, and where a row can be given up, that is the quicker way out.
		if len(b.optional) == 0 && b.spent > plainLooks*int64(len(b.entries)) && b.exchangeAround(row) {
			continue
		}
		for _, row := range b.broken {
			b.rows[row].weight += b.rows[row].increment
			b.rows[row].strain++
		}
		b.spent += int64(len(b.broken))
	}
	return len(b.broken) == 0, b.spent
}

type breakout struct {
	sizes []int64
	state State
	rows  []weightedRow
	// places has where each variable stands in the rows, in their order.
	places [][]place
	// entries has the place in its table that each part is at.
	entries     []int64
	broken      []int
	restsUntil  []int64
	lines       []*line // by variable, once it has been asked for
	step, spent int64
	random      *rand.Rand
	optional    []int // the rows that may yet be given up
	fewest      int   // broken at once, since one was last given up
	progressed  int64 // the work at that time
}

type weightedRow struct {
	excess, weight, increment int64
	worth, strain             int64 // strain counts the times that it was broken at a standstill
	place                     int   // in broken, if it is
	variables                 []int
}

type place struct {
	row, part      int
	stride, weight int64
	table          []int64
}

func newBreakout(sizes []int64, rows []Row, state State, seed uint64) *breakout {
	b := &breakout{
		sizes: sizes, state: state, rows: make([]weightedRow, len(rows)), places: make([][]place, len(sizes)),
		restsUntil: make([]int64, len(sizes)), lines: make([]*line, len(sizes)), random: rand.New(rand.NewPCG(seed, 1)), fewest: len(rows),
	}
	for i, row := range rows {
		r, largest := &b.rows[i], int64(1)
		for _, p := range row.Parts {
			entry, stride := int64(0), int64(1)
			for _, v := range slices.Backward(p.Variables) {
				b.places[v] = append(b.places[v], place{i, len(b.entries), stride, p.Weight, p.Table})
				entry, stride = entry+stride*state[v], stride*sizes[v]
			}
			b.entries, r.variables = append(b.entries, entry), append(r.variables, p.Variables...)
			r.excess += p.Weight * p.Table[entry]
			largest = max(largest, max(p.Weight, -p.Weight)*(slices.Max(p.Table)-slices.Min(p.Table)))
		}
		if r.worth = row.Worth; r.worth > 0 {
			b.optional = append(b.optional, i)
		}
		r.increment = max(1, rowWeight/largest)
		if r.weight, r.excess = r.increment, r.excess-row.Limit; r.excess > 0 {
			r.place, b.broken = len(b.broken), append(b.broken, i)
		}
	}
	return b
}

// review gives up some rows if there has been no progress for so much work.
func (b *breakout) review(patience int64) {
	if len(b.broken) < b.fewest {
		b.fewest, b.progressed = len(b.broken), b.spent
	}
	if b.spent-b.progressed <= patience || len(b.optional) == 0 {
		return
	}
	burden := func(row int) float64 { return float64(b.rows[row].strain) / float64(b.rows[row].worth) }
	slices.SortStableFunc(b.optional, func(i, j int) int { return cmp.Compare(burden(i), burden(j)) })
	kept := max(0, len(b.optional)-1-b.fewest/4)
	for _, row := range b.optional[kept:] {
		r := &b.rows[row]
		if r.excess > 0 {
			b.unlist(r)
		}
		r.excess = math.MinInt64 / 2
	}
	b.optional, b.fewest = b.optional[:kept], len(b.rows)
	for _, row := range b.optional {
		b.rows[row].strain /= 2
	}
}

func (b *breakout) unlist(r *weightedRow) {
	last := b.broken[len(b.broken)-1]
	b.broken[r.place], b.rows[last].place = last, r.place
	b.broken = b.broken[:len(b.broken)-1]
}

// bestChange looks at some changes to the variables of a broken row.
func (b *breakout) bestChange(row int) (variable int, value int64, helps bool) {
	variables, best := b.rows[row].variables, int64(0)
	b.spent++
	for i, first := 0, b.random.IntN(len(variables)+1); i < min(len(variables), variablesTried); i++ {
		v := variables[(first+i)%len(variables)]
		if b.restsUntil[v] > b.step {
			continue
		}
		for j, offset := int64(0), b.random.Int64N(b.sizes[v]); j < min(b.sizes[v], valuesTried); j++ {
			if k := (offset + j) % b.sizes[v]; k != b.state[v] {
				if harm := b.harm(v, k); harm < best {
					variable, value, best = v, k, harm
				}
			}
		}
	}
	return variable, value, best < 0
}

// harm is what a change would add to the weighted excess of all rows.
func (b *breakout) harm(variable int, value int64) (harm int64) {
	places, move, change := b.places[variable], value-b.state[variable], int64(0)
	for i := range places {
		p := &places[i]
		entry := b.entries[p.part]
		change += p.weight * (p.table[entry+move*p.stride] - p.table[entry])
		if change != 0 && (i+1 == len(places) || places[i+1].row != p.row) {
			r := &b.rows[p.row]
			harm, change = harm+r.weight*(max(r.excess+change, 0)-max(r.excess, 0)), 0
		}
	}
	b.spent += int64(len(places))
	return harm
}

// set gives what the change has added to the weighted excess.
func (b *breakout) set(variable int, value int64) (harm int64) {
	b.spent += int64(len(b.places[variable]))
	for _, p := range b.places[variable] {
		r, entry := &b.rows[p.row], &b.entries[p.part]
		wasBroken, before := r.excess > 0, p.table[*entry]
		harm -= r.weight * max(r.excess, 0)
		*entry += (value - b.state[variable]) * p.stride
		switch r.excess += p.weight * (p.table[*entry] - before); {
		case r.excess > 0 && !wasBroken:
			r.place, b.broken = len(b.broken), append(b.broken, p.row)
		case r.excess <= 0 && wasBroken:
			b.unlist(r)
		}
		harm += r.weight * max(r.excess, 0)
	}
	b.state[variable] = value
	return harm
}
