package render

import (
	"fmt"
	"strings"

	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/result"
)

func (p *printer) overview(r *result.Overview) {
	if len(r.Unknowns)+len(r.Statements) == 0 {
		p.say("The model is empty. Declare an unknown with `find`.")
	}
	for _, unknown := range r.Unknowns {
		p.indented("", "    ", result.Plain, unknown)
	}
	p.Skip()
	for _, statement := range r.Statements {
		text := wishWords(statement.Wish) + pick(statement.Firm, " (firm)", "")
		if statement.Units > 1 {
			text += prose.Glued(" (and " + prose.Whole(statement.Units-1) + " more)")
		}
		p.cite(fmt.Sprintf("%-7s", statement.Kind), strings.Repeat(" ", 7), result.Plain, text, statement.At)
	}
}

func (p *printer) stats(r *result.Stats) {
	var total result.StatementStats
	rows := [][]string{{"statement", "at", "variables", "clauses", "ms"}}
	row := func(s result.StatementStats) []string {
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
	if r.Unfinished {
		p.sayIn(result.Notice, "There was no time to count all the variables and clauses.")
	}
}
