package value

import (
	"cmp"
	"slices"
	"strings"
)

// Relation is an operator that compares two values.
type Relation uint8

// The relations.
const (
	Equal Relation = iota
	NotEqual
	Less
	LessOrEqual
	Greater
	GreaterOrEqual
	In
	NotIn
)

func (r Relation) String() string {
	return [...]string{"=", "!=", "<", "<=", ">", ">=", "in", "not in"}[r]
}

// Holds reports whether known values a and b stand in the relation.
func (r Relation) Holds(a, b Value) (bool, error) {
	switch r {
	case Equal, NotEqual:
		equal, err := equals(a, b)
		return equal == (r == Equal), err
	case In, NotIn:
		found, err := Contains(b, a)
		return found == (r == In), err
	}
	order, err := Compare(a, b)
	return r.Admits(order), err
}

// Admits reports whether an ordering relation holds, given the result of Compare.
func (r Relation) Admits(order int) bool {
	switch r {
	case Less:
		return order < 0
	case LessOrEqual:
		return order <= 0
	case Greater:
		return order > 0
	}
	return order >= 0
}

// Same is the equality of sets and maps: it accepts any two values, and a list
// is the same as a tuple of the same items.
func Same(a, b Value) bool {
	switch a := a.(type) {
	case Int:
		if b, ok := b.(Int); ok {
			return a == b
		}
		return b.Kind() == KindNumber && compareNumbers(a, b) == 0
	case Real, Huge:
		return b.Kind() == KindNumber && compareNumbers(a, b) == 0
	case Tuple, List:
		left, _ := Parts(a)
		right, ok := Parts(b)
		return ok && slices.EqualFunc(left, right, Same)
	case *Set:
		b, ok := b.(*Set)
		return ok && sameSets(a, b)
	case *Map:
		b, ok := b.(*Map)
		return ok && sameMaps(a, b)
	}
	return a == b
}

func sameSets(a, b *Set) bool {
	switch {
	case a.size != b.size:
		return false
	case a.size == 0 || a == b:
		return true
	case a.listed == nil && b.listed == nil:
		return a.first == b.first && slices.EqualFunc(a.factors, b.factors, sameSets)
	}
	for i := range a.size {
		if !b.Has(a.At(i)) {
			return false
		}
	}
	return true
}

func sameMaps(a, b *Map) bool {
	if a.Len() != b.Len() {
		return false
	}
	for i, item := range a.Values() {
		if other, ok := b.Get(a.At(i)); !ok || !Same(item, other) {
			return false
		}
	}
	return true
}

// Alike reports whether a and b are of one kind and, if members, of one type.
func Alike(a, b Value) bool {
	if a, ok := a.(*Member); ok {
		b, ok := b.(*Member)
		return ok && a.Type == b.Type
	}
	return a.Kind() == b.Kind()
}

// Mismatch is the error for comparing values that are not alike.
func Mismatch(a, b Value) error {
	advice := ""
	if min(a.Kind(), b.Kind()) == KindText && max(a.Kind(), b.Kind()) == KindMember {
		advice = "; `the m in TYPE: text(m) = t` is the member that a text names, or declare a type of texts"
	}
	return Misusedf("%s is compared with %s%s", a, b, advice)
}

// equals is `=`, for which values that are not alike are a mistake.
func equals(a, b Value) (bool, error) {
	if a.Kind() == KindNull || b.Kind() == KindNull {
		return a.Kind() == b.Kind(), nil
	}
	if !Alike(a, b) {
		return false, Mismatch(a, b)
	}
	left, ok := Parts(a)
	if !ok {
		return Same(a, b), nil
	}
	right, _ := Parts(b)
	for i := range min(len(left), len(right)) {
		if equal, err := equals(left[i], right[i]); !equal {
			return false, err
		}
	}
	return len(left) == len(right), nil
}

// Compare orders numbers, texts, members of one type, and tuples or lists of those.
func Compare(a, b Value) (int, error) {
	if !Alike(a, b) {
		return 0, Mismatch(a, b)
	}
	switch a := a.(type) {
	case Int, Real, Huge:
		return compareNumbers(a, b), nil
	case Text:
		return cmp.Compare(a, b.(Text)), nil
	case *Member:
		return cmp.Compare(a.Order, b.(*Member).Order), nil
	case Tuple, List:
		left, _ := Parts(a)
		right, _ := Parts(b)
		for i := range min(len(left), len(right)) {
			if order, err := Compare(left[i], right[i]); order != 0 || err != nil {
				return order, err
			}
		}
		return cmp.Compare(len(left), len(right)), nil
	}
	return 0, Misusedf("%s is neither less nor greater than another", a)
}

// Contains is `item in whole`. A text contains each stretch of itself.
func Contains(whole, item Value) (bool, error) {
	switch whole := whole.(type) {
	case *Set:
		return whole.Has(item), nil
	case *Map:
		_, found := whole.Get(item)
		return found, nil
	case Text:
		part, ok := item.(Text)
		return ok && strings.Contains(string(whole), string(part)), nil
	}
	parts, ok := Parts(whole)
	if !ok {
		return false, Misusedf("`in` needs a set, list, map or text on its right, not %s", whole)
	}
	return slices.ContainsFunc(parts, func(part Value) bool { return Same(part, item) }), nil
}
