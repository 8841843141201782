package session

import (
	"context"
	"errors"

	"github.com/thus-lang/thus/lang/sharing"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/result"
)

// SharedModel gives the model for a file that holds one puzzle as people share them.
func SharedModel(file *source.File) (string, error) {
	puzzle, err := onlyPuzzle(file)
	if err != nil {
		return "", err
	}
	return puzzle.Model(), nil
}

func onlyPuzzle(file *source.File) (*sharing.Puzzle, error) {
	all := sharing.Read(file)
	if len(all) == 1 {
		return &all[0].Puzzle, all[0].Err
	}
	for _, entry := range all {
		if entry.Err != nil {
			return nil, entry.Err
		}
	}
	return nil, source.Errorf(source.Span{}, "%s holds %d puzzles, and a model is of one; run the file on its own for a line on each", file.Name, len(all))
}

func modelFile(puzzle *sharing.Puzzle) *source.File {
	return source.NewFile(puzzle.File.Name+" (its model)", puzzle.Model())
}

// parseShared shows what a puzzle says of itself, and gives its model.
func (s *Session) parseShared(ctx context.Context, file *source.File) (*syntax.File, error) {
	puzzle, err := onlyPuzzle(file)
	if err != nil {
		return nil, err
	}
	preface := &result.Preface{Name: puzzle.Name(), Rules: puzzle.Rules, Remarks: puzzle.Remarks}
	if len(puzzle.Rules) > 0 && !s.building {
		solutions, err := s.scratch().countToTwo(ctx, puzzle)
		if err != nil {
			return nil, err
		}
		if solutions > 1 {
			preface.Remarks = append(preface.Remarks, "What is drawn leaves several solutions, so a written rule may be missing. You can add it as a `rule`.")
		}
	}
	if preface.Name != "" || len(preface.Rules)+len(preface.Remarks) > 0 {
		if err := s.options.Output.Show(preface); err != nil {
			return nil, err
		}
	}
	return syntax.Parse(modelFile(puzzle))
}

// countToTwo states a puzzle and gives the number of its solutions, or 2 if there are more.
func (s *Session) countToTwo(ctx context.Context, puzzle *sharing.Puzzle) (int, error) {
	if err := s.Run(ctx, modelFile(puzzle), source.NewFile("check", "solve 2")); err != nil {
		return 0, err
	}
	solutions, _ := s.It().(*value.Map).Get(value.Text("solutions"))
	return len(solutions.(value.List)), nil
}

// collection gives the puzzles of a run that is one file of several, or nil.
func collection(files []*source.File) []sharing.Entry {
	if len(files) == 1 && sharing.Holds(files[0]) {
		if all := sharing.Read(files[0]); len(all) > 1 {
			return all
		}
	}
	return nil
}

// gradeAll shows a verdict on each puzzle. It goes on past those that cannot be read, and then fails with the first.
func (s *Session) gradeAll(ctx context.Context, all []sharing.Entry) (first error) {
	for i, entry := range all {
		graded, err := &result.Graded{Number: i + 1, Name: entry.Name(), At: entry.FileLine()}, entry.Err
		if err == nil {
			err = s.scratch().grade(ctx, &entry.Puzzle, graded)
		}
		if fault, ok := errors.AsType[*source.Error](err); ok && ctx.Err() == nil {
			if graded.Fault = fault.Message; first == nil {
				first = source.Errorf(entry.File.Span(int(entry.Start), int(entry.Start)+1), "%s", fault.Message)
			}
		} else if err != nil {
			return err
		}
		if err := s.options.Output.Show(graded); err != nil {
			return err
		}
	}
	return first
}

func (s *Session) grade(ctx context.Context, puzzle *sharing.Puzzle, graded *result.Graded) (err error) {
	s.options.RecordsOnly = true
	if graded.Solutions, err = s.countToTwo(ctx, puzzle); err != nil || graded.Solutions != 1 {
		return err
	}
	return s.RunTo(ctx, rater{result.Discard, graded}, source.NewFile("check", "explain"))
}

// rater is an output that takes the difficulty from an explanation.
type rater struct {
	result.Output
	graded *result.Graded
}

func (r rater) Show(shown result.Result) error {
	if explanation, ok := shown.(*result.Explanation); ok && len(explanation.Steps) > 0 {
		r.graded.Difficulty = new(explanation.Difficulty())
	}
	return nil
}
