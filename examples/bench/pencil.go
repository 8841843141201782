package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// runPencil explains every pencil puzzle, and fails unless the steps reach its whole solution.
func runPencil(ctx context.Context, b *bench) error {
	e, err := newExplainBench(ctx, b)
	if err != nil {
		return err
	}
	paths, err := filepath.Glob(b.Path("pencil", "*.jsonl"))
	if err != nil || len(paths) == 0 {
		return fmt.Errorf("%s has no puzzles", b.Path("pencil"))
	}
	results := table{{"kind", "puzzles", "steps shown", "named", "chains", "long arguments", "median yardsticks", "slowest", strings.Join(levels, "/")}}
	var all []explained
	for _, path := range paths {
		runs, err := e.explainPencilPuzzles(ctx, path)
		if err != nil {
			return err
		}
		results.add(e.pencilRow(strings.TrimSuffix(filepath.Base(path), ".jsonl"), runs)...)
		all = append(all, runs...)
	}
	results.add(e.pencilRow("all", all)...)
	results.print()
	return nil
}

func (e explainBench) explainPencilPuzzles(ctx context.Context, path string) (runs []explained, err error) {
	puzzles, err := readPencilPuzzles(path)
	if err != nil || len(puzzles) == 0 {
		return nil, errors.Join(err, fmt.Errorf("no puzzles in %s", path))
	}
	for _, p := range puzzles {
		solution, solveErr := p.solve(ctx)
		run, explainErr := e.explainPuzzle(ctx, p)
		if err = errors.Join(solveErr, explainErr); err == nil {
			err = p.checkReached(solution, run.record)
		}
		if err != nil {
			return nil, fmt.Errorf("%s, %s: %w", path, p.id, err)
		}
		runs = append(runs, run)
	}
	return runs, nil
}

func (e explainBench) explainPuzzle(ctx context.Context, p puzzle) (explained, error) {
	model, err := e.writeScratch("puzzle.thus", []byte(p.model))
	if err != nil {
		return explained{}, err
	}
	if p.data == "" {
		return e.explain(ctx, model, "explain")
	}
	data, err := e.writeScratch("puzzle.json", []byte(p.data))
	if err != nil {
		return explained{}, err
	}
	return e.explain(ctx, model, "explain", "--data", data)
}

func (e explainBench) pencilRow(kind string, runs []explained) []string {
	var shown, named, chains, long int
	for _, run := range runs {
		for _, step := range run.record {
			if step.Routine {
				continue
			}
			switch shown++; {
			case step.Technique == "Chain":
				chains++
			case step.Technique != "":
				named++
			case step.isLong():
				long++
			}
		}
	}
	share := func(n int) string { return fmt.Sprintf("%.1f%%", 100*float64(n)/float64(shown)) }
	times := figures(runs, explained.time)
	return []string{
		kind, strconv.Itoa(len(runs)), strconv.Itoa(shown), share(named), share(chains), share(long),
		e.yardsticks(medianOf(times)), e.yardsticks(slices.Max(times)), levelCounts(runs),
	}
}
