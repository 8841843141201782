package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"time"
)

type graphProblem struct {
	File      string `json:"file"`
	Vertices  int    `json:"vertices"`
	Chromatic int    `json:"chromatic_number"`
}

func runColouring(ctx context.Context, b *bench) error {
	problems, err := readRecords[graphProblem](b.Path("optimise", "colouring", "expected.jsonl"))
	if err != nil {
		return err
	}
	results := table{{"graph", "vertices", "colours, proved", "s", "MB"}}
	for _, p := range problems {
		data, err := b.graphData(p)
		if err != nil {
			return err
		}
		expect := fmt.Sprintf(`it.status = "optimal" and it.objective = %d`, p.Chromatic)
		m, err := b.runModel(ctx, expect, "colouring.thus", "--data", data)
		if err != nil {
			return fmt.Errorf("%s: %w", p.File, err)
		}
		results.add(p.File, fmt.Sprint(p.Vertices), fmt.Sprint(p.Chromatic), seconds(m.cpu), megabytes(m.peak))
	}
	results.print()
	return nil
}

// graphData turns a DIMACS graph into the params of colouring.thus.
func (b *bench) graphData(p graphProblem) (path string, err error) {
	text, err := os.ReadFile(b.Path("optimise", "colouring", p.File))
	if err != nil {
		return "", err
	}
	params := struct {
		Vertices int      `json:"vertices"`
		Edges    [][2]int `json:"edges"`
	}{Vertices: p.Vertices}
	for line := range strings.Lines(string(text)) {
		var edge [2]int
		if _, err := fmt.Sscanf(line, "e %d %d", &edge[0], &edge[1]); err == nil {
			params.Edges = append(params.Edges, edge)
		}
	}
	encoded, err := json.Marshal(params)
	if err != nil {
		return "", err
	}
	return b.writeScratch("graph.json", encoded)
}

// runDIMACS puts the SAT problems through the whole of Thus, not the engine alone.
func runDIMACS(ctx context.Context, b *bench) error {
	problems, err := readRecords[satProblem](b.Path("sat", "expected.jsonl"))
	if err != nil {
		return err
	}
	var total time.Duration
	for _, p := range problems {
		m, err := b.runModel(ctx, fmt.Sprintf("it.status = %q", strings.ToLower(p.Status)), b.Path("sat", p.File), "-e", "solve")
		if err != nil {
			return fmt.Errorf("%s: %w", p.File, err)
		}
		total += m.cpu
	}
	table{{"files", "right", "s"}, {fmt.Sprint(len(problems)), fmt.Sprint(len(problems)), seconds(total)}}.print()
	return nil
}
