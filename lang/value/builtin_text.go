package value

import (
	"errors"
	"strings"
)

func textsOf(args []Value) ([]string, error) {
	texts := make([]string, len(args))
	for i, arg := range args {
		text, ok := arg.(Text)
		if !ok {
			return nil, wrongArgument{"a text", arg}
		}
		texts[i] = string(text)
	}
	return texts, nil
}

func onText(v Value, function func(string) string) (Value, error) {
	text, ok := v.(Text)
	if !ok {
		return nil, wrongArgument{"a text", v}
	}
	return Text(function(string(text))), nil
}

// Texts is the list of the given texts.
func Texts(texts []string) List {
	return ListOf(texts, func(text string) Value { return Text(text) })
}

func toText(args []Value) (Value, error) {
	text := Display(args[0])
	return Text(text), CheckText(len(text))
}

func split(args []Value) (Value, error) {
	texts, err := textsOf(args)
	switch {
	case err != nil:
		return nil, err
	case len(texts) == 1:
		words := strings.Fields(texts[0])
		return Texts(words), CheckItems(len(words))
	}
	if err := CheckItems(strings.Count(texts[0], texts[1])); err != nil {
		return nil, err
	}
	return Texts(strings.Split(texts[0], texts[1])), nil
}

func chars(args []Value) (Value, error) { return split([]Value{args[0], Text("")}) }

func lines(args []Value) (Value, error) {
	texts, err := textsOf(args)
	if err != nil {
		return nil, err
	}
	if err := CheckItems(strings.Count(texts[0], "\n")); err != nil {
		return nil, err
	}
	list := List{}
	for line := range strings.Lines(texts[0]) {
		list = append(list, Text(strings.TrimRight(line, "\r\n")))
	}
	return list, nil
}

func join(args []Value) (Value, error) {
	items, err := itemsOf(args[0])
	if err != nil {
		return nil, err
	}
	separator, err := textsOf(args[1:])
	if err != nil {
		return nil, err
	}
	var joined strings.Builder
	for i, item := range items {
		if i > 0 && len(separator) > 0 {
			joined.WriteString(separator[0])
		}
		joined.WriteString(Display(item))
		if err := CheckText(joined.Len()); err != nil {
			return nil, err
		}
	}
	return Text(joined.String()), nil
}

func replace(args []Value) (Value, error) {
	texts, err := textsOf(args)
	if err != nil {
		return nil, err
	}
	whole, old, replacement := texts[0], texts[1], texts[2]
	if old == "" {
		return nil, errors.New("`replace` cannot look for an empty text")
	}
	if err := CheckText(len(whole) + strings.Count(whole, old)*(len(replacement)-len(old))); err != nil {
		return nil, err
	}
	return Text(strings.ReplaceAll(whole, old, replacement)), nil
}
