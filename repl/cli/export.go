package cli

import (
	"context"

	"github.com/thus-lang/thus/repl/internal/console"
	"github.com/thus-lang/thus/repl/internal/session"
)

type exportCommand struct {
	Files []string `arg:"" optional:"" name:"file" help:"A model; - is standard input."`
	Eval  []string `short:"e" sep:"none" placeholder:"STATEMENT" help:"Run this after the files. May be repeated."`
	modelFlags
}

func (exportCommand) Help() string {
	return "The model is built, and its queries are skipped. Comments in the output name the variables.\n\n" +
		"  thus export queens.thus --set n=20 > queens.cnf"
}

func (c exportCommand) Run(out *console.Console) error {
	if len(c.Files)+len(c.Eval) == 0 {
		return usageErrorf("export needs a file, - for standard input, or -e STATEMENT")
	}
	return stoppable(out, c.Timeout, func(ctx context.Context) error {
		options, err := c.options(out)
		if err != nil {
			return err
		}
		files, err := program(c.Files, c.Eval)
		if err != nil {
			return err
		}
		s := session.New(options)
		if err := s.Build(ctx, files...); err != nil {
			return err
		}
		return s.Export(ctx, out.Stdout)
	})
}
