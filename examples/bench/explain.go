package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

// weightedGrids are the logic grids in the data's weighted folder.
var weightedGrids = []string{"p18", "p20", "origin", "p12", "p13", "p16", "p19", "p25", "p93", "pasta"}

// The published method takes referenceYardsticks for the first timedGrids together.
const (
	timedGrids          = 3
	referenceYardsticks = 37
)

// explainBench is a run of the explain suite.
type explainBench struct {
	*bench
	yardstick time.Duration
}

func newExplainBench(ctx context.Context, b *bench) (explainBench, error) {
	yardstick, err := b.Yardstick(ctx)
	if err == nil {
		fmt.Printf("One yardstick is %s s.\n\n", seconds(yardstick))
	}
	return explainBench{b, yardstick}, err
}

func runExplain(ctx context.Context, b *bench) error {
	e, err := newExplainBench(ctx, b)
	if err != nil {
		return err
	}
	for _, part := range []func(context.Context) error{e.weighted, e.modules, e.methods, e.designs} {
		if err := part(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (e explainBench) yardsticks(d time.Duration) string {
	return fmt.Sprintf("%.3f", float64(d)/float64(e.yardstick))
}

// An explained is a run of thus whose one query gave steps.
type explained struct {
	measurement
	steps, unproved int
	hardest, total  int
	record          []stepRecord
	difficulty      difficultyRecord
}

type stepRecord struct {
	Cost             int
	Optimal, Routine bool
	Technique        string
	Uses             []struct{}
	Derives          []string
}

// explain times a query on a model, from start to exit.
func (e explainBench) explain(ctx context.Context, model, query string, flags ...string) (explained, error) {
	thus, err := e.Thus(ctx)
	if err != nil {
		return explained{}, err
	}
	m, err := e.Measure(ctx, thus, append([]string{"run", "--json", model, "-e", query}, flags...)...)
	if err != nil {
		return explained{}, err
	}
	type record struct {
		Steps      []stepRecord
		Difficulty difficultyRecord
	}
	records, err := decodeRecords[record](m.stdout)
	if err != nil || m.exit != 0 || len(records) != 1 || len(records[0].Steps) == 0 {
		return explained{}, errors.Join(err, fmt.Errorf("%s: `%s` gave no steps: %s", model, query, strings.TrimSpace(m.stderr)))
	}
	run := explained{measurement: m, steps: len(records[0].Steps), record: records[0].Steps, difficulty: records[0].Difficulty}
	for _, step := range records[0].Steps {
		run.hardest, run.total = max(run.hardest, step.Cost), run.total+step.Cost
		if !step.Optimal {
			run.unproved++
		}
	}
	return run, nil
}

// weighted explains the papers' own instances, and replays their optimal steps.
func (e explainBench) weighted(ctx context.Context) error {
	results := table{{"weighted instance", "steps", "unproved", "hardest", "yardsticks", "MB", "published optima"}}
	var three time.Duration
	for i, name := range append(slices.Clip(weightedGrids), "sudoku_easy", "sudoku_expert") {
		run, err := e.explain(ctx, e.Path("weighted", name+".thus"), "explain")
		if err != nil {
			return err
		}
		if _, err := e.runModel(ctx, "true", e.Path("weighted", name+"_steps.thus")); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		if i < timedGrids {
			three += run.cpu
		}
		results.add(name, strconv.Itoa(run.steps), strconv.Itoa(run.unproved), strconv.Itoa(run.hardest),
			e.yardsticks(run.cpu), megabytes(run.peak), "all met")
	}
	results.print()
	fmt.Printf("%s together: %s yardsticks, 1/%d of the reference's %d.\n\n", strings.Join(weightedGrids[:timedGrids], ", "),
		e.yardsticks(three), referenceYardsticks*e.yardstick/three, referenceYardsticks)
	return nil
}

// modules explains puzzles stated with the standard modules, in plain steps.
func (e explainBench) modules(ctx context.Context) error {
	sets := []puzzleSet{
		{"sudoku/qqwing-easy.jsonl", readSudokus},
		{"sudoku/qqwing-intermediate.jsonl", readSudokus},
		{"sudoku/qqwing-expert.jsonl", readSudokus},
		{"sudoku/hardest.jsonl", readSudokus},
		{"logic/holy-grail.jsonl", readLogicGrids},
	}
	results := table{{"file", "puzzles", "steps", "unproved", "median yardsticks", "slowest", "slowest hint", "MB",
		"median hardest", "median total"}}
	for _, set := range sets {
		whole, hints, err := e.explainSet(ctx, set)
		if err != nil {
			return err
		}
		times := figures(whole, explained.time)
		results.add(set.pattern, strconv.Itoa(len(whole)),
			strconv.Itoa(sumOf(figures(whole, func(r explained) int { return r.steps }))),
			strconv.Itoa(sumOf(figures(whole, func(r explained) int { return r.unproved }))),
			e.yardsticks(medianOf(times)), e.yardsticks(slices.Max(times)), e.yardsticks(slices.Max(figures(hints, explained.time))),
			megabytes(slices.Max(figures(whole, func(r explained) int64 { return r.peak }))),
			strconv.Itoa(medianOf(figures(whole, explained.hardestCost))), strconv.Itoa(medianOf(figures(whole, explained.totalCost))))
	}
	results.print()
	return nil
}

func (e explainBench) explainSet(ctx context.Context, set puzzleSet) (whole, hints []explained, err error) {
	puzzles, err := set.read(e.Path(set.pattern))
	if err != nil || len(puzzles) == 0 {
		return nil, nil, errors.Join(err, fmt.Errorf("no puzzles in %s", set.pattern))
	}
	for _, p := range puzzles {
		path, err := e.writeScratch("explained.thus", []byte(p.model))
		if err != nil {
			return nil, nil, err
		}
		run, runErr := e.explain(ctx, path, "explain using ocus(techniques = false)")
		hint, hintErr := e.explain(ctx, path, "hint using ocus(techniques = false)")
		if err := errors.Join(runErr, hintErr); err != nil {
			return nil, nil, fmt.Errorf("%s: %w", p.id, err)
		}
		whole, hints = append(whole, run), append(hints, hint)
	}
	return whole, hints, nil
}

func (r explained) time() time.Duration { return r.cpu }
func (r explained) hardestCost() int    { return r.hardest }
func (r explained) totalCost() int      { return r.total }

func figures[T any](runs []explained, figure func(explained) T) []T {
	values := make([]T, len(runs))
	for i, run := range runs {
		values[i] = figure(run)
	}
	return values
}

func sumOf[T ~int | ~int64](values []T) (total T) {
	for _, v := range values {
		total += v
	}
	return total
}

func medianOf[T ~int | ~int64](values []T) T {
	return slices.Sorted(slices.Values(values))[len(values)/2]
}
