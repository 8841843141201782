package value

// Map pairs keys with values, in the order written. As a Sequence it gives its keys.
type Map struct {
	keys   *index // may be shared with longer maps and sets, so only the first Len count
	values List
}

// NewMap is an empty map, to be filled by Put before anyone else sees it.
func NewMap() *Map { return &Map{keys: &index{}} }

// Field is an entry of a record.
type Field struct {
	Name  string
	Value Value
}

// Record is a map with text keys.
func Record(fields ...Field) *Map {
	record := NewMap()
	for _, field := range fields {
		record.Put(Text(field.Name), field.Value)
	}
	return record
}

// Put sets the value of key, and returns the value it had, or nil.
func (m *Map) Put(key, v Value) (previous Value) {
	if m.Len() < len(m.keys.items) {
		if _, found := m.Get(key); !found {
			m.keys = NewSet(m.keyItems()...).listed
		}
	}
	i := m.keys.add(key)
	if i == len(m.values) {
		m.values = append(m.values, nil)
	}
	previous, m.values[i] = m.values[i], v
	return previous
}

// WithValues is a map with the keys of m, sharing their storage.
func (m *Map) WithValues(values []Value) *Map {
	return &Map{keys: m.keys, values: values}
}

// Get gives the value of key.
func (m *Map) Get(key Value) (Value, bool) {
	if i, ok := m.keys.find(key); ok && i < m.Len() {
		return m.values[i], true
	}
	return nil, false
}

// Len is the number of entries.
func (m *Map) Len() int { return len(m.values) }

// At is the i-th key, from 0.
func (m *Map) At(i int) Value { return m.keys.items[i] }

// Keys is the set of keys.
func (m *Map) Keys() *Set { return &Set{size: m.Len(), listed: m.keys} }

func (m *Map) keyItems() []Value { return m.keys.items[:m.Len()] }

// Values lists the values in the order of their keys.
func (m *Map) Values() List { return m.values }
