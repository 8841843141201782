package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/thus-lang/thus/lang/data"
	"github.com/thus-lang/thus/repl/internal/console"
	"github.com/thus-lang/thus/repl/internal/generate"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/repl/internal/setting"
)

type generateCommand struct {
	Target   string `arg:"" name:"module-or-file" help:"A standard module, or a model of yours that says which clues it offers."`
	Level    string `placeholder:"L" help:"easy, medium, hard or expert (default: whatever comes)."`
	Needs    string `placeholder:"TECHNIQUE" help:"A technique that the explanation must use, such as X-wing."`
	Symmetry string `placeholder:"KIND" help:"Place the clues so that they keep their pattern under a half or quarter turn, a mirror, or a flip along the diagonal: half, quarter, mirror or diagonal."`
	Count    int    `default:"1" placeholder:"N" help:"How many puzzles to set (default: 1)."`
	Tries    int    `default:"${tries}" placeholder:"N" help:"Give up on a puzzle after the work of rating this many drafts (default: ${tries})."`
	JSON     bool   `xor:"form" help:"Print a line of JSON for each puzzle, with its model, params and difficulty."`
	English  bool   `xor:"form" help:"Print a logic grid puzzle as its text, and not as a model."`
	modelFlags
}

func (generateCommand) Help() string {
	return "Each puzzle has one solution and no clue to spare at its level, and is printed as a model that runs. Another --seed gives other puzzles. " +
		"The modules are " + strings.Join(generate.Modules(), ", ") + "; each takes --set size=N.\n\n" +
		"  thus generate sudoku --level hard --symmetry half > puzzle.thus\n" +
		"  thus generate sudoku --needs X-wing --count 10 --seed 7 --json\n" +
		"  thus generate logic_grid --set size=5 --english\n\n" +
		"A model of your own takes its clues as params, and has none by default. It defines offers(), a map from each place to " +
		"what a clue there would show, and puzzle(shown), the params for the offers that were chosen.\n\n" +
		"  def offers() = {s: digit(s) for s in Cell}\n" +
		"  def puzzle(shown) = {\"givens\": [(s, shown[s]) for s in shown]}"
}

func (c generateCommand) Run(out *console.Console) error {
	if c.Count < 1 || c.Tries < 1 {
		return usageErrorf("--count and --tries must be above 0")
	}
	options, err := c.options(out)
	if err != nil {
		return err
	}
	request := generate.Request{
		Target: c.Target, Level: result.Level(strings.ToLower(c.Level)), Needs: c.Needs, Symmetry: setting.Symmetry(c.Symmetry),
		Count: c.Count, Tries: c.Tries, Options: options,
	}
	gap := ""
	return stoppable(out, c.Timeout, func(ctx context.Context) error {
		return generate.Puzzles(ctx, request, func(puzzle generate.Puzzle) error {
			text, err := c.text(puzzle)
			if err == nil {
				_, err = fmt.Fprint(out.Stdout, gap, text)
			}
			if !c.JSON {
				gap = "\n"
			}
			return err
		})
	})
}

func (c generateCommand) text(puzzle generate.Puzzle) (string, error) {
	switch {
	case c.JSON:
		line, err := data.ToJSON(puzzle.Record())
		return string(line) + "\n", err
	case c.English && puzzle.English == "":
		return "", usageErrorf("--english is for logic grid puzzles, and %s has no text", c.Target)
	case c.English:
		return puzzle.English, nil
	}
	return puzzle.Model, nil
}
