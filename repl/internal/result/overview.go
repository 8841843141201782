package result

import "time"

// Overview is the remark that lists what a model holds.
type Overview struct {
	Remark
	Unknowns []string // as declared
	// Statements are in order. One that ran many times stands once, with its first text.
	Statements []Executed
}

// Executed is a statement and how many units it made. Only a wish is Weighted or Ranked.
type Executed struct {
	Wish
	Firm  bool
	Units int
}

// Stats is the remark that says where the clauses and the time came from.
type Stats struct {
	Remark
	Statements []StatementStats // the dearest first
	// Unfinished is true when there was no time to count all the clauses.
	Unfinished bool
}

// StatementStats is what one statement cost, over all its executions.
type StatementStats struct {
	At, Source    string
	Vars, Clauses int
	Time          time.Duration
}
