package report

import (
	"fmt"
	"strings"
	"time"

	"github.com/thus-lang/thus/lang/value"
)

// Overview is the remark that lists what a model holds.
type Overview struct {
	remark
	Unknowns []string // as declared
	// Statements are in order. One that ran many times stands once, with its first text.
	Statements []Executed
}

// Executed is a statement and how many units it made.
type Executed struct {
	Use
	Units int
}

func (r *Overview) write(p *printer) {
	if len(r.Unknowns)+len(r.Statements) == 0 {
		p.say("The model is empty. Declare an unknown with `find`.")
	}
	for _, unknown := range r.Unknowns {
		p.indented("", "    ", plain, unknown)
	}
	p.skip()
	for _, statement := range r.Statements {
		text := statement.words()
		if statement.Units > 1 {
			text += glued(" (and " + whole(statement.Units-1) + " more)")
		}
		p.cite(fmt.Sprintf("%-7s", statement.Kind), strings.Repeat(" ", 7), plain, text, statement.At)
	}
}

// Stats is the remark that says where the clauses and the time came from.
type Stats struct {
	remark
	Statements []StatementStats // the dearest first
}

// StatementStats is what one statement cost, over all its executions.
type StatementStats struct {
	At, Source    string
	Vars, Clauses int
	Time          time.Duration
}

func (r *Stats) write(p *printer) {
	const shownStatements, sourceColumns = 20, 40
	var total StatementStats
	rows := [][]string{{"statement", "at", "variables", "clauses", "ms"}}
	row := func(s StatementStats) []string {
		return []string{
			wrap(s.Source, sourceColumns)[0], s.At, fmt.Sprint(s.Vars), fmt.Sprint(s.Clauses),
			fmt.Sprintf("%.1f", s.Time.Seconds()*1000),
		}
	}
	for i, s := range r.Statements {
		total.Vars, total.Clauses, total.Time = total.Vars+s.Vars, total.Clauses+s.Clauses, total.Time+s.Time
		if i < shownStatements {
			rows = append(rows, row(s))
		}
	}
	total.Source = "all " + value.Plural(len(r.Statements), "statement")
	p.flushTable(append(rows, row(total)))
}
