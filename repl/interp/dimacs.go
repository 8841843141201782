package interp

import (
	"context"
	"errors"
	"strings"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/solver/sat"
)

// parseDIMACS reads a CNF file as `find x(1..n)`. Its clauses wait beside that
// statement, since a tree of them would be many times their size.
func (s *Session) parseDIMACS(file *source.File) (*syntax.File, error) {
	formula, err := sat.ParseDIMACS(file.Text)
	if fault, ok := errors.AsType[*sat.DIMACSError](err); ok {
		return nil, source.Errorf(file.Span(fault.Start, fault.End), "%s", fault.Message)
	}
	if err != nil {
		return nil, err
	}
	start := file.Span(0, 0)
	variables, err := value.NewRange(1, int64(formula.Vars))
	find := &syntax.Find{Span: start, Symbols: []*syntax.Signature{{
		Span:   start,
		Name:   &syntax.Name{Span: start, Text: "x"},
		Params: []*syntax.Parameter{{Span: start, Set: &syntax.Literal{Span: start, Value: variables}}},
	}}}
	s.clauses[find] = formula
	return &syntax.File{Source: file, Statements: []syntax.Statement{find}}, err
}

// declareDIMACS declares a CNF file's variables, and makes each clause a clue.
func (s *Session) declareDIMACS(ctx context.Context, find *syntax.Find, formula *sat.DIMACS) error {
	if err := s.evaluator.Run(find); err != nil {
		return err
	}
	m := s.evaluator.Model
	x := m.Symbols[len(m.Symbols)-1]
	x.Says = func(args []value.Value, _ value.Value, holds bool) (string, error) {
		name := formula.Names[sat.Var(args[0].(value.Int)-1)]
		switch {
		case name == "":
			return "", nil
		case holds:
			return x.Applied(args) + " (" + name + ")", nil
		}
		return "not " + x.Applied(args) + " (" + name + ")", nil
	}
	for i, span := range formula.Spans {
		if err := ctx.Err(); err != nil {
			return err
		}
		unit := clauseUnit(m, x, formula.CNF.Clause(i))
		unit.At = find.File.Span(span.Start, span.End)
		m.Units = append(m.Units, unit)
	}
	return nil
}

func clauseUnit(m *model.Model, x *model.Symbol, clause []sat.Lit) *model.Unit {
	literals, texts := make([]term.Formula, len(clause)), make([]string, len(clause))
	for i, lit := range clause {
		v := x.Var(int(lit.Var()))
		if literals[i], texts[i] = m.Terms.Atom(v), x.Text(v); lit.Negative() {
			literals[i], texts[i] = literals[i].Not(), "not "+texts[i]
		}
	}
	if len(clause) == 0 {
		texts = []string{"false"}
	}
	return &model.Unit{Kind: model.Clue, Cost: model.ClueCost, Formula: m.Terms.Or(literals...), Text: strings.Join(texts, " or ")}
}
