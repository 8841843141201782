package machine

import (
	"strings"

	"github.com/thus-lang/thus/lang/value"
)

// Shape tells how Tuple writes a state: `(x, y)`. It is "" if a variable has arguments.
func (m *Machine) Shape() string {
	var names []string
	for _, v := range m.variables {
		if len(v.syntax.Params) > 0 {
			return ""
		}
		names = append(names, v.syntax.Name.Text)
	}
	return bracketed(names)
}

// Tuple writes a state as its values alone.
func (m *Machine) Tuple(state State) string {
	var texts []string
	for _, v := range m.Values(state).Values() {
		texts = append(texts, value.Display(v))
	}
	return bracketed(texts)
}

func bracketed(texts []string) string {
	if len(texts) == 1 {
		return texts[0]
	}
	return "(" + strings.Join(texts, ", ") + ")"
}

// Describe writes a state variable by variable: `gap = 4, tile = [7 2 4 5 0], lit = {(1, 2)}`.
func (m *Machine) Describe(state State) string {
	m.load(state)
	texts := make([]string, len(m.variables))
	for i, v := range m.variables {
		texts[i] = v.syntax.Name.Text + " = " + v.describe()
	}
	return strings.Join(texts, ", ")
}

func (v *variable) describe() string {
	if len(v.syntax.Params) == 0 {
		return v.at(0).String()
	}
	var texts []string
	for place := range v.Cells {
		if v.syntax.Set != nil {
			texts = append(texts, v.at(place).String())
		} else if v.at(place) == value.Bool(true) {
			args := v.Domain.At(place).(value.Tuple)
			if texts = append(texts, args.String()); len(args) == 1 {
				texts[len(texts)-1] = args[0].String()
			}
		}
	}
	if v.syntax.Set == nil {
		return "{" + strings.Join(texts, ", ") + "}"
	}
	return "[" + strings.Join(texts, " ") + "]"
}

// Changes lists the values that differ from one state to the next, as they become: `gap = 3`.
func (m *Machine) Changes(from, to State) (changes []string) {
	before, after := m.Values(from).Values(), m.Values(to)
	for i, v := range after.Values() {
		switch name := value.Display(after.At(i)); {
		case value.Same(before[i], v):
		case v == value.Bool(true):
			changes = append(changes, name)
		case v == value.Bool(false):
			changes = append(changes, "not "+name)
		default:
			changes = append(changes, name+" = "+v.String())
		}
	}
	return changes
}
