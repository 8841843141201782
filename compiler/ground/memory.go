package ground

import (
	"strings"

	"github.com/thus-lang/thus/lang/syntax"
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

// spelledOut lists the items of a collection. The list must not be changed.
func (e *Evaluator) spelledOut(collection value.Sequence, at syntax.Node) []value.Value {
	e.needMemory(bytesToSpellOut(collection))
	items, err := value.Items(collection)
	e.check(at, err)
	return items
}

// bytesForBuiltin estimates what a built-in takes for its result.
func bytesForBuiltin(name string, args []value.Value) (bytes float64) {
	text, _ := args[0].(value.Text)
	switch name {
	case "len", "kind", "type_name", "keys", "values":
		return 0
	case "place", "set":
		if args[len(args)-1].Kind() == value.KindSet {
			return 0
		}
	}
	for _, arg := range args {
		bytes += bytesToSpellOut(arg)
	}
	switch name {
	case "chars", "split":
		bytes += storedItemBytes * float64(len(text))
	case "lines":
		bytes += storedItemBytes * float64(strings.Count(string(text), "\n"))
	case "set", "map", "group", "zip", "all_different":
		bytes += indexedItemBytes * itemsIn(args[0])
	case "sorted", "reversed":
		bytes += storedItemBytes*itemsIn(args[0]) + runeBytes*float64(len(text))
	case "slice":
		bytes += runeBytes * float64(len(text))
	case "flatten":
		if lists, ok := args[0].(value.Sequence); ok {
			for i := range sampleSize(lists) {
				bytes += 2 * storedItemBytes * itemsIn(lists.At(i))
			}
		}
	}
	return bytes
}

// bytesToSpellOut estimates the list that is made of a set or a map. A list has its items already.
func bytesToSpellOut(v value.Value) float64 {
	if _, stored := value.Parts(v); stored {
		return 0
	}
	return storedItemBytes * itemsIn(v)
}

// printedBytes estimates the text of v, up to the length at which that is cut.
func printedBytes(v value.Value) (bytes float64) {
	if set, ok := v.(*value.Set); ok && set.Factors() != nil {
		return min(printedItemBytes*itemsIn(v), value.MaxTextBytes)
	}
	parts, _ := value.Parts(v)
	if m, ok := v.(*value.Map); ok {
		parts = m.Values()
	}
	for _, part := range parts {
		if bytes += printedItemBytes + printedBytes(part); bytes > value.MaxTextBytes {
			return value.MaxTextBytes
		}
	}
	text, _ := v.(value.Text)
	return bytes + float64(len(text))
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
