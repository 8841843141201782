package value

import (
	"context"
	"errors"
	"maps"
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

func TestSizeCheckerRefusesOnlyByTrueWeight(t *testing.T) {
	var scale SizeChecker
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

// A large set or map is changed by gaps and updates. Each version, old ones too, must match a plain list.
func TestSharedStorageAgainstCopies(t *testing.T) {
	type version struct {
		set   *Set
		items []Value
		m     *Map
		table map[Value]Value
	}
	rapid.Check(t, func(t *rapid.T) {
		first := version{m: NewMap(), table: map[Value]Value{}}
		for n := range Int(rapid.IntRange(30, 150).Draw(t, "size")) {
			first.items, first.table[n] = append(first.items, n), n
			first.m.Put(n, n)
		}
		first.set = first.m.Keys()
		versions := []version{first}
		for step := range Int(200) {
			v := versions[max(0, len(versions)-1-rapid.SampledFrom([]int{0, 0, 0, 0, 0, 0, 0, 0, 1, 7}).Draw(t, "age"))]
			key := Int(rapid.SampledFrom([]int{0, 1, 2, 29, 63, 64, 65, 127, 128, 160, 161}).Draw(t, "key"))
			if i := slices.Index(v.items, Value(key)); i >= 0 {
				v.set, _ = v.set.without(NewSet(key))
				v.items = slices.Delete(slices.Clone(v.items), i, i+1)
			} else {
				v.set, _ = v.set.with([]Value{key, key})
				v.items = append(slices.Clip(v.items), key)
			}
			entry := NewMap()
			entry.Put(key, step)
			v.m, v.table = merge(v.m, entry), maps.Clone(v.table)
			v.table[key], versions = step, append(versions, v)
		}
		for _, v := range versions {
			same := v.set.Len() == len(v.items) && v.m.Len() == len(v.table)
			for key := range Int(162) {
				place, found := v.set.Find(key)
				item, _ := v.m.Get(key)
				same = same && item == v.table[key] && (!found || v.items[place] == key)
			}
			for i, item := range v.items {
				same = same && v.set.At(i) == item && v.set.Has(item)
			}
			for i, item := range v.m.Values() {
				same = same && item == v.table[v.m.At(i)]
			}
			if !same {
				t.Fatalf("%s should be %s, and %s should be %v", v.set, List(v.items), v.m, v.table)
			}
		}
	})
}

func TestCachedTextsNeverChange(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var cache TextCache
		start := strings.Repeat("a", leastCachedText)
		texts, copies := []Text{Text(start)}, []string{start}
		for range 40 {
			i := len(texts) - 1 - rapid.IntRange(0, len(texts)-1).Draw(t, "age")
			more := rapid.SampledFrom([]string{"", "b", "cd", "e", "é"}).Draw(t, "more")
			joined, _ := cache.Join(texts[i], Text(more))
			texts, copies = append(texts, joined.(Text)), append(copies, copies[i]+more)
		}
		for i, text := range slices.Backward(texts) {
			want := []rune(copies[i])
			last, _ := cache.Lookup(text, Int(len(want)))
			if string(text) != copies[i] || cache.Len(text) != len(want) || last != Text(want[len(want)-1]) {
				t.Fatalf("%s should be %s", text, copies[i])
			}
		}
	})
}
