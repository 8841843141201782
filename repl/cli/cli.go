// Package cli is the `thus` command. Each subcommand is a struct in a file of
// its own: kong fills it from the command line, and calls its Run method.
//
// Answers go to standard output and everything else to standard error. A
// command returns its failure, and Main alone turns that into an exit status.
package cli

import (
	"cmp"
	"context"
	"time"

	"github.com/alecthomas/kong"

	"github.com/thus-lang/thus/repl/internal/console"
	"github.com/thus-lang/thus/repl/internal/session"
)

type commands struct {
	Run        runCommand        `cmd:"" default:"withargs" help:"Run models, one after another. The word 'run' may be left out."`
	Repl       replCommand       `cmd:"" help:"Load models, then prompt for statements. 'thus' alone does this too."`
	Web        webCommand        `cmd:"" help:"Open a workbench in your browser, to write, ask, play and configure."`
	Check      checkCommand      `cmd:"" help:"Look for mistakes in models, without solving them."`
	Test       testCommand       `cmd:"" help:"Run each model afresh, and report those that fail."`
	Fmt        fmtCommand        `cmd:"" help:"Lay models out in the standard way."`
	Export     exportCommand     `cmd:"" help:"Write a model as DIMACS CNF, for any SAT solver."`
	Import     importCommand     `cmd:"" help:"Turn a logic grid puzzle in English into a model."`
	Generate   generateCommand   `cmd:"" help:"Set new puzzles, at a level or needing a technique."`
	Doc        docCommand        `cmd:"" help:"Describe a module, a built-in function or a word of the language."`
	Lsp        lspCommand        `cmd:"" help:"Serve an editor, by the Language Server Protocol on standard input and output."`
	Completion completionCommand `cmd:"" help:"Print a script that makes Tab complete thus in your shell."`
	Complete   completeCommand   `cmd:"" hidden:""`
	Version    versionCommand    `cmd:"" help:"Print the version."`

	ShowVersion versionFlag `name:"version" help:"Print the version."`
}

const description = `Thus solves puzzles, search problems and games that you write as text, and says why.

  thus puzzle.thus -e explain     solve a model step by step
  thus puzzle.txt                 explain a logic grid puzzle typed in English
  thus repl puzzle.thus           ask your own questions about it
  thus web puzzle.thus            work on it in your browser
  thus generate sudoku            set a new puzzle
  thus doc                        see what the language offers

Exit status: 0 it ran, 1 an expect failed, 2 bad input or usage, 3 stopped by a limit, 130 interrupted.`

// Main runs the command with these arguments, and gives its exit status.
func Main(args []string) int {
	spareAddressSpace()
	paceCollector()
	out := console.New()
	session.OnExhaustion(out.Exit)
	return int(out.Report(console.Guard(func() error { return dispatch(out, args) })))
}

func dispatch(out *console.Console, args []string) error {
	if len(args) > 0 && args[0] == "help" {
		args = append(args[1:], "--help")
	}
	parser := kong.Must(&commands{},
		kong.Name("thus"),
		kong.Description(description),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, WrapUpperBound: 110}),
		kong.Vars(flagDefaults()),
		kong.Bind(out))
	args, err := flagsLast(parser.Model, args)
	if err != nil {
		return err
	}
	parsed, err := parser.Parse(args)
	if err != nil {
		return usageErrorf("%v", err)
	}
	return parsed.Run()
}

func usageErrorf(format string, args ...any) error {
	return console.Errorf("thus: "+format+"\n  See `thus --help`, or `thus COMMAND --help`.", args...)
}

// grace is how long work may go on once it has been told to stop.
const grace = 2 * time.Second

// stoppable runs work until it ends, Ctrl-C comes or limit passes. Work that
// cannot notice, such as a read that blocks, is ended with the whole process.
func stoppable(out *console.Console, limit duration, work func(context.Context) error) error {
	ctx, release := console.Interruptible()
	defer release()
	return console.Within(ctx, time.Duration(limit), func(ctx context.Context) error {
		finished := make(chan struct{})
		defer close(finished)
		defer context.AfterFunc(ctx, func() {
			select {
			case <-finished:
			case <-time.After(grace):
				out.Exit(ctx.Err())
			}
		})()
		return work(ctx)
	})
}

// forEach does work on every path, and fails with the status of the first
// failure. Only Ctrl-C or a closed pipe ends it early.
func forEach(out *console.Console, paths []string, work func(path string) error) error {
	first := console.Ran
	for _, path := range paths {
		status := out.Report(work(path))
		if status == console.Interrupted || status == console.PipeClosed {
			return status
		}
		first = cmp.Or(first, status)
	}
	if first == console.Ran {
		return nil
	}
	return first
}
