package result

import "github.com/thus-lang/thus/lang/value"

// Preface is what a shared puzzle says of itself, and what was assumed in reading it.
type Preface struct {
	Remark
	Name    string
	Rules   []string // written in words, and so not read
	Remarks []string
}

// Graded is the verdict on one puzzle of a collection.
type Graded struct {
	Number int
	Name   string // may be empty
	At     string // its file and line
	// Fault says why it could not be read, or is empty.
	Fault string
	// Solutions is 0, 1, or 2 for several.
	Solutions int
	// Difficulty is nil unless there is one solution, and it takes a step to find.
	Difficulty *Difficulty
}

// Query names the result, though no query asks for it.
func (*Graded) Query() string { return "grade" }

// Status is "unread", "none", "unique" or "several".
func (r *Graded) Status() string {
	if r.Fault != "" {
		return "unread"
	}
	return [...]string{"none", "unique", "several"}[r.Solutions]
}

// Record has the puzzle's place and status, and its difficulty or the fault.
func (r *Graded) Record() *value.Map {
	fields := []value.Field{
		field("number", value.Int(r.Number)), field("name", value.Text(r.Name)),
		field("at", value.Text(r.At)), field("status", value.Text(r.Status())),
	}
	if r.Difficulty != nil {
		fields = append(fields, field("difficulty", r.Difficulty.Record()))
	}
	if r.Fault != "" {
		fields = append(fields, field("fault", value.Text(r.Fault)))
	}
	return value.Record(fields...)
}
