package stdlib_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

// Each pattern is drawn on an empty grid. `only(d, squares, places)` confines a digit within some squares.
var sudokuPatterns = []struct{ name, marks, gives string }{
	{"pencil marks", "digit(1, 1) = 1", "digit(2, 2) != 1"},
	{"hidden single", "only(1, row(1), {(1, 5)})", "digit(1, 5) = 1"},
	{"naked single", "forall d in 2..9: digit(1, 1) != d", "digit(1, 1) = 1"},
	{"pointing", "only(1, squares_of(1), row(1))", "digit(1, 9) != 1"},
	{"claiming", "only(1, row(1), squares_of(1))", "digit(3, 3) != 1"},
	{"naked pair", "forall c in {1, 9}: digit(1, c) in {1, 2}", "digit(1, 5) != 2"},
	{"naked triple", "forall c in 1..3: digit(1, 3 * c) in (1..3) - {c}", "digit(1, 5) != 3"},
	{"naked quad", "forall c in 1..4: digit(1, 2 * c) in (1..4) - {c}", "digit(1, 5) != 4"},
	{"hidden pair", "forall d in 1..2: only(d, row(1), {1} * {1, 9})", "digit(1, 9) != 3"},
	{"hidden triple", "forall d in 1..3: only(d, row(1), {1} * {1, 5, 9})", "digit(1, 9) != 4"},
	{"hidden quad", "forall d in 1..4: only(d, row(1), {1} * {1, 2, 5, 9})", "digit(1, 9) != 5"},
	{"X-wing", "forall r in {1, 5}: only(1, row(r), {r} * {1, 5})", "digit(9, 5) != 1"},
	{"swordfish", "forall c in {1, 5, 9}: only(1, column(c), {1, 5, 9} * {c})", "digit(9, 2) != 1"},
	{"jellyfish", "forall r in {1, 2, 5, 9}: only(1, row(r), {r} * {1, 2, 5, 9})", "digit(7, 5) != 1"},
	{"finned X-wing", "only(1, row(1), {1} * {1, 5}) and only(1, row(5), {5} * {1, 5, 6})", "digit(4, 5) != 1"},
	{"skyscraper", "only(1, row(1), {1} * {1, 5}) and only(1, row(5), {5} * {1, 6})", "digit(2, 6) != 1"},
	{"two-string kite", "only(1, row(1), {1} * {2, 7}) and only(1, column(1), {2, 7} * {1})", "digit(7, 7) != 1"},
	{"empty rectangle", "only(1, squares_of(1), row(1) + column(1)) and only(1, column(5), {1, 7} * {5})", "digit(7, 1) != 1"},
	{"XY-wing", "digit(1, 1) in {1, 2} and digit(1, 5) in {1, 3} and digit(5, 1) in {2, 3}", "digit(5, 5) != 3"},
	{"XYZ-wing", "digit(1, 1) in {1, 2, 3} and digit(1, 5) in {1, 3} and digit(2, 2) in {2, 3}", "digit(1, 2) != 3"},
	{"W-wing", "digit(1, 1) in {1, 2} and digit(5, 5) in {1, 2} and only(1, row(9), {9} * {1, 5})", "digit(1, 5) != 2"},
	{"Chain", "digit(1, 1) in {1, 2} and digit(1, 5) in {2, 3} and digit(5, 5) in {3, 4} and digit(5, 9) in {4, 1}", "digit(1, 9) != 1"},
}

func TestEachSudokuTechniqueFindsItsPattern(t *testing.T) {
	program := fmt.Sprintf(`use sudoku(givens = %q)
		def row(r) = {r} * Col
		def column(c) = Row * {c}
		def only(d, squares, places) = forall s in squares where s not in places: digit(s) != d
`, strings.Repeat(".", 81))
	for _, p := range sudokuPatterns {
		program += fmt.Sprintf(`given %[2]s
			hint %[1]q
			expect exists step in it.steps: step.technique = %[1]q and %[3]q in step.derives
			retract %[2]s
`, p.name, p.marks, p.gives)
	}
	output(t, program)
}

// Small grids with few marks left are full of patterns that overlap or have
// collapsed. A technique that overreaches on one fails the run.
func TestNoSudokuTechniqueOverreaches(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	program := fmt.Sprintf("use sudoku(givens = %q)\nvar h = null\n", strings.Repeat(".", 36))
	for round := range 4 {
		marks := []string{"true"}
		for square := range 36 {
			r, c := square/6, square%6
			for d := range 6 {
				if solution := (3*(r%2) + r/2 + c) % 6; d != solution && rng.IntN(10) < 4+round {
					marks = append(marks, fmt.Sprintf("digit(%d, %d) != %d", r+1, c+1, d+1))
				}
			}
		}
		position := strings.Join(marks, " and ")
		program += "given " + position + "\nh := explain\n"
		for _, p := range sudokuPatterns {
			program += fmt.Sprintf("h := hint %q\n", p.name)
		}
		program += "retract " + position + "\n"
	}
	output(t, program)
}
