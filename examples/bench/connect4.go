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

// leastSpeed is the share of the baseline's nodes a second that Thus must reach.
const leastSpeed = 0.2

// runConnectFour searches the same openings to the same depth with a plain Thus
// model and with a program written for the game.
func runConnectFour(ctx context.Context, b *bench) error {
	const depth = 12
	openings := []string{"4", "3", "44", "43", "4435", "4455", "1234567", "45342366", "44443335", "12123"}
	script := plainConnectFour
	for _, opening := range openings {
		script += fmt.Sprintf("best ConnectFour after [\"drop({c})\" for c in chars(%q)] using alphabeta(depth = %d)\n", opening, depth)
	}
	model, err := b.writeScratch("connect4.thus", []byte(script))
	if err != nil {
		return err
	}
	thus, err := b.Thus(ctx)
	if err != nil {
		return err
	}
	baseline := filepath.Join(b.scratch, "connect4.exe")
	if output, err := exec.CommandContext(ctx, "go", "build", "-o", baseline, "github.com/thus-lang/thus/examples/bench/connect4").CombinedOutput(); err != nil {
		return fmt.Errorf("building the baseline: %w\n%s", err, output)
	}
	ours, err := b.measureSearch(ctx, thus, "run", "--json", model)
	if err != nil {
		return err
	}
	theirs, err := b.measureSearch(ctx, baseline, append([]string{strconv.Itoa(depth)}, openings...)...)
	if err != nil {
		return err
	}
	table{
		{fmt.Sprintf("%d openings, depth %d", len(openings), depth), "nodes", "seconds", "MB", "nodes a second", "ratio"},
		ours.row("thus", theirs), theirs.row("hand-written Go", theirs),
	}.print()
	switch {
	case ours.values != theirs.values:
		return fmt.Errorf("thus finds the values %s, the baseline %s", ours.values, theirs.values)
	case ours.speed() < leastSpeed*theirs.speed():
		return fmt.Errorf("thus has less than %v of the baseline's speed", leastSpeed)
	}
	return nil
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

func (s gameSearch) row(name string, baseline gameSearch) []string {
	return []string{name, strconv.Itoa(s.nodes), seconds(s.cpu), megabytes(s.peak), fmt.Sprintf("%.0f", s.speed()), fmt.Sprintf("%.2f", s.speed()/baseline.speed())}
}
