package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"strconv"
	"strings"
	"time"
)

// The targets for local search at its default settings.
const (
	localYardsticks = 3
	tourExcess      = 0.05
)

const queensModel = `
type Line = 1..%d
find queen(Line): Line
rule all_different(queen(r) for r in Line)
rule all_different(queen(r) + r for r in Line) and all_different(queen(r) - r for r in Line)
`

const tourModel = `
let places = [%s]
let n = len(places)
def length(v) = round(sqrt(v[1] ^ 2 + v[2] ^ 2))
let dist = {(a, b): length(places[a] - places[b]) for a, b in 1..n}
find tour(1..n): 1..n
rule all_different(tour(i) for i in 1..n)
`

// localProblem is a model, a query without its algorithm, and a check of the answer that owes nothing to Thus.
type localProblem struct {
	name, model, query string
	check              func(solution map[string]int) (answer string, err error)
}

func runLocal(ctx context.Context, b *bench) error {
	problems, err := b.localProblems()
	if err != nil {
		return err
	}
	yardstick, err := b.Yardstick(ctx)
	if err != nil {
		return err
	}
	results := table{{"problem", "using", "answer", "s", "yardsticks", "MB"}}
	var misses []error
	for _, p := range problems {
		for _, method := range []string{"hill", "annealing", "beam", "genetic"} {
			m, answer, err := b.searchLocally(ctx, p, method)
			if err == nil && m.cpu > localYardsticks*yardstick {
				err = fmt.Errorf("took %s, over %d yardsticks", m.cpu.Round(time.Millisecond), localYardsticks)
			}
			if err != nil {
				misses = append(misses, fmt.Errorf("%s using %s: %w", p.name, method, err))
			}
			results.add(p.name, method, answer, seconds(m.cpu), ratio(m.cpu, yardstick), megabytes(m.peak))
		}
	}
	results.print()
	return errors.Join(misses...)
}

func (b *bench) searchLocally(ctx context.Context, p localProblem, method string) (m measurement, answer string, err error) {
	thus, err := b.Thus(ctx)
	if err != nil {
		return m, "", err
	}
	file, err := b.writeScratch("local.thus", []byte(p.model+p.query+" using "+method+"\n"))
	if err != nil {
		return m, "", err
	}
	if m, err = b.Measure(ctx, thus, "run", "--json", file); err != nil {
		return m, "", err
	}
	records, err := decodeRecords[struct{ Solutions []map[string]int }](m.stdout)
	if err != nil || len(records) != 1 || len(records[0].Solutions) != 1 {
		return m, "none", errors.Join(err, errors.New("no solution. "+m.stderr))
	}
	answer, err = p.check(records[0].Solutions[0])
	return m, answer, err
}

func (b *bench) localProblems() ([]localProblem, error) {
	const queens = 1000
	problems := []localProblem{{
		name: fmt.Sprint(queens, " queens"), model: fmt.Sprintf(queensModel, queens), query: "solve",
		check: func(solution map[string]int) (string, error) { return "solved", checkQueens(queens, solution) },
	}}
	tours, err := readRecords[struct {
		File    string
		Optimal float64
	}](b.Path("optimise", "tsp", "expected.jsonl"))
	if err != nil {
		return nil, err
	}
	for _, tour := range tours {
		places, err := readPlaces(b.Path("optimise", "tsp", tour.File))
		if err != nil {
			return nil, err
		}
		problems = append(problems, localProblem{
			name:  strings.TrimSuffix(tour.File, ".tsp"),
			model: fmt.Sprintf(tourModel, joinEach(places, ", ", func(p complex128) string { return fmt.Sprintf("(%f, %f)", real(p), imag(p)) })),
			query: "minimize sum(dist[tour(i), tour(i mod n + 1)] for i in 1..n)",
			check: func(solution map[string]int) (string, error) { return checkTour(places, tour.Optimal, solution) },
		})
	}
	return problems, nil
}

func checkQueens(n int, solution map[string]int) error {
	taken := map[[2]int]bool{}
	for row := 1; row <= n; row++ {
		column := solution[fmt.Sprintf("queen(%d)", row)]
		for direction, line := range []int{column, column + row, column - row} {
			if column < 1 || column > n || taken[[2]int{direction, line}] {
				return fmt.Errorf("the queen of row %d is misplaced", row)
			}
			taken[[2]int{direction, line}] = true
		}
	}
	return nil
}

func checkTour(places []complex128, optimal float64, solution map[string]int) (string, error) {
	stop := func(i int) int { return solution[fmt.Sprintf("tour(%d)", i%len(places)+1)] - 1 }
	visited, length := map[int]bool{}, 0.0
	for i := range places {
		visited[stop(i)] = true
		leg := places[stop(i)] - places[stop(i+1)]
		length += math.Round(math.Hypot(real(leg), imag(leg)))
	}
	excess := length/optimal - 1
	answer := fmt.Sprintf("%.0f (+%.1f%%)", length, 100*excess)
	if len(visited) < len(places) || excess > tourExcess {
		return answer, fmt.Errorf("a tour of %d towns and length %s", len(visited), answer)
	}
	return answer, nil
}

// readPlaces reads the lines of a TSPLIB file that are a number and two coordinates.
func readPlaces(path string) (places []complex128, err error) {
	text, err := os.ReadFile(path)
	for line := range strings.Lines(string(text)) {
		if fields := strings.Fields(line); len(fields) == 3 && fields[0] == strconv.Itoa(len(places)+1) {
			x, xErr := strconv.ParseFloat(fields[1], 64)
			y, yErr := strconv.ParseFloat(fields[2], 64)
			places, err = append(places, complex(x, y)), errors.Join(err, xErr, yErr)
		}
	}
	return places, err
}
