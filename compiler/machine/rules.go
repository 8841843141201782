package machine

import (
	"slices"

	"github.com/thus-lang/thus/compiler/ground"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// Rules is all that a machine's states, moves and utilities depend on: its
// text, and the values of the names that the text reads, itself or through a call.
type Rules struct {
	texts  []syntax.Node
	values []value.Value
}

// Rules gives the rules of the machine.
func (m *Machine) Rules() Rules {
	r := &rulesReader{eval: m.eval, seen: map[*syntax.Binding]bool{}}
	r.texts = append(r.texts, m.syntax)
	for _, statement := range m.syntax.Body {
		switch statement.(type) {
		case *syntax.Judgment, *syntax.View:
		default:
			r.text(statement)
		}
	}
	return r.Rules
}

// Same reports whether what was found out about one machine holds for the other.
func (r Rules) Same(other Rules) bool {
	return slices.Equal(r.texts, other.texts) && slices.EqualFunc(r.values, other.values, value.Same)
}

type rulesReader struct {
	Rules
	eval *ground.Evaluator
	seen map[*syntax.Binding]bool
}

func (r *rulesReader) text(node syntax.Node) {
	syntax.Walk(node, func(node syntax.Node) bool {
		if name, ok := node.(*syntax.Name); ok {
			r.name(name.Binding)
		}
		return true
	})
}

func (r *rulesReader) name(b *syntax.Binding) {
	if b == nil || b.Local || r.seen[b] || slices.Contains([]syntax.Meaning{syntax.IsBuiltin, syntax.IsModule, syntax.IsAmbiguous}, b.Meaning) {
		return
	}
	r.seen[b] = true
	if judgment, ok := b.Declaration.(*syntax.Judgment); ok {
		r.text(judgment)
	}
	r.value(r.eval.Global(b.Slot))
}

// value takes a collection apart, since a function in it may read more names.
// Order counts, even in a set, for it is the order of the moves.
func (r *rulesReader) value(v value.Value) {
	if v == nil {
		return
	}
	if def, _ := ground.Definition(v); def != nil {
		if !slices.Contains(r.texts, syntax.Node(def.Name)) && def.Body != nil {
			r.texts = append(r.texts, def.Name)
			r.text(def.Body)
		}
		r.values = append(r.values, value.Text(def.Name.Text))
		return
	}
	if set, ok := v.(*value.Set); ok {
		if first, last, isRange := set.Range(); isRange {
			r.values = append(r.values, value.Tuple{value.Int(first), value.Int(last)})
			return
		}
		if factors := set.Factors(); len(factors) > 0 {
			r.value(value.ListOf(factors, func(factor *value.Set) value.Value { return factor }))
			return
		}
	}
	items, isCollection := v.(value.Sequence)
	if !isCollection || v.Kind() == value.KindText {
		r.values = append(r.values, v)
		return
	}
	r.values = append(r.values, value.Tuple{value.Int(v.Kind()), value.Int(items.Len()), value.Null{}})
	for i := range items.Len() {
		r.value(items.At(i))
	}
	if m, ok := v.(*value.Map); ok {
		r.value(m.Values())
	}
}
