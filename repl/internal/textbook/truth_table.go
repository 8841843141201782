package textbook

import (
	"slices"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/describe"
	"github.com/thus-lang/thus/repl/internal/reason"
	"github.com/thus-lang/thus/solver/logic"
)

func (q Query) askWithTruthTable(f term.Formula) (v reason.Verdict, err error) {
	m := q.Evaluator.Model
	err = q.checkModels(mentioned(m, m.Units, f), f, q.Evaluator.Quote(q.Subject), func(solution term.Assignment, holds bool) bool {
		if holds && v.Holds == nil {
			v.Holds = slices.Clone(solution)
		} else if !holds && v.Fails == nil {
			v.Fails = slices.Clone(solution)
		}
		return v.Holds == nil || v.Fails == nil
	})
	return v, err
}

func (q Query) solveWithTruthTable(want int) (reason.Solutions, error) {
	m := q.Evaluator.Model
	g := newGathering(m, want)
	columns := slices.Compact(slices.Sorted(slices.Values(append(mentioned(m, m.Units), g.shown...))))
	err := q.checkModels(columns, term.True, "", func(solution term.Assignment, _ bool) bool {
		g.add(solution)
		return !g.More
	})
	g.Complete = err == nil && !g.More
	return g.Solutions, err
}

// checkModels evaluates the ground formulas in every row of a table, and visits
// the solutions until visit returns false. A trace goes on to the last row.
func (q Query) checkModels(columns []term.Var, question term.Formula, words string, visit func(solution term.Assignment, holds bool) bool) error {
	m := q.Evaluator.Model
	table, domains, err := q.newTruthTable(columns)
	if err != nil {
		return err
	}
	assignment := make(term.Assignment, m.Terms.Vars())
	for v := range assignment {
		assignment[v] = m.Terms.Domain(term.Var(v)).Low
	}
	check, trace := m.Terms.Evaluate(assignment), newTableTrace(m, columns, table.Rows, words)
	cells := func() tableRow { return truthRow(m, columns, assignment, check) }
	wanted, tracing := true, q.Tracing()
	for number, row := range table.All(q.Ctx) {
		for i, v := range columns {
			assignment[v] = domains[i].At(row[i])
		}
		check.Reset(assignment)
		isSolution := !slices.ContainsFunc(m.Units, func(unit *model.Unit) bool { return !check.Holds(unit.Formula) })
		if isSolution && wanted {
			wanted = visit(assignment, check.Holds(question))
		}
		if tracing {
			trace.observe(isSolution, check.Holds(question), cells)
		} else if !wanted {
			break
		}
		if number%rowsPerReport == 0 {
			q.Progress("truth_table: rows", number, table.Rows)
		}
	}
	return q.ShowWorking(trace.working, q.Ctx.Err())
}

func (q Query) newTruthTable(columns []term.Var) (logic.Table, []term.Domain, error) {
	domains, sizes := make([]term.Domain, len(columns)), make([]int64, len(columns))
	for i, v := range columns {
		domains[i] = q.Evaluator.Model.Terms.Domain(v)
		sizes[i] = domains[i].Len()
	}
	table, err := logic.NewTable(sizes)
	if err != nil {
		return table, nil, source.Limitf(q.Span, "the truth table is too large: with %s it has more than the %s rows that `truth_table` takes; try `dpll`",
			value.Plural(len(columns), "unknown"), value.Grouped(logic.MaxRows))
	}
	return table, domains, nil
}

func newTableTrace(m *model.Model, columns []term.Var, rows int, question string) *tableTrace {
	trace := &tableTrace{rows: rows, question: question}
	for _, v := range columns {
		trace.columns = append(trace.columns, describe.VarText(m, v))
	}
	for _, unit := range m.Units {
		trace.sentences = append(trace.sentences, unit.Text)
	}
	return trace
}

func truthRow(m *model.Model, columns []term.Var, assignment term.Assignment, check *term.Evaluation) (row tableRow) {
	for _, v := range columns {
		row.values = append(row.values, describe.VarValue(m, v, assignment[v]))
	}
	for _, unit := range m.Units {
		row.sentences = append(row.sentences, check.Holds(unit.Formula))
	}
	return row
}
