package ground

import (
	"slices"

	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// isRandom reports whether a built-in may give another result at each call.
func isRandom(name string) bool { return name == "random" || name == "shuffled" }

// callRandom calls such a built-in. The items may be unknowns.
func (e *Evaluator) callRandom(name string, x *syntax.Call) value.Value {
	if e.forked {
		panic(e.failf(x, "a technique, problem or game must do the same each time, so it cannot call `%s`; draw in a `let` first", name))
	}
	v := e.eval(x.Args[0])
	collection, ok := v.(value.Sequence)
	if !ok {
		panic(e.failf(x.Args[0], "`%s` needs a list or a set, such as 1..6, not %s", name, value.Describe(v)))
	}
	if name == "random" {
		if collection.Len() == 0 {
			panic(e.failf(x.Args[0], "`random` has nothing to pick from: %s is empty", quoted(x.Args[0])))
		}
		return collection.At(e.host.Random().IntN(collection.Len()))
	}
	e.needMemory(storedItemBytes * itemsIn(collection))
	items := slices.Clone(e.spelledOut(collection, x))
	e.host.Random().Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	return value.List(items)
}
