// Package report turns results into words. A Result is an answer in the model's
// own terms, and an Output renders it as text, as JSON, or as a page.
//
// A result has two faces: its record, which is both `it` and the JSON, and its
// write method, which gives sentences, tables and pictures to a printer. The
// printer fits those to a terminal, or hands them to a section of a web page.
//
// A trace observes a solver's events, keeps a bounded part of them, and is shown
// ahead of the answer as a remark: a result that has no record.
package report

import (
	"io"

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

	write(p *printer)
}

// growing is a Result whose text can start before the rest is known.
type growing interface {
	// writeNew writes what has been added since it was last called.
	writeNew(p *printer)
}

// Output is where results go.
type Output interface {
	// Update offers a result that is still being worked out. Show follows with
	// the same result, unless the query fails.
	Update(Result) error
	// Show presents a finished result.
	Show(Result) error
}

// Discard is an Output that shows nothing.
var Discard Output = discard{}

type discard struct{}

func (discard) Update(Result) error { return nil }
func (discard) Show(Result) error   { return nil }

// NewJSON writes one object a line for each result that has a record.
func NewJSON(w io.Writer) Output { return jsonOutput{w} }

type jsonOutput struct{ w io.Writer }

func (jsonOutput) Update(Result) error { return nil }

func (o jsonOutput) Show(result Result) error {
	if result.Query() == "" {
		return nil
	}
	line, err := data.ToJSON(RecordOf(result))
	if err == nil {
		_, err = o.w.Write(append(line, '\n'))
	}
	return err
}

// RecordOf gives what `it` holds and --json prints: the query's name, then its fields.
func RecordOf(result Result) *value.Map {
	whole, fields := record("query", value.Text(result.Query())), result.Record()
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

// remark is embedded by results that have no record.
type remark struct{}

func (remark) Query() string      { return "" }
func (remark) Record() *value.Map { return nil }

// Printed is the value of `print`, or of a bare expression.
type Printed struct{ Value value.Value }

func (Printed) Query() string        { return "print" }
func (r Printed) Record() *value.Map { return record("value", r.Value) }
func (r Printed) write(p *printer)   { p.line(value.Display(r.Value)) }
