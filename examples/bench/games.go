package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"
)

func runGames(ctx context.Context, b *bench) error {
	return errors.Join(b.checkGameCounts(ctx), b.checkConnectFour(ctx), b.checkBackgammon(ctx))
}

// gameRecord holds the fields of `count`, `best` and `rank` that are checked.
type gameRecord struct {
	Count, Nodes, Leaves int64
	Action               string
	Value                float64
	Exact                bool
	Options              []struct{ Says string }
}

// askOfGames runs a script and gives its records: all of them, unless a --timeout among the flags stops it.
func (b *bench) askOfGames(ctx context.Context, script string, flags ...string) ([]gameRecord, time.Duration, error) {
	const exitLimit = 3
	thus, err := b.Thus(ctx)
	if err != nil {
		return nil, 0, err
	}
	path, err := b.writeScratch("games.thus", []byte(script))
	if err != nil {
		return nil, 0, err
	}
	m, err := b.Measure(ctx, thus, append([]string{"run", "--json", path}, flags...)...)
	if err != nil {
		return nil, 0, err
	}
	if m.exit != 0 && (m.exit != exitLimit || !slices.Contains(flags, "--timeout")) {
		return nil, 0, errors.New(strings.TrimSpace(m.stderr))
	}
	records, err := decodeRecords[gameRecord](m.stdout)
	return records, m.cpu, err
}

// knownCounts is counts.json. Its lists are indexed by ply.
type knownCounts struct {
	TicTacToe   gameCounts `json:"tic_tac_toe"`
	ConnectFour gameCounts `json:"connect_four"`
	Othello     gameCounts
}

type gameCounts struct {
	States    []int64 `json:"positions_by_ply"`
	Paths     []int64 `json:"sequences_by_ply"`
	Perft     []int64
	Positions int64
	TreeNodes int64 `json:"tree_nodes"`
	Games     int64
}

func (b *bench) checkGameCounts(ctx context.Context) error {
	files, err := readRecords[knownCounts](b.Path("games", "counts.json"))
	if err != nil || len(files) != 1 {
		return errors.Join(err, errors.New("counts.json should hold one object"))
	}
	known := files[0]
	results := table{{"count", "right to depth", "known to depth", "count there", "seconds"}}
	failures := []error{b.checkTicTacToeTotals(ctx, known.TicTacToe)}
	for _, series := range []struct {
		module, query string
		want          []int64
	}{
		{"tictactoe", "states TicTacToe", known.TicTacToe.States},
		{"tictactoe", "paths TicTacToe", known.TicTacToe.Paths},
		{"connect_four", "states ConnectFour", known.ConnectFour.States},
		{"connect_four", "paths ConnectFour", known.ConnectFour.Paths},
		{"othello", "paths Othello", known.Othello.Perft},
	} {
		script := fmt.Sprintf("use %s\nfor n in 0..%d { count %s depth n }", series.module, len(series.want)-1, series.query)
		records, cpu, err := b.askOfGames(ctx, script, "--timeout", "60s")
		var got []int64
		for _, record := range records {
			got = append(got, record.Count)
		}
		if err != nil || len(got) == 0 || !slices.Equal(got, series.want[:len(got)]) {
			failures = append(failures, err, fmt.Errorf("count %s gives %v, not %v", series.query, got, series.want))
			continue
		}
		depth := len(got) - 1
		results.add(series.query, strconv.Itoa(depth), strconv.Itoa(len(series.want)-1), strconv.FormatInt(got[depth], 10), seconds(cpu))
	}
	results.print()
	return errors.Join(failures...)
}

func (b *bench) checkTicTacToeTotals(ctx context.Context, known gameCounts) error {
	_, _, err := b.askOfGames(ctx, fmt.Sprintf(`use tictactoe
		count states TicTacToe
		expect it.count = %d
		best TicTacToe using minimax
		expect it.nodes = %d and it.leaves = %d`, known.Positions, known.TreeNodes, known.Games))
	return err
}

func (b *bench) checkConnectFour(ctx context.Context) error {
	results := table{{"Connect Four", "positions", "right and exact", "nodes", "seconds"}}
	var failures []error
	for _, file := range []string{"connect4-end-easy.txt", "connect4-middle-easy.txt"} {
		games, scores, err := readConnectFour(b.Path("games", file))
		if err != nil {
			return err
		}
		script := "use connect_four\n" + joinEach(games, "\n", func(columns string) string {
			return fmt.Sprintf(`best ConnectFour after ["drop({c})" for c in chars(%q)] using alphabeta(depth = 42)`, columns)
		})
		records, cpu, err := b.askOfGames(ctx, script)
		if err != nil {
			return err
		}
		var right, nodes int64
		for i, record := range records {
			if nodes += record.Nodes; record.Exact && record.Value == scores[i] {
				right++
			} else {
				failures = append(failures, fmt.Errorf("%s is worth %v to Red, not %v (exact: %v)", games[i], scores[i], record.Value, record.Exact))
			}
		}
		results.add(file, strconv.Itoa(len(games)), strconv.FormatInt(right, 10), strconv.FormatInt(nodes, 10), seconds(cpu))
	}
	results.print()
	return errors.Join(failures...)
}

// readConnectFour gives the columns played in each game, and its score for the player who began.
func readConnectFour(path string) (games []string, scores []float64, err error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, nil, err
	}
	for line := range strings.Lines(strings.TrimSpace(string(text))) {
		var columns string
		var score float64
		if _, err := fmt.Sscan(line, &columns, &score); err != nil {
			return nil, nil, fmt.Errorf("%s, line %d: %w", path, len(games)+1, err)
		}
		if len(columns)%2 == 1 {
			score = -score
		}
		games, scores = append(games, columns), append(scores, score)
	}
	return games, scores, nil
}
