package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// A tathamGame is one of Simon Tatham's puzzles. Its program prints game ids such as "5:0D,0L,...".
type tathamGame struct {
	name   string
	grades []tathamGrade
	// model states the puzzle of an id, given the parts around its colon.
	model func(size, description string) string
}

type tathamGrade struct{ name, params string }

var tathamGames = []tathamGame{
	{"solo", []tathamGrade{{"basic", "3x3db"}, {"intermediate", "3x3di"}, {"advanced", "3x3da"}, {"extreme", "3x3de"}, {"unreasonable", "3x3du"}}, soloModel},
	{"unequal", []tathamGrade{{"easy", "6de"}, {"tricky", "6dk"}, {"extreme", "6dx"}, {"recursive", "6dr"}}, unequalModel},
	{"towers", []tathamGrade{{"easy", "5de"}, {"hard", "5dh"}, {"extreme", "5dx"}, {"unreasonable", "5du"}}, towersModel},
}

// generate makes the same puzzles each time, since the seed is fixed.
func (g tathamGame) generate(ctx context.Context, b *bench, grade tathamGrade) (puzzles []puzzle, err error) {
	const wanted = 10
	m, err := b.Measure(ctx, "sgt-"+g.name, "--generate", strconv.Itoa(wanted), grade.params+"#1")
	for id := range strings.FieldsSeq(m.stdout) {
		size, description, _ := strings.Cut(id, ":")
		puzzles = append(puzzles, puzzle{id: id, model: g.model(size, description)})
	}
	if err != nil || len(puzzles) != wanted {
		return nil, errors.Join(err, fmt.Errorf("sgt-%s made no puzzles for %s: %s", g.name, grade.params, m.stderr))
	}
	return puzzles, nil
}

// spreadGrid spells out digits between which a letter stands for as many blanks as its place in the alphabet.
func spreadGrid(description string) string {
	var grid strings.Builder
	for _, mark := range description {
		if unicode.IsDigit(mark) {
			grid.WriteRune(mark)
		} else if unicode.IsLower(mark) {
			grid.WriteString(strings.Repeat(".", int(mark-'a')+1))
		}
	}
	return grid.String()
}

// inRows is an expression that cuts a grid's text into its rows.
func inRows(grid, size string) string {
	return fmt.Sprintf("[slice(%s, %s * (r - 1) + 1, %[2]s * r) for r in 1..%[2]s]", quoted(grid), size)
}

func soloModel(_, description string) string {
	return "use sudoku(givens = " + quoted(spreadGrid(description)) + ")"
}

// unequalModel reads squares such as "0DL": a digit, and the directions in which the neighbour is smaller.
func unequalModel(size, description string) string {
	steps := map[rune][2]int{'U': {-1, 0}, 'D': {1, 0}, 'L': {0, -1}, 'R': {0, 1}}
	n, _ := strconv.Atoi(size) // it is the size that was asked for
	var grid string
	var signs []string
	for i, square := range strings.Split(strings.TrimSuffix(description, ","), ",") {
		grid += square[:1]
		for _, direction := range square[1:] {
			r, c, step := i/n, i%n, steps[direction]
			signs = append(signs, fmt.Sprintf("[[%d, %d], [%d, %d]]", r+step[0], c+step[1], r, c))
		}
	}
	return fmt.Sprintf("use futoshiki(givens = %s, less_than = [%s])", inRows(grid, size), strings.Join(signs, ", "))
}

// towersModel reads the clues of the four edges, with slashes between them, and perhaps a grid after a comma.
func towersModel(size, description string) string {
	edges, grid, hasGivens := strings.Cut(description, ",")
	clues := strings.Split(edges, "/")
	var settings []string
	for i, edge := range []string{"top", "bottom", "left", "right"} {
		n := len(clues) / 4
		settings = append(settings, edge+" = ["+joinEach(clues[i*n:(i+1)*n], ", ", func(clue string) string { return cmp.Or(clue, "0") })+"]")
	}
	if hasGivens {
		settings = append(settings, "givens = "+inRows(spreadGrid(grid), size))
	}
	return "use skyscrapers(" + strings.Join(settings, ", ") + ")"
}
