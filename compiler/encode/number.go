package encode

import (
	"slices"

	"github.com/thus-lang/thus/solver/sat"
)

// number is an integer with its views. Whatever values the variables
// take, it has exactly one value, among its values, on which the views agree.
type number struct {
	values
	form form

	// effort is roughly the clauses that one more answer of is takes.
	effort float64

	apart int // the last group of noteApart that it is in, or 0

	word     []signal // nil until asked for
	inSolver sat.Int  // zero until asked for
}

// A form answers for a number n that is not constant. It is asked whether n is
// k only for one of n's values, and whether n is at most k only for one below the highest.
type form interface {
	is(e *Encoder, n *number, k int64) signal
	atMost(e *Encoder, n *number, k int64) signal
	bits(e *Encoder, n *number) []signal
	integer(e *Encoder, n *number) sat.Int
}

// numberSize is what a number is charged.
const numberSize = 16

func (e *Encoder) newNumber(v values, effort float64, f form) *number {
	e.charge(numberSize + len(v.listed))
	return &number{values: v, form: f, effort: effort}
}

func constant(k int64) *number { return &number{values: between(k, k)} }

func (n *number) fixed() bool { return n.low == n.high }

func (n *number) is(e *Encoder, k int64) signal {
	if has := n.has(k); !has || n.fixed() {
		return constantSignal(has)
	}
	return n.form.is(e, n, k)
}

func (n *number) atMost(e *Encoder, k int64) signal {
	if k < n.low || k >= n.high {
		return constantSignal(k >= n.high)
	}
	return n.form.atMost(e, n, n.at(n.place(k)))
}

// bits is the distance of n from its origin, in n.width() bits, lowest first.
func (n *number) bits(e *Encoder) []signal {
	if n.word == nil && !n.fixed() {
		n.word = n.form.bits(e, n)
	}
	return n.word
}

// isByBounds derives the direct view from the order view.
func (n *number) isByBounds(e *Encoder, k int64) signal {
	return e.and(n.atMost(e, k), n.atMost(e, k-1).not())
}

// isByBoundsBothWays is isByBounds for a signal that is as good to branch on as a stored one.
func (n *number) isByBoundsBothWays(e *Encoder, k int64) signal {
	equation := n.isByBounds(e, k)
	e.useBothWays(equation)
	return equation
}

// bitsByCases derives the binary view from the direct view.
func (n *number) bitsByCases(e *Encoder) []signal {
	var guards []signal
	for k := range n.all() {
		guards = append(guards, n.is(e, k))
	}
	word, options := make([]signal, n.width()), make([]signal, len(guards))
	for bit := range word {
		for i := range options {
			options[i] = constantSignal(uint64(n.at(uint64(i))-n.origin())>>bit&1 == 1)
		}
		word[bit] = e.choose(guards, options)
	}
	return word
}

// flag is 1 where its signal holds and 0 elsewhere.
type flag signal

func (e *Encoder) flags(signals []signal) []*number {
	numbers := make([]*number, len(signals))
	for i, s := range signals {
		numbers[i] = e.flag(s)
	}
	return numbers
}

func (e *Encoder) flag(s signal) *number { return e.newNumber(between(0, 1), 1, flag(s)) }

func (f flag) is(_ *Encoder, _ *number, k int64) signal { return signal(f).flipped(k == 0) }
func (f flag) atMost(*Encoder, *number, int64) signal   { return signal(f).not() }
func (f flag) bits(*Encoder, *number) []signal          { return []signal{signal(f)} }

// scaled is weight * inner + offset. It borrows the inner number's signals.
type scaled struct {
	part
	offset int64
}

func (e *Encoder) scale(weight int64, inner *number, offset int64) *number {
	if weight == 1 && offset == 0 {
		return inner
	}
	low, high := weight*inner.low+offset, weight*inner.high+offset
	v := values{low: min(low, high), high: max(low, high), step: max(1, magnitude(weight)*inner.step)}
	for _, k := range inner.listed {
		v.listed = append(v.listed, weight*k+offset)
	}
	if weight < 0 {
		slices.Reverse(v.listed)
	}
	return e.newNumber(v, inner.effort, scaled{part{weight, inner}, offset})
}

func (e *Encoder) negative(n *number) *number { return e.scale(-1, n, 0) }

// unscaled is the inner value at which the whole is k.
func (s scaled) unscaled(k int64) int64 {
	if s.weight == 1 || s.weight == -1 {
		return (k - s.offset) * s.weight
	}
	return (k - s.offset) / s.weight
}

func (s scaled) is(e *Encoder, _ *number, k int64) signal { return s.n.is(e, s.unscaled(k)) }

func (s scaled) atMost(e *Encoder, _ *number, k int64) signal {
	if s.weight > 0 {
		return s.n.atMost(e, s.unscaled(k))
	}
	return s.n.atMost(e, s.unscaled(k)-1).not()
}

func (s scaled) bits(e *Encoder, n *number) []signal {
	return e.addUp(n.width(), s.offset-n.origin(), s.part)
}

// remembered spares a form whose answers take long from giving one twice.
type remembered struct {
	form
	equations, bounds map[int64]signal
}

func remember(f form) form { return remembered{f, map[int64]signal{}, map[int64]signal{}} }

func (r remembered) is(e *Encoder, n *number, k int64) signal {
	if _, known := r.equations[k]; !known {
		r.equations[k] = r.form.is(e, n, k)
	}
	return r.equations[k]
}

func (r remembered) atMost(e *Encoder, n *number, k int64) signal {
	if _, known := r.bounds[k]; !known {
		r.bounds[k] = r.form.atMost(e, n, k)
	}
	return r.bounds[k]
}
