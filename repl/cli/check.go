package cli

import (
	"context"

	"github.com/thus-lang/thus/repl/internal/console"
	"github.com/thus-lang/thus/repl/internal/session"
)

type checkCommand struct {
	Paths []string `arg:"" name:"path" help:"A model, or a folder of them; - is standard input."`
	modelFlags
}

func (checkCommand) Help() string {
	return "Each model is checked by itself: its syntax, its names, and whatever can be built without an answer. " +
		"Nothing is printed if all is well."
}

func (c checkCommand) Run(out *console.Console) error {
	options, err := c.options(out)
	if err != nil {
		return err
	}
	models, err := modelsUnder(c.Paths)
	if err != nil {
		return err
	}
	return forEach(out, models, func(path string) error {
		return stoppable(out, c.Timeout, func(ctx context.Context) error {
			file, err := open(path)
			if err != nil {
				return err
			}
			return session.New(options).Check(ctx, file)
		})
	})
}
