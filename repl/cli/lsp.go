package cli

import (
	"os"

	"github.com/thus-lang/thus/repl/internal/lsp"
)

type lspCommand struct {
	Stdio bool `hidden:""` // some clients pass it unasked
}

func (lspCommand) Run() error { return lsp.Serve(os.Stdin, os.Stdout, version()) }
