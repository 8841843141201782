package value

import "fmt"

// operandsOf is the items of a lone collection, or else the arguments themselves.
func operandsOf(args []Value) ([]Value, error) {
	if len(args) > 1 {
		return args, nil
	}
	return itemsOf(args[0])
}

func count(args []Value) (Value, error) {
	items, err := itemsOf(args[0])
	total := Int(0)
	for _, item := range items {
		holds, ok := item.(Bool)
		if !ok {
			return nil, NotCountable(item)
		}
		if holds {
			total++
		}
	}
	return total, err
}

// NotCountable is the error for an item of `count` that is no truth value.
func NotCountable(item Value) error {
	return Misusedf("`count` counts what is true, and this is %s; `len` gives the number of items", item)
}

func sum(args []Value) (Value, error) { return fold(args[0], Add, 0, NotSummable) }

// fold combines a collection of numbers by op. refuse words the error for an item that is no number.
func fold(collection Value, op Operator, start Int, refuse func(item Value) error) (Value, error) {
	items, err := itemsOf(collection)
	total := Value(start)
	for _, item := range items {
		if item.Kind() != KindNumber {
			return nil, refuse(item)
		}
		if total, err = op.Apply(total, item); err != nil {
			break
		}
	}
	return total, err
}

// NotSummable is the error for an item of `sum` that is no number.
func NotSummable(item Value) error {
	return Misusedf("`sum` adds numbers, and this is %s; `count` tells how many are true", item)
}

func product(args []Value) (Value, error) {
	return fold(args[0], Multiply, 1, func(item Value) error { return wrongArgument{"numbers", item} })
}

func smallest(args []Value) (Value, error) { return extreme(args, Less, "smallest") }

func largest(args []Value) (Value, error) { return extreme(args, Greater, "largest") }

func extreme(args []Value, better Relation, adjective string) (Value, error) {
	items, err := operandsOf(args)
	if err != nil {
		return nil, err
	}
	if len(items) == 0 {
		return nil, fmt.Errorf("there is no %s item of an empty list", adjective)
	}
	best := items[0]
	for _, item := range items[1:] {
		isBetter, err := better.Holds(item, best)
		if err != nil {
			return nil, err
		}
		if isBetter {
			best = item
		}
	}
	return best, nil
}

func allDifferent(args []Value) (Value, error) {
	items, err := operandsOf(args)
	return Bool(NewSet(items...).Len() == len(items)), err
}
