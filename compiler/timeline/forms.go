package timeline

import (
	"cmp"
	"slices"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
)

// optionsOf lists formulas of which one holds if f does.
func (r *reader) optionsOf(f term.Formula) (options []term.Formula) {
	switch node := r.terms.Node(f.ID()); {
	case node.Op == term.OpIf:
		for _, branch := range node.Formulas[1:] {
			options = append(options, r.terms.Xor(branch, term.Truth(f.Negated())))
		}
	case node.Op == term.OpAnd && f.Negated():
		for _, denied := range node.Formulas {
			options = append(options, denied.Not())
		}
	default:
		options = append(options, f)
	}
	return options
}

// gapsOf gives the one gap that says all of an inequality, or the two of an equation, if there are such.
func (r *reader) gapsOf(f term.Formula) []Gap {
	node := r.terms.Node(f.ID())
	if node.Op != term.OpAtMost && (node.Op != term.OpEqual || f.Negated()) {
		return nil
	}
	first, then, k := node.Numbers[0], Zero, node.Ints[0]
	if sum := r.terms.Node(first.ID()); sum.IsDifference() {
		first, then = sum.Numbers[0], sum.Numbers[1]
	}
	switch {
	case !r.mayBeTime(first) || then != Zero && !r.mayBeTime(then):
		return nil
	case f.Negated():
		return []Gap{{then, first, k + 1}}
	case node.Op == term.OpEqual:
		return []Gap{{first, then, -k}, {then, first, k}}
	}
	return []Gap{{first, then, -k}}
}

// pairOf reads a choice of two gaps. That two times differ is one.
func (r *reader) pairOf(f term.Formula) (either []Gap, ok bool) {
	switch node := r.terms.Node(f.ID()); {
	case !f.Negated():
	case node.Op == term.OpEqual && node.Ints[0] == 0:
		if same := r.gapsOf(f.Not()); same != nil && same[0].Then != Zero {
			return []Gap{{same[0].First, same[0].Then, 1}, {same[0].Then, same[0].First, 1}}, true
		}
	case node.Op == term.OpAnd && len(node.Formulas) == 2:
		a, b := r.gapsOf(node.Formulas[0].Not()), r.gapsOf(node.Formulas[1].Not())
		return append(a, b...), len(a) == 1 && len(b) == 1
	}
	return nil, false
}

// wait says that a time is no earlier than a number, which has another time in it.
type wait struct{ first, then, until term.Number }

func (r *reader) waitOf(f term.Formula) (_ wait, ok bool) {
	node := r.terms.Node(f.ID())
	if node.Op != term.OpAtMost {
		return wait{}, false
	}
	sum, k := node.Numbers[0], node.Ints[0]
	plus, less, ok := r.timesIn(r.terms.Node(sum.ID()))
	switch low, high := r.terms.Bounds(sum); {
	case !ok || max(-low, high) > 4*latestTime:
		return wait{}, false
	case f.Negated():
		return wait{less, plus, minus(r.terms, plus, sum, k+1)}, true
	}
	return wait{plus, less, minus(r.terms, sum, r.terms.Negative(less), -k)}, true
}

// timesIn finds the unknown that a sum adds and the one that it takes away. Of several, a time has the most values.
func (r *reader) timesIn(sum term.Node) (plus, less term.Number, ok bool) {
	if sum.Op != term.OpSum {
		return Zero, Zero, false
	}
	_, weights, _ := sum.Linear()
	widest := func(weight int64) (best term.Number) {
		for i, n := range sum.Numbers {
			if weights[i] == weight && r.mayBeTime(n) && (best == Zero || r.breadth(n) > r.breadth(best)) {
				best = n
			}
		}
		return best
	}
	plus, less = widest(1), widest(-1)
	return plus, less, plus != Zero && less != Zero
}

// isLongWait reports whether f has one of many times wait for another, and for longer than a place in a row does.
func (r *reader) isLongWait(f term.Formula) bool {
	symbolOf := func(n term.Number) *model.Symbol { return r.model.SymbolOf(r.terms.Node(n.ID()).Var()) }
	if gaps := r.gapsOf(f); gaps != nil {
		gap := slices.MaxFunc(gaps, func(a, b Gap) int { return cmp.Compare(a.Least, b.Least) })
		// An equation between things of one kind may be about ages, and between two kinds is about a start and an end.
		return min(gap.First, gap.Then) != Zero && gap.Least > 1 && r.breadth(gap.Then) > fewTimes && (len(gaps) == 1 || symbolOf(gap.First) != symbolOf(gap.Then))
	}
	w, isWait := r.waitOf(f)
	if !isWait || r.breadth(w.then) <= fewTimes {
		return false
	}
	// In `a + b <= c` nothing waits, unless b is another kind of thing than a and c.
	lag, kind := minus(r.terms, w.until, w.first, 0), symbolOf(w.then)
	isLike := func(v term.Var) bool { return r.model.SymbolOf(v) == kind }
	_, longest := r.terms.Bounds(lag)
	return longest > 1 && symbolOf(w.first) == kind && !slices.ContainsFunc(r.terms.VarsOf(lag.ID()), isLike)
}

// minus is a - b + k, where either may be Zero. No time is near overflow.
func minus(terms *term.Store, a, b term.Number, k int64) term.Number {
	sum := terms.NewSum()
	if sum.AddConstant(k); a != Zero {
		sum.Add(1, a)
	}
	if b != Zero {
		sum.Add(-1, b)
	}
	total, _ := sum.Total()
	return total
}

// withoutConstant splits n into a constant and the rest, which is Zero if there is none.
func withoutConstant(terms *term.Store, n term.Number) (rest term.Number, constant int64) {
	node := terms.Node(n.ID())
	if k, isFixed := terms.Fixed(n); isFixed {
		return Zero, k
	} else if node.Op != term.OpSum {
		return n, 0
	}
	_, _, constant = node.Linear()
	return minus(terms, n, Zero, -constant), constant
}

// isNear reports whether a number is small enough to be a time.
func isNear(terms *term.Store, n term.Number) bool {
	low, high := terms.Bounds(n)
	return max(-low, high) <= latestTime
}
