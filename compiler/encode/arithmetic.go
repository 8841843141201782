package encode

import (
	"slices"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/solver/sat"
)

func (e *Encoder) product(a, b *number) *number {
	if n, ok := e.tabulate(a, b, func(x, y int64) int64 { return x * y }); ok {
		return n
	}
	corners := []int64{a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high}
	v := between(slices.Min(corners), slices.Max(corners))
	if a == b {
		v.low = max(v.low, 0)
	}
	if e.style == ForSearch {
		return e.lazyProduct(a, b, v)
	}
	aWord, bWord := a.bits(e), b.bits(e)
	sum := newAdder(v.width(), a.origin()*b.origin()-v.origin())
	sum.addWord(a.origin(), bWord, 0)
	sum.addWord(b.origin(), aWord, 0)
	row := make([]signal, len(bWord))
	for i, x := range aWord {
		for j, y := range bWord {
			row[j] = e.and(x, y)
		}
		sum.addWord(1, row, i)
	}
	return e.fromBits(v, sum.total(e))
}

// division is a div b or a mod b, which lies within v. To stay there, a divisor
// of zero counts as 1, or as -1 if v allows for no positive divisor.
func (e *Encoder) division(op term.Op, a, b *number, v values, neverPositive bool) *number {
	operation, inPlaceOfZero := value.FloorDiv, int64(1)
	if op == term.OpMod {
		operation = value.FloorMod
	}
	if neverPositive {
		inPlaceOfZero = -1
	}
	n, ok := e.tabulate(a, b, func(x, y int64) int64 {
		if y == 0 {
			y = inPlaceOfZero
		}
		return min(max(operation(x, y), v.low), v.high)
	})
	if ok {
		return n
	}
	n, remainder := e.longDivision(a, b, neverPositive)
	if op == term.OpMod {
		n = remainder
	}
	return e.within(v, n)
}

// longDivision reduces floor division to that of naturals: a div b is -a div -b,
// and for a negative a and a positive b it is -1 - (-1 - a) div b.
func (e *Encoder) longDivision(a, b *number, neverPositive bool) (quotient, remainder *number) {
	flipped := always
	if !neverPositive {
		flipped = b.atMost(e, -1)
	}
	a = e.either(flipped, e.negative(a), a)
	if b.low < 1 {
		b = e.maximum(b, e.negative(b), constant(1))
	}
	below := a.atMost(e, -1)
	mirrored := func(n *number) *number { return e.either(below, e.scale(-1, n, -1), n) }

	largest := max(a.high, -1-a.low)
	quotient, remainder = e.naturalDivision(e.within(between(0, largest), mirrored(a)), b)
	quotient = mirrored(quotient)
	remainder = e.either(below, e.linear(-1, part{1, b}, part{-1, remainder}), remainder)
	return quotient, e.either(flipped, e.negative(remainder), remainder)
}

// naturalDivision divides a natural by a positive number.
func (e *Encoder) naturalDivision(a, b *number) (quotient, remainder *number) {
	quotients, remainders := between(0, a.high/b.low), between(0, min(a.high, b.high-1))
	if e.style == ForSearch {
		return e.lazyDivision(a, b, quotients, remainders)
	}
	q, r := e.divideWords(e.bitsWithin(a, between(0, a.high)), e.bitsWithin(b, between(0, b.high)))
	return e.fromBits(quotients, q), e.fromBits(remainders, r)
}

// within is n, which is known never to leave v, with those bounds.
func (e *Encoder) within(v values, n *number) *number {
	switch {
	case v.low <= n.low && n.high <= v.high:
		return n
	case e.style != ForSearch:
		return e.fromBits(v, e.bitsWithin(n, v))
	}
	x := e.newInt(v)
	e.equate(0, sat.Term{Weight: 1, X: x}, sat.Term{Weight: -1, X: n.integer(e)})
	return e.fromInteger(v, x)
}

// largest is the maximum of its operands.
type largest []*number

func (e *Encoder) maximum(operands ...*number) *number {
	v, effort := between(operands[0].low, operands[0].high), 0.0
	for _, n := range operands {
		v.low, v.high, effort = max(v.low, n.low), max(v.high, n.high), effort+n.effort
	}
	return e.newNumber(v, effort, remember(largest(operands)))
}

func (l largest) is(e *Encoder, n *number, k int64) signal { return n.isByBounds(e, k) }

func (l largest) atMost(e *Encoder, _ *number, k int64) signal {
	each := make([]signal, len(l))
	for i, operand := range l {
		each[i] = operand.atMost(e, k)
	}
	return e.and(each...)
}

func (l largest) bits(e *Encoder, n *number) []signal {
	common := between(n.low, n.high)
	for _, operand := range l {
		common.low = min(common.low, operand.low)
	}
	best := e.bitsWithin(l[0], common)
	for _, operand := range l[1:] {
		word := e.bitsWithin(operand, common)
		best = e.chooseWord(e.wordAtMost(word, best), best, word, len(best))
	}
	return e.bitsWithin(e.fromBits(common, best), n.values)
}

// distance is the larger of a number and its negative.
type distance struct{ largest }

func (e *Encoder) absolute(n *number) *number {
	v := between(max(0, n.low, -n.high), max(n.high, -n.low))
	return e.newNumber(v, 2*n.effort, distance{largest{n, e.negative(n)}})
}

func (d distance) is(e *Encoder, _ *number, k int64) signal {
	return e.or(d.largest[0].is(e, k), d.largest[1].is(e, k))
}

// selected is the option whose guard holds. Exactly one guard does.
type selected struct {
	guards  []signal
	options []*number
}

func (e *Encoder) selection(guards []signal, options []*number) *number {
	if i := slices.Index(guards, always); i >= 0 {
		return options[i]
	}
	if n, ok := e.selectionByCases(guards, options); ok {
		return n
	}
	v, effort := between(options[0].low, options[0].high), 0.0
	for _, n := range options {
		v.low, v.high, effort = min(v.low, n.low), max(v.high, n.high), effort+n.effort
	}
	return e.newNumber(v, effort, remember(selected{guards, options}))
}

func (e *Encoder) either(condition signal, yes, no *number) *number {
	return e.selection([]signal{condition, condition.not()}, []*number{yes, no})
}

// choose puts one question to every option.
func (s selected) choose(e *Encoder, answer func(option int) signal) signal {
	answers := make([]signal, len(s.options))
	for i := range answers {
		answers[i] = answer(i)
	}
	return e.choose(s.guards, answers)
}

func (s selected) is(e *Encoder, _ *number, k int64) signal {
	return s.choose(e, func(i int) signal { return s.options[i].is(e, k) })
}

func (s selected) atMost(e *Encoder, _ *number, k int64) signal {
	return s.choose(e, func(i int) signal { return s.options[i].atMost(e, k) })
}

func (s selected) bits(e *Encoder, n *number) []signal {
	words := make([][]signal, len(s.options))
	for i, option := range s.options {
		words[i] = e.bitsWithin(option, n.values)
	}
	word := make([]signal, n.width())
	for bit := range word {
		word[bit] = s.choose(e, func(i int) signal { return words[i][bit] })
	}
	return word
}
