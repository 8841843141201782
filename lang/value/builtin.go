package value

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
)

// Builtin is a function that every program can call.
type Builtin struct {
	Name string
	// Params is how the documentation shows the parameters. One in brackets is
	// optional, and "..." allows any number more.
	Params string
	Doc    string
	// Apply computes the function for known arguments. It is nil for functions
	// that need a file, a solver or random numbers.
	Apply func(args []Value) (Value, error)
	// within is Apply for a function that takes more than one pass over its arguments.
	within func(ctx context.Context, args []Value) (Value, error)
	// Shallow functions only move items about, so those may be unknowns.
	Shallow bool
}

// Builtins lists the built-in functions, in the order of their documentation.
var Builtins = []Builtin{
	{Name: "count", Params: "list", Apply: count, Doc: "How many of the items are true."},
	{Name: "sum", Params: "list", Apply: sum, Doc: "The sum of the items; 0 for none."},
	{Name: "product", Params: "list", Apply: product, Doc: "The product of the items; 1 for none."},
	{Name: "min", Params: "list, ...", Apply: smallest, Doc: "The smallest item, or the smallest of several arguments."},
	{Name: "max", Params: "list, ...", Apply: largest, Doc: "The largest item, or the largest of several arguments."},
	{Name: "all_different", Params: "list, ...", Apply: allDifferent, Doc: "Whether no two items, or no two of several arguments, are equal."},
	{Name: "no_overlap", Params: "tasks", Apply: noOverlap, Doc: "Whether no two tasks run at once. A task is (start, duration); one may begin as another ends."},
	{Name: "cumulative", Params: "tasks, capacity", Apply: cumulative, Doc: "Whether the tasks never need more than the capacity at once. A task is (start, duration, need)."},
	{Name: "circuit", Params: "map", Apply: circuit, Doc: "Whether a map from each node to the next makes one round trip through all its nodes."},

	{Name: "abs", Params: "x", Apply: absolute, Doc: "The distance of x from zero."},
	{Name: "sqrt", Params: "x", Apply: squareRoot, Doc: "The square root of x."},
	{Name: "exp", Params: "x", Apply: func(args []Value) (Value, error) { return onReal(args[0], math.Exp) }, Doc: "e to the power x."},
	{Name: "log", Params: "x", Apply: logarithm, Doc: "The natural logarithm of x."},
	{Name: "sin", Params: "x", Apply: func(args []Value) (Value, error) { return onReal(args[0], math.Sin) }, Doc: "The sine of x radians."},
	{Name: "cos", Params: "x", Apply: func(args []Value) (Value, error) { return onReal(args[0], math.Cos) }, Doc: "The cosine of x radians."},
	{Name: "floor", Params: "x", Apply: func(args []Value) (Value, error) { return rounded(args[0], math.Floor) }, Doc: "x rounded down to a whole number."},
	{Name: "ceil", Params: "x", Apply: func(args []Value) (Value, error) { return rounded(args[0], math.Ceil) }, Doc: "x rounded up to a whole number."},
	{Name: "round", Params: "x, [digits]", Apply: round, Doc: "The whole number nearest x, halves away from zero; or x to that many decimals."},
	{Name: "int", Params: "x", Apply: toInt, Doc: "The whole number that a text spells, a real without its fraction, or 1 and 0 for true and false."},
	{Name: "real", Params: "x", Apply: toReal, Doc: "A number, or a text that spells one, as a real."},

	{Name: "len", Params: "collection", Apply: length, Shallow: true, Doc: "The number of items, or of characters in a text."},
	{Name: "list", Params: "collection", Apply: toList, Shallow: true, Doc: "The items as a list."},
	{Name: "set", Params: "collection", Apply: toSet, Doc: "The items as a set."},
	{Name: "map", Params: "pairs", Apply: toMap, Doc: "The map of a list of (key, value) pairs; map([]) is the empty map."},
	{Name: "group", Params: "pairs", Apply: group, Doc: "The map from each key of a list of (key, value) pairs to the list of its values."},
	{Name: "keys", Params: "map", Apply: keys, Shallow: true, Doc: "The set of a map's keys."},
	{Name: "values", Params: "map", Apply: values, Shallow: true, Doc: "The list of a map's values."},
	{Name: "sorted", Params: "collection", Apply: sorted, within: sortedWithin, Doc: "The items as a list in rising order."},
	{Name: "reversed", Params: "collection", Apply: reversed, Shallow: true, Doc: "The items as a list, last first; or a text backwards."},
	{Name: "slice", Params: "list, first, last", Apply: slice, Shallow: true, Doc: "The items or characters from place first to place last."},
	{Name: "flatten", Params: "lists", Apply: flatten, Shallow: true, Doc: "The items of several collections as one list."},
	{Name: "zip", Params: "a, b", Apply: zip, Shallow: true, Doc: "The list of pairs of items at the same place in a and b."},
	{Name: "place", Params: "item, collection", Apply: place, Doc: "Where the item first stands, from 1; null if nowhere."},

	{Name: "random", Params: "collection", Doc: "One of the items, at random. The same --seed gives the same draws."},
	{Name: "shuffled", Params: "collection", Doc: "The items as a list, in a random order."},

	{Name: "text", Params: "x", Apply: toText, Doc: "x as `print` shows it."},
	{Name: "split", Params: "text, [separator]", Apply: split, Doc: "The pieces between separators, or between stretches of white space."},
	{Name: "lines", Params: "text", Apply: lines, Doc: "The lines of a text, without their ends."},
	{Name: "chars", Params: "text", Apply: chars, Doc: "The list of a text's characters."},
	{Name: "join", Params: "list, [separator]", Apply: join, Doc: "The items as one text."},
	{Name: "trim", Params: "text", Apply: func(args []Value) (Value, error) { return onText(args[0], strings.TrimSpace) }, Doc: "The text without white space at either end."},
	{Name: "lower", Params: "text", Apply: func(args []Value) (Value, error) { return onText(args[0], strings.ToLower) }, Doc: "The text in small letters."},
	{Name: "upper", Params: "text", Apply: func(args []Value) (Value, error) { return onText(args[0], strings.ToUpper) }, Doc: "The text in capitals."},
	{Name: "replace", Params: "text, old, new", Apply: replace, Doc: "The text with new wherever old stood."},

	{Name: "kind", Params: "x", Apply: kind, Shallow: true, Doc: `"null", "bool", "number", "text", "member", "tuple", "list", "set", "map", "function" or "unknown".`},
	{Name: "type_name", Params: "set", Apply: typeName, Doc: "The name under which a `type` declared the set, as a member; or null."},
	{Name: "fail", Params: "message", Doc: "Stops the run with an error; for checking a module's params."},

	{Name: "read_text", Params: "path", Doc: "A file as a text. The path is relative to the file that names it."},
	{Name: "read_json", Params: "path", Doc: "A JSON file as a value; a .jsonl file gives a list."},
	{Name: "read_csv", Params: "path, [options]", Doc: `A CSV file as a list of maps, one for each row, keyed by the header. The options are a map: ` +
		`"text", "number" and "decimal_comma" name columns that hold those, and "skip" and "keep" name rows, by first cell or line number.`},

	{Name: "known", Params: "formula", Doc: "Whether the formula holds in every solution; an error if there is none."},
	{Name: "possible", Params: "formula", Doc: "Whether the formula holds in some solution."},
	{Name: "options", Params: "unknown", Doc: "The set of values that it has in some solution; in a technique, those not yet ruled out."},
	{Name: "arguments", Params: "label", Doc: "The set of the arguments of every unknown in the statements with that label; a tuple where there are several."},
	{Name: "labels", Params: "kind", Doc: `The list of the labels of every "rule", "clue" or "derive", as a technique's by takes them.`},
	{Name: "solution", Params: "x", Doc: "The value of x in the last solution found."},
}

// FindBuiltin gives the place in Builtins of the function with that name.
func FindBuiltin(name string) (int, bool) {
	i := slices.IndexFunc(Builtins, func(b Builtin) bool { return b.Name == name })
	return i, i >= 0
}

// Kind makes a built-in a value, which can be passed to a `def`.
func (*Builtin) Kind() Kind { return KindFunction }

func (b *Builtin) String() string { return b.Name }

// CheckArity refuses a call with the wrong number of arguments.
func (b *Builtin) CheckArity(args int) error {
	most := strings.Count(b.Params, ",") + 1
	least := most - strings.Count(b.Params, "[")
	if strings.HasSuffix(b.Params, "...") {
		least, most = least-1, math.MaxInt
	}
	if args < least || args > most {
		return fmt.Errorf("`%s` is written %s(%s), but here it has %s", b.Name, b.Name, b.Params, Plural(args, "argument"))
	}
	return nil
}

// Call applies b, and names it in a complaint about an argument.
func (b *Builtin) Call(ctx context.Context, args []Value) (result Value, err error) {
	if b.within != nil {
		result, err = b.within(ctx, args)
	} else {
		result, err = b.Apply(args)
	}
	if wrong, ok := err.(wrongArgument); ok { //nolint:errorlint // never wrapped
		return nil, Misusedf("`%s` needs %s, not %s", b.Name, wrong.wanted, wrong.got)
	}
	return result, err
}

type wrongArgument struct {
	wanted string
	got    Value
}

func (w wrongArgument) Error() string { return "this needs " + w.wanted }

func kind(args []Value) (Value, error) {
	return [...]Text{
		"null", "bool", "number", "text", "member", "tuple", "list", "set", "map", "function", "unknown",
	}[args[0].Kind()], nil
}

func typeName(args []Value) (Value, error) {
	if set, ok := args[0].(*Set); ok && set.Name != "" {
		return set.label, nil
	}
	return Null{}, nil
}
