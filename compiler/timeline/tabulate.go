package timeline

import "github.com/thus-lang/thus/compiler/term"

// tabulator evaluates terms of one variable.
type tabulator struct {
	terms      *term.Store
	assignment term.Assignment
	evaluation *term.Evaluation
}

func newTabulator(terms *term.Store) *tabulator {
	return &tabulator{terms, make(term.Assignment, terms.Vars()), terms.Evaluate(nil)}
}

// tabulate gives the value of a node, 0 or 1 for a formula, for each of some values of its variable.
func (t *tabulator) tabulate(id term.ID, v term.Var, domain term.Domain) []int64 {
	table := make([]int64, domain.Len())
	for i := range table {
		t.assignment[v] = domain.At(int64(i))
		if t.evaluation.Reset(t.assignment); t.terms.Op(id).IsNumber() {
			table[i] = t.evaluation.Value(term.Number(id))
		} else if t.evaluation.Holds(id.Formula()) {
			table[i] = 1
		}
	}
	return table
}
