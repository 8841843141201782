package session

import (
	"context"
	"errors"
	"io/fs"

	"github.com/thus-lang/thus/lang/resolve"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/repl/internal/result"
)

// Check looks for mistakes in files without solving or showing anything. It
// checks all the syntax and names, then builds the model as far as it can
// without an answer or a param that was not set.
func (s *Session) Check(ctx context.Context, files ...*source.File) error {
	err := s.Build(ctx, files...)
	if NeedsInput(err) {
		return nil
	}
	return err
}

// Inspect resolves a tree for an editor, and runs nothing. It gives the resolver, which knows
// the names that are declared at the end, and every mistake in the names.
func Inspect(ctx context.Context, system fs.FS, tree *syntax.File) (*resolve.Resolver, []*source.Error) {
	s := New(Options{Files: system})
	s.loader.ctx = ctx
	return s.resolver, s.resolver.Inspect(tree)
}

// NeedsInput reports whether Build failed only for lack of an answer or a param.
func NeedsInput(err error) bool {
	_, missing := errors.AsType[*missingInput](err)
	return missing
}

// Build is Run without queries, and without output. It fails if the model
// itself depends on an answer.
func (s *Session) Build(ctx context.Context, files ...*source.File) error {
	s.building = true
	defer func() { s.building = false }()
	return s.RunTo(ctx, result.Discard, files...)
}

// missingInput is the error for a statement that needs a param that was not set, or an answer that Build skipped.
type missingInput struct{ cause *source.Error }

func (m *missingInput) Error() string { return m.cause.Error() }
func (m *missingInput) Unwrap() error { return m.cause }

// build runs a top-level statement for Build. One that needs an answer is
// skipped, unless it adds to the model.
func (s *Session) build(ctx context.Context, statement syntax.Statement) error {
	if _, expects := statement.(*syntax.Expect); !expects && !s.needsAnswer(statement) {
		return s.statement(ctx, statement)
	}
	adds := false
	syntax.Walk(statement, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Assert, *syntax.Retract, *syntax.Find, *syntax.Derive, *syntax.Use:
			adds = true
		case *syntax.Assign:
			s.unanswered[syntax.BindingOf(node.Target)] = true
		case *syntax.Name:
			if node.Binding != nil && node.Binding.Name == node {
				s.unanswered[node.Binding] = true
			}
		}
		return true
	})
	if adds {
		return &missingInput{source.Errorf(statement.Where(), "what this adds to the model depends on the answer to a query")}
	}
	if _, defines := statement.(*syntax.Def); defines { // only a call needs the answer, and a technique may make one
		return s.statement(ctx, statement)
	}
	return nil
}

// needsAnswer reports whether a statement asks, or reads what an earlier one would have been told.
func (s *Session) needsAnswer(within syntax.Node) bool {
	needs := false
	syntax.Walk(within, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Query:
			needs = true
		case *syntax.Technique: // its pattern asks no solver, and runs only in a query
			needs = needs || s.needsAnswer(node.Name) || s.needsAnswer(node.Cost) || s.needsAnswer(node.Idea)
			return false
		case *syntax.Name:
			needs = needs || s.unanswered[node.Binding] || readsAnswer(node)
		}
		return !needs
	})
	return needs
}

func readsAnswer(name *syntax.Name) bool {
	switch b := name.Binding; {
	case b == nil:
		return false
	case b.Meaning == syntax.IsBuiltin:
		return name.Text == "known" || name.Text == "possible" || name.Text == "options" || name.Text == "solution"
	default:
		return name.Text == "it" && !b.Local
	}
}
