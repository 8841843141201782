package cli

import (
	"os"

	"github.com/thus-lang/thus/repl/internal/lsp"
)

type lspCommand struct {
	Stdio bool `hidden:""` // some clients pass it unasked
}

// editorHeapRoom is large because the server makes a new tree for each edit, and should not collect twice during one.
const editorHeapRoom = 96 << 20

func (lspCommand) Run() error {
	heapRoom.Store(editorHeapRoom)
	return lsp.Serve(os.Stdin, os.Stdout, version())
}
