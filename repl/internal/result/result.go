// Package result holds answers as plain data, in the model's own terms. It knows
// no compiler and no solver, so a result outlives its query and can be sent as JSON.
//
// The queries fill results in, and an Output only reads them. The record of a
// result is the part that programs see, as `it` and through --json.
package result

import (
	"encoding/json"

	"github.com/thus-lang/thus/lang/data"
	"github.com/thus-lang/thus/lang/value"
)

// Result is the answer to one query, or something else that is shown.
type Result interface {
	// Query is the first word of the query. It is "" for a remark, which is
	// meant for people and has no record.
	Query() string
	// Record has the fields of the answer.
	Record() *value.Map
}

// Output is where results go.
type Output interface {
	// Update offers a result that is still being worked out. Show follows with
	// the same result, unless the query fails.
	Update(Result) error
	// Show presents a finished r.
	Show(Result) error
}

// Discard is an Output that shows nothing.
var Discard Output = discard{}

type discard struct{}

func (discard) Update(Result) error { return nil }

func (discard) Show(Result) error { return nil }

// RecordOf gives what `it` holds and --json prints: the query's name, then its fields.
func RecordOf(r Result) *value.Map {
	whole, fields := record("query", value.Text(r.Query())), r.Record()
	for i, v := range fields.Values() {
		whole.Put(fields.At(i), v)
	}
	return whole
}

// record is a map of one field.
func record(name string, v value.Value) *value.Map {
	return value.Record(field(name, v))
}

func field(name string, v value.Value) value.Field { return value.Field{Name: name, Value: v} }

// Remark is embedded by results that have no record.
type Remark struct{}

func (Remark) Query() string { return "" }

func (Remark) Record() *value.Map { return nil }

// Value is a value of the language, which JSON writes as --json does.
type Value struct{ value.Value }

// MarshalJSON writes the value.
func (v Value) MarshalJSON() ([]byte, error) {
	if v.Value == nil {
		return []byte("null"), nil
	}
	return data.ToJSON(v.Value)
}

// Lazy is data that only a page needs, and so is worked out only when it is read. It may be nil.
type Lazy[T any] func() T

// MarshalJSON works the data out, and writes it.
func (l Lazy[T]) MarshalJSON() ([]byte, error) {
	if l == nil {
		return []byte("null"), nil
	}
	return json.Marshal(l())
}

// Printed is the value of `print`, or of a bare expression.
type Printed struct{ Value Value }

func (Printed) Query() string        { return "print" }
func (r Printed) Record() *value.Map { return record("value", r.Value.Value) }

// Written is the answer to `write`.
type Written struct {
	Path string
	Rows int
	// Held is true if the file was left alone, because the statement was only run again.
	Held bool
}

func (Written) Query() string { return "write" }

func (r Written) Record() *value.Map {
	return value.Record(field("path", value.Text(r.Path)), field("rows", value.Int(r.Rows)))
}
