package machine

import (
	"slices"

	"github.com/thus-lang/thus/compiler/ground"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// Axis is one value of a state, or one argument of a judgment, as a coordinate of a point.
type Axis struct {
	Name   string
	Values *value.Set // nil for a parameter that has no set
}

// Axes lists the values of a state.
func (m *Machine) Axes() (axes []Axis) {
	for _, v := range m.variables {
		for place := range v.Cells {
			axes = append(axes, Axis{v.text(place), v.Values})
		}
	}
	return axes
}

// Point gives, for each of Axes, the place of its value in a state.
func (m *Machine) Point(state State) []int {
	m.load(state)
	point := make([]int, 0, m.size)
	for _, v := range m.variables {
		for place := range v.Cells {
			point = append(point, int(v.Cells[place].Get()))
		}
	}
	return point
}

// StateOf is the state at a point, whether or not it can be reached.
func (m *Machine) StateOf(point []int) State {
	for _, v := range m.variables {
		for place := range v.Cells {
			v.Cells[place].Set(int64(point[0]))
			point = point[1:]
		}
	}
	return slices.Clone(m.words)
}

// JudgmentNamed is JudgmentCall, but also takes a name with no arguments, and then leaves Args empty.
func JudgmentNamed(e *ground.Evaluator, x syntax.Expr) (*Alone, error) {
	if s := judgmentOf(x); s != nil {
		return &Alone{syntax: s, eval: e}, nil
	}
	return JudgmentCall(e, x)
}

// Axes lists the judgment's parameters.
func (a *Alone) Axes() ([]Axis, error) {
	_, sets := ground.Definition(a.eval.Global(a.syntax.Name.Binding.Slot))
	if len(a.Args) > 0 && len(a.Args) != len(sets) {
		return nil, source.Errorf(source.Span{}, "`%s` takes %s", a.syntax.Name.Text, value.Plural(len(sets), "argument"))
	}
	axes := make([]Axis, len(sets))
	for i, param := range a.syntax.Params {
		axes[i] = Axis{param.Name.Text, sets[i]}
	}
	return axes, nil
}
