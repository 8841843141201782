package encode

import "math/bits"

// A word is a list of signals read as an unsigned integer, lowest bit first.

func constantWord(k uint64) []signal {
	word := make([]signal, bits.Len64(k))
	for i := range word {
		word[i] = constantSignal(k>>i&1 == 1)
	}
	return word
}

func bitOf(word []signal, i int) signal {
	if i < len(word) {
		return word[i]
	}
	return never
}

func (e *Encoder) wordAtMost(a, b []signal) signal {
	result := always
	for i := range max(len(a), len(b)) {
		result = e.majority(bitOf(a, i).not(), bitOf(b, i), result)
	}
	return result
}

func (e *Encoder) wordsEqual(a, b []signal) signal {
	same := make([]signal, max(len(a), len(b)))
	for i := range same {
		same[i] = e.xor(bitOf(a, i), bitOf(b, i)).not()
	}
	return e.and(same...)
}

func (e *Encoder) chooseWord(condition signal, yes, no []signal, width int) []signal {
	word := make([]signal, width)
	for i := range word {
		word[i] = e.ifElse(condition, bitOf(yes, i), bitOf(no, i))
	}
	return word
}

// binary is a number that is given by its bits.
type binary []signal

func (e *Encoder) fromBits(v values, word []signal) *number {
	return e.newNumber(v, float64(len(word)), binary(word[:v.width()]))
}

func (b binary) is(e *Encoder, n *number, k int64) signal {
	return e.wordsEqual(b, constantWord(uint64(k-n.origin())))
}

func (b binary) atMost(e *Encoder, n *number, k int64) signal {
	return e.wordAtMost(b, constantWord(uint64(k-n.origin())))
}

func (b binary) bits(*Encoder, *number) []signal { return b }

func (b binary) read(n *number, inputs []bool) int64 {
	k := n.origin()
	for i, set := range inputs {
		if set {
			k += 1 << i
		}
	}
	return k
}

// adder sums weighted bits modulo 2^width. The caller knows that the true sum
// fits, so negative weights and overflow on the way need no care.
type adder struct {
	columns  [][]signal // the signals that each add 2^i
	constant int64
}

func newAdder(width int, constant int64) *adder {
	return &adder{columns: make([][]signal, width), constant: constant}
}

// addWord adds weight * word * 2^shift.
func (a *adder) addWord(weight int64, word []signal, shift int) {
	for i, s := range word {
		if weight < 0 {
			a.constant += weight << (shift + i)
			s = s.not()
		}
		for rest := magnitude(weight); rest != 0 && s != never; rest &= rest - 1 {
			if column := shift + i + bits.TrailingZeros64(rest); column < len(a.columns) {
				a.columns[column] = append(a.columns[column], s)
			}
		}
	}
}

// total reduces each column to one bit with full adders, oldest signals first,
// which keeps the circuit shallow.
func (a *adder) total(e *Encoder) []signal {
	word := make([]signal, len(a.columns))
	var carries []signal
	for i, column := range a.columns {
		if a.constant>>i&1 == 1 {
			column = append(column, always)
		}
		column, carries = append(column, carries...), nil
		for len(column) > 1 {
			x, y, z := column[0], column[1], bitOf(column, 2)
			column = append(column[min(3, len(column)):], e.parity(x, y, z))
			carries = append(carries, e.majority(x, y, z))
		}
		word[i] = bitOf(column, 0)
	}
	return word
}

// addUp is the word of a weighted sum that lies in 0..2^width-1.
func (e *Encoder) addUp(width int, constant int64, parts ...part) []signal {
	sum := newAdder(width, constant)
	for _, p := range parts {
		sum.constant += p.weight * p.n.origin()
		sum.addWord(p.weight, p.n.bits(e), 0)
	}
	return sum.total(e)
}

// bitsWithin is the word of n among other values, which must enclose n wherever the word matters.
func (e *Encoder) bitsWithin(n *number, v values) []signal {
	return e.addUp(v.width(), -v.origin(), part{1, n})
}

// divideWords is long division by a divisor that is not zero.
func (e *Encoder) divideWords(dividend, divisor []signal) (quotient, remainder []signal) {
	quotient = make([]signal, len(dividend))
	for i := len(dividend) - 1; i >= 0; i-- {
		remainder = append([]signal{dividend[i]}, remainder...)
		quotient[i] = e.wordAtMost(divisor, remainder)
		width := min(len(remainder), len(divisor))
		reduced := newAdder(width, 0)
		reduced.addWord(1, remainder, 0)
		reduced.addWord(-1, divisor, 0)
		remainder = e.chooseWord(quotient[i], reduced.total(e), remainder, width)
	}
	return quotient, remainder
}
