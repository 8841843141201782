package machine

import (
	"slices"

	"github.com/thus-lang/thus/compiler/ground"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// Dial is one value of a state, or one argument of a judgment, to be set by hand.
type Dial struct {
	Name   string
	Values *value.Set // nil for a parameter that has no set
}

// Dials lists the values of a state.
func (m *Machine) Dials() (dials []Dial) {
	for _, v := range m.variables {
		for place := range v.Cells {
			dials = append(dials, Dial{v.text(place), v.Values})
		}
	}
	return dials
}

// Settings gives, for each of Dials, the place of its value in a state.
func (m *Machine) Settings(state State) []int {
	m.load(state)
	settings := make([]int, 0, m.size)
	for _, v := range m.variables {
		for place := range v.Cells {
			settings = append(settings, int(v.Cells[place].Get()))
		}
	}
	return settings
}

// StateOf is the state with those settings, whether or not it can be reached.
func (m *Machine) StateOf(settings []int) State {
	for _, v := range m.variables {
		for place := range v.Cells {
			v.Cells[place].Set(int64(settings[0]))
			settings = settings[1:]
		}
	}
	return slices.Clone(m.words)
}

// JudgmentNamed is JudgmentCall, but also takes a name with no arguments, and then leaves Args empty.
func JudgmentNamed(e *ground.Evaluator, x syntax.Expr) (*Alone, error) {
	if b := syntax.BindingOf(x); b != nil {
		if s, ok := b.Declaration.(*syntax.Judgment); ok {
			return &Alone{syntax: s, eval: e}, nil
		}
	}
	return JudgmentCall(e, x)
}

// Dials lists the judgment's parameters.
func (a *Alone) Dials() ([]Dial, error) {
	_, sets := ground.Definition(a.eval.Global(a.syntax.Name.Binding.Slot))
	if len(a.Args) > 0 && len(a.Args) != len(sets) {
		return nil, source.Errorf(source.Span{}, "`%s` takes %s", a.syntax.Name.Text, value.Plural(len(sets), "argument"))
	}
	dials := make([]Dial, len(sets))
	for i, param := range a.syntax.Params {
		dials[i] = Dial{param.Name.Text, sets[i]}
	}
	return dials, nil
}
