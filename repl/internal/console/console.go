// Package console is what the command and the prompt share about facing a
// person: colour, the progress bar, how a failure is worded and which exit
// status it gives, and writing a file safely.
package console

import (
	"io"
	"os"
	"sync/atomic"

	"github.com/mattn/go-runewidth"
	"golang.org/x/term"

	"github.com/thus-lang/thus/repl/internal/render"
	"github.com/thus-lang/thus/repl/internal/result"
)

// Console is the process's standard output and error. Writing to either takes
// the progress bar off the screen first.
type Console struct {
	Stdout, Stderr io.Writer
	progress       *progress
	cutoff         *cutoff
	beforeExit     atomic.Pointer[func()]
}

// Exit reports a failure and ends the process at once. It is for work that cannot be stopped in any other way.
func (c *Console) Exit(failure error) {
	status := c.Report(failure)
	if last := c.beforeExit.Load(); last != nil {
		(*last)()
	}
	os.Exit(int(status))
}

// BeforeExit has Exit call last, perhaps from another goroutine.
func (c *Console) BeforeExit(last func()) { c.beforeExit.Store(&last) }

// New is the console of this process.
func New() *Console {
	// Output must not depend on the locale, and terminals draw box lines and Greek one column wide.
	runewidth.DefaultCondition.EastAsianWidth = false
	bar, out := &progress{enabled: isCapable(os.Stderr)}, &cutoff{stream: guarded(os.Stdout)}
	return &Console{Stdout: barEraser{bar, out}, Stderr: barEraser{bar, guarded(os.Stderr)}, progress: bar, cutoff: out}
}

// IsTerminal reports whether a person is at the other end of file.
func IsTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// isCapable reports whether file is a terminal that understands escape sequences.
func isCapable(file *os.File) bool { return IsTerminal(file) && os.Getenv("TERM") != "dumb" }

func takesColour(file *os.File) bool { return isCapable(file) && os.Getenv("NO_COLOR") == "" }

// Results is where answers go: standard output, as JSON or as text that suits it.
func (c *Console) Results(asJSON bool) result.Output {
	if asJSON {
		return prefaced{render.NewJSON(c.Stdout), render.NewText(c.Stderr, render.TextOptions{})}
	}
	width, _, _ := term.GetSize(int(os.Stdout.Fd())) // 0 off a terminal, which asks for the default
	return render.NewText(c.Stdout, render.TextOptions{Colour: takesColour(os.Stdout), Escape: ownEscape, Width: max(width, 0)})
}

// prefaced is for records, among which the warning that a puzzle's written rules were not read has no place.
type prefaced struct {
	result.Output
	aside result.Output
}

func (p prefaced) Show(r result.Result) error {
	if _, is := r.(*result.Preface); is {
		return p.aside.Show(r)
	}
	return p.Output.Show(r)
}

// inRed paints text that is bound for standard error.
func inRed(text string) string {
	if !takesColour(os.Stderr) {
		return text
	}
	return ownEscape + "[31;1m" + text + ownEscape + "[0m"
}
