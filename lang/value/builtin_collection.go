package value

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"unicode/utf8"
)

// itemsOf spells out a collection. The result must not be changed.
func itemsOf(v Value) ([]Value, error) {
	sequence, ok := v.(Sequence)
	if !ok {
		return nil, wrongArgument{"a list or set", v}
	}
	return Items(sequence)
}

func length(args []Value) (Value, error) {
	switch v := args[0].(type) {
	case Text:
		return Int(utf8.RuneCountInString(string(v))), nil
	case Sequence:
		return Int(v.Len()), nil
	}
	return nil, wrongArgument{"a collection or a text", args[0]}
}

func toList(args []Value) (Value, error) {
	items, err := itemsOf(args[0])
	return List(items), err
}

func toSet(args []Value) (Value, error) {
	if set, ok := args[0].(*Set); ok {
		return set, nil
	}
	items, err := itemsOf(args[0])
	return NewSet(items...), err
}

func toMap(args []Value) (Value, error) {
	return fromPairs(args[0], func(_, item Value) Value { return item })
}

func group(args []Value) (Value, error) {
	return fromPairs(args[0], func(earlier, item Value) Value {
		list, _ := earlier.(List)
		return append(list, item)
	})
}

// fromPairs builds a map, in which combine gives a key's value from the one it had, or nil.
func fromPairs(list Value, combine func(earlier, item Value) Value) (Value, error) {
	pairs, err := itemsOf(list)
	m := NewMap()
	for _, item := range pairs {
		pair, _ := Parts(item)
		if len(pair) != 2 {
			return nil, wrongArgument{"(key, value) pairs", item}
		}
		earlier, _ := m.Get(pair[0])
		m.Put(pair[0], combine(earlier, pair[1]))
	}
	return m, err
}

func keys(args []Value) (Value, error) {
	if m, ok := args[0].(*Map); ok {
		return m.Keys(), nil
	}
	return nil, wrongArgument{"a map", args[0]}
}

func values(args []Value) (Value, error) {
	if m, ok := args[0].(*Map); ok {
		return m.Values(), nil
	}
	return nil, wrongArgument{"a map", args[0]}
}

func sorted(args []Value) (Value, error) { return sortedWithin(context.Background(), args) }

func sortedWithin(ctx context.Context, args []Value) (Value, error) {
	items, err := itemsOf(args[0])
	list := List(slices.Clone(items))
	slices.SortStableFunc(list, func(a, b Value) (order int) {
		if err == nil { // after an error all are equal, which ends the sort soon
			order, err = Compare(a, b)
			err = cmp.Or(err, ctx.Err())
		}
		return order
	})
	return list, err
}

func reversed(args []Value) (Value, error) {
	if text, ok := args[0].(Text); ok {
		runes := []rune(text)
		slices.Reverse(runes)
		return Text(runes), nil
	}
	items, err := itemsOf(args[0])
	list := List(slices.Clone(items))
	slices.Reverse(list)
	return list, err
}

func slice(args []Value) (Value, error) {
	if text, ok := args[0].(Text); ok {
		runes, err := stretch([]rune(text), args[1], args[2])
		return Text(runes), err
	}
	items, err := itemsOf(args[0])
	if err != nil {
		return nil, err
	}
	items, err = stretch(items, args[1], args[2])
	return List(items), err
}

func stretch[T any](items []T, from, to Value) ([]T, error) {
	first, firstIsInt := from.(Int)
	last, lastIsInt := to.(Int)
	switch {
	case !firstIsInt:
		return nil, wrongArgument{"a known whole number", from}
	case !lastIsInt:
		return nil, wrongArgument{"a known whole number", to}
	case last < first:
		return nil, nil
	case first < 1 || last > Int(len(items)):
		return nil, fmt.Errorf("%d..%d is outside the places 1..%d", first, last, len(items))
	}
	return items[first-1 : last], nil
}

func flatten(args []Value) (Value, error) {
	lists, err := itemsOf(args[0])
	flat := List{}
	for _, list := range lists {
		items, err := itemsOf(list)
		if err == nil {
			err = CheckItems(len(flat) + len(items))
		}
		if err != nil {
			return nil, err
		}
		flat = append(flat, items...)
	}
	return flat, err
}

func zip(args []Value) (Value, error) {
	left, err := itemsOf(args[0])
	if err != nil {
		return nil, err
	}
	right, err := itemsOf(args[1])
	if err != nil {
		return nil, err
	}
	if len(left) != len(right) {
		return nil, fmt.Errorf("`zip` needs lists of one length, not %d and %d", len(left), len(right))
	}
	pairs := make(List, len(left))
	for i := range pairs {
		pairs[i] = Tuple{left[i], right[i]}
	}
	return pairs, nil
}

func place(args []Value) (Value, error) {
	i, found := 0, false
	if set, ok := args[1].(*Set); ok {
		i, found = set.Find(args[0])
	} else {
		items, err := itemsOf(args[1])
		if err != nil {
			return nil, err
		}
		i = slices.IndexFunc(items, func(item Value) bool { return Same(item, args[0]) })
		found = i >= 0
	}
	if !found {
		return Null{}, nil
	}
	return Int(i + 1), nil
}
