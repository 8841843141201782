package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/thus-lang/thus/solver/sat"
)

type satProblem struct {
	File   string `json:"file"`
	Status string `json:"status"`
}

// satTimes is the CPU time of each solver on the same work.
type satTimes struct{ cdcl, minisat, gophersat time.Duration }

func (t satTimes) cells(name, answer, memory string) []string {
	return []string{
		name, answer, seconds(t.cdcl), memory,
		seconds(t.minisat), ratio(t.cdcl, t.minisat),
		seconds(t.gophersat), ratio(t.cdcl, t.gophersat),
	}
}

func runSAT(ctx context.Context, b *bench) error {
	problems, err := readRecords[satProblem](b.Path("sat", "expected.jsonl"))
	if err != nil {
		return err
	}
	results := table{{"file", "answer", "cdcl s", "MB", "minisat s", "ratio", "gophersat s", "ratio"}}
	var total satTimes
	for _, p := range problems {
		t, peak, err := b.timeSolvers(ctx, p)
		if err != nil {
			return fmt.Errorf("%s: %w", p.File, err)
		}
		results.add(t.cells(p.File, p.Status, megabytes(peak))...)
		total = satTimes{total.cdcl + t.cdcl, total.minisat + t.minisat, total.gophersat + t.gophersat}
	}
	results.add(total.cells(fmt.Sprintf("all %d", len(problems)), "right", "")...)
	results.print()
	return nil
}

// timeSolvers also returns the peak memory of the CDCL engine.
func (b *bench) timeSolvers(ctx context.Context, p satProblem) (t satTimes, peak int64, err error) {
	cdcl, err := b.timeEngine(ctx, "cdcl", p)
	if err != nil {
		return t, 0, err
	}
	gophersat, err := b.timeEngine(ctx, "gophersat", p)
	if err != nil {
		return t, 0, err
	}
	plain, err := b.plainCopy(p)
	if err != nil {
		return t, 0, err
	}
	minisat, err := b.minisat(ctx, plain)
	return satTimes{cdcl.cpu, minisat.cpu, gophersat.cpu}, cdcl.peak, err
}

// timeEngine runs this program again, so that an engine is timed as MiniSat is:
// a whole process that starts, reads the file and solves it.
func (b *bench) timeEngine(ctx context.Context, engine string, p satProblem) (measurement, error) {
	self, err := os.Executable()
	if err != nil {
		return measurement{}, err
	}
	m, err := b.Measure(ctx, self, "solve-cnf", engine, b.Path("sat", p.File))
	if answer := strings.TrimSpace(m.stdout + m.stderr); err == nil && !strings.EqualFold(answer, p.Status) {
		err = fmt.Errorf("expected %s, but %s said %q", p.Status, engine, answer)
	}
	return m, err
}

// plainCopy rewrites a problem without SATLIB's trailer, which MiniSat refuses.
func (b *bench) plainCopy(p satProblem) (string, error) {
	formula, err := readDIMACS(b.Path("sat", p.File))
	if err != nil {
		return "", err
	}
	var text bytes.Buffer
	if err := sat.WriteDIMACS(&text, formula.Vars, &formula.CNF, nil); err != nil {
		return "", err
	}
	return b.writeScratch("plain.cnf", text.Bytes())
}

func readDIMACS(path string) (*sat.DIMACS, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return sat.ParseDIMACS(string(text))
}

// solveCNF is the hidden command that timeEngine runs.
type solveCNF struct {
	Engine string `arg:"" enum:"cdcl,gophersat"`
	File   string `arg:""`
}

// Run prints the status, once any model has been checked.
func (c *solveCNF) Run(ctx context.Context) error {
	formula, err := readDIMACS(c.File)
	if err != nil {
		return err
	}
	var status sat.Status
	if c.Engine == "gophersat" {
		_, status, err = sat.SolveWithGophersat(ctx, formula.Vars, &formula.CNF)
	} else {
		solver := sat.New()
		solver.AddCNF(&formula.CNF)
		if status = solver.Solve(ctx); status == sat.Sat && !formula.CNF.SatisfiedBy(solver.Value) {
			err = errors.New("the model breaks a clause")
		}
	}
	fmt.Println(status)
	return err
}
