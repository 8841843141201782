package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"strconv"
	"strings"
	"time"
)

// sudokusOfALevel is how many each program sets.
const sudokusOfALevel = 20

type generated struct {
	Model  string
	Params struct{ Givens json.RawMessage }
}

func runGenerate(ctx context.Context, b *bench) error {
	yardstick, err := b.Yardstick(ctx)
	if err != nil {
		return err
	}
	return errors.Join(b.generateSudokus(ctx, yardstick), b.generateOthers(ctx))
}

// generateSudokus times each level beside the nearest grade of the other two, and checks every puzzle.
func (b *bench) generateSudokus(ctx context.Context, yardstick time.Duration) error {
	results := table{{"level", "seconds each", "yardsticks", "qqwing's grade", "seconds", "Solo's grade", "seconds"}}
	count := strconv.Itoa(sudokusOfALevel)
	for _, grade := range []struct{ level, qqwing, solo, soloParams string }{
		{"easy", "easy", "basic", "3x3db"},
		{"medium", "intermediate", "intermediate", "3x3di"},
		{"hard", "expert", "extreme", "3x3de"},
		{"expert", "expert", "unreasonable", "3x3du"},
	} {
		ours, puzzles, err := b.generate(ctx, "sudoku", grade.level, sudokusOfALevel)
		if err != nil {
			return err
		}
		again, _, err := b.generate(ctx, "sudoku", grade.level, 2)
		if err != nil || !strings.HasPrefix(ours.stdout, again.stdout) {
			return errors.Join(err, fmt.Errorf("%s: the same seed gave other puzzles", grade.level))
		}
		for _, p := range puzzles {
			if err := errors.Join(isUniqueByQQWing(ctx, strings.Trim(string(p.Params.Givens), `"`)), b.hasLevel(ctx, p, grade.level)); err != nil {
				return err
			}
		}
		qqwing, err := b.Measure(ctx, "qqwing", "--generate", count, "--difficulty", grade.qqwing, "--one-line")
		if err != nil {
			return err
		}
		solo, err := b.Measure(ctx, "sgt-solo", "--generate", count, grade.soloParams+"#1")
		if err != nil {
			return err
		}
		each := func(m measurement) time.Duration { return m.cpu / sudokusOfALevel }
		results.add(grade.level, seconds(each(ours)), fmt.Sprintf("%.3f", each(ours).Seconds()/yardstick.Seconds()), grade.qqwing, seconds(each(qqwing)), grade.solo, seconds(each(solo)))
	}
	results.print()
	return nil
}

// generateOthers times the other recipes at their default sizes.
func (b *bench) generateOthers(ctx context.Context) error {
	const count = 2
	results := table{{"seconds each", "easy", "medium"}}
	for _, module := range []string{"killer", "futoshiki", "skyscrapers", "binairo", "slitherlink", "nonogram", "starbattle", "logic_grid"} {
		row := []string{module}
		for _, level := range levels[:2] {
			m, puzzles, err := b.generate(ctx, module, level, count)
			for _, p := range puzzles {
				err = errors.Join(err, b.hasLevel(ctx, p, level))
			}
			if err != nil {
				return err
			}
			row = append(row, seconds(m.cpu/count))
		}
		results.add(row...)
	}
	results.print()
	return nil
}

func (b *bench) generate(ctx context.Context, module, level string, count int) (m measurement, puzzles []generated, err error) {
	thus, err := b.Thus(ctx)
	if err != nil {
		return m, nil, err
	}
	if m, err = b.Measure(ctx, thus, "generate", module, "--level", level, "--count", strconv.Itoa(count), "--json"); err != nil {
		return m, nil, err
	}
	for line := range strings.Lines(m.stdout) {
		var p generated
		if err := json.Unmarshal([]byte(line), &p); err != nil {
			return m, nil, err
		}
		puzzles = append(puzzles, p)
	}
	if len(puzzles) != count {
		err = fmt.Errorf("%s, %s: %s", module, level, m.stderr)
	}
	return m, puzzles, err
}

func (b *bench) hasLevel(ctx context.Context, p generated, level string) error {
	run, err := explainBench{bench: b}.explainPuzzle(ctx, puzzle{model: p.Model})
	if err == nil && run.difficulty.Level != level {
		err = fmt.Errorf("this is %s, and not %s:\n%s", run.difficulty.Level, level, p.Model)
	}
	return err
}

func isUniqueByQQWing(ctx context.Context, givens string) error {
	command := exec.CommandContext(ctx, "qqwing", "--solve", "--count-solutions", "--one-line")
	command.Stdin = strings.NewReader(givens + "\n")
	output, err := command.Output()
	if err == nil && !strings.Contains(string(output), "is unique") {
		err = fmt.Errorf("qqwing says of %s: %s", givens, output)
	}
	return err
}
