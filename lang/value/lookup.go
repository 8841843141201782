package value

import (
	"fmt"

	"github.com/thus-lang/thus/lang/source"
)

// Absent is the error for an index or key of the right kind that leads nowhere.
// When the key depends on an unknown, that is no error but an undefined term.
type Absent struct{ explain func() string }

func (a Absent) Error() string { return a.explain() }

// NewAbsent is an Absent. Most are never shown, so the words are put together late.
func NewAbsent(explain func() string) error { return Absent{explain} }

// Lookup is `whole[key]` for a known key.
func Lookup(whole, key Value) (Value, error) {
	switch whole := whole.(type) {
	case *Map:
		if item, ok := whole.Get(key); ok {
			return item, nil
		}
		return nil, NewAbsent(func() string { return missingKey(whole, key) })
	case Text:
		return characterAt(whole, key)
	case Sequence:
		noun := "list"
		switch whole.Kind() {
		case KindTuple:
			noun = "tuple"
		case KindSet:
			noun = "set"
		}
		i, err := offset(key, whole.Len(), noun)
		if err != nil {
			return nil, err
		}
		return whole.At(i), nil
	}
	if whole.Kind() == KindFunction {
		return nil, fmt.Errorf("`%s` takes its arguments in round brackets", whole)
	}
	return nil, Misusedf("%s has no items to pick from", whole)
}

func characterAt(text Text, key Value) (Value, error) {
	wanted, _ := Whole(key)
	size := 0
	for _, character := range text {
		if size++; int64(size) == wanted {
			return Text(character), nil
		}
	}
	_, err := offset(key, size, "text")
	return nil, err
}

func offset(key Value, size int, noun string) (int, error) {
	n, ok := Whole(key)
	switch {
	case !ok && key.Kind() == KindNumber:
		return 0, fmt.Errorf("a place in a %s is a whole number, not %s", noun, key)
	case !ok:
		return 0, Misusedf("a place in a %s is a whole number, not %s", noun, key)
	case n < 1:
		return 0, NewAbsent(func() string { return fmt.Sprintf("there is no item %d: %ss count from 1", n, noun) })
	case n > int64(size):
		return 0, NewAbsent(func() string {
			return fmt.Sprintf("index %d is out of range: the %s has %s", n, noun, Plural(size, "item"))
		})
	}
	return int(n - 1), nil
}

func missingKey(m *Map, key Value) string {
	var names []string
	for _, known := range m.keyItems() {
		if known.Kind() == KindText || known.Kind() == KindMember {
			names = append(names, Display(known))
		}
	}
	if nearest := source.Nearest(Display(key), names); nearest != "" && nearest != Display(key) {
		return fmt.Sprintf("the map has no key %s; did you mean `%s`?", Brief(key), nearest)
	}
	return fmt.Sprintf("the map has no key %s; its keys are %s", Brief(key), Brief(m.Keys()))
}
