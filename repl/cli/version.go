package cli

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/alecthomas/kong"

	"github.com/thus-lang/thus/repl/internal/console"
)

// release is set by .ci/release.
var release string

// version is the release's name, or else what Go recorded of the commit.
func version() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}

type versionCommand struct{}

func (versionCommand) Run(out *console.Console) error {
	_, err := fmt.Fprintf(out.Stdout, "thus %s (%s, %s/%s)\n", version(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
	return err
}

type versionFlag bool

func (versionFlag) BeforeReset(app *kong.Kong, out *console.Console) error {
	app.Exit(int(out.Report(versionCommand{}.Run(out))))
	return nil
}
