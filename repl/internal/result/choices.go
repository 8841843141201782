package result

import (
	"slices"

	"github.com/thus-lang/thus/lang/value"
)

// Choices is the answer to `show choices`: where each unknown stands.
type Choices struct {
	Satisfiable bool
	// Conflict may say why there is no solution.
	Conflict *Conflict
	// Last is the source of the last choice, or else its label, or "" if none has been made.
	Last     string
	IsSource bool
	Unknowns []Choosable
}

// ChoiceState says how an unknown came by its value, if it has one.
type ChoiceState string

// The states.
const (
	Chosen ChoiceState = "chosen"
	Forced ChoiceState = "forced"
	Open   ChoiceState = "open"
)

// Choosable is an unknown, with what is left to it.
type Choosable struct {
	Unknown string
	State   ChoiceState
	Left
	// Whole says that it has lost none of its values.
	Whole bool
	// Words are its author's for the truth value that it is forced to have, if there are some.
	Words string
	// Before is what was left before the last choice, if that made a difference.
	Before *Left
}

// Left is the values that an unknown has in some solution.
type Left struct {
	// Values are in source syntax. A wide integer has none, but only its bounds.
	Values    []string
	Numeric   bool
	Low, High int64
}

func (*Choices) Query() string { return "show" }

func (r *Choices) Record() *value.Map {
	return value.Record(
		field("satisfiable", value.Bool(r.Satisfiable)), field("last", textOrNull(r.Last)),
		field("choices", value.ListOf(r.Unknowns, Choosable.record)),
	)
}

func (o Choosable) record() value.Value {
	var before value.Value = value.Null{}
	if o.Before != nil {
		before = value.Record(o.Before.fields()...)
	}
	return value.Record(slices.Concat([]value.Field{field("unknown", value.Text(o.Unknown)), field("state", value.Text(o.State))}, o.fields(),
		[]value.Field{field("changed", value.Bool(o.Before != nil)), field("before", before)})...)
}

func (o Left) fields() []value.Field {
	var values, low, high value.Value = value.Null{}, value.Null{}, value.Null{}
	if o.Values != nil {
		values = value.ListOf(o.Values, func(text string) value.Value { return value.Text(text) })
	}
	if o.Numeric {
		low, high = value.Int(o.Low), value.Int(o.High)
	}
	return []value.Field{field("values", values), field("low", low), field("high", high)}
}

// Candidates is the answer to `show candidates`.
type Candidates struct {
	Satisfiable bool
	// Values maps texts such as "digit(1, 2)" to the list of the values that it has in some solution; to null for a wide integer.
	Values Value
	// Open counts the unknowns that have several.
	Open     int
	Pictures []Picture
	// Conflict may show why there is no solution.
	Conflict *Conflict
}

func (*Candidates) Query() string { return "show" }

func (r *Candidates) Record() *value.Map {
	return value.Record(field("satisfiable", value.Bool(r.Satisfiable)), field("candidates", r.Values.Value), field("open", value.Int(r.Open)))
}
