package value

import (
	"fmt"
	"math"
	"slices"

	"github.com/thus-lang/thus/lang/source"
)

// Operator is an arithmetic operator, or the `..` of a range.
type Operator uint8

// The operators.
const (
	Add Operator = iota
	Subtract
	Multiply
	Divide
	Div
	Mod
	Power
	Through
)

func (op Operator) String() string {
	return [...]string{"+", "-", "*", "/", "div", "mod", "^", ".."}[op]
}

// Apply computes `a op b` for known values.
func (op Operator) Apply(a, b Value) (Value, error) {
	switch {
	case a.Kind() == KindNumber && b.Kind() == KindNumber:
		return op.onNumbers(a, b)
	case a.Kind() != b.Kind():
		return nil, op.Misuse(a, b)
	}
	switch a := a.(type) {
	case Text:
		if b := b.(Text); op == Add {
			if err := CheckText(len(a) + len(b)); err != nil {
				return nil, err
			}
			return a + b, nil
		}
	case List:
		if b := b.(List); op == Add {
			if err := CheckItems(len(a) + len(b)); err != nil {
				return nil, err
			}
			return a.joined(b), nil
		}
	case Tuple:
		if op == Add || op == Subtract {
			return ByPosition(a, b.(Tuple), op.Apply)
		}
	case *Set:
		return op.onSets(a, b.(*Set))
	case *Map:
		if op == Add {
			merged := merge(a, b.(*Map))
			return merged, CheckItems(merged.Len())
		}
	}
	return nil, op.Misuse(a, b)
}

// joined makes a loop that adds to a list linear. No value is nil, so a nil just
// past the end shows that no other list has claimed the spare room.
func (l List) joined(more List) List {
	if len(l) < cap(l) && l[:len(l)+1][len(l)] != nil {
		l = slices.Clip(l)
	}
	return append(l, more...)
}

// Misuse is the error for operands that op does not take.
func (op Operator) Misuse(a, b Value) error {
	advice := ""
	switch {
	case op != Add:
	case a.Kind() == KindText || b.Kind() == KindText:
		advice = "; put a value into a text with braces, as in \"n = {n}\""
	case a.Kind() == KindBool || b.Kind() == KindBool:
		advice = "; `count` tells how many are true"
	}
	return Misusedf("`%s` does not work on %s and %s%s", op, a, b, advice)
}

func (op Operator) onNumbers(a, b Value) (Value, error) {
	m, aIsInt := a.(Int)
	n, bIsInt := b.(Int)
	whole := aIsInt && bIsInt
	_, aIsHuge := a.(Huge)
	_, bIsHuge := b.(Huge)
	switch {
	case op == Through && whole:
		return NewRange(int64(m), int64(n))
	case op == Through:
		return nil, fmt.Errorf("a range needs whole numbers, not %s..%s", a, b)
	case whole && op != Divide && (op != Power || n >= 0):
		result, err := op.OnInts(int64(m), int64(n))
		return Int(result), err
	case (aIsHuge || bIsHuge) && op != Divide:
		return nil, ErrOverflow
	}
	x, _ := Float(a)
	y, _ := Float(b)
	result, err := op.OnReals(x, y)
	return Real(result), err
}

// OnReals applies any operator but Through.
func (op Operator) OnReals(x, y float64) (float64, error) {
	switch op {
	case Add:
		return Finite(x + y)
	case Subtract:
		return Finite(x - y)
	case Multiply:
		return Finite(x * y)
	case Power:
		if x == 0 && y < 0 {
			return 0, ErrDivisionByZero
		}
		return Finite(math.Pow(x, y))
	}
	switch {
	case y == 0:
		return 0, ErrDivisionByZero
	case op == Div:
		return Finite(math.Floor(x / y))
	case op == Mod:
		// The conversion stops a fused multiply-add, which would round differently.
		return Finite(x - float64(y*math.Floor(x/y)))
	}
	return Finite(x / y)
}

// ByPosition combines two tuples part by part.
func ByPosition(a, b Tuple, combine func(a, b Value) (Value, error)) (Value, error) {
	if len(a) != len(b) {
		return nil, fmt.Errorf("the tuples have different lengths, %d and %d", len(a), len(b))
	}
	result := make(Tuple, len(a))
	for i := range a {
		var err error
		if result[i], err = combine(a[i], b[i]); err != nil {
			return nil, err
		}
	}
	return result, nil
}

func (op Operator) onSets(a, b *Set) (Value, error) {
	if op == Multiply {
		factors := slices.Concat(a.flatFactors(), b.flatFactors())
		if len(factors) > MaxNesting {
			return nil, source.Limitf(source.Span{}, "this product has more than the limit of %s factors", Grouped(MaxNesting))
		}
		return Product(factors...)
	}
	if op != Add && op != Subtract {
		return nil, op.Misuse(a, b)
	}
	if op == Subtract {
		return a.without(b)
	}
	more, err := Items(b)
	if err != nil {
		return nil, err
	}
	return a.with(more)
}

// Negate is unary minus.
func Negate(v Value) (Value, error) {
	switch v := v.(type) {
	case Int, Huge:
		return Subtract.onNumbers(Int(0), v)
	case Real:
		return 0 - v, nil
	}
	return nil, Misusedf("`-` needs a number, not %s", v)
}
