package cli

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/thus-lang/thus/lang/sharing"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/repl/internal/console"
	"github.com/thus-lang/thus/repl/internal/play"
	"github.com/thus-lang/thus/repl/internal/render"
	"github.com/thus-lang/thus/repl/internal/session"
)

type runCommand struct {
	Files    []string `arg:"" optional:"" name:"file" help:"A model, a puzzle's link or file, or a .cnf file; - is standard input."`
	Eval     []string `short:"e" sep:"none" placeholder:"STATEMENT" help:"Run this after the files. May be repeated."`
	JSON     bool     `help:"Print each answer as one line of JSON."`
	HTML     string   `placeholder:"OUT" help:"Also write the answers to OUT, as a web page that needs no network."`
	SVG      string   `placeholder:"OUT" help:"Draw the puzzle in OUT for print, or its solution if the run asks for one."`
	Unsolved bool     `help:"With --svg, draw the puzzle even if the run solves it."`
	Stats    bool     `help:"Show which statements the clauses and the time come from, on standard error."`
	modelFlags
}

func (runCommand) Help() string {
	return "A run that has unknowns and asks nothing ends with 'solve'.\n\n" +
		"  thus queens.thus --set n=12\n  thus sudoku.thus -e hint -e 'why digit(1, 3) = 4'\n  thus -e 'print 2 ^ 10'"
}

func (c runCommand) Run(out *console.Console, parsed *kong.Context) error {
	if err := cmp.Or(console.HTML.Check(c.HTML), console.SVG.Check(c.SVG)); err != nil {
		return err
	}
	if c.Unsolved && c.SVG == "" {
		return usageErrorf("--unsolved says what --svg OUT draws, and needs it")
	}
	if len(c.Files)+len(c.Eval) == 0 {
		if len(parsed.Args) > 0 && parsed.Args[0] == "run" || c.Stats || c.HTML+c.SVG != "" {
			return usageErrorf("run needs a file, - for standard input, or -e STATEMENT")
		}
		return replCommand{JSON: c.JSON, modelFlags: c.modelFlags}.Run(out)
	}
	if err := c.checkNotACommand(parsed); err != nil {
		return err
	}
	return stoppable(out, c.Timeout, func(ctx context.Context) error { return c.run(ctx, out) })
}

// checkNotACommand catches a misspelt command, which would be taken for a file.
func (c runCommand) checkNotACommand(parsed *kong.Context) error {
	word := parsed.Args[0]
	if len(c.Files) == 0 || c.Files[0] != word || word == standardInput || filepath.Base(word) != word || filepath.Ext(word) != "" {
		return nil
	}
	if _, err := os.Stat(word); err != nil && !sharing.IsPuzzle(word) {
		return usageErrorf("there is no command or file `%s`%s", word, source.Suggest(word, commandNames(parsed.Model)))
	}
	return nil
}

func (c runCommand) run(ctx context.Context, out *console.Console) error {
	options, err := c.options(out)
	if err != nil {
		return err
	}
	files, err := program(c.Files, c.Eval)
	if err != nil {
		return err
	}
	options.Output, options.Play = out.Results(c.JSON), play.Converse(out.Asker(ctx), false)
	if c.HTML == "" {
		options.RecordsOnly = c.JSON
		return c.answer(ctx, out, options, files)
	}
	paged := console.NewPaged(options.Output, c.Files)
	options.Output, options.Page = paged, true
	// What was found before a failure is worth a page too, but nothing is not worth losing the old page.
	if err = c.answer(ctx, out, options, files); err != nil && paged.Empty() {
		return err
	}
	return cmp.Or(paged.Save(c.HTML), err)
}

func (c runCommand) answer(ctx context.Context, out *console.Console, options session.Options, files []*source.File) error {
	s := session.New(options)
	stop := s.Run(ctx, files...)
	if stop == nil && c.SVG != "" { // before the solve that nobody asked for
		stop = console.SaveSVG(c.SVG, s.Pictures(!c.Unsolved))
	}
	if stop == nil {
		stop = s.Finish(ctx)
	}
	if !c.Stats || stop != nil && ctx.Err() == nil {
		return stop
	}
	if stop != nil { // a run that takes too long is the one whose statistics are wanted most
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(context.WithoutCancel(ctx), grace/2)
		defer cancel()
	}
	stats, err := s.Stats(ctx)
	if err == nil {
		err = render.NewText(out.Stderr, render.TextOptions{}).Show(stats)
	}
	return cmp.Or(stop, err)
}

// program reads the files, and makes one more of each -e.
func program(paths, statements []string) ([]*source.File, error) {
	files, err := openAll(paths)
	for _, statement := range statements {
		file, readErr := source.Read("-e", strings.NewReader(statement))
		files, err = append(files, file), cmp.Or(err, readErr)
	}
	return files, err
}
