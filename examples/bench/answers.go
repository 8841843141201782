package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/repl/interp"
)

// A puzzle is a model whose only solution is known.
type puzzle struct {
	id    string
	model string
	data  string // a JSON object that sets the model's params, or ""
	known string // a formula that holds in the known solution and in no other

	explain bool // whether to explain it to the end too
	givens  int  // the unknowns whose value needs no step
}

// A puzzleSet is the files that match a pattern, and the way to read one.
type puzzleSet struct {
	pattern string
	read    func(path string) ([]puzzle, error)
}

func puzzleSets() []puzzleSet {
	return []puzzleSet{
		{"sudoku/*.jsonl", readSudokus},
		{"logic/holy-grail.jsonl", readLogicGrids},
		{"logic/zebra-1962.jsonl", readZebras},
		{"logic/zebralogic.jsonl", readZebras},
		{"logic/knights-knaves.jsonl", readIslands},
		{"pencil/*.jsonl", readPencilPuzzles},
	}
}

func runAnswers(ctx context.Context, b *bench) error {
	results := table{{"file", "puzzles", "right and unique", "explained", "steps"}}
	var failures []error
	for _, set := range puzzleSets() {
		paths, err := filepath.Glob(b.Path(set.pattern))
		if err != nil || len(paths) == 0 {
			return fmt.Errorf("no file matches %s", b.Path(set.pattern))
		}
		for _, path := range paths {
			puzzles, err := set.read(path)
			if err != nil {
				return err
			}
			row, err := checkPuzzles(ctx, filepath.Base(path), puzzles)
			if ctx.Err() != nil {
				return ctx.Err()
			}
			results.add(row...)
			failures = append(failures, err)
		}
	}
	results.print()
	return errors.Join(failures...)
}

// checkPuzzles gives a file's row of the table, and all that went wrong in it.
func checkPuzzles(ctx context.Context, file string, puzzles []puzzle) (row []string, err error) {
	var right, asked, explained, steps int
	for _, p := range puzzles {
		if p.explain {
			asked++
		}
		solution, failure := p.solve(ctx)
		if failure == nil {
			right++
		}
		if failure == nil && p.explain {
			var n int
			if n, failure = p.explainFully(ctx, solution); failure == nil {
				explained, steps = explained+1, steps+n
			}
		}
		if failure != nil {
			err = errors.Join(err, fmt.Errorf("%s, %s: %w", file, p.id, failure))
		}
	}
	row = []string{file, strconv.Itoa(len(puzzles)), strconv.Itoa(right)}
	if asked > 0 {
		row = append(row, fmt.Sprintf("%d of %d", explained, asked), strconv.Itoa(steps))
	}
	return row, err
}

// puzzleRecord holds the fields of `solve` and `explain` that are checked.
type puzzleRecord struct {
	Solutions []map[string]any
	Steps     []stepRecord
}

// ask runs the model and then a script, and gives the script's one record.
func (p puzzle) ask(ctx context.Context, script string) (puzzleRecord, error) {
	var options interp.Options
	if p.data != "" {
		options.Data = []*source.File{source.NewFile("puzzle.json", p.data)}
	}
	var record puzzleRecord
	answer, err := interp.New(options).Query(ctx, p.model+"\n"+script)
	if err == nil {
		err = answer.Decode(&record)
	}
	return record, err
}

// solve gives the puzzle's solution, if it is the known one and there is no other.
func (p puzzle) solve(ctx context.Context) (map[string]any, error) {
	record, err := p.ask(ctx, "solve 2\nexpect len(it.solutions) = 1\nexpect solution("+p.known+")")
	if err != nil {
		return nil, err
	}
	return record.Solutions[0], nil
}

// explainFully counts the steps of an explanation that reaches the whole solution.
func (p puzzle) explainFully(ctx context.Context, solution map[string]any) (steps int, err error) {
	record, err := p.ask(ctx, "explain")
	if err != nil {
		return 0, err
	}
	return len(record.Steps), p.checkReached(solution, record.Steps)
}

// checkReached fails unless the steps settle all of the solution that is not given.
func (p puzzle) checkReached(solution map[string]any, steps []stepRecord) error {
	var derived []string
	for _, step := range steps {
		derived = append(derived, step.Derives...)
	}
	left := 0
	for unknown, v := range solution {
		if !slices.Contains(derived, factText(unknown, v)) {
			left++
		}
	}
	if left != p.givens {
		return fmt.Errorf("no step settles %d unknowns, but %d are given", left, p.givens)
	}
	return nil
}

func factText(unknown string, v any) string {
	switch v {
	case true:
		return unknown
	case false:
		return "not " + unknown
	}
	return fmt.Sprintf("%s = %v", unknown, v)
}

// readPuzzles makes a puzzle of each line of a file.
func readPuzzles[T any](path string, build func(T) (puzzle, error)) ([]puzzle, error) {
	records, err := readRecords[T](path)
	if err != nil {
		return nil, err
	}
	puzzles := make([]puzzle, len(records))
	for i, record := range records {
		if puzzles[i], err = build(record); err != nil {
			return nil, fmt.Errorf("%s, puzzle %d: %w", path, i+1, err)
		}
	}
	return puzzles, nil
}

// joinEach writes each item, with a separator between them.
func joinEach[T any](items []T, separator string, write func(T) string) string {
	written := make([]string, len(items))
	for i, item := range items {
		written[i] = write(item)
	}
	return strings.Join(written, separator)
}
