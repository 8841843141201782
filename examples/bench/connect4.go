package main

import (
	"context"
	_ "embed"
	"fmt"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
)

//go:embed connect4/model.thus
var plainConnectFour string

// runConnectFour searches the same openings with a plain Thus model and with a
// program written for the game. At the same depth their values must agree. Thus
// needs far fewer nodes for that, so its speed is also taken on a deeper search.
func runConnectFour(ctx context.Context, b *bench) error {
	const depth, deeper = 12, 15
	openings := []string{"4", "3", "44", "43", "4435", "4455", "1234567", "45342366", "44443335", "12123"}
	baseline := filepath.Join(b.scratch, "connect4.exe")
	if output, err := exec.CommandContext(ctx, "go", "build", "-o", baseline, "github.com/thus-lang/thus/examples/bench/connect4").CombinedOutput(); err != nil {
		return fmt.Errorf("building the baseline: %w\n%s", err, output)
	}
	theirs, err := b.measureSearch(ctx, baseline, append([]string{strconv.Itoa(depth)}, openings...)...)
	if err != nil {
		return err
	}
	same, err := b.searchOpenings(ctx, openings, depth)
	if err != nil {
		return err
	}
	deep, err := b.searchOpenings(ctx, openings, deeper)
	if err != nil {
		return err
	}
	table{
		{fmt.Sprint(len(openings), " openings"), "depth", "nodes", "seconds", "MB", "nodes a second", "ratio"},
		theirs.row("hand-written Go", depth, theirs), same.row("thus", depth, theirs), deep.row("thus", deeper, theirs),
	}.print()
	if same.values != theirs.values {
		return fmt.Errorf("thus finds the values%s, and the baseline%s", same.values, theirs.values)
	}
	return nil
}

func (b *bench) searchOpenings(ctx context.Context, openings []string, depth int) (gameSearch, error) {
	script := plainConnectFour
	for _, opening := range openings {
		script += fmt.Sprintf("best ConnectFour after [\"drop({c})\" for c in chars(%q)] using alphabeta(depth = %d)\n", opening, depth)
	}
	model, err := b.writeScratch("connect4.thus", []byte(script))
	if err != nil {
		return gameSearch{}, err
	}
	thus, err := b.Thus(ctx)
	if err != nil {
		return gameSearch{}, err
	}
	return b.measureSearch(ctx, thus, "run", "--json", model)
}

// gameSearch is a run of a program that prints the value and nodes of some positions.
type gameSearch struct {
	measurement
	values string
	nodes  int
}

func (b *bench) measureSearch(ctx context.Context, program string, args ...string) (s gameSearch, err error) {
	if s.measurement, err = b.Measure(ctx, program, args...); err != nil {
		return s, err
	}
	if s.exit != 0 {
		return s, fmt.Errorf("%s: %s", filepath.Base(program), strings.TrimSpace(s.stderr))
	}
	records, err := decodeRecords[struct{ Value, Nodes int }](s.stdout)
	for _, record := range records {
		s.values, s.nodes = s.values+" "+strconv.Itoa(record.Value), s.nodes+record.Nodes
	}
	return s, err
}

func (s gameSearch) speed() float64 { return float64(s.nodes) / s.cpu.Seconds() }

func (s gameSearch) row(name string, depth int, baseline gameSearch) []string {
	return []string{name, strconv.Itoa(depth), strconv.Itoa(s.nodes), seconds(s.cpu), megabytes(s.peak), fmt.Sprintf("%.0f", s.speed()), fmt.Sprintf("%.2f", s.speed()/baseline.speed())}
}
