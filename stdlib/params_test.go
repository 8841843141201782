package stdlib_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/interp"
)

func TestBadParamsAreReportedAtTheUse(t *testing.T) {
	for _, c := range []struct{ use, want string }{
		{`grid(rows = 0)`, "`rows` must be a whole number, 1 or more, not 0"},
		{`grid(rows = 2, cols = "3")`, "`cols` must be a whole number, 1 or more, not \"3\""},
		{`queens(n = 2.5)`, "`n` must be a whole number"},
		{`graph(edges = [(1, 2, 3)])`, "an edge must be a pair"},
		{`graph(edges = [(1, 2)], nodes = [1])`, "2 is not one of the nodes"},
		{`graph(edges = [(1, 2)], open = true)`, "`open` must be the name of a predicate"},
		{`colouring(edges = [(1, 2)], colours = [])`, "the number of `colours` must be a whole number, 1 or more"},
		{`colouring(edges = [(1, 2)], nodes = [1], colours = 2)`, "ends at 2, which is not one of the nodes"},
		{`minesweeper(clues = "")`, "`clues` has no rows"},
		{`minesweeper(clues = [1, 2])`, "each row of `clues` must be a list, not 1"},
		{`minesweeper(clues = "1.. ..")`, "row 2 of `clues` must have 3 squares, but has 2"},
		{`minesweeper(clues = "1. ..", rows = 3)`, "`clues` must have 3 rows, but has 2"},
		{`minesweeper(clues = ".9 ..")`, "r1c2 of `clues` must be a whole number from 0 to 8, not 9"},
		{`minesweeper(clues = ".. ..", mines = -1)`, "`mines` must be a whole number, 0 or more"},
		{`masyu(pearls = "q. ..")`, "r1c1 of `pearls` must be `w`, `b` or blank"},
		{`yajilin(clues = "2. ..")`, "r1c1 of `clues` must be a number and an arrow"},
		{`nurikabe(clues = ".0 ..")`, "r1c2 of `clues` must be a whole number, 1 or more"},
		{`hashi(islands = ".. ..")`, "`islands` has no islands"},
		{`shikaku(clues = ".. ..")`, "`clues` has no numbers"},
		{`heyawake(regions = "aa bb", clues = "11 ..")`, "r1c1 and r1c2 of `clues` are in one room"},
		{`tapa(clues = "9. ..")`, "r1c1 of `clues` must be 0, or up to four lengths"},
		{`lits(regions = "a. bb")`, "r1c2 is in no region"},
		{`slitherlink(clues = ".. .x")`, "r2c2 of `clues` must be a whole number from 0 to 4, not \"x\""},
		{`binairo(givens = "... ...")`, "must be even, not 2 x 3"},
		{`hitori(grid = "12 .1")`, "r2c1 of `grid` is blank"},
		{`hitori(grid = "1,2\n2,1")`, "r1c2 of `grid` is `,`"},
		{`starbattle(regions = "aab aab")`, "square, but it has 2 rows and 3 columns"},
		{`starbattle(regions = "aa aa")`, "must have 2 regions, but this has 1"},
		{`starbattle(regions = "a. bb")`, "r1c2 is in no region"},
		{`nonogram(row_clues = [1], col_clues = [[1]])`, "each clue in `row_clues` must be a list, not 1"},
		{`nonogram(row_clues = [[1]], col_clues = [[-1]])`, "a length in `col_clues` must be a whole number"},
		{`nonogram(row_clues = [[1]], col_clues = [[1]], cols = 2)`, "`col_clues` must have 2 clues, but has 1"},
		{`futoshiki(less_than = [])`, "give the size of the grid"},
		{`futoshiki(rows = 2, less_than = [[[1, 1], [1, 2]]])`, "[1, 2], which is outside the 2 x 2 grid; rows and columns count from 0"},
		{`futoshiki(givens = "3. ..", less_than = [])`, "r1c1 of `givens` must be a whole number from 0 to 2"},
		{`skyscrapers(top = [1, 2], left = [1])`, "`left` must have 2 clues, but has 1"},
		{`skyscrapers(top = [1, 3])`, "a clue in `top` must be a whole number from 0 to 2"},
		{`killer(cages = [{"total": 3}])`, `cage 1 must be a map with "sum" and "cells"`},
		{`killer(cages = [{"sum": 3, "cells": [[0, 0], [0, 0]]}])`, "cage 1 has a square twice"},
		{`killer(cages = [{"sum": 3, "cells": [[0, 0]]}, {"sum": 3, "cells": [[0, 0]]}])`, "[0, 0] is in both cage 1 and cage 2"},
		{`killer(cages = [], box = [2, 3])`, "a box of 2 x 3 does not hold 9 digits"},
		{`kakuro(rows = 3, runs = [{"sum": 3, "cells": []}])`, "run 1 has no squares"},
		{`kakuro(rows = 3, runs = [{"sum": 3, "cells": [[1, 1], [2, 2]]}])`, "not in one row or column"},
		{`sudoku(givens = "")`, "this sudoku has 0 squares"},
		{`sudoku(givens = "1... .... .... ...")`, "this sudoku has 15 squares"},
		{`sudoku(givens = "1...\n.....\n...\n....")`, "row 2 has 5"},
		{`sudoku(givens = [[1, 0], [0]])`, "row 2 has 1"},
		{`sudoku(givens = "1... ..7. .... ....")`, "r2c3 is `7`, but a sudoku of 16 squares has the digits 1 to 4"},
		{`sudoku(givens = "1... ..@. .... ....")`, "r2c3 is `@`"},
		{`sudoku(givens = "0F" + join("." for _ in 3..256))`, "has both `0` and `.`"},
		{`sudoku(givens = ". 1 2 3 4\n1 1 . . .\n2 . . 2 .\n3 . 3 . .\n4 . . . 4")`, "rows and columns numbered"},
		{`sudoku(givens = "  abcd\n4 1...\n3 ..2.\n2 .3..\n1 ...4")`, "rows and columns numbered"},
		{`sudoku(givens = "1,,,,A\n,,2,,B\n,3,,,C\n,,,4,D\n1,2,3,4,")`, "rows and columns numbered"},
		{`sudoku(givens = ". 1 2 3 4 5 6 7 8 9\n" + join("{r} . . . . . . . . .\n" for r in 1..9))`, "rows and columns numbered"},
		{`sudoku(givens = join("12 " for _ in 1..64) + join("1 " for _ in 1..16))`, "with pencil marks, a 9 x 9 one has 81"},
		{`sudoku(givens = join("12 12 12 12 12 12 12 12\n" for _ in 1..9))`, "its lines are not whole rows"},
		{`minesweeper(clues = ".123\n1...\n2.1.\n3...")`, "`clues` seems to have its rows and columns numbered"},
		{`futoshiki(givens = "0 1 2 3\n1 0 0 0\n2 0 0 0\n3 0 0 0", less_than = [])`, "rows and columns numbered"},
		{`sudoku(givens = "....", box = 2)`, "`box` must be a pair"},
	} {
		t.Run(c.use, func(t *testing.T) {
			failure, ok := errors.AsType[*source.Error](run(t, interp.Options{}, "use "+c.use))
			if !ok || !strings.HasPrefix(failure.Error(), "test.thus:1:") || !strings.Contains(failure.Error(), c.want) {
				t.Errorf("got %v, want %q at the `use`", failure, c.want)
			}
		})
	}
}

func quoted(text string) string { return value.Text(text).String() }

func TestSudokuAsPeoplePasteIt(t *testing.T) {
	want := output(t, example(t, "sudoku")+"solve")
	for name, givens := range map[string]string{
		"one word":      quoted("1.....2..3.....4"),
		"zeros, CRLF":   quoted("1000\r\n0020\r\n0300\r\n0004\r\n\r\n"),
		"other blanks":  quoted("1_xX\n**2?\n·3..\n...4"),
		"borders":       quoted("+-----+-----+\n| 1 . | . . |\n| . . | 2 . |\n+-----+-----+\n| . 3 | . . |\n| . . | . 4 |\n+-----+-----+"),
		"drawn borders": quoted("┌──┬──┐\n│1.│..│\n│..│2.│\n├──┼──┤\n│.3│..│\n│..│.4│\n└──┴──┘"),
		"dotted frame":  quoted(".--.--.\n|1.|..|\n|..|2.|\n*--+--*\n|.3|..|\n|..|.4|\n'--'--'"),
		"spreadsheet":   quoted("1\t\t\t\r\n\t\t2\t\r\n\t3\t\t\r\n\t\t\t4\r\n"),
		"commas":        quoted("1,,,\n,,2,\n,3,,\n,,,4"),
		"list as text":  quoted("[[1,0,0,0],[0,0,2,0],[0,3,0,0],[0,0,0,4]]"),
		"rows":          `[[1, 0, 0, 0], [null, null, 2, null], ["", "3", "", ""], "...4"]`,
		"rows of text":  `["1.|..", "..|2.", "--+--", ".3|..", "..|.4"]`,
		"flat list":     `[1, 0, 0, 0, 0, 0, 2, 0, 0, 3, 0, 0, 0, 0, 0, 4]`,
		"number":        `1000002003000004`,
	} {
		t.Run(name, func(t *testing.T) {
			if got := output(t, "use sudoku(givens = "+givens+")\nsolve"); got != want {
				t.Errorf("got\n%s\nwant\n%s", got, want)
			}
		})
	}
}

func TestSudokuWithPencilMarks(t *testing.T) {
	// 63 squares with two marks and 18 with one make 144 digits, as many as a 12 x 12 grid has.
	output(t, `
		def full(r, c) = (3 * (r mod 3) + r div 3 + c) mod 9 + 1
		def marks(r, c) = if r < 2 then "{full(r, c)}" else "{full(r, c)}{full(r, c) mod 9 + 1}"
		use sudoku(givens = join([join([marks(r, c) for c in 0..8], " ") for r in 0..8], "\n"))
		expect size = 9 and known(digit(1, 2) = 2) and known(digit(3, 1) in {7, 8})
		expect possible(forall r, c in 0..8: digit(r + 1, c + 1) = full(r, c))`)
}

func TestSudokuOfOtherSizes(t *testing.T) {
	for _, c := range []struct {
		height, width int
		mark, box     string
	}{
		{2, 3, `text(d)`, "null"},
		{3, 2, `text(d)`, "[3, 2]"},
		{4, 4, `"{d} "`, "null"},
		{4, 4, `chars("123456789abcdefg")[d]`, "null"},
	} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			// Shifting each row makes a full grid, whose diagonal is then left blank.
			output(t, fmt.Sprintf(`
				let (h, w) = (%d, %d)
				let places = 0..h * w - 1
				def full(r, c) = (w * (r mod h) + r div h + c) mod (h * w) + 1
				def mark(d) = %s
				let typed = join([join(if r = c then ". " else mark(full(r, c)) for c in places) for r in places], "\n")
				use sudoku(givens = typed, box = %s)
				solve
				expect solution(forall r, c in places: digit(r + 1, c + 1) = full(r, c))`, c.height, c.width, c.mark, c.box))
		})
	}
}

func TestGridsAsText(t *testing.T) {
	want := output(t, `use minesweeper(clues = [[1, null, 1], [null, 1, null]], mines = 1); solve`)
	for _, typed := range []string{"1.1 .1.", "1.1\r\n.1.\r\n", "\n  1 _ 1\n\n  - 1 ?\n", "1\t\t1\n\t1\t\n", "\t1.1\n\t.1.\n\t"} {
		if got := output(t, "use minesweeper(mines = 1, clues = "+quoted(typed)+"); solve"); got != want {
			t.Errorf("%q: got\n%s\nwant\n%s", typed, got, want)
		}
	}
}
