package ground

import (
	"strings"

	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/solver/budget"
)

// A loop that runs out of memory is stopped between two turns. A pass over a whole
// value cannot be, so it first asks whether what it will make fits in the budget.

// Reserve gives an error if that many bytes are not to be had.
func (e *Evaluator) Reserve(bytes float64) error { return budget.Reserve(e.meter.Context, bytes) }

// needMemory refuses a pass that takes that many bytes, if they are not to be had.
func (e *Evaluator) needMemory(bytes float64) {
	if err := e.Reserve(bytes); err != nil {
		panic(failure{err})
	}
}

// bytesForBuiltin estimates what a built-in takes for its result.
func bytesForBuiltin(name string, args []value.Value) (bytes float64) {
	text, _ := args[0].(value.Text)
	switch name {
	case "len", "kind", "type_name", "keys", "values":
		return 0
	case "chars", "split":
		return float64(len(text)) * storedItemBytes
	case "lines":
		return float64(strings.Count(string(text), "\n")) * storedItemBytes
	case "set", "map", "group", "zip", "all_different":
		return indexedItemBytes * itemsIn(args[0])
	case "sorted", "reversed":
		bytes = storedItemBytes * itemsIn(args[0])
	case "flatten":
		lists, _ := value.Parts(args[0])
		for _, list := range lists {
			bytes += 2 * storedItemBytes * itemsIn(list)
		}
	}
	if _, isSet := args[0].(*value.Set); isSet { // which is first spelled out
		bytes += storedItemBytes * itemsIn(args[0])
	}
	return bytes
}

// bytesForOperator estimates what an operator on collections takes for its result.
func bytesForOperator(op value.Operator, left, right value.Value) float64 {
	set, isSet := left.(*value.Set)
	switch {
	case op > value.Subtract:
		return 0
	case left.Kind() == value.KindList:
		return storedItemBytes * itemsIn(right)
	case isSet && !set.Listed():
		return indexedItemBytes * (itemsIn(left) + itemsIn(right))
	case op == value.Add:
		return indexedItemBytes * itemsIn(right)
	}
	return 0
}

// itemsIn counts the items that spelling out v makes. It gives 0 past the
// limit on a collection, which has a refusal of its own.
func itemsIn(v value.Value) float64 {
	items, ok := v.(value.Sequence)
	if !ok || items.Len() > value.MaxItems {
		return 0
	}
	if set, ok := v.(*value.Set); ok {
		return float64(set.Len()) * float64(1+len(set.Factors()))
	}
	return float64(items.Len())
}
