// Package value defines the values of the language, and each operator and
// built-in function on them, once. Values never change after they are made.
//
// Errors from this package have no position; the caller knows where it was.
package value

import (
	"math/big"

	"github.com/thus-lang/thus/lang/source"
)

// Value is anything that an expression can give. Other packages add functions
// and unknowns, so that lists and maps can hold those too.
type Value interface {
	Kind() Kind
	// String gives the value in source syntax.
	String() string
}

// Kind is a family of values that may be compared with each other.
type Kind uint8

// The kinds of value.
const (
	KindNull Kind = iota
	KindBool
	KindNumber
	KindText
	KindMember
	KindTuple
	KindList
	KindSet
	KindMap
	KindFunction
	KindUnknown
)

type (
	// Null is the absence of a value.
	Null struct{}
	// Bool is true or false.
	Bool bool
	// Int is a whole number.
	Int int64
	// Real is a finite floating-point number.
	Real float64
	// Text is a string of characters.
	Text string
	// Tuple is a short fixed sequence, such as a cell's row and column.
	Tuple []Value
	// List is a sequence.
	List []Value
)

// Huge is a count that does not fit an Int. It can be shown and compared.
type Huge struct{ *big.Int }

// Count is n as an Int if it fits, else as a Huge.
func Count(n *big.Int) Value {
	if n.IsInt64() {
		return Int(n.Int64())
	}
	return Huge{n}
}

// Member is a name declared by a type. Members are compared by identity.
type Member struct {
	Name   string
	Prefix string // "m." when declared by a module used `as m`
	Type   *Type
	Order  int
	// Shared is set once another type declares the same name.
	Shared bool
}

// Type is the identity that the members of one declaration share.
type Type struct {
	Name string
}

func (Null) Kind() Kind    { return KindNull }
func (Bool) Kind() Kind    { return KindBool }
func (Int) Kind() Kind     { return KindNumber }
func (Real) Kind() Kind    { return KindNumber }
func (Huge) Kind() Kind    { return KindNumber }
func (Text) Kind() Kind    { return KindText }
func (*Member) Kind() Kind { return KindMember }
func (Tuple) Kind() Kind   { return KindTuple }
func (List) Kind() Kind    { return KindList }
func (*Set) Kind() Kind    { return KindSet }
func (*Map) Kind() Kind    { return KindMap }

// The limits on the size of one value.
const (
	MaxItems     = 20_000_000
	MaxTextBytes = source.MaxFileSize
)

// CheckItems refuses a collection of n items if that is past the limit.
func CheckItems(n int) error {
	if n > MaxItems {
		return source.Limitf(source.Span{}, "this collection is too large: %s items, and the limit is %s",
			Grouped(int64(n)), Grouped(MaxItems))
	}
	return nil
}

// CheckText refuses a text of n bytes if that is past the limit.
func CheckText(n int) error {
	if n > MaxTextBytes {
		return source.Limitf(source.Span{}, "this text is longer than the limit of %d MB", MaxTextBytes>>20)
	}
	return nil
}

// Sequence is what a loop can run over.
type Sequence interface {
	Value
	Len() int
	At(i int) Value
}

func (t Tuple) Len() int       { return len(t) }
func (t Tuple) At(i int) Value { return t[i] }
func (l List) Len() int        { return len(l) }
func (l List) At(i int) Value  { return l[i] }

// Parts gives the items of a tuple or a list, which serve alike wherever a
// tuple is unpacked.
func Parts(v Value) ([]Value, bool) {
	switch v := v.(type) {
	case Tuple:
		return v, true
	case List:
		return v, true
	}
	return nil, false
}

// Items spells out a sequence. The result must not be changed.
func Items(s Sequence) ([]Value, error) {
	if parts, ok := Parts(s); ok {
		return parts, nil
	}
	if err := CheckItems(s.Len()); err != nil {
		return nil, err
	}
	if set, ok := s.(*Set); ok {
		if err := CheckWeight(set.size * len(set.factors)); err != nil {
			return nil, err
		}
	}
	items := make([]Value, s.Len())
	for i := range items {
		items[i] = s.At(i)
	}
	return items, nil
}

// ListOf is the list of what convert makes of each item.
func ListOf[T any](items []T, convert func(T) Value) List {
	list := make(List, len(items))
	for i, item := range items {
		list[i] = convert(item)
	}
	return list
}
