package stdlib_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/repl/interp"
)

// A square is a row and a column, counted from 0 as in a data file.
type square [2]int

var (
	sideSteps   = []square{{-1, 0}, {0, -1}, {0, 1}, {1, 0}}
	aroundSteps = append([]square{{-1, -1}, {-1, 1}, {1, -1}, {1, 1}}, sideSteps...)
)

func (s square) plus(step square) square { return square{s[0] + step[0], s[1] + step[1]} }

// A board is a filled grid.
type board [][]int

func newBoard(rows, cols int, fill func(square) int) board {
	b := make(board, rows)
	for r := range b {
		for c := range cols {
			b[r] = append(b[r], fill(square{r, c}))
		}
	}
	return b
}

func (b board) has(s square) bool { return s[0] >= 0 && s[0] < len(b) && s[1] >= 0 && s[1] < len(b[0]) }

// at is 0 beyond the edge.
func (b board) at(s square) int {
	if !b.has(s) {
		return 0
	}
	return b[s[0]][s[1]]
}

func (b board) squares() (all []square) {
	for r, row := range b {
		for c := range row {
			all = append(all, square{r, c})
		}
	}
	return all
}

func (b board) where(test func(square) bool) []square {
	return slices.DeleteFunc(b.squares(), func(s square) bool { return !test(s) })
}

func (b board) everywhere(test func(square) bool) bool { return every(b.squares(), test) }

func (b board) columns() board {
	return newBoard(len(b[0]), len(b), func(s square) int { return b[s[1]][s[0]] })
}

func (b board) lines() board { return slices.Concat(b, b.columns()) }

func (b board) values(squares []square) []int { return each(squares, b.at) }

// near adds up the squares at those steps from s.
func (b board) near(s square, steps []square) int { return sum(b.values(each(steps, s.plus))) }

func each[T, U any](items []T, f func(T) U) []U {
	results := make([]U, len(items))
	for i, item := range items {
		results[i] = f(item)
	}
	return results
}

func every[T any](items []T, test func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !test(item) })
}

func sum(numbers []int) (total int) {
	for _, n := range numbers {
		total += n
	}
	return total
}

func distinct(numbers []int) bool {
	return len(slices.Compact(slices.Sorted(slices.Values(numbers)))) == len(numbers)
}

func pick[T any](random *rand.Rand, items []T) T { return items[random.IntN(len(items))] }

// inOnePiece reports whether all the items can be reached from the first.
func inOnePiece[T comparable](items []T, next func(T) []T) bool {
	reached := slices.Clone(items[:min(1, len(items))])
	for i := 0; i < len(reached); i++ {
		for _, item := range next(reached[i]) {
			if slices.Contains(items, item) && !slices.Contains(reached, item) {
				reached = append(reached, item)
			}
		}
	}
	return len(reached) == len(items)
}

// boards lists every way to stack that many of the rows so that each stage is accepted.
func boards(height int, rows [][]int, accept func(board) bool) []board {
	all := []board{nil}
	for range height {
		var taller []board
		for _, b := range all {
			for _, row := range rows {
				if next := append(slices.Clip(b), row); accept(next) {
					taller = append(taller, next)
				}
			}
		}
		all = taller
	}
	return all
}

func anyBoard(board) bool { return true }

// lists gives every list of that length with items from low to high.
func lists(length, low, high int) [][]int {
	var items [][]int
	for n := low; n <= high; n++ {
		items = append(items, []int{n})
	}
	return each(boards(length, items, anyBoard), func(b board) []int { return b.columns()[0] })
}

func shadings(rows, cols int) []board { return boards(rows, lists(cols, 0, 1), anyBoard) }

func latinSquares(size int) []board {
	rows := slices.DeleteFunc(lists(size, 1, size), func(row []int) bool { return !distinct(row) })
	return boards(size, rows, func(b board) bool { return every(b.columns(), distinct) })
}

// fields is a line of a data file.
type fields map[string]any

// A trial is a puzzle, and its rules written again in Go.
type trial struct {
	params  fields
	accepts func(board) bool
}

// compare makes random puzzles, and checks that the module finds exactly the
// candidates that each accepts.
func compare(t *testing.T, module string, candidates []board, newTrial func(*rand.Rand) trial) {
	t.Helper()
	const trials = 6
	rows, cols := len(candidates[0]), len(candidates[0][0])
	random := rand.New(rand.NewPCG(uint64(rows), uint64(cols)))
	solvable := false
	for range trials {
		puzzle := newTrial(random)
		puzzle.params["rows"], puzzle.params["cols"] = rows, cols
		var want []string
		for _, b := range candidates {
			if puzzle.accepts(b) {
				want = append(want, fmt.Sprint(b))
			}
		}
		slices.Sort(want)
		if diff := cmp.Diff(want, solveAll(t, module, puzzle.params, rows, cols)); diff != "" {
			t.Fatalf("%s with %v (-brute force +module):\n%s", module, puzzle.params, diff)
		}
		solvable = solvable || len(want) > 0
	}
	if !solvable {
		t.Errorf("no %d x %d puzzle had a solution, so little was tested", rows, cols)
	}
}

// A solution maps each unknown, as Thus spells it, to its value in JSON.
type solution map[string]json.RawMessage

// number reads a truth value as 0 or 1, and an unknown that does not exist as 0.
func (found solution) number(format string, squares ...square) int {
	var places []any
	for _, s := range squares {
		places = append(places, s[0]+1, s[1]+1)
	}
	value := string(found[fmt.Sprintf(format, places...)])
	if n, err := strconv.Atoi(value); err == nil {
		return n
	}
	return bit(value == "true")
}

func (found solution) cell(s square) int { return found.number("cell(%d, %d)", s) }

func bit(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// solveAll explains a small puzzle first, which fails if a technique concludes too much.
func solveAll(t *testing.T, module string, params fields, rows, cols int) (solutions []string) {
	t.Helper()
	data, err := json.Marshal(params)
	if err != nil {
		t.Fatal(err)
	}
	options := interp.Options{Data: []*source.File{source.NewFile("puzzle.json", string(data))}}
	const largestExplained = 36
	program := "use " + module
	if rows*cols <= largestExplained {
		program += "\nlet proved = explain"
	}
	answer, err := interp.New(options).Query(t.Context(), program+"\nsolve all")
	if err != nil {
		t.Fatalf("%s with %s: %v", module, data, err)
	}
	var record struct{ Solutions []solution }
	if err := answer.Decode(&record); err != nil {
		t.Fatal(err)
	}
	for _, found := range record.Solutions {
		read, drawsLines := readers[module]
		if !drawsLines {
			if read = solution.cell; len(found) != rows*cols {
				t.Fatalf("a solution of %s should hold its cells alone: %v", module, found)
			}
		}
		solutions = append(solutions, fmt.Sprint(newBoard(rows, cols, func(s square) int { return read(found, s) })))
	}
	slices.Sort(solutions)
	return solutions
}

// clues holds a number for some squares.
type clues map[square]int

// someClues reads about one square in `oneIn` of a board.
func someClues(random *rand.Rand, b board, oneIn int, read func(board, square) int) clues {
	chosen := clues{}
	for _, s := range b.where(func(square) bool { return random.IntN(oneIn) == 0 }) {
		chosen[s] = read(b, s)
	}
	return chosen
}

func (c clues) fit(b board, read func(board, square) int) bool {
	for s, n := range c {
		if read(b, s) != n {
			return false
		}
	}
	return true
}

// table lays the clues out in the shape of b, with blank elsewhere.
func (c clues) table(b board, blank any) [][]any {
	table := make([][]any, len(b))
	for _, s := range b.squares() {
		item := blank
		if n, ok := c[s]; ok {
			item = n
		}
		table[s[0]] = append(table[s[0]], item)
	}
	return table
}
