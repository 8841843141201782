package session

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/solver/sat"
)

// parseDIMACS reads a CNF file as `find x(1..n)`; variables that it does not show
// go to the helper `_x`. Its clauses wait beside that statement, since a tree of
// them would be many times their size.
func (s *Session) parseDIMACS(file *source.File) (*syntax.File, error) {
	formula, err := sat.ParseDIMACS(file.Text)
	if fault, ok := errors.AsType[*sat.DIMACSError](err); ok {
		refuse := source.Errorf
		if fault.OverLimit {
			refuse = source.Limitf
		}
		return nil, refuse(file.Span(fault.Start, fault.End), "%s", fault.Message)
	}
	if err != nil {
		return nil, err
	}
	start := file.Span(0, 0)
	sets, err := dimacsSets(formula)
	find := &syntax.Find{Span: start}
	for i, set := range sets {
		find.Symbols = append(find.Symbols, &syntax.Signature{
			Span:   start,
			Name:   &syntax.Name{Span: start, Text: [...]string{"x", "_x"}[i]},
			Params: []*syntax.Parameter{{Span: start, Set: &syntax.Literal{Span: start, Value: set}}},
		})
	}
	s.clauses[find] = formula
	return &syntax.File{Source: file, Statements: []syntax.Statement{find}}, err
}

// dimacsSets gives the numbers of the variables that are shown, and then, if the
// file singles those out, of the others.
func dimacsSets(formula *sat.DIMACS) ([]*value.Set, error) {
	if formula.Shown == nil {
		all, err := value.NewRange(1, int64(formula.Vars))
		return []*value.Set{all}, err
	}
	var shown, hidden []value.Value
	for v := range sat.Var(formula.Vars) {
		if _, found := slices.BinarySearch(formula.Shown, v); found {
			shown = append(shown, value.Int(v+1))
		} else {
			hidden = append(hidden, value.Int(v+1))
		}
	}
	return []*value.Set{value.NewSet(shown...), value.NewSet(hidden...)}, nil
}

// declareDIMACS declares a CNF file's variables, and makes each clause a clue.
func (s *Session) declareDIMACS(ctx context.Context, find *syntax.Find, formula *sat.DIMACS) error {
	if err := s.evaluator.Run(find); err != nil {
		return err
	}
	m := s.evaluator.Model
	variables := make([]term.Var, formula.Vars)
	for _, x := range m.Symbols[len(m.Symbols)-len(find.Symbols):] {
		x.Says = saysName(x, formula.Names)
		for i := range x.Len() {
			variables[x.Tuples.At(i).(value.Int)-1] = x.Var(i)
		}
	}
	for i, span := range formula.Spans {
		if err := ctx.Err(); err != nil {
			return err
		}
		unit := clauseUnit(m, variables, formula.CNF.Clause(i))
		unit.At = find.File.Span(span.Start, span.End)
		m.Units = append(m.Units, unit)
	}
	return nil
}

// saysName words a fact with the name that a comment gives its variable.
func saysName(x *model.Symbol, names map[sat.Var]string) func([]value.Value, value.Value, bool) (string, error) {
	return func(args []value.Value, _ value.Value, holds bool) (string, error) {
		name := names[sat.Var(args[0].(value.Int)-1)]
		switch {
		case name == "":
			return "", nil
		case holds:
			return x.Applied(args) + " (" + name + ")", nil
		}
		return "not " + x.Applied(args) + " (" + name + ")", nil
	}
}

func clauseUnit(m *model.Model, variables []term.Var, clause []sat.Lit) *model.Unit {
	literals, texts := make([]term.Formula, len(clause)), make([]string, len(clause))
	for i, lit := range clause {
		v := variables[lit.Var()]
		if literals[i], texts[i] = m.Terms.Atom(v), m.SymbolOf(v).Text(v); lit.Negative() {
			literals[i], texts[i] = literals[i].Not(), "not "+texts[i]
		}
	}
	if len(clause) == 0 {
		texts = []string{"false"}
	}
	return &model.Unit{Kind: model.Clue, Standing: model.Printed, Cost: model.ClueCost, Formula: m.Terms.Or(literals...), Text: strings.Join(texts, " or ")}
}
