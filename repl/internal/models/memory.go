package models

import (
	"slices"
	"strings"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/reason"
)

// Memory is what a query that finds solutions leaves for later ones. A copy is a snapshot.
type Memory struct {
	// Solution is the last that was found, or nil.
	Solution term.Assignment

	objective objective
	// query is the source of the one that ranked by it, or "" for a plain `solve`.
	query string
	// ranked is the model of which Solution is the best that was found, or nil.
	ranked *model.Model
	// search is how the search for it ended.
	search reason.Optimum
	// tried has the latest what-ifs since, the newest first.
	tried []trial
	// clashes are those of the last account.
	clashes []contradiction
}

// A trial is the solution of a what-if, and how many statements the model then had.
type trial struct {
	solution   term.Assignment
	statements int
}

func (memory *Memory) try(m *model.Model, solution term.Assignment) {
	memory.tried = slices.Concat([]trial{{solution, len(m.Statements())}}, memory.tried[:min(len(memory.tried), mostTried-1)])
}

// isBestFor reports whether the solution is still the best of m that is known: m has only gained statements that it meets.
func (memory *Memory) isBestFor(m *model.Model) bool {
	was := memory.ranked
	return was != nil && slices.Equal(was.Symbols, m.Symbols) && slices.Equal(was.Wishes, m.Wishes) &&
		slices.Equal(was.Units, m.Units[:min(len(was.Units), len(m.Units))]) && solves(m, memory.Solution)
}

// completed gives each unknown that is newer than a solution its first value.
func completed(m *model.Model, solution term.Assignment) term.Assignment {
	solution = slices.Clip(solution)
	for v := len(solution); v < m.Terms.Vars(); v++ {
		solution = append(solution, m.Terms.Domain(term.Var(v)).Low)
	}
	return solution
}

func solves(m *model.Model, solution term.Assignment) bool {
	return model.Confirm(m.Terms.Evaluate(completed(m, solution)), m.Units, term.True) == nil
}

// last is the solution that was found last, if there is one, with what is still known of how good it is.
func (q Query) last(rank ranking) (last reason.Optimum) {
	m := q.Evaluator.Model
	if q.Memory.Solution == nil {
		return last
	}
	if q.Memory.isBestFor(m) {
		last = q.Memory.search
	}
	last.Solution = completed(m, q.Memory.Solution)
	last.Values = lists.Map(rank.costs, m.Terms.Evaluate(last.Solution).Value)
	return last
}

// isOutdated reports whether the model has changed so that the last solution may no longer answer it.
func (q Query) isOutdated(rank ranking) bool {
	m := q.Evaluator.Model
	switch {
	case q.Memory.Solution == nil:
		return false
	case len(rank.costs) == 0:
		return !solves(m, q.Memory.Solution)
	}
	return !q.Memory.isBestFor(m)
}

// seen is the best of the solutions that the user has seen and that still are some, or nil. Of equals, it
// is the nearest to the last. A search that starts from it keeps a rota, or the what-if that has been told since.
func (q Query) seen(rank ranking) (best term.Assignment) {
	m, last := q.Evaluator.Model, q.last(rank).Solution
	var least []int64
	candidates, statements := []term.Assignment{last}, len(m.Statements())
	for _, t := range q.Memory.tried {
		if t.statements != statements { // or else it was only supposed
			candidates = append(candidates, t.solution)
		}
	}
	for _, solution := range candidates {
		if solution == nil || !solves(m, solution) {
			continue
		}
		solution = completed(m, solution)
		values := m.Terms.Evaluate(solution)
		figures := append(lists.Map(rank.costs, values.Value), values.Value(reason.Distance(m, last)))
		if values.Holds(rank.objective.defined) && (best == nil || slices.Compare(figures, least) < 0) {
			best, least = solution, figures
		}
	}
	return best
}

// source is the query on one line.
func (q Query) source() string {
	text := q.Word()
	if q.Verb != syntax.Solve {
		text += " " + q.Evaluator.Quote(q.Subject)
	}
	if len(q.Using) > 0 && q.Using[0].Name.Text == exactOffer.Name {
		text += " using " + strings.Join(strings.Fields(q.Using[0].Source()), " ")
	}
	return text
}

// Recall remembers a solution as the unproved answer to the query.
func (q Query) Recall(solution term.Assignment) (err error) {
	*q.Memory = Memory{Solution: solution, ranked: new(q.Evaluator.Model.Snapshot()), query: q.source()}
	if len(q.Using) == 0 || q.Using[0].Name.Text == exactOffer.Name {
		q.Memory.search.Work = 1 // it was cut short, and how long it had is not known
	}
	if q.Verb != syntax.Solve {
		q.Memory.objective, err = q.objective()
	}
	return err
}
