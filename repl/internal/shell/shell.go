// Package shell is the prompt.
//
// Text comes a line at a time, from a terminal or a pipe, and is cut into
// pieces: a command such as `:undo`, or statements up to a line end. The parser
// asks for more lines while a piece is unfinished. One that only makes sense as
// the rest of the piece before it, such as a line that starts with `and`, takes
// that piece back and runs the two as one.
//
// A journal of what has run serves :undo, :reload and :save.
package shell

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"time"

	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/repl/internal/console"
	"github.com/thus-lang/thus/repl/internal/render"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/repl/internal/session"
)

// Config says how to start.
type Config struct {
	Options session.Options // of each session; Set and Data are meant for Files
	Files   []string        // to load first
	JSON    bool
	Timeout time.Duration // for each piece; 0 is none
	Version string
}

const (
	firstPrompt = "thus> "
	morePrompt  = "  ... "
	indentation = "  "
)

// input gives text in whole lines. Its errors are io.EOF, errAbandoned, and bad input.
type input interface {
	read(prompt string) (string, error)
	// meets reports whether a line is worth waiting for.
	meets(need syntax.Need) bool
}

type shell struct {
	Config
	*state
	in      input
	out     *console.Console
	results result.Output
	notes   io.Writer // for the replies to commands
	name    string    // of the input, in messages

	pending string   // text that has not run yet
	line    int      // how many lines came before it
	ended   error    // why the input gave no line
	last    *piece   // that ran, if the next may still continue it
	choices []string // for Tab, while a query waits for a reply
	wanted  []load   // the files that :reload reads

	status    console.Status // of the first failure
	commanded bool           // whether any command was used
	quit      bool
}

// Run prompts until the input ends. Off a terminal it shows no prompts, and
// fails with the console.Status of the first failure.
func Run(out *console.Console, config Config) error {
	sh := &shell{Config: config, out: out, results: out.Results(config.JSON), notes: out.Stdout}
	if config.JSON {
		sh.notes = out.Stderr
	}
	if console.IsTerminal(os.Stdin) && console.IsTerminal(os.Stdout) {
		sh.onTerminal()
		return nil
	}
	sh.name = "<stdin>"
	sh.serve(newPipe(sh.name, os.Stdin))
	if sh.status == console.Ran && !sh.commanded { // it was just a program, so it ends as one does
		sh.stoppable(sh.session.Finish)
	}
	if sh.status == console.Ran {
		return nil
	}
	return sh.status
}

func (sh *shell) onTerminal() {
	// A Ctrl-C that comes just after its statement has ended must not end the process.
	signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	sh.name = "<repl>"
	fmt.Fprintf(sh.notes, "Thus %s. Type :help for help, and Ctrl-D to leave.\n", sh.Version)
	keyboard := openTerminal(sh.complete)
	defer keyboard.close()
	sh.out.BeforeExit(func() { keyboard.close(); sh.rescue() })
	if sh.serve(keyboard); !sh.quit {
		fmt.Fprintln(sh.out.Stdout)
	}
}

func (sh *shell) start() {
	first := load{paths: sh.Files, withParams: true}
	sh.state = sh.newState(first.withParams)
	sh.stoppable(func(ctx context.Context) error { return sh.loadAndKeep(ctx, first) })
	if len(sh.journal) == 0 { // the params have no file to go to
		sh.state = sh.newState(false)
	}
}

func (sh *shell) serve(in input) {
	sh.in = in
	for sh.start(); !sh.quit; {
		switch {
		case errors.Is(sh.ended, errAbandoned):
			sh.ended = nil
		case sh.pending != "":
			sh.step()
		case errors.Is(sh.ended, io.EOF):
			return
		case sh.ended != nil:
			sh.report(sh.ended)
			return
		default:
			if _, waits := in.(*terminal); waits {
				render.EndOfReply(sh.results)
			}
			sh.pending = sh.readLine(firstPrompt)
		}
	}
}

// readLine gives the next line, or notes why there is none.
func (sh *shell) readLine(prompt string) (line string) {
	if sh.ended == nil {
		line, sh.ended = sh.in.read(prompt)
	}
	if sh.ended != nil {
		return ""
	}
	return line
}

// ask gives a query, such as `play`, the next line of the input.
func (sh *shell) ask(prompt string, choices []string) (string, error) {
	if sh.pending == "" {
		sh.choices = choices
		text, err := sh.in.read(prompt)
		if sh.choices = nil; errors.Is(err, errAbandoned) {
			return "", context.Canceled
		} else if err != nil {
			return "", err
		}
		sh.pending = text
	}
	line := firstLine(sh.pending)
	sh.drop(len(line))
	return strings.TrimSpace(line), nil
}

// stoppable runs work that Ctrl-C and --timeout can end, and reports how it went.
func (sh *shell) stoppable(work func(context.Context) error) {
	ctx, release := console.Interruptible()
	defer release()
	sh.report(sh.out.CutOffAfterStop(ctx, func() error { return console.Within(ctx, sh.Timeout, work) }))
}

// report shows a failure, if err is one.
func (sh *shell) report(err error) {
	status := sh.out.Report(err)
	sh.status = cmp.Or(sh.status, status)
	sh.quit = sh.quit || status == console.PipeClosed
}

func (sh *shell) notef(format string, args ...any) { fmt.Fprintf(sh.notes, format+"\n", args...) }
