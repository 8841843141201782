package machine

import (
	"github.com/thus-lang/thus/compiler/ground"
	"github.com/thus-lang/thus/compiler/machine/form"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// State is the values of all the variables, packed. Two states of one machine
// are the same exactly when their words are.
type State = []uint64

// variable is a `var` of the state.
type variable struct {
	form.Array
	syntax *syntax.Var
	ready  bool // whether it has its first values
}

func (m *Machine) declareVariable(s *syntax.Var) (err error) {
	v := &variable{syntax: s}
	v.Values = value.NewSet(value.Bool(false), value.Bool(true))
	if s.Set != nil {
		if v.Values, err = m.eval.SetOf(s.Set); err != nil {
			return err
		}
		if v.Values.Len() == 0 {
			return source.Errorf(s.Set.Where(), "`%s` can have no value: its set of values is empty", s.Name.Text)
		}
	}
	params, err := m.eval.DeclareNative(s.Name, s.Params, v.read)
	if err != nil {
		return err
	}
	if v.Domain, err = value.Product(params...); err != nil || v.Domain.Len() > maxValues-m.size {
		return source.Limitf(s.Name.Span, "with `%s` a state holds more than the limit of %s values", s.Name.Text, value.Grouped(maxValues))
	}
	m.variables, m.size = append(m.variables, v), m.size+v.Domain.Len()
	return nil
}

func (v *variable) read(_ *ground.Evaluator, args []value.Value) (value.Value, error) {
	switch name := v.syntax.Name.Text; {
	case v.Cells == nil && v.Domain.Len() > 0:
		return nil, source.Errorf(source.Span{}, "`%s` changes from state to state, and this must not; "+
			"to name something that changes, write `def` for `let`", name)
	case !v.ready:
		return nil, source.Errorf(source.Span{}, "`%s` has no first value yet; declare it further up", name)
	}
	place, _ := v.Domain.FindTuple(args)
	return v.at(place), nil
}

func (v *variable) at(place int) value.Value { return v.Values.At(int(v.Cells[place].Get())) }

// text writes one of the variable's cells as the model would: `tile(3)`.
func (v *variable) text(place int) string {
	return applied(v.syntax.Name.Text, v.Domain.At(place).(value.Tuple), value.Value.String)
}

// layOut gives each value its cell. No cell lies across two words. Nor, if that
// takes no more words, does a board, so that masks can test all its lines at once.
func (m *Machine) layOut() {
	nowhere := func(*variable, int, int) {}
	run, words := (*variable).board, m.pack((*variable).board, nowhere)
	if single := func(*variable) int { return 1 }; m.pack(single, nowhere) < words {
		run, words = single, m.pack(single, nowhere)
	}
	m.words = make(State, words)
	m.pack(run, func(v *variable, word, shift int) {
		v.Cells = append(v.Cells, form.NewCell(&m.words[word], shift, v.width()))
	})
}

func (v *variable) width() int { return form.Width(v.Values.Len()) }

// board is how many cells belong together: all of them, or those of one first argument, if they fit in a word.
func (v *variable) board() int {
	cells := v.Domain.Len()
	if cells*v.width() > 64 {
		cells /= v.Domain.Factors()[0].Len()
	}
	if cells*v.width() > 64 {
		return 1
	}
	return cells
}

// pack puts each run of cells in the first of the last few words that has room, and counts the words.
func (m *Machine) pack(run func(*variable) int, place func(v *variable, word, shift int)) int {
	used := []int{0}
	for _, v := range m.variables {
		for cells, done := run(v), 0; done < v.Domain.Len(); done += cells {
			word := max(len(used)-lookBack, 0)
			for ; used[word]+cells*v.width() > 64; word++ {
				if word == len(used)-1 {
					used = append(used, 0)
				}
			}
			for range cells {
				place(v, word, used[word])
				used[word] += v.width()
			}
		}
	}
	return len(used)
}

func (m *Machine) initialise(v *variable) error {
	for place := range v.Cells {
		err := m.eval.Block(func() error {
			for i, arg := range v.Domain.At(place).(value.Tuple) {
				if name := v.syntax.Params[i].Name; name != nil {
					m.eval.Set(name, arg)
				}
			}
			return m.store(v, place, v.syntax.Value.Expr)
		})
		if err != nil {
			return err
		}
	}
	v.ready = true
	return nil
}

// store evaluates x into one of a variable's cells.
func (m *Machine) store(v *variable, place int, x syntax.Expr) error {
	result, err := m.eval.KnownAmong(x, v.Values)
	if err != nil {
		return err
	}
	code, found := v.Values.Find(result)
	switch {
	case found:
		v.Cells[place].Set(int64(code))
		return nil
	case v.syntax.Set == nil:
		return m.errorf(x, "`%s` cannot be %s: a `var` without a set is true or false; give it one, as in `var %s: 0..9`",
			v.text(place), value.Brief(result), v.syntax.Name.Text)
	}
	return m.errorf(x, "`%s` cannot be %s: its values are %s", v.text(place), value.Brief(result), value.Brief(v.Values))
}

func (m *Machine) variableOf(b *syntax.Binding) *variable {
	for _, v := range m.variables {
		if v.syntax.Name.Binding == b {
			return v
		}
	}
	return nil
}

// Values gives a state as a map, such as {"tile(0)": 7, "gap": 4}.
func (m *Machine) Values(state State) *value.Map {
	if m.names == nil {
		m.names = value.NewMap()
		for _, v := range m.variables {
			for place := range v.Cells {
				m.names.Put(value.Text(v.text(place)), nil)
			}
		}
	}
	m.load(state)
	values := make([]value.Value, 0, m.size)
	for _, v := range m.variables {
		for place := range v.Cells {
			values = append(values, v.at(place))
		}
	}
	return m.names.WithValues(values)
}

// Views draws a state through the model's views, of which there may be none.
func (m *Machine) Views(state State) ([]ground.View, error) {
	m.load(state)
	m.begin()
	var views []ground.View
	for _, s := range m.views {
		var err error
		if views, err = m.eval.AppendView(views, s); err != nil {
			return nil, err
		}
	}
	return views, nil
}
