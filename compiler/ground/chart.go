package ground

import (
	"slices"
	"strings"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// Mark is a part of a view that is drawn to scale: a bar in a Row, a Node, or else an
// arrow between two nodes. Fields that the author left out are nil.
type Mark struct {
	Row, Node value.Value
	From, To  value.Value // the times of a bar, or the nodes of an arrow
	At        value.Value // a node's (x, y)
	Show      value.Value
	Group     value.Value // marks of one group have one colour
	When      value.Value // whether it is drawn
}

// markKinds has, for each kind of mark, the keys that it needs.
var markKinds = []struct {
	name string
	keys []string
}{{"a bar", []string{"row", "from", "to"}}, {"a node", []string{"node", "at"}}, {"an arrow", []string{"from", "to"}}}

func (e *Evaluator) marks(items value.List, s *syntax.View) []Mark {
	marks, nodes := make([]Mark, len(items)), value.NewMap()
	for i, item := range items {
		if marks[i] = e.mark(item, s); (marks[i].Row == nil) != (marks[0].Row == nil) {
			panic(e.failf(s.Rows, "a view has bars, or else nodes and arrows, but not both"))
		}
		if marks[i].Node != nil {
			nodes.Put(e.demand(marks[i].Node, s.Rows), value.Null{})
		}
	}
	for _, m := range marks {
		for _, end := range []value.Value{m.From, m.To} {
			if m.Row == nil && m.Node == nil && !holdsUnknown(end) && !nodes.Keys().Has(end) {
				panic(e.failf(s.Rows, "an arrow joins two nodes of its view, and %s is none; a bar also has a `row`", value.Brief(end)))
			}
		}
	}
	return marks
}

func (e *Evaluator) mark(item value.Value, s *syntax.View) (m Mark) {
	fields, ok := item.(*value.Map)
	if !ok {
		panic(e.failf(s.Rows, "this view is a list of marks, each a map; here %s stands for one", value.Describe(item)))
	}
	has := func(key string) bool { _, found := fields.Get(value.Text(key)); return found }
	kind := markKinds[len(markKinds)-1]
	for _, other := range slices.Backward(markKinds[:len(markKinds)-1]) {
		if has(other.keys[0]) || has("at") && slices.Contains(other.keys, "at") {
			kind = other
		}
	}
	allowed := append(slices.Clip(kind.keys), "show", "group", "when")
	slots := map[string]*value.Value{"row": &m.Row, "node": &m.Node, "from": &m.From, "to": &m.To, "at": &m.At, "show": &m.Show, "group": &m.Group, "when": &m.When}
	for i, v := range fields.Values() {
		key := value.Display(fields.At(i))
		if !slices.Contains(allowed, key) {
			panic(e.failf(s.Rows, "%s has `%s`, but no `%s`%s", kind.name, strings.Join(allowed, "`, `"), key, source.Suggest(key, append(allowed, "row", "node"))))
		}
		*slots[key] = v
	}
	for _, key := range kind.keys {
		if !has(key) {
			panic(e.failf(s.Rows, "%s needs `%s`; a view is a list of rows of squares, or a list of bars, or of nodes and arrows", kind.name, key))
		}
	}
	e.checkMark(m, s)
	return m
}

func (e *Evaluator) checkMark(m Mark, s *syntax.View) {
	isNumber := func(v value.Value) bool { return v.Kind() == value.KindNumber || isUnknown(v) && !isTruth(v) }
	if m.Row != nil && (!isNumber(m.From) || !isNumber(m.To)) {
		panic(e.failf(s.Rows, "a bar runs `from` one number `to` another, not from %s to %s", value.Describe(m.From), value.Describe(m.To)))
	}
	if m.Node != nil && !isUnknown(m.At) {
		if parts, _ := value.Parts(m.At); len(parts) != 2 || !all(parts, isNumber) {
			panic(e.failf(s.Rows, "a node is `at` a pair of numbers, not %s", value.Brief(m.At)))
		}
	}
	if m.When != nil && !isTruth(m.When) {
		panic(e.failf(s.Rows, "`when` is true or false, not %s", value.Describe(m.When)))
	}
}

// Under is the mark under a valuation. It is not drawn if a part is undefined or not settled.
func (m Mark) Under(valuation Valuation) (settled Mark, drawn bool) {
	for _, part := range []*value.Value{&m.Row, &m.Node, &m.From, &m.To, &m.At, &m.Show, &m.Group, &m.When} {
		if *part != nil {
			if *part = Under(valuation, *part); *part == nil {
				return m, false
			}
		}
	}
	return m, m.When != value.Bool(false)
}
