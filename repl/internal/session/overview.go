package session

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/query"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/solver/budget"
)

// Overview lists the unknowns, and what is known of them.
func (s *Session) Overview(ctx context.Context) (result.Result, error) {
	s.evaluator.Begin(ctx, source.Span{}) // wording a fact runs its `says`
	m := s.evaluator.Model
	overview := &result.Overview{}
	for _, symbol := range m.Symbols {
		if !symbol.Helper {
			overview.Unknowns = append(overview.Unknowns, declared(symbol))
		}
	}
	places := map[source.Span]int{}
	for _, unit := range m.Statements() {
		if i, seen := places[unit.At]; seen {
			overview.Statements[i].Units++
			continue
		}
		use, err := s.describe.Cite(unit)
		if err != nil {
			return nil, err
		}
		first := result.Executed{Wish: result.Wish{Use: use}, Firm: unit.Firm, Units: 1}
		if unit.Kind == model.Wish {
			first.Wish = s.describe.CiteWishes([]*model.Unit{unit})[0]
		}
		places[unit.At], overview.Statements = len(overview.Statements), append(overview.Statements, first)
	}
	return overview, nil
}

func declared(symbol *model.Symbol) string {
	name := func(set *value.Set) string { return cmp.Or(set.Name, value.Brief(set)) }
	text := "find " + symbol.Name
	if symbol.Derived {
		text = "derive " + symbol.Name
	}
	if len(symbol.Params) > 0 {
		var params []string
		for _, set := range symbol.Params {
			params = append(params, name(set))
		}
		text += "(" + strings.Join(params, ", ") + ")"
	}
	if symbol.Range != nil {
		text += ": " + name(symbol.Range)
	}
	return text
}

// Stats says, statement by statement, where the clauses and the time came from.
// If ctx ends or memory runs short, it stops counting clauses.
func (s *Session) Stats(ctx context.Context) (result.Result, error) {
	ctx, stop := budget.Watch(ctx, s.options.MaxMemory)
	defer stop()
	sizes, err := s.reasoner.Sizes(ctx)
	if err != nil && !query.Stopped(err) {
		return nil, err
	}
	rows := map[source.Span]*result.StatementStats{}
	row := func(at source.Span) *result.StatementStats {
		if rows[at] == nil {
			rows[at] = &result.StatementStats{Source: "solve"}
			if at.File != nil {
				rows[at].At, rows[at].Source = filepath.Base(at.FileLine()), at.Source()
			}
		}
		return rows[at]
	}
	for at, spent := range s.times {
		row(at).Time += spent
	}
	for _, size := range sizes {
		stats := row(size.At)
		stats.Vars, stats.Clauses, stats.Time = stats.Vars+size.Variables, stats.Clauses+size.Clauses, stats.Time+size.Time
	}
	answer := &result.Stats{Unfinished: err != nil}
	for _, stats := range rows {
		answer.Statements = append(answer.Statements, *stats)
	}
	slices.SortFunc(answer.Statements, func(a, b result.StatementStats) int {
		return cmp.Or(cmp.Compare(b.Clauses, a.Clauses), cmp.Compare(b.Time, a.Time), cmp.Compare(a.At, b.At))
	})
	return answer, nil
}
