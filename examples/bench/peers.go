package main

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

//go:embed peers
var peerFiles embed.FS

// A contest is one job, as Thus and clingo are given it.
type contest struct {
	name         string
	thus, clingo []string
	expect       string // of the last query's record
	clingoSays   string
	inMean       bool
}

func contests() []contest {
	const solved, satisfiable = `it.status = "sat"`, "\nSATISFIABLE"
	const refuted, unsatisfiable = `it.status = "unsat"`, "\nUNSATISFIABLE"
	words := strings.Fields
	ask := func(command, query string) []string { return append(words(command), "-e", query) }
	allQueens, pairs, pigeons := words("queens.lp -c n=10 0 -q"), words("queens_pairs.lp -c n=100"), words("pigeon.lp")
	return []contest{
		{"hard 9 x 9 sudoku", ask("sudoku9.thus", "solve"), words("sudoku.lp sudoku9_givens.lp"), solved, satisfiable, true},
		{"empty 25 x 25 sudoku", ask("sudoku25.thus", "solve"), words("sudoku.lp -c b=5"), solved, satisfiable, true},
		{"100 queens", ask("queens.thus --set n=100", "solve"), words("queens.lp -c n=100"), solved, satisfiable, true},
		{"all 10-queens, drawn", ask("queens.thus --set n=10", "solve all"), allQueens, "len(it.solutions) = 724", ": 724\n", true},
		{"Golomb ruler, 8 marks", words("golomb.thus"), words("golomb.lp"), `it.status = "optimal" and it.objective = 34`, "Optimization : 34\n", true},
		{"all 10-queens, counted", ask("queens.thus --set n=10", "count solutions"), allQueens, "it.count = 724", ": 724\n", false},
		{"100 queens, by pairs of rows", ask("queens_pairs.thus --set n=100", "solve"), pairs, solved, satisfiable, false},
		{"100 queens, by pairs of squares", ask("queens_squares.thus --set n=100", "solve"), pairs, solved, satisfiable, false},
		{"31 pigeons (clingo: 10), predicate", ask("pigeons.thus", "solve"), pigeons, refuted, unsatisfiable, false},
		{"31 pigeons (clingo: 10), function", ask("pigeons_function.thus", "solve"), pigeons, refuted, unsatisfiable, false},
	}
}

func runPeers(ctx context.Context, b *bench) error {
	if _, err := exec.LookPath("clingo"); err != nil {
		return fmt.Errorf("this suite needs clingo 5.8, which conda-forge has: %w", err)
	}
	results := table{{"work", "thus s", "clingo s", "ratio", "thus MB", "clingo MB", "ratio"}}
	measured := map[string]measurement{}
	var logs, rows float64
	for _, c := range contests() {
		ours, err := b.runModel(ctx, c.expect, c.thus...)
		if err != nil {
			return fmt.Errorf("%s: %w", c.name, err)
		}
		command := strings.Join(c.clingo, " ")
		if _, done := measured[command]; !done {
			if measured[command], err = b.runClingo(ctx, c); err != nil {
				return fmt.Errorf("%s: %w", c.name, err)
			}
		}
		theirs := measured[command]
		results.add(c.name, seconds(ours.cpu), seconds(theirs.cpu), ratio(ours.cpu, theirs.cpu),
			megabytes(ours.peak), megabytes(theirs.peak), ratio(ours.peak, theirs.peak))
		if c.inMean {
			logs, rows = logs+math.Log(float64(ours.cpu)/float64(theirs.cpu)), rows+1
		}
	}
	results.add(fmt.Sprintf("geometric mean of the first %.0f", rows), "", "", fmt.Sprintf("%.2f", math.Exp(logs/rows)))
	results.print()
	return nil
}

func (b *bench) runClingo(ctx context.Context, c contest) (measurement, error) {
	args, err := b.withPeerFiles(c.clingo)
	if err != nil {
		return measurement{}, err
	}
	m, err := b.Measure(ctx, "clingo", args...)
	if err == nil && !strings.Contains(m.stdout, c.clingoSays) {
		err = fmt.Errorf("clingo did not say %q: %s", c.clingoSays, m.stderr)
	}
	return m, err
}

// runModel times `thus run`, and fails unless the expectation holds at its end.
func (b *bench) runModel(ctx context.Context, expect string, args ...string) (measurement, error) {
	thus, err := b.Thus(ctx)
	if err != nil {
		return measurement{}, err
	}
	if args, err = b.withPeerFiles(args); err != nil {
		return measurement{}, err
	}
	m, err := b.Measure(ctx, thus, slices.Concat([]string{"run"}, args, []string{"-e", "expect " + expect})...)
	if err == nil && m.exit != 0 {
		err = fmt.Errorf("exit status %d: %s", m.exit, strings.TrimSpace(m.stderr))
	}
	return m, err
}

// withPeerFiles unpacks the embedded files, and puts its path in place of each one's name.
func (b *bench) withPeerFiles(args []string) ([]string, error) {
	if err := os.CopyFS(b.scratch, peerFiles); err != nil && !errors.Is(err, os.ErrExist) {
		return nil, err
	}
	args = slices.Clone(args)
	for i, arg := range args {
		if _, err := peerFiles.ReadFile("peers/" + arg); err == nil {
			args[i] = filepath.Join(b.scratch, "peers", arg)
		}
	}
	return args, nil
}
