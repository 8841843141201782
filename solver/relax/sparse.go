package relax

import (
	"context"
	"math"
)

// Span is the whole numbers from Low to High.
type Span struct{ Low, High int64 }

// Band says that a sum of multiples of columns lies in a span.
type Band struct {
	Terms []Term
	Span
}

// Sparse minimises a sum over columns that may take fractional values, in a problem too large for a
// tableau. It only ever multiplies by the rows: it is the primal-dual hybrid gradient method, with
// reflected Halpern steps and restarts. Its prices approach the best ones, and are to be checked exactly.
//
// Products are converted before they are added. That forbids a fused multiply-add, so all processors agree.
type Sparse struct {
	entries      []entry
	rows         []band
	columns      []coordinate
	costs        []float64
	slopes       []float64
	scale        float64 // of the costs
	balance      float64 // how much longer the prices' steps are than the values'
	steps, total int     // since the last restart, and in all
	firstMove    float64 // the length of the first step since then
	settled      bool
}

// A coordinate is a value scaled to 0..1, or the price of a row.
type coordinate struct {
	now, next, anchor float64
	size              float64 // the sum of its weights' magnitudes
}

type band struct {
	coordinate
	end              int // of its entries
	low, high, scale float64
}

// NewSparse states the problem of making goal small.
func NewSparse(columns []Span, rows []Band, goal []Term) *Sparse {
	s := &Sparse{columns: make([]coordinate, len(columns)), costs: make([]float64, len(columns)), slopes: make([]float64, len(columns)), balance: 1}
	scaled := func(terms []Term) (entries []entry, scale, base float64) {
		scale = 1
		for _, t := range terms {
			span := columns[t.Column]
			if base += float64(t.Weight * span.Low); span.Low < span.High {
				weight := float64(t.Weight * (span.High - span.Low))
				entries, scale = append(entries, entry{t.Column, weight}), max(scale, math.Abs(weight))
			}
		}
		for i := range entries {
			entries[i].weight /= scale
		}
		return entries, scale, base
	}
	for _, row := range rows {
		entries, scale, base := scaled(row.Terms)
		s.entries = append(s.entries, entries...)
		b := band{end: len(s.entries), low: (float64(row.Low) - base) / scale, high: (float64(row.High) - base) / scale, scale: scale}
		for _, e := range entries {
			b.size += math.Abs(e.weight)
			s.columns[e.column].size += math.Abs(e.weight)
		}
		b.size = max(b.size, 1)
		s.rows = append(s.rows, b)
	}
	var costs []entry
	costs, s.scale, _ = scaled(goal)
	for _, e := range costs {
		s.costs[e.column] = e.weight
	}
	for j := range s.columns {
		s.columns[j].size = max(s.columns[j].size, 1)
	}
	return s
}

// Advance takes steps for about so much of a solver's work, and gives what it took. Once it has settled, more would change little.
func (s *Sparse) Advance(ctx context.Context, work int64) (spent int64, settled bool) {
	for !s.settled && spent < work && ctx.Err() == nil {
		move := s.step()
		if s.steps == 0 {
			s.firstMove = move
		}
		s.steps, s.total = s.steps+1, s.total+1
		if s.steps >= leastSteps && (move <= restartDecay*s.firstMove || float64(s.steps) >= restartAge*float64(s.total)) {
			s.restart()
		} else {
			s.reflect()
		}
		spent += int64(1 + (len(s.entries)+4*len(s.rows)+4*len(s.columns))/entriesPerWork)
	}
	return spent, s.settled
}

// Prices has, for each row, what the goal would gain if its sum could be 1 higher; or, if that is negative, 1 lower.
func (s *Sparse) Prices() []float64 {
	prices := make([]float64, len(s.rows))
	for i, row := range s.rows {
		prices[i] = row.next * s.scale / row.scale
	}
	return prices
}

// step sets each next, and gives the square of the length of the move.
func (s *Sparse) step() float64 {
	var ofValues, ofPrices float64
	s.findSlopes()
	for j := range s.columns {
		c := &s.columns[j]
		c.next = min(max(c.now-s.slopes[j]/(c.size*s.balance), 0), 1)
		ofValues += c.distance(c.now)
		s.slopes[j] = c.next + c.next - c.now // the point at which the rows are read
	}
	start := 0
	for i := range s.rows {
		row, sum := &s.rows[i], 0.0
		for _, e := range s.entries[start:row.end] {
			sum += float64(e.weight * s.slopes[e.column])
		}
		rate := s.balance / row.size
		row.next = max(0, row.now+float64(rate*(sum-row.high))) + min(0, row.now+float64(rate*(sum-row.low)))
		start, ofPrices = row.end, ofPrices+row.distance(row.now)
	}
	return float64(ofValues*s.balance) + ofPrices/s.balance
}

// findSlopes gives each column its cost at the prices.
func (s *Sparse) findSlopes() {
	copy(s.slopes, s.costs)
	start := 0
	for i := range s.rows {
		row := &s.rows[i]
		if row.now != 0 {
			for _, e := range s.entries[start:row.end] {
				s.slopes[e.column] += float64(e.weight * row.now)
			}
		}
		start = row.end
	}
}

func (c *coordinate) distance(from float64) float64 {
	return float64(c.size * (c.next - from) * (c.next - from))
}

// reflect goes twice as far as the step, and then a shrinking part of the way back to the last restart.
func (s *Sparse) reflect() {
	pull := 1 / float64(s.steps+1)
	move := func(c *coordinate) {
		beyond := c.next + c.next - c.now
		c.now = beyond + float64(pull*(c.anchor-beyond))
	}
	for j := range s.columns {
		move(&s.columns[j])
	}
	for i := range s.rows {
		move(&s.rows[i].coordinate)
	}
}

// restart also evens out how far the values and the prices have come, and sees whether they agree.
func (s *Sparse) restart() {
	var ofValues, ofPrices float64
	for j := range s.columns {
		c := &s.columns[j]
		ofValues, c.now, c.anchor = ofValues+c.distance(c.anchor), c.next, c.next
	}
	var gap, broken float64
	start := 0
	for i := range s.rows {
		row, sum := &s.rows[i], 0.0
		ofPrices, row.now, row.anchor = ofPrices+row.distance(row.anchor), row.next, row.next
		for _, e := range s.entries[start:row.end] {
			sum += float64(e.weight * s.columns[e.column].now)
		}
		start, broken = row.end, max(broken, sum-row.high, row.low-sum)
		gap += math.Abs(float64(max(0, row.now)*(row.high-sum)) + float64(min(0, row.now)*(row.low-sum)))
	}
	s.findSlopes()
	for j, slope := range s.slopes {
		gap += float64(slope*s.columns[j].now) - min(0, slope)
	}
	if ofValues > negligible && ofPrices > negligible {
		s.balance = math.Sqrt(s.balance * math.Sqrt(ofPrices/ofValues))
	}
	s.steps, s.settled = 0, broken < settledExcess && gap < max(settledGap/s.scale, leastGap)
}
