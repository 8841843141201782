package stdlib_test

import (
	"fmt"
	"testing"
)

func TestKnownCounts(t *testing.T) {
	const (
		triangle = "[(1, 2), (2, 3), (3, 1)]"
		complete = "type Road = {(a, b) for a, b in 1..4 where a < b}\nfind built(Road)\n"
	)
	for _, c := range []struct {
		model string
		count int
	}{
		{`use queens(n = 1)`, 1},
		{`use queens(n = 2)`, 0},
		{`use queens(n = 3)`, 0},
		{`use queens(n = 5)`, 10},
		{`use queens`, 92},

		{`use sudoku(givens = ".... .... .... ....")`, 288},
		{`use killer(rows = 4, cages = [])`, 288},
		{`use futoshiki(rows = 3, less_than = [])`, 12},
		{`use skyscrapers(rows = 3)`, 12},
		{`use binairo(givens = ".... .... .... ....")`, 90},
		{`use minesweeper(clues = "... .1. ...")`, 8},
		{`use minesweeper(clues = "x.. .1. ...")`, 7},
		{`use minesweeper(clues = "... ...", mines = 0)`, 1},
		{`use nonogram(row_clues = [[0], []], col_clues = [[], [0]])`, 1},
		{`use nonogram(row_clues = [[1], [1], [1]], col_clues = [[1], [1], [1]])`, 6},
		{`use nonogram(row_clues = [[2, 1]], col_clues = [[1], [1], [1]])`, 0},

		// The cycles in a grid of 4 x 4 points, and of 5 x 5.
		{`use slitherlink(clues = "... ... ...")`, 213},
		{`use slitherlink(clues = ".... .... .... ....")`, 9349},
		{`use slitherlink(clues = "00 00")`, 0},
		{`use slitherlink(clues = "4.4")`, 0},
		{`use slitherlink(clues = "... .4. ...")`, 1},

		{`use colouring(edges = ` + triangle + `, colours = 2)`, 0},
		{`use colouring(edges = ` + triangle + `, colours = 4, nodes = 1..4)`, 96},
		{`use colouring(edges = [["a", "b"], ["b", "a"], ["a", "b"]], colours = ["red", "blue"])`, 2},
		{`use colouring(edges = [(1, 1)], colours = 3)`, 0},

		{complete + "use graph(edges = Road, open = built)\nrule connected", 38},
		{complete + "use graph(edges = Road, open = built)\nrule not connected", 64 - 38},
		{complete + "use graph(edges = Road, open = built, nodes = 1..5)\nrule connected", 0},
		// The empty set, and the 40 connected sets of squares.
		{"use grid(rows = 2, cols = 3)\nfind lit(Cell)\nuse graph(edges = sides(), present = lit) as g\nrule g.connected", 41},
	} {
		t.Run(c.model, func(t *testing.T) {
			output(t, fmt.Sprintf("%s\ncount solutions\nexpect it.count = %d", c.model, c.count))
		})
	}
}

func TestGrid(t *testing.T) {
	output(t, `
		use grid(rows = 2, cols = 3)
		expect len(Cell) = 6 and len(sides()) = 7 and len(straights) = 5
		expect row(2) = [(2, 1), (2, 2), (2, 3)] and straights["Column 3"] = column(3) = [(1, 3), (2, 3)]
		expect neighbours((1, 1)) = [(1, 2), (2, 1)] and touching((1, 1)) = [(1, 2), (2, 1), (2, 2)]
		expect boxes(2, 2) = [[(1, 1), (1, 2), (2, 1), (2, 2)], [(1, 3), (2, 3)]]
		expect label((2, 3)) = "r2c3"`)
}

func TestKnownGraph(t *testing.T) {
	output(t, `
		use graph(edges = [("a", "b"), ("c", "b")], nodes = chars("abcd")) as apart
		use graph(edges = [("a", "b"), ("c", "b")]) as whole
		use graph(edges = []) as empty
		expect apart.neighbours("b") = {"a", "c"} and apart.neighbours("d") = {}
		expect whole.connected and empty.connected and not apart.connected`)
}
