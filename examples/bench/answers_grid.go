package main

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/thus-lang/thus/stdlib"
)

func readSudokus(path string) ([]puzzle, error) {
	type sudoku struct{ ID, Puzzle, Solution string }
	return readPuzzles(path, func(s sudoku) (puzzle, error) {
		return puzzle{
			id:    s.ID,
			model: "use sudoku(givens = " + quoted(s.Puzzle) + ")",
			known: "[digit(r, c) for r in Row, c in Col] = [int(d) for d in chars(" + quoted(s.Solution) + ")]",
		}, nil
	})
}

// pencilPuzzle holds the fields that the check needs; the module reads the line for itself.
type pencilPuzzle struct {
	ID         string
	Rows, Cols int
	Givens     [][]*int
	Solution   [][]int
}

// givens counts the squares that show their answer from the start.
func (p pencilPuzzle) givens() (n int) {
	for r, row := range p.Givens {
		for c, given := range row {
			if given != nil && *given == p.Solution[r][c] {
				n++
			}
		}
	}
	return n
}

// readPencilPuzzles gives each line as it is to the module with the file's name.
// The first of the smallest puzzles is to be explained.
func readPencilPuzzles(path string) ([]puzzle, error) {
	module := strings.TrimSuffix(filepath.Base(path), ".jsonl")
	if !slices.Contains(stdlib.Names(), module) {
		return nil, fmt.Errorf("%s: there is no module %q", path, module)
	}
	var sizes []int
	puzzles, err := readPuzzles(path, func(line json.RawMessage) (puzzle, error) {
		var p pencilPuzzle
		if err := json.Unmarshal(line, &p); err != nil {
			return puzzle{}, err
		}
		sizes = append(sizes, p.Rows*p.Cols)
		solution, err := json.Marshal(p.Solution)
		return puzzle{
			id: p.ID, model: "use " + module, data: string(line), givens: p.givens(),
			known: "[[cell(r, c) for c in Col] for r in Row] = " + string(solution),
		}, err
	})
	if err == nil && len(puzzles) > 0 {
		puzzles[slices.Index(sizes, slices.Min(sizes))].explain = true
	}
	return puzzles, err
}
