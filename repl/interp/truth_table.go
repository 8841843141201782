package interp

import (
	"slices"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/reason"
	"github.com/thus-lang/thus/repl/report"
	"github.com/thus-lang/thus/solver/logic"
)

func (r request) askWithTruthTable(f term.Formula) (v verdict, err error) {
	m := r.evaluator.Model
	err = r.checkModels(mentioned(m, m.Units, f), f, r.evaluator.Filled(r.Subject), func(solution term.Assignment, holds bool) bool {
		if holds && v.holds == nil {
			v.holds = slices.Clone(solution)
		} else if !holds && v.fails == nil {
			v.fails = slices.Clone(solution)
		}
		return v.answer() != report.Unknown
	})
	return v, err
}

func (r request) solveWithTruthTable(want int) (reason.Solutions, error) {
	m := r.evaluator.Model
	g := newGathering(m, want)
	columns := slices.Compact(slices.Sorted(slices.Values(append(mentioned(m, m.Units), g.shown...))))
	err := r.checkModels(columns, term.True, "", func(solution term.Assignment, _ bool) bool {
		g.add(solution)
		return !g.More
	})
	g.Complete = err == nil && !g.More
	return g.Solutions, err
}

// checkModels evaluates the ground formulas in every row of a table, and visits
// the solutions until visit returns false. A trace goes on to the last row.
func (r request) checkModels(columns []term.Var, question term.Formula, words string, visit func(solution term.Assignment, holds bool) bool) error {
	const rowsBetweenNews = 4096
	m := r.evaluator.Model
	table, domains, err := r.newTruthTable(columns)
	if err != nil {
		return err
	}
	assignment := make(term.Assignment, m.Terms.Vars())
	for v := range assignment {
		assignment[v] = m.Terms.Domain(term.Var(v)).Low
	}
	check, trace := m.Terms.Evaluate(assignment), newTableTrace(m, columns, table.Rows, words)
	cells := func() report.TruthRow { return truthRow(m, columns, assignment, check) }
	wanted, tracing := true, r.tracing()
	for number, row := range table.All(r.ctx) {
		for i, v := range columns {
			assignment[v] = domains[i].At(row[i])
		}
		check.Reset(assignment)
		isSolution := !slices.ContainsFunc(m.Units, func(unit *model.Unit) bool { return !check.Holds(unit.Formula) })
		if isSolution && wanted {
			wanted = visit(assignment, check.Holds(question))
		}
		if tracing {
			trace.Observe(isSolution, check.Holds(question), cells)
		} else if !wanted {
			break
		}
		if number%rowsBetweenNews == 0 {
			r.options.Progress("truth_table: rows", number, table.Rows)
		}
	}
	return r.showWorking(trace.Working, r.ctx.Err())
}

func (r request) newTruthTable(columns []term.Var) (logic.Table, []term.Domain, error) {
	domains, sizes := make([]term.Domain, len(columns)), make([]int64, len(columns))
	for i, v := range columns {
		domains[i] = r.evaluator.Model.Terms.Domain(v)
		sizes[i] = domains[i].Len()
	}
	table, err := logic.NewTable(sizes)
	if err != nil {
		return table, nil, source.Limitf(r.Span, "the truth table is too large: with %s it has more than the %s rows that `truth_table` takes; try `dpll`",
			value.Plural(len(columns), "unknown"), value.Grouped(logic.MaxRows))
	}
	return table, domains, nil
}

func newTableTrace(m *model.Model, columns []term.Var, rows int, question string) *report.TruthTable {
	trace := &report.TruthTable{Rows: rows, Question: question}
	for _, v := range columns {
		trace.Symbols = append(trace.Symbols, varText(m, v))
	}
	for _, unit := range m.Units {
		trace.Sentences = append(trace.Sentences, unit.Text)
	}
	return trace
}

func truthRow(m *model.Model, columns []term.Var, assignment term.Assignment, check *term.Evaluation) (row report.TruthRow) {
	for _, v := range columns {
		row.Values = append(row.Values, varValue(m, v, assignment[v]))
	}
	for _, unit := range m.Units {
		row.Sentences = append(row.Sentences, check.Holds(unit.Formula))
	}
	return row
}
