package interp

import (
	"encoding/json"

	"github.com/thus-lang/thus/lang/data"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/result"
)

// Solution is one way to give the unknowns their values.
type Solution struct{ inner result.Solution }

func solutionOf(s result.Solution) Solution { return Solution{s} }

// Broken lists the wishes that do not hold in the solution.
func (s Solution) Broken() []Wish { return lists.Map(s.inner.Broken, wishOf) }

// Decode reads the solution as [json.Unmarshal] reads an object that has a field for
// each unknown. One with arguments is a map from its first argument, of maps from its
// second, and so on. So `find works(Nurse, 1..7)` fits a field Works map[string]map[int]bool.
func (s Solution) Decode(into any) error {
	whole, values := value.NewMap(), s.inner.Values.Value.(*value.Map).Values()
	for _, symbol := range s.inner.Unknowns {
		for i := range symbol.Tuples.Len() {
			keys := []value.Value{value.Text(symbol.Name), symbol.Tuples.At(i)}
			if symbol.Arity != 1 {
				keys = append(keys[:1], keys[1].(value.Tuple)...)
			}
			putAt(whole, keys, values[i])
		}
		values = values[symbol.Tuples.Len():]
	}
	return decode(whole, into)
}

// putAt puts v into nested maps, making those that are missing.
func putAt(m *value.Map, keys []value.Value, v value.Value) {
	last := len(keys) - 1
	for _, key := range keys[:last] {
		inner, found := m.Get(key)
		if !found {
			inner = value.NewMap()
			m.Put(key, inner)
		}
		m = inner.(*value.Map)
	}
	m.Put(keys[last], v)
}

func decode(v value.Value, into any) error {
	text, err := data.ToJSON(v)
	if err != nil {
		return err
	}
	return json.Unmarshal(text, into)
}
