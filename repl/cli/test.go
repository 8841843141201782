package cli

import (
	"context"
	"fmt"
	"io"

	"github.com/thus-lang/thus/repl/internal/console"
	"github.com/thus-lang/thus/repl/internal/render"
	"github.com/thus-lang/thus/repl/internal/session"
)

type testCommand struct {
	Paths   []string `arg:"" optional:"" default:"." name:"path" help:"A model, or a folder of them (default: this folder)."`
	Verbose bool     `short:"v" help:"Name each model, and show what it prints."`
	modelFlags
}

func (testCommand) Help() string {
	return "A model passes if 'thus run' would end with status 0, so 'expect' is how to write a test. " +
		"Here --timeout applies to each model. The exit status is that of the first failure."
}

func (c testCommand) Run(out *console.Console) error {
	options, err := c.options(out)
	if err != nil {
		return err
	}
	models, err := modelsUnder(c.Paths)
	if err != nil {
		return err
	}
	passed, failed := 0, 0
	err = forEach(out, models, func(path string) error {
		failure := c.test(out, options, path)
		if failure != nil {
			failed++
			fmt.Fprintln(out.Stdout, "FAIL", path)
		} else {
			passed++
		}
		return failure
	})
	fmt.Fprintf(out.Stdout, "%d passed, %d failed\n", passed, failed)
	return err
}

func (c testCommand) test(out *console.Console, options session.Options, path string) error {
	// The text is made even if nobody reads it, since a view or a wording can hold a mistake.
	options.Output = render.NewText(io.Discard, render.TextOptions{})
	if c.Verbose {
		fmt.Fprintln(out.Stdout, "===", path)
		options.Output = out.Results(false)
	}
	return stoppable(out, c.Timeout, func(ctx context.Context) error {
		file, err := open(path)
		if err != nil {
			return err
		}
		return session.New(options).RunWhole(ctx, options.Output, file)
	})
}
