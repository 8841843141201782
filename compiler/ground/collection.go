package ground

import (
	"cmp"
	"slices"

	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

func (e *Evaluator) collection(x *syntax.Collection) value.Value {
	if x.Kind == value.KindMap {
		return e.newMap(e.evalAll(x.Keys), e.evalAll(x.Items), x)
	}
	return e.gathered(x.Kind, e.evalAll(x.Items), x)
}

func (e *Evaluator) evalAll(exprs []syntax.Expr) []value.Value {
	values := make([]value.Value, len(exprs))
	for i, x := range exprs {
		values[i] = e.eval(x)
	}
	return values
}

func (e *Evaluator) comprehension(x *syntax.Comprehension) value.Value {
	return e.comprehended(x, e.collectKnown)
}

func (e *Evaluator) collectKnown(loop *syntax.Loop, visit func() bool) {
	e.eachKnown(loop, collectsAll, visit)
}

// comprehended gathers the items of x at each choice that the loop visits.
func (e *Evaluator) comprehended(x *syntax.Comprehension, loop func(*syntax.Loop, func() bool)) value.Value {
	keys, items := e.comprehend(x, loop)
	if x.Kind == value.KindMap {
		return e.newMap(keys, items, x)
	}
	return e.gathered(x.Kind, items, x)
}

func (e *Evaluator) comprehend(x *syntax.Comprehension, loop func(*syntax.Loop, func() bool)) (keys, items []value.Value) {
	weight := 0 // so far, since the whole may not fit in memory
	weighed := func(v value.Value) value.Value {
		weight += e.sizes.Weight(v)
		return v
	}
	loop(x.Loop, func() bool {
		if x.Key != nil {
			keys = append(keys, weighed(e.eval(x.Key)))
		}
		items = append(items, weighed(e.eval(x.Item)))
		e.check(x, cmp.Or(value.CheckItems(len(items)), value.CheckWeight(weight)))
		return true
	})
	return keys, items
}

func (e *Evaluator) gathered(kind value.Kind, items []value.Value, x syntax.Expr) value.Value {
	if slices.ContainsFunc(items, isCollection) {
		e.check(x, e.sizes.Check(value.List(items)))
	}
	switch kind {
	case value.KindTuple:
		return value.Tuple(items)
	case value.KindList:
		return value.List(settleTogether(items))
	}
	e.needMemory(indexedItemBytes * float64(len(items)))
	return value.NewSet(e.distinguishable(items, "a set cannot hold unknowns, since it must tell its items apart; use a list", x)...)
}

func isCollection(v value.Value) bool {
	return value.KindTuple <= v.Kind() && v.Kind() <= value.KindMap
}

// distinguishable makes sure that the items of a set, or the keys of a map, are known.
func (e *Evaluator) distinguishable(items []value.Value, complaint string, x syntax.Expr) []value.Value {
	if !slices.ContainsFunc(items, holdsUnknown) {
		return items
	}
	items = settleTogether(items)
	for i, item := range items {
		if holdsUnknown(item) && !holdsAmbiguous(item) && e.solution == nil {
			panic(e.failf(x, "%s", complaint))
		}
		items[i] = e.demand(item, x)
	}
	return items
}

func (e *Evaluator) newMap(keys, items []value.Value, x syntax.Expr) value.Value {
	e.needMemory(indexedItemBytes * float64(len(items)))
	m := value.NewMap()
	items = settleTogether(items)
	for i, key := range e.distinguishable(keys, "the keys of a map cannot be unknown", x) {
		if previous := m.Put(key, items[i]); previous != nil && !value.Same(previous, items[i]) {
			panic(e.failf(x, "the key %s is given two values", value.Brief(key)))
		}
	}
	e.check(x, e.sizes.Check(m))
	return m
}

// set evaluates the set of a declaration. A list or a map's keys serve too.
func (e *Evaluator) set(x syntax.Expr) *value.Set {
	switch v := e.known(x).(type) {
	case *value.Set:
		return v
	case value.Sequence:
		e.needMemory(indexedItemBytes * itemsIn(v))
		return value.NewSet(e.spelledOut(v, x)...)
	default:
		panic(e.failf(x, "%s where a set is needed%s", value.Describe(v), rangeAdvice(v)))
	}
}

func rangeAdvice(v value.Value) string {
	switch v.(type) {
	case value.Int:
		return "; write a range, such as 1.." + v.String()
	case *value.Builtin:
		return "; give a range, such as 0..1000"
	case value.Text:
		return "; `chars`, `split` and `lines` make a list of a text"
	}
	return ""
}
