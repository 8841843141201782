package cli

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"github.com/pkg/browser"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/repl/internal/console"
	"github.com/thus-lang/thus/repl/internal/page"
	"github.com/thus-lang/thus/repl/internal/web"
	"github.com/thus-lang/thus/repl/internal/workbench"
)

type webCommand struct {
	File   string `arg:"" optional:"" help:"The model to open. It need not exist yet."`
	Port   uint16 `placeholder:"N" help:"Listen on this port (default: one that goes with the file)."`
	NoOpen bool   `help:"Only print the address, and start no browser."`
	Engine bool   `hidden:""`
	modelFlags
}

func (c webCommand) Run(out *console.Console) error {
	if c.File == standardInput || slices.Contains(c.Data, standardInput) {
		return usageErrorf("web cannot read standard input; name a file")
	}
	options, err := c.options(out)
	if err != nil {
		return err
	}
	engine := &workbench.Engine{Options: options}
	if c.File != "" {
		folder, err := os.OpenRoot(filepath.Dir(c.File))
		if err != nil {
			return err
		}
		defer func() { _ = folder.Close() }()
		engine.Folder = web.Confined(folder)
	}
	if c.Engine {
		engine.Serve(os.Stdin, os.Stdout, time.Duration(c.Timeout))
		return nil
	}
	if _, err := os.Stat(c.File); err == nil {
		if _, err := source.Open(c.File); err != nil {
			return err
		}
	}
	return c.serve(out)
}

func (c webCommand) serve(out *console.Console) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	server, err := web.Listen(web.Config{File: c.File, Port: int(c.Port), Page: page.Files(), Engine: func() *exec.Cmd {
		return exec.Command(self, slices.Insert(slices.Clone(os.Args[1:]), slices.Index(os.Args, "web"), "--engine")...)
	}})
	if err != nil {
		return console.Errorf("cannot serve the workbench: %v", err)
	}
	ctx, release := console.Interruptible()
	defer release()
	fmt.Fprintln(out.Stdout, server.URL())
	fmt.Fprintln(out.Stderr, "The workbench is at that address, which is for you alone. Ctrl-C ends it.")
	if !c.NoOpen && console.IsTerminal(os.Stdout) {
		defer openInBrowser(server.URL())()
	}
	return server.Serve(ctx)
}

// openInBrowser goes through a private file, since other users can read a browser's command line.
// If that fails, the address has been printed anyway.
func openInBrowser(address string) (cleanUp func()) {
	pointer, err := os.CreateTemp("", "thus-*.html")
	if err != nil {
		return func() {}
	}
	fmt.Fprintf(pointer, `<!doctype html><meta http-equiv="refresh" content="0; url=%s">`, address)
	if pointer.Close() == nil {
		browser.Stdout, browser.Stderr = io.Discard, io.Discard
		go func() { _ = browser.OpenFile(pointer.Name()) }()
	}
	return func() { _ = os.Remove(pointer.Name()) }
}
