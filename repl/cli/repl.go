package cli

import (
	"slices"
	"time"

	"github.com/thus-lang/thus/repl/internal/console"
	"github.com/thus-lang/thus/repl/internal/shell"
)

type replCommand struct {
	Files []string `arg:"" optional:"" name:"file" help:"A model to load first."`
	JSON  bool     `help:"Print each answer as one line of JSON."`
	modelFlags
}

func (replCommand) Help() string {
	return "Type :help at the prompt. Here --timeout applies to each statement. " +
		"Piped input runs without prompts, goes on after an error, and ends with the status of the first."
}

func (c replCommand) Run(out *console.Console) error {
	if slices.Contains(c.Files, standardInput) || slices.Contains(c.Data, standardInput) {
		return usageErrorf("the prompt reads its statements from standard input, so - cannot stand for a file")
	}
	options, err := c.options(out)
	if err != nil {
		return err
	}
	return shell.Run(out, shell.Config{
		Options: options, Files: c.Files, JSON: c.JSON, Timeout: time.Duration(c.Timeout), Version: version(),
	})
}
