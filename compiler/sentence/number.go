package sentence

import (
	"maps"
	"slices"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/solver/logic"
)

// option is a value of a number, and when it has it.
type option struct {
	value int64
	when  *logic.Sentence
}

// ways gathers the conditions for each value.
type ways map[int64][]*logic.Sentence

func (w ways) add(value int64, conditions ...*logic.Sentence) {
	w[value] = append(w[value], logic.And(conditions...))
}

func (w ways) options() []option {
	options := make([]option, 0, len(w))
	for _, value := range slices.Sorted(maps.Keys(w)) {
		options = append(options, option{value, logic.Or(w[value]...)})
	}
	return options
}

// options lists the values of n in ascending order. Exactly one of them applies.
func (t *Translator) options(n term.Number) []option {
	if t.cases[n] == nil && t.err == nil {
		t.cases[n] = t.spell(n)
	}
	return t.cases[n]
}

func (t *Translator) spell(n term.Number) (options []option) {
	switch node := t.terms.Node(n.ID()); node.Op {
	case term.OpVariable:
		for i, symbol := range t.SymbolsOf(node.Var()) {
			options = append(options, option{t.terms.Domain(node.Var()).At(int64(i)), logic.Literal(symbol.Lit())})
		}
	case term.OpSum:
		parts, constant := t.partsOf(n, 1)
		options = []option{{constant, truth(true)}}
		for _, part := range parts {
			options = t.combine(options, part, func(a, b int64) int64 { return a + b })
		}
	case term.OpMax, term.OpMin:
		options = t.options(node.Numbers[0])
		for _, other := range node.Numbers[1:] {
			options = t.combine(options, t.options(other), func(a, b int64) int64 {
				if node.Op == term.OpMax {
					return max(a, b)
				}
				return min(a, b)
			})
		}
	case term.OpSelect:
		options = t.selection(n, node)
	default:
		others := []option{{when: truth(true)}}
		if len(node.Numbers) > 1 {
			others = t.options(node.Numbers[1])
		}
		options = t.combine(t.options(node.Numbers[0]), others, func(a, b int64) int64 {
			return t.terms.Compute(n.ID(), operands{node.Numbers[0], a, b})
		})
	}
	return options
}

// operands gives a value to the first argument of a node, and another to its second.
type operands struct {
	first term.Number
	a, b  int64
}

func (operands) Holds(term.Formula) bool { return false }

func (o operands) Value(n term.Number) int64 {
	if n == o.first {
		return o.a
	}
	return o.b
}

func (t *Translator) combine(left, right []option, op func(a, b int64) int64) []option {
	if !t.spend(3 * len(left) * len(right)) {
		return nil
	}
	w := ways{}
	for _, a := range left {
		for _, b := range right {
			w.add(op(a.value, b.value), a.when, b.when)
		}
	}
	return w.options()
}

// selection gives a number whose guards all fail its lower bound, as an evaluation does.
func (t *Translator) selection(n term.Number, node term.Node) []option {
	w := ways{}
	var failures []*logic.Sentence
	for i, guard := range node.Formulas {
		options := t.options(node.Numbers[i])
		if !t.spend(3 * len(options)) {
			return nil
		}
		for _, o := range options {
			w.add(o.value, t.formula(guard), o.when)
		}
		failures = append(failures, t.formula(guard.Not()))
	}
	low, _ := t.terms.Bounds(n)
	w.add(low, failures...)
	return w.options()
}

func (t *Translator) distinct(numbers []term.Number) *logic.Sentence {
	w := ways{}
	for _, n := range numbers {
		for _, o := range t.options(n) {
			w.add(o.value, o.when)
		}
	}
	var pairs []*logic.Sentence
	for _, value := range slices.Sorted(maps.Keys(w)) {
		for i, a := range w[value] {
			if !t.spend(2 * i) {
				return truth(false)
			}
			for _, b := range w[value][:i] {
				pairs = append(pairs, logic.Or(logic.Not(b), logic.Not(a)))
			}
		}
	}
	return logic.And(pairs...)
}
