package session

import (
	"context"
	"slices"
	"time"

	"github.com/thus-lang/thus/compiler/ground"
	"github.com/thus-lang/thus/compiler/machine"
	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/result"
)

func (s *Session) topLevel(ctx context.Context, statement syntax.Statement) error {
	if s.building {
		return s.build(ctx, statement)
	}
	if assertion, ok := statement.(*syntax.Assert); ok && s.options.Interactive && s.files.typed(assertion.File) {
		return s.assertAndCheck(ctx, assertion)
	}
	return s.statement(ctx, statement)
}

// assertAndCheck remarks on a statement that takes away the last solution.
func (s *Session) assertAndCheck(ctx context.Context, assertion *syntax.Assert) error {
	already, err := s.watcher.Refuted(ctx)
	if err != nil {
		return err
	}
	earlier := s.evaluator.Model.Snapshot().Units
	if err := s.statement(ctx, assertion); err != nil || already {
		return err
	}
	if refuted, err := s.watcher.Refuted(ctx); err != nil || !refuted {
		return err
	}
	var remark result.Refuted
	if assertion.Word == syntax.Tell && slices.ContainsFunc(earlier, (*model.Unit).IsEntry) {
		remark.Choice = s.evaluator.Quote(assertion.Formula)
	}
	return s.options.Output.Show(remark)
}

func (s *Session) control() ground.Control {
	return ground.Control{Evaluator: s.evaluator, Simple: s.timed}
}

func (s *Session) statement(ctx context.Context, statement syntax.Statement) error {
	return s.control().Run(ctx, statement)
}

// timed runs a statement that holds no others, and notes how long it took. A module's statements are timed one by one.
func (s *Session) timed(ctx context.Context, statement syntax.Statement) error {
	if use, ok := statement.(*syntax.Use); ok {
		return s.use(ctx, use)
	}
	start := time.Now()
	err := s.simple(ctx, statement)
	s.times[statement.Where()] += time.Since(start)
	return err
}

// simple runs a statement that holds no others.
func (s *Session) simple(ctx context.Context, statement syntax.Statement) error {
	e := s.evaluator
	switch statement := statement.(type) {
	case *syntax.Query:
		_, err := s.query(ctx, statement, s.options.Output)
		return err
	case *syntax.Param:
		return s.param(statement)
	case *syntax.Let:
		v, err := s.rightSide(ctx, statement.Value)
		if err != nil {
			return err
		}
		return e.Bind(statement.Pattern, v)
	case *syntax.Var:
		return s.assign(ctx, statement.Name, statement.Value)
	case *syntax.Assign:
		return s.assign(ctx, syntax.BindingOf(statement.Target).Name, statement.Value)
	case *syntax.Print:
		v, err := e.Shown(statement.Value)
		if err != nil {
			return err
		}
		s.printed = true
		return s.options.Output.Show(result.Printed{Value: result.Value{Value: v}})
	case *syntax.Expect:
		return s.expect(statement)
	case *syntax.Find:
		if formula := s.clauses[statement]; formula != nil {
			return s.declareDIMACS(ctx, statement, formula)
		}
	case *syntax.Machine, *syntax.Judgment:
		return machine.Declare(e, statement)
	}
	return e.Run(statement)
}

func (s *Session) assign(ctx context.Context, name *syntax.Name, side syntax.RightSide) error {
	v, err := s.rightSide(ctx, side)
	if err == nil {
		s.evaluator.Set(name, v)
	}
	return err
}

func (s *Session) rightSide(ctx context.Context, side syntax.RightSide) (value.Value, error) {
	if side.Query != nil {
		return s.query(ctx, side.Query, result.Discard)
	}
	return s.evaluator.Value(side.Expr)
}

func (s *Session) expect(statement *syntax.Expect) error {
	holds, err := s.evaluator.Truth(statement.Condition)
	if err != nil || holds {
		return err
	}
	culprit, sides := s.evaluator.Blame(statement.Condition)
	failure := &source.Error{Span: culprit.Where(), Fault: source.ExpectFailed, Message: "this expectation failed"}
	for _, side := range sides {
		failure = failure.Notef(source.Span{}, "%s", side)
	}
	return s.evaluator.Locate(failure)
}
