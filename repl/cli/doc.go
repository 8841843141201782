package cli

import (
	"io"
	"path/filepath"
	"strconv"

	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/repl/internal/console"
	"github.com/thus-lang/thus/repl/internal/manual"
)

type docCommand struct {
	Name string `arg:"" optional:"" help:"Such as sudoku, linked, all_different or why; or a .thus file of your own. Without it, list all."`
}

func (c docCommand) Run(out *console.Console) error {
	page, err := c.page()
	if err == nil {
		_, err = io.WriteString(out.Stdout, page)
	}
	return err
}

func (c docCommand) page() (string, error) {
	if c.Name == "" {
		index, err := manual.Standard().Index()
		return index + "\n`thus doc NAME` describes any of these.\n", err
	}
	if filepath.Ext(c.Name) != ".thus" {
		return manual.Standard().Lookup(c.Name)
	}
	file, err := open(c.Name)
	if err != nil {
		return "", err
	}
	tree, err := syntax.Parse(file)
	if err != nil {
		return "", err
	}
	return manual.Describe(tree, strconv.Quote(filepath.ToSlash(c.Name))).String(), nil
}
