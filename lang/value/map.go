package value

import (
	"slices"
	"sort"
)

// Map pairs keys with values, in the order written. As a Sequence it gives its keys.
type Map struct {
	keys   *index // may be shared with longer maps and sets, so only the first Len count
	values List
	// The first version updates take the place of values.
	updates *updates
	version int
}

// updates is a log of new values, which the maps that were made one from another share.
type updates struct {
	count   int
	byPlace map[int][]update
}

type update struct {
	version int // of the first map that sees it
	value   Value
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
		if i, found := m.keys.find(key, m.Len()); found {
			previous, m.values[i] = m.values[i], v
			return previous
		}
		m.keys = NewSet(m.keyItems()...).listed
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
	if i, ok := m.keys.find(key, m.Len()); ok {
		return m.valueAt(i), true
	}
	return nil, false
}

func (m *Map) valueAt(i int) Value {
	if m.updates != nil {
		log := m.updates.byPlace[i]
		if seen := sort.Search(len(log), func(k int) bool { return log[k].version > m.version }); seen > 0 {
			return log[seen-1].value
		}
	}
	return m.values[i]
}

// Len is the number of entries.
func (m *Map) Len() int { return len(m.values) }

// At is the i-th key, from 0.
func (m *Map) At(i int) Value { return m.keys.items[i] }

// Keys is the set of keys.
func (m *Map) Keys() *Set { return &Set{size: m.Len(), listed: m.keys} }

func (m *Map) keyItems() []Value { return m.keys.items[:m.Len()] }

// Values lists the values in the order of their keys.
func (m *Map) Values() List {
	if m.updates != nil {
		values := slices.Clone(m.values)
		for i := range m.updates.byPlace {
			if i < len(values) {
				values[i] = m.valueAt(i)
			}
		}
		m.values, m.updates, m.version = values, nil, 0
	}
	return m.values
}

// merge has the entries of both maps; where they share a key, b's value wins. A small
// change shares the storage of a, which makes a loop that changes a map linear.
func merge(a, b *Map) *Map {
	items := b.Values()
	if b.Len() > a.Len()/leastSharedRatio {
		merged := a.WithValues(slices.Clone(a.Values()))
		for i, item := range items {
			merged.Put(b.At(i), item)
		}
		return merged
	}
	if a.updates != nil && (a.version < a.updates.count || a.version > a.Len()) {
		a.Values() // the log has gone on without a, or is longer than a copy
	}
	merged := &Map{keys: a.keys, values: a.values.joined(nil), updates: a.updates, version: a.version}
	for i, item := range items {
		if place, found := a.keys.find(b.At(i), a.Len()); found {
			merged.update(place, item)
		} else {
			merged.Put(b.At(i), item)
		}
	}
	return merged
}

func (m *Map) update(place int, v Value) {
	if m.updates == nil {
		m.updates = &updates{byPlace: map[int][]update{}}
	}
	m.version++
	m.updates.count, m.updates.byPlace[place] = m.version, append(m.updates.byPlace[place], update{m.version, v})
}
