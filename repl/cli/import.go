package cli

import (
	"context"
	"io"

	"github.com/thus-lang/thus/lang/sharing"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/repl/internal/console"
	"github.com/thus-lang/thus/repl/internal/render"
	"github.com/thus-lang/thus/repl/internal/session"
)

type importCommand struct {
	File    string   `arg:"" help:"A puzzle's link or game id, or a file with one, a sudoku or a logic grid puzzle in English; - is standard input."`
	Timeout duration `placeholder:"TIME" help:"Stop after this many seconds, or a time such as 500ms or 2m."`
}

func (importCommand) Help() string {
	return "The model goes to standard output. The status is 2 if a link cannot be read. " +
		"For English it is 2 if a clue cannot be read, " +
		"or if the puzzle does not have exactly one solution; the model is printed even so.\n\n" +
		"  thus import 'https://puzz.link/p?slither/4/3/3cg7d23' > loop.thus\n  thus import puzzle.txt > puzzle.thus\n  thus puzzle.txt    # import and explain in one go"
}

func (c importCommand) Run(out *console.Console) error {
	return stoppable(out, c.Timeout, func(ctx context.Context) error {
		file, err := open(c.File)
		if err != nil {
			return err
		}
		checker := session.New(session.Options{Output: render.NewText(out.Stderr, render.TextOptions{})})
		if sharing.Holds(file) {
			return importShared(ctx, out, checker, file)
		}
		puzzle, err := checker.ReadEnglish(ctx, file)
		if err != nil {
			return err
		}
		if _, err := io.WriteString(out.Stdout, puzzle.Model); err != nil {
			return err
		}
		return checker.CheckEnglish(ctx, puzzle)
	})
}

// importShared also runs the model, so that its module judges the clues.
func importShared(ctx context.Context, out *console.Console, checker *session.Session, file *source.File) error {
	model, err := session.SharedModel(file)
	if err != nil {
		return err
	}
	if _, err := io.WriteString(out.Stdout, model); err != nil {
		return err
	}
	return checker.Run(ctx, file)
}
