package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// searchSet is an example from examples/search, and queries about it whose answers are known.
type searchSet struct {
	name, model string
	params      map[string]any
	queries     []string
	answers     []float64 // each a cost or a count; noPlan for none
	tolerance   float64
}

const noPlan = -1

func (s *searchSet) expect(answer float64, query string, args ...any) {
	s.queries, s.answers = append(s.queries, fmt.Sprintf(query, args...)), append(s.answers, answer)
}

// searchAnswer is what the suite reads of a result.
type searchAnswer struct {
	Status      string
	Cost, Count float64
	Expanded    int64
}

func runSearch(ctx context.Context, b *bench) error {
	results := table{{"problems", "answers", "right", "s", "MB"}}
	var failures []error
	for _, load := range []func() (searchSet, error){
		b.eightPuzzles, b.korfPuzzles, b.romania, b.rushHour, b.microban,
		func() (searchSet, error) { return b.movingAI("arena") },
		func() (searchSet, error) { return b.movingAI("den312d") },
	} {
		set, err := load()
		if err != nil {
			return err
		}
		answers, m, err := b.askAbout(ctx, set)
		if err != nil {
			return fmt.Errorf("%s: %w", set.name, err)
		}
		wrong := set.check(answers)
		failures = append(failures, wrong...)
		results.add(set.name, fmt.Sprint(len(answers)), fmt.Sprint(len(answers)-len(wrong)), seconds(m.cpu), megabytes(m.peak))
	}
	results.print()
	return errors.Join(append(failures, b.raceIDAStar(ctx), b.weighAStar(ctx))...)
}

func (s *searchSet) check(answers []searchAnswer) (wrong []error) {
	for i, answer := range answers {
		got := answer.Cost + answer.Count
		if answer.Status == "none" {
			got = noPlan
		}
		if math.Abs(got-s.answers[i]) > s.tolerance {
			wrong = append(wrong, fmt.Errorf("%s: %s gave %v, not %v", s.name, s.queries[i], got, s.answers[i]))
		}
	}
	return wrong
}

// askAbout runs all the queries of a set in one process.
func (b *bench) askAbout(ctx context.Context, set searchSet) (answers []searchAnswer, m measurement, err error) {
	thus, err := b.Thus(ctx)
	if err != nil {
		return nil, m, err
	}
	root, err := exec.CommandContext(ctx, "go", "list", "-m", "-f", "{{.Dir}}").Output()
	if err != nil {
		return nil, m, err
	}
	queries, err := b.writeScratch("queries.thus", []byte(strings.Join(set.queries, "\n")))
	if err != nil {
		return nil, m, err
	}
	args := []string{"run", "--json", filepath.Join(strings.TrimSpace(string(root)), "examples", "search", set.model), queries}
	if set.params != nil {
		params, err := b.writeScratch("params.json", []byte(inJSON(set.params)))
		if err != nil {
			return nil, m, err
		}
		args = append(args, "--data", params)
	}
	if m, err = b.Measure(ctx, thus, args...); err != nil {
		return nil, m, err
	}
	if answers, err = decodeRecords[searchAnswer](m.stdout); err == nil && (m.exit != 0 || len(answers) != len(set.queries)) {
		err = fmt.Errorf("status %d after %d answers: %s", m.exit, len(answers), m.stderr)
	}
	return answers, m, err
}

// inJSON writes plain data. Lists of numbers and of simple texts read the same in Thus.
func inJSON[T any](data T) string {
	text, _ := json.Marshal(data) // plain data always has a text
	return string(text)
}

type tilePuzzle struct {
	ID      int
	Tiles   []int
	Optimal *float64
}

func (b *bench) eightPuzzles() (searchSet, error) {
	set := searchSet{name: "8-puzzle", model: "sliding.thus"}
	puzzles, err := readRecords[tilePuzzle](b.Path("search", "8-puzzle.jsonl"))
	if err != nil {
		return set, err
	}
	for _, p := range puzzles {
		if p.Optimal == nil {
			p.Optimal = new(float64(noPlan))
		}
		set.expect(*p.Optimal, "plan Slide(%s)", inJSON(p.Tiles))
	}
	depths, err := readRecords[struct {
		Goal      []int
		Reachable float64
		AtDepth   []float64 `json:"states_at_depth"`
	}](b.Path("search", "8-puzzle-depths.json"))
	for _, d := range depths {
		set.expect(d.Reachable, "count states Slide(%s)", inJSON(d.Goal))
		for depth, states := range d.AtDepth {
			set.expect(states, "count states Slide(%s) depth %d", inJSON(d.Goal), depth)
		}
	}
	return set, err
}

// quickKorf reads those of Korf's puzzles that IDA* with the Manhattan distance solves in a moment.
func (b *bench) quickKorf() ([]tilePuzzle, error) {
	puzzles, err := readRecords[tilePuzzle](b.Path("search", "15-puzzle-korf.jsonl"))
	return slices.DeleteFunc(puzzles, func(p tilePuzzle) bool { return !slices.Contains([]int{9, 19, 47, 55, 79, 97}, p.ID) }), err
}

func fifteenPuzzles(puzzles []tilePuzzle, query string) searchSet {
	set := searchSet{name: "15-puzzle (Korf)", model: "sliding.thus", params: map[string]any{"side": 4}}
	for _, p := range puzzles {
		set.expect(*p.Optimal, query, inJSON(p.Tiles))
	}
	return set
}

func (b *bench) korfPuzzles() (searchSet, error) {
	puzzles, err := b.quickKorf()
	return fifteenPuzzles(puzzles, "plan Slide(%s)"), err
}

func (b *bench) romania() (searchSet, error) {
	set := searchSet{name: "Romania", model: "route.thus"}
	records, err := readRecords[struct {
		Roads    json.RawMessage
		Straight json.RawMessage    `json:"straight_line_to_bucharest"`
		Cheapest map[string]float64 `json:"cheapest_to_bucharest"`
	}](b.Path("search", "romania.json"))
	for _, r := range records {
		set.params = map[string]any{"roads": r.Roads, "straight_line": r.Straight, "destination": "Bucharest"}
		for _, town := range slices.Sorted(maps.Keys(r.Cheapest)) {
			for _, algorithm := range []string{"astar", "idastar", "ucs"} {
				set.expect(r.Cheapest[town], "plan Route(%q) using %s", town, algorithm)
			}
		}
	}
	return set, err
}

func (b *bench) rushHour() (searchSet, error) {
	set := searchSet{name: "Rush Hour", model: "rush_hour.thus"}
	jams, err := readRecords[struct {
		Board     string
		Optimal   float64
		Reachable float64 `json:"reachable_states"`
	}](b.Path("search", "rush-hour.jsonl"))
	for _, jam := range jams {
		set.expect(jam.Optimal, "plan Jam(%q)", jam.Board)
		set.expect(jam.Reachable, "count states Jam(%q)", jam.Board)
	}
	return set, err
}

func (b *bench) microban() (searchSet, error) {
	set := searchSet{name: "Microban", model: "sokoban.thus"}
	levels, err := readRecords[struct {
		Rows  []string
		Moves float64 `json:"min_moves"`
	}](b.Path("search", "sokoban-microban.jsonl"))
	for _, level := range levels {
		set.expect(level.Moves, "plan Warehouse(%s)", inJSON(level.Rows))
	}
	return set, err
}

func (b *bench) movingAI(name string) (searchSet, error) {
	set := searchSet{name: "Moving AI " + name, model: "grid.thus", tolerance: 0.001}
	terrain, err := os.ReadFile(b.Path("search", "movingai", name+".map"))
	if err != nil {
		return set, err
	}
	words := strings.Fields(string(terrain))
	set.params = map[string]any{"terrain": words[slices.Index(words, "map")+1:]}
	scenarios, err := os.ReadFile(b.Path("search", "movingai", name+".map.scen"))
	for line := range strings.Lines(string(scenarios)) {
		var file string
		var bucket, width, height, x, y, toX, toY int
		var cost float64
		if _, err := fmt.Sscan(line, &bucket, &file, &width, &height, &x, &y, &toX, &toY, &cost); err == nil {
			set.expect(cost, "plan Hike((%d, %d), (%d, %d))", x, y, toX, toY)
		}
	}
	return set, err
}
