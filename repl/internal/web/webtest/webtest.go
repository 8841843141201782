// Package webtest starts servers for tests, with the test's own binary as the engine.
package webtest

import (
	"io/fs"
	"os"
	"os/exec"
	"testing"

	"github.com/thus-lang/thus/repl/internal/web"
)

const engineArgument = "engine"

// Main runs the tests, or else the engine in a process that Serve has started.
func Main(m *testing.M, engine func()) {
	if os.Args[len(os.Args)-1] != engineArgument {
		os.Exit(m.Run())
	}
	engine()
}

// Serve serves a page and a file until the test ends, and gives the address.
func Serve(t *testing.T, page fs.FS, file string) string {
	t.Helper()
	server, err := web.Listen(web.Config{File: file, Page: page, Engine: func() *exec.Cmd { return exec.Command(os.Args[0], engineArgument) }})
	if err != nil {
		t.Fatal(err)
	}
	ended := make(chan error)
	go func() { ended <- server.Serve(t.Context()) }()
	t.Cleanup(func() {
		if err := <-ended; err != nil {
			t.Error(err)
		}
	})
	return server.URL()
}
