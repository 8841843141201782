package main

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// The targets for search on the 15-puzzle.
const (
	mostTimesPlainGo = 5
	mostBytesAState  = 64
)

// raceIDAStar times IDA* in Thus beside the one in plainida, each with a process for a puzzle.
func (b *bench) raceIDAStar(ctx context.Context) error {
	puzzles, err := b.quickKorf()
	if err != nil {
		return err
	}
	plain := filepath.Join(b.scratch, "plainida.exe")
	if output, err := exec.CommandContext(ctx, "go", "build", "-o", plain, "github.com/thus-lang/thus/examples/bench/plainida").CombinedOutput(); err != nil {
		return fmt.Errorf("building plainida: %w\n%s", err, output)
	}
	var ours, summing, updating idaRun
	for _, p := range puzzles {
		set := fifteenPuzzles([]tilePuzzle{p}, "plan Slide(%s) using idastar")
		answers, m, err := b.askAbout(ctx, set)
		if err != nil {
			return err
		}
		ours.cpu, ours.expanded = ours.cpu+m.cpu, ours.expanded+answers[0].Expanded
		if err := errors.Join(append(set.check(answers), summing.add(ctx, b, p, plain), updating.add(ctx, b, p, plain, "-incremental"))...); err != nil {
			return err
		}
	}
	row := func(name string, run idaRun) []string {
		return []string{name, fmt.Sprint(run.expanded), seconds(run.cpu), ratio(ours.cpu, run.cpu)}
	}
	table{
		{"IDA* on those 15-puzzles", "expanded", "s", "Thus takes"},
		row("Thus", ours), row("plain Go", summing), row("Go that updates the heuristic by the tile moved", updating),
	}.print()
	if ours.cpu > mostTimesPlainGo*summing.cpu {
		return fmt.Errorf("IDA* takes over %d times as long as in plain Go", mostTimesPlainGo)
	}
	return nil
}

type idaRun struct {
	cpu      time.Duration
	expanded int64
}

func (r *idaRun) add(ctx context.Context, b *bench, p tilePuzzle, program string, flags ...string) error {
	m, err := b.Measure(ctx, program, append(flags, strings.Fields(strings.Trim(fmt.Sprint(p.Tiles), "[]"))...)...)
	if err != nil {
		return err
	}
	var moves float64
	var expanded int64
	if _, err := fmt.Sscan(m.stdout, &moves, &expanded); err != nil || moves != *p.Optimal {
		return fmt.Errorf("plainida gave %q for puzzle %d", m.stdout+m.stderr, p.ID)
	}
	r.cpu, r.expanded = r.cpu+m.cpu, r.expanded+expanded
	return nil
}

// weighAStar divides the peak memory of a whole process by the states that A* holds when it meets its limit.
func (b *bench) weighAStar(ctx context.Context) error {
	puzzles, err := readRecords[tilePuzzle](b.Path("search", "15-puzzle-korf.jsonl"))
	if err != nil {
		return err
	}
	results := table{{"states held by A*", "s", "MB", "bytes a state"}}
	var misses []error
	// The hash table doubles between the two sizes, which are the best and the worst for it.
	for _, states := range []int64{5_200_000, 5_300_000} {
		_, m, err := b.askAbout(ctx, fifteenPuzzles(puzzles[:1], fmt.Sprintf("compare Slide(%%s) using astar(states = %d)", states)))
		if err != nil {
			return err
		}
		results.add(fmt.Sprint(states), seconds(m.cpu), megabytes(m.peak), fmt.Sprint(m.peak/states))
		if m.peak > mostBytesAState*states {
			misses = append(misses, fmt.Errorf("astar keeps over %d bytes for each of %d states", mostBytesAState, states))
		}
	}
	results.print()
	return errors.Join(misses...)
}
