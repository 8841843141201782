package session

import (
	"context"
	"fmt"

	"github.com/thus-lang/thus/lang/english"
	"github.com/thus-lang/thus/lang/sharing"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// ReadEnglish reads a puzzle by the conventions of puzzle books or, if it then has no solution, without them.
func (s *Session) ReadEnglish(ctx context.Context, file *source.File) (*english.Puzzle, error) {
	puzzle, err := english.Read(ctx, file, english.AsInBooks)
	if err != nil || !puzzle.NeedsConventions() || puzzle.Unread() != nil {
		return puzzle, err
	}
	scratch := s.scratch()
	if err := scratch.Run(ctx, source.NewFile("model", puzzle.Model+"solve\n")); err != nil {
		return nil, err
	}
	if status, _ := scratch.It().(*value.Map).Get(value.Text("status")); status != value.Text("unsat") {
		return puzzle, nil
	}
	return english.Read(ctx, file, english.Literally)
}

// scratch is a session for questions about a puzzle that must leave no mark on this one.
func (s *Session) scratch() *Session { return New(Options{MaxGround: s.options.MaxGround}) }

// parseEnglish reads a puzzle as a program that checks it.
func (s *Session) parseEnglish(ctx context.Context, file *source.File) (*syntax.File, error) {
	puzzle, err := s.ReadEnglish(ctx, file)
	if err != nil {
		return nil, err
	}
	if err := puzzle.Unread(); err != nil {
		return nil, fmt.Errorf("%w\n  reword it, or write its formula into the model from `thus import %s`", err, file.Name)
	}
	if err := s.tryOtherReadings(ctx, puzzle); err != nil {
		return nil, err
	}
	return puzzle.Program()
}

// endWithExplanation is for the last file of a run. A puzzle that something follows leaves the questions to that.
func endWithExplanation(file *source.File, tree *syntax.File) {
	if isEnglish(file.Name) && !sharing.Holds(file) {
		tree.Statements = append(tree.Statements, &syntax.Query{Verb: syntax.Explain})
	}
}

// CheckEnglish fails unless every clue of a puzzle was read and they have
// exactly one solution. It names the clues in conflict, or shows two solutions.
func (s *Session) CheckEnglish(ctx context.Context, puzzle *english.Puzzle) error {
	if err := puzzle.Unread(); err != nil {
		return err
	}
	if err := s.tryOtherReadings(ctx, puzzle); err != nil {
		return err
	}
	tree, err := puzzle.Program()
	if err != nil {
		return err
	}
	return s.runTree(ctx, tree)
}

// tryOtherReadings fails if the puzzle has words that are not known, and could as well be read another way.
func (s *Session) tryOtherReadings(ctx context.Context, puzzle *english.Puzzle) error {
	trial, err := puzzle.Trial()
	if trial == nil {
		return err
	}
	return s.scratch().runTree(ctx, trial)
}

func (s *Session) runTree(ctx context.Context, tree *syntax.File) error {
	if _, err := s.load(nil); err != nil {
		return err
	}
	if _, err := s.resolver.File(tree); err != nil {
		return err
	}
	return s.control().Block(ctx, tree.Statements)
}
