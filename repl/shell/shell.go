// Package shell is the prompt.
//
// Text comes from a terminal a line at a time, or from a pipe as fast as it is
// written. Either way it is cut into pieces: a command such as `:undo`, or
// statements up to a line end. A piece that is unfinished waits for more text.
// One that only makes sense as the rest of the piece before it, such as a line
// that starts with `and`, takes that piece back and runs the two as one.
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

	"github.com/thus-lang/thus/repl/console"
	"github.com/thus-lang/thus/repl/interp"
	"github.com/thus-lang/thus/repl/report"
)

// Config says how to start.
type Config struct {
	Options interp.Options // of each session; Set and Data are meant for Files
	Files   []string       // to load first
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
}

type shell struct {
	Config
	*state
	in      input
	out     *console.Console
	results report.Output
	notes   io.Writer // for the replies to commands
	name    string    // of the input, in messages

	pending string   // text that has not run yet
	line    int      // how many lines came before it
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
		sh.alone(sh.session.Finish)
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
	if sh.serve(keyboard); !sh.quit {
		fmt.Fprintln(sh.out.Stdout)
	}
}

func (sh *shell) start() {
	first := load{paths: sh.Files, withParams: true}
	sh.state = sh.newState(first.withParams)
	sh.alone(func(ctx context.Context) error { return sh.loadAndKeep(ctx, first) })
	if len(sh.journal) == 0 { // the params have no file to go to
		sh.state = sh.newState(false)
	}
}

func (sh *shell) serve(in input) {
	sh.in = in
	for sh.start(); !sh.quit; {
		if _, waits := in.(*terminal); waits {
			report.EndOfReply(sh.results)
		}
		prompt := firstPrompt
		if sh.pending != "" {
			prompt = morePrompt
		}
		text, err := in.read(prompt)
		switch {
		case errors.Is(err, errAbandoned):
			sh.drop(len(sh.pending))
		case err == nil:
			sh.pending += text
			sh.consume(true)
		case errors.Is(err, io.EOF):
			sh.consume(false)
			return
		default:
			sh.report(err)
			return
		}
	}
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

// alone runs work that is not part of a piece, and reports how it went.
func (sh *shell) alone(work func(context.Context) error) {
	ctx, release := console.Interruptible()
	defer release()
	sh.report(console.Within(ctx, sh.Timeout, work))
}

// report shows a failure, if err is one. Ctrl-C also drops the text that was to run next.
func (sh *shell) report(err error) {
	status := sh.out.Report(err)
	sh.status = cmp.Or(sh.status, status)
	sh.quit = sh.quit || status == console.PipeClosed
	if status == console.Interrupted {
		sh.drop(len(sh.pending))
	}
}

func (sh *shell) notef(format string, args ...any) { fmt.Fprintf(sh.notes, format+"\n", args...) }
