// Bench checks Thus against public problems with known answers, and times it
// beside other programs:
//
//	go run ./examples/bench DATA_FOLDER [SUITE...]
//
// Times are the CPU time of whole processes. Only ratios within one run mean
// much. It exits with status 1 if any answer is wrong.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"slices"
	"strings"
	"time"

	"github.com/alecthomas/kong"
)

// A suite prints its tables, and returns an error if an answer was wrong.
type suite struct {
	name, about string
	run         func(context.Context, *bench) error
}

func suites() []suite {
	return []suite{
		{"answers", "puzzles with known solutions, solved and explained", runAnswers},
		{"english", "logic grid puzzles read from their English", runEnglish},
		{"local", "local search on queens and tours", runLocal},
		{"explain", "the time and cost of explanations", runExplain},
		{"techniques", "sudoku's named patterns and chains", runTechniques},
		{"pencil", "the pencil puzzles, explained to the end", runPencil},
		{"links", "puzzles opened from their links and game ids, solved and explained", runLinks},
		{"difficulty", "ratings beside people's times, and levels beside generators' grades", runDifficulty},
		{"generate", "new puzzles at each level, beside qqwing and Tatham's Solo", runGenerate},
		{"games", "counts, Connect Four scores and backgammon plays with known answers", runGames},
		{"search", "search problems with known answers, and IDA* beside plain Go", runSearch},
		{"connect4", "game search beside a hand-written alpha-beta", runConnectFour},
		{"sat", "the SAT engine beside MiniSat and gophersat", runSAT},
		{"peers", "whole runs beside clingo", runPeers},
		{"planning", "schedules, tours and other constraint problems beside CP-SAT", runPlanning},
		{"large", "the best schedules and tours at ten times the size, beside CP-SAT", runLargePlanning},
		{"wishes", "the best rota, what-ifs and the account of its cost", runWishes},
		{"editor", "the language server on a long model", runEditor},
		{"planner", "the reasons and repairs for rotas and a job shop that cannot be met", runPlanner},
		{"workbench", "the answer to a click in the workbench, served and as WebAssembly", runWorkbench},
		{"scaling", "time and memory at ten times the size", runScaling},
		{"colouring", "chromatic numbers from the obvious model", runColouring},
		{"dimacs", "the SAT problems through the thus command", runDIMACS},
	}
}

// bench is what the suites share.
type bench struct {
	Data   string   `arg:"" type:"existingdir" help:"The folder of problems with known answers."`
	Suites []string `arg:"" optional:"" help:"The suites to run (default: all): ${suites}."`
	Runs   int      `default:"1" help:"Run each timed command this often, and keep the fastest."`
	Binary string   `type:"existingfile" help:"The thus binary to time (default: build one)."`
	Planning

	scratch     string        // a temporary folder, removed at the end
	pythonStart time.Duration // see runCPSAT
}

func main() {
	var cli struct {
		Run         bench       `cmd:"" default:"withargs" help:"Run benchmark suites (the default)."`
		SolveCNF    solveCNF    `cmd:"" hidden:"" name:"solve-cnf"`
		ExplainWith explainWith `cmd:"" hidden:"" name:"explain-with"`
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	command := kong.Parse(&cli,
		kong.Name("bench"),
		kong.Description("Check and time Thus on problems with known answers. Suites: "+suiteNames()+"."),
		kong.Vars{"suites": suiteNames()},
		kong.BindTo(ctx, (*context.Context)(nil)))
	command.FatalIfErrorf(command.Run())
}

func suiteNames() string {
	var names []string
	for _, s := range suites() {
		names = append(names, s.name)
	}
	return strings.Join(names, ", ")
}

// Run runs the chosen suites. One that fails does not stop the others.
func (b *bench) Run(ctx context.Context) error {
	chosen, err := choose(b.Suites)
	if err != nil {
		return err
	}
	if len(chosen) == 1 {
		return b.runHere(ctx, chosen[0])
	}
	var failures []error
	for _, s := range chosen {
		if err := b.runApart(ctx, s); err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", s.name, err))
		}
	}
	return errors.Join(failures...)
}

func (b *bench) runHere(ctx context.Context, s suite) (err error) {
	if b.scratch, err = os.MkdirTemp("", "thus-bench-"); err != nil {
		return err
	}
	fmt.Printf("%s: %s\n\n", s.name, s.about)
	return errors.Join(s.run(ctx, b), os.RemoveAll(b.scratch))
}

// runApart gives a suite a process of its own. On Linux a child's peak memory
// starts at its parent's, so what one suite used would spoil the next one's figures.
func (b *bench) runApart(ctx context.Context, s suite) error {
	self, err := os.Executable()
	if err != nil || ctx.Err() != nil {
		return errors.Join(err, ctx.Err())
	}
	args := slices.DeleteFunc(slices.Clone(os.Args[1:]), func(arg string) bool { return slices.Contains(b.Suites, arg) })
	command := exec.CommandContext(context.WithoutCancel(ctx), self, append(args, s.name)...)
	command.Stdout, command.Stderr = os.Stdout, os.Stderr
	return command.Run()
}

func choose(names []string) (chosen []suite, err error) {
	all := suites()
	if len(names) == 0 {
		return all, nil
	}
	for _, name := range names {
		i := slices.IndexFunc(all, func(s suite) bool { return s.name == name })
		if i < 0 {
			return nil, fmt.Errorf("there is no suite %q; choose from %s", name, suiteNames())
		}
		chosen = append(chosen, all[i])
	}
	return chosen, nil
}
