package local

import "slices"

// In a rota that only just fits, any single change breaks the cover of its day. So Breakout also has
// two people exchange their shifts for a run of days, which keeps the cover and most rules on sequences.

// line is the direction in which a variable's sequence runs, as its shortest row suggests.
type line struct {
	stride int
	// across has the variable's rows that do not follow the line.
	across []int
}

func (b *breakout) lineOf(variable int) *line {
	if b.lines[variable] != nil {
		return b.lines[variable]
	}
	l, shortest := &line{}, 0
	for _, p := range b.places[variable] {
		variables := b.rows[p.row].variables
		if l.stride != 0 && len(variables) >= shortest {
			continue
		}
		for _, other := range variables {
			if distance := max(other-variable, variable-other); distance > 0 && (l.stride == 0 || len(variables) < shortest || distance < l.stride) {
				l.stride, shortest = distance, len(variables)
			}
		}
	}
	for _, p := range b.places[variable] {
		if len(b.rows[p.row].variables) > 1 && !b.standsIn(variable-l.stride, p.row) && !b.standsIn(variable+l.stride, p.row) {
			l.across = append(l.across, p.row)
		}
	}
	b.lines[variable] = l
	return l
}

func (b *breakout) standsIn(variable, row int) bool {
	return b.has(variable) && slices.ContainsFunc(b.places[variable], func(p place) bool { return p.row == row })
}

func (b *breakout) has(variable int) bool { return 0 <= variable && variable < len(b.state) }

// exchangeAround tries exchanges that start from variables of a broken row, and reports whether one has helped.
func (b *breakout) exchangeAround(row int) bool {
	variables := b.rows[row].variables
	for i := 0; i < exchangesTried && len(variables) > 0; i++ {
		b.spent += workOfPick
		one := b.pick(variables)
		l := b.lineOf(one)
		if len(l.across) == 0 {
			continue
		}
		if other := b.pick(b.rows[b.pick(l.across)].variables); b.state[one] != b.state[other] && b.exchange(one, other-one, l.stride) < 0 {
			return true
		}
	}
	return false
}

func (b *breakout) pick(items []int) int { return items[b.random.IntN(len(items))] }

// exchange swaps a growing run of variables with those that lie an offset away, until that
// does no harm. If the run grows too long first, it is swapped back. It gives the harm done.
func (b *breakout) exchange(start, offset, stride int) (harm int64) {
	var room [longestRun]int
	run := room[:0]
	for first, last, next := start, start, start; len(run) < longestRun && b.has(next) && b.has(next+offset) && b.sizes[next] == b.sizes[next+offset]; {
		if harm, run = harm+b.swap(next, next+offset), append(run, next); harm <= 0 {
			return harm
		}
		if first, last, next = min(first, next), max(last, next), max(last, next)+stride; b.random.IntN(2) == 0 {
			next = first - stride
		}
	}
	for _, variable := range slices.Backward(run) {
		b.swap(variable, variable+offset)
	}
	return 0
}

func (b *breakout) swap(one, other int) (harm int64) {
	if was, is := b.state[one], b.state[other]; was != is {
		return b.set(one, is) + b.set(other, was)
	}
	return 0
}
