package main

import (
	"context"
	"fmt"
	"strings"
)

// A scaling runs one model at a usual size and at ten times that.
type scaling struct {
	name   string
	expect string
	sizes  [2]string
	args   func(b *bench, size int) ([]string, error) // for sizes[size]
}

func scalings() []scaling {
	return []scaling{
		{"rota", `it.status = "sat"`, [2]string{"15 people, 30 days", "50 people, 90 days"}, rotaArgs},
		{"derive", "not reached(0)", [2]string{"10,000 edges", "100,000 edges"}, (*bench).reachArgs},
	}
}

func rotaArgs(_ *bench, size int) ([]string, error) {
	params := [2]string{"--set people=15 --set days=30", "--set people=50 --set days=90"}[size]
	return strings.Fields("rota.thus -e solve " + params), nil
}

// reachArgs writes a long path with a short cut from each node, listed from its far end.
func (b *bench) reachArgs(size int) ([]string, error) {
	var csv strings.Builder
	csv.WriteString("from,to\n")
	for node := [2]int{5_000, 50_000}[size]; node > 0; node-- {
		fmt.Fprintf(&csv, "%d,%d\n%d,%d\n", node, node+1, node, node+2)
	}
	_, err := b.writeScratch("edges.csv", []byte(csv.String()))
	return []string{"reach.thus"}, err
}

func runScaling(ctx context.Context, b *bench) error {
	results := table{{"model", "size", "s", "growth", "MB", "growth"}}
	for _, s := range scalings() {
		var usual measurement
		for size, label := range s.sizes {
			args, err := s.args(b, size)
			if err != nil {
				return err
			}
			m, err := b.runModel(ctx, s.expect, args...)
			if err != nil {
				return fmt.Errorf("%s, %s: %w", s.name, label, err)
			}
			results.add(s.name, label, seconds(m.cpu), ratio(m.cpu, usual.cpu), megabytes(m.peak), ratio(m.peak, usual.peak))
			usual = m
		}
	}
	results.print()
	return nil
}
