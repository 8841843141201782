package interp

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/thus-lang/thus/lang/data"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/value"
)

func paramValues(params map[string]any) (map[string]value.Value, error) {
	values := map[string]value.Value{}
	for _, name := range slices.Sorted(maps.Keys(params)) {
		v, err := valueOf(reflect.ValueOf(params[name]), 0)
		if err != nil {
			return nil, source.Errorf(source.Span{}, "the param `%s` cannot be set: %v", name, err)
		}
		values[name] = v
	}
	return values, nil
}

// valueOf converts a Go value that lies inside depth others. JSON is no way
// through, since it would turn the keys of a map[int]T into texts.
func valueOf(v reflect.Value, depth int) (value.Value, error) {
	if depth++; depth > data.MaxDepth {
		return nil, errors.New("it holds itself, or is nested too deeply")
	}
	switch kind := v.Kind(); {
	case !v.IsValid():
		return value.Null{}, nil
	case kind == reflect.Pointer, kind == reflect.Interface:
		return valueOf(v.Elem(), depth)
	case kind == reflect.Bool:
		return value.Bool(v.Bool()), nil
	case v.CanInt():
		return value.Int(v.Int()), nil
	case v.CanUint() && v.Uint() <= math.MaxInt64:
		return value.Int(v.Uint()), nil
	case v.CanFloat():
		x, err := value.Finite(v.Float())
		return value.Real(x), err
	case kind == reflect.String:
		return textOf(v.String()), nil
	case kind == reflect.Slice:
		items, err := itemsOf(v, depth)
		return value.List(items), err
	case kind == reflect.Array:
		items, err := itemsOf(v, depth)
		return value.Tuple(items), err
	case kind == reflect.Map:
		return mapOf(v, depth)
	case kind == reflect.Struct:
		return recordOf(v, depth)
	}
	return nil, fmt.Errorf("this %s fits no value of the language", v.Type())
}

// textOf composes accents, as reading a file does, so that words which look alike are equal.
func textOf(s string) value.Text { return value.Text(norm.NFC.String(s)) }

func itemsOf(v reflect.Value, depth int) (items []value.Value, err error) {
	items = make([]value.Value, v.Len())
	for i := 0; i < len(items) && err == nil; i++ {
		items[i], err = valueOf(v.Index(i), depth)
	}
	return items, err
}

func mapOf(v reflect.Value, depth int) (value.Value, error) {
	var pairs [][2]value.Value
	for k, x := range v.Seq2() {
		key, keyErr := valueOf(k, depth)
		item, err := valueOf(x, depth)
		if err = cmp.Or(keyErr, err); err != nil {
			return nil, err
		}
		pairs = append(pairs, [2]value.Value{key, item})
	}
	var unordered error
	slices.SortFunc(pairs, func(a, b [2]value.Value) int {
		order, err := value.Compare(a[0], b[0])
		unordered = cmp.Or(unordered, err)
		return order
	})
	m := value.NewMap()
	for _, pair := range pairs {
		m.Put(pair[0], pair[1])
	}
	return m, unordered
}

func recordOf(v reflect.Value, depth int) (value.Value, error) {
	record := value.NewMap()
	for _, field := range reflect.VisibleFields(v.Type()) {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		inner, absent := v.FieldByIndexErr(field.Index)
		if !field.IsExported() || field.Anonymous || name == "-" || absent != nil {
			continue
		}
		item, err := valueOf(inner, depth)
		if err != nil {
			return nil, err
		}
		record.Put(textOf(cmp.Or(name, field.Name)), item)
	}
	if record.Len() == 0 && v.NumField() > 0 {
		return nil, fmt.Errorf("a %s has no exported field; give a number or a string in its place", v.Type())
	}
	return record, nil
}
