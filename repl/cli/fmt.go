package cli

import (
	"fmt"
	"io"
	"os"

	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/repl/internal/console"
)

type fmtCommand struct {
	Paths []string `arg:"" optional:"" default:"-" name:"path" help:"A model, or a folder of them (default: standard input)."`
	Check bool     `help:"Change nothing; list what would change, and end with status 1 if anything would."`
}

func (fmtCommand) Help() string {
	return "Files are rewritten in place; standard input goes to standard output. " +
		"Spacing and indentation change. Your comments, line breaks and brackets stay."
}

func (c fmtCommand) Run(out *console.Console) error {
	models, err := modelsUnder(c.Paths)
	if err != nil {
		return err
	}
	if models[0] == standardInput && console.IsTerminal(os.Stdin) {
		return usageErrorf("fmt needs a file or a folder, or a model piped to it")
	}
	return forEach(out, models, func(path string) error { return c.format(out, path) })
}

func (c fmtCommand) format(out *console.Console, path string) error {
	if path != standardInput && !console.IsModel(path) {
		return console.Errorf("%s is left alone: fmt lays out .thus files, and what is piped to it", path)
	}
	file, err := open(path)
	if err != nil {
		return err
	}
	text, err := syntax.Format(file)
	switch {
	case err != nil:
		return err
	case path == standardInput && !c.Check:
		_, err := io.WriteString(out.Stdout, text)
		return err
	case text == file.Text: // which is decoded, so line ends and a byte order mark alone are no reason to rewrite
		return nil
	case c.Check:
		fmt.Fprintln(out.Stdout, file.Name)
		return console.ExpectFailed
	}
	return console.WriteFile(path, []byte(text))
}
