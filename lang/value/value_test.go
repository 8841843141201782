package value

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// Collections share their storage with those made from them, and none may notice.
func TestValuesNeverChange(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		values := []Value{NewMap()}
		written := []string{"map([])"}
		for step := range 60 {
			old := values[len(values)-1-rapid.IntRange(0, len(values)-1).Draw(t, "age")]
			key := Int(rapid.IntRange(0, 30).Draw(t, "key"))
			made := madeFrom(old, key, Int(step), rapid.IntRange(0, 7).Draw(t, "way"))
			values, written = append(values, made), append(written, made.String())
		}
		for i, v := range values {
			if v.String() != written[i] {
				t.Fatalf("%s has become %s", written[i], v)
			}
			items, _ := Items(v.(Sequence))
			for key := range Int(31) {
				if has, _ := Contains(v, key); has != slices.Contains(items, Value(key)) {
					t.Fatalf("%d in %s is %t", key, v, has)
				}
			}
		}
	})
}

func madeFrom(old Value, key, item Int, way int) (made Value) {
	switch old := old.(type) {
	case *Map:
		entry := NewMap()
		entry.Put(key, item)
		return [...]func() Value{
			func() Value { return old.Keys() },
			func() Value { return old.Values() },
			func() Value { return merge(old, entry) },
		}[min(way, 2)]()
	case List:
		if made, _ = Add.Apply(old, List{key}); way < 2 {
			made, _ = slice([]Value{old, Int(1 + way), Int(len(old) - 1 + way)})
		}
	default:
		made, _ = Add.Apply(old, NewSet(key))
	}
	return made
}

func TestScaleRefusesOnlyByTrueWeight(t *testing.T) {
	var scale Scale
	heavy := Text(strings.Repeat("a", 1<<20))
	list := List{heavy}
	for range 2000 { // as a queue does
		longer := append(slices.Clone(list), heavy)
		if err := errors.Join(scale.CheckTakenFrom(longer, list, List{heavy}), scale.CheckTakenFrom(longer[1:], longer)); err != nil {
			t.Fatal(err)
		}
		list = longer[1:]
	}
	if scale.Check(slices.Repeat(list, 2000)) == nil {
		t.Error("2 GB of text passed")
	}
}

func TestSortingCanBeStopped(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	i, _ := FindBuiltin("sorted")
	if _, err := Builtins[i].Call(ctx, []Value{List{Int(2), Int(1)}}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
