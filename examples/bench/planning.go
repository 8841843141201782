package main

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"
)

// planningModels use a named constraint where CP-SAT's model does. Every other
// problem is run with the model in the peer's folder.
//
//go:embed planning
var planningModels embed.FS

// shortestTime is the floor of both sides' times, below which they measure start-up.
const shortestTime = 50 * time.Millisecond

// Planning is the options of the suites that run beside CP-SAT.
type Planning struct {
	CP     string        `name:"cp" type:"existingdir" help:"The folder with cpsat.py, generate.py and the constraint problems."`
	Python string        `help:"A Python that has OR-Tools. Without it, only Thus is run."`
	Only   string        `help:"Run only the constraint problems whose names match this regular expression."`
	Seed   uint64        `help:"Draw the random constraint problems afresh, and random job shops in place of the published ones."`
	Limit  time.Duration `default:"10s" help:"The CPU time after which a constraint solver is stopped."`
}

// A problem is a model and the name of its data file, without the extension.
type problem struct{ name, model, data string }

// An outcome is how far a solver came.
type outcome struct {
	measurement
	finished  bool
	solved    bool
	objective *int64
}

func (o outcome) String() string {
	switch {
	case o.objective != nil && o.finished:
		return fmt.Sprint(*o.objective)
	case o.objective != nil:
		return fmt.Sprint("reached ", *o.objective)
	case !o.finished:
		return "stopped"
	case o.solved:
		return "solved"
	}
	return "none"
}

func runPlanning(ctx context.Context, b *bench) error {
	if err := b.preparePlanning(ctx); err != nil {
		return err
	}
	files, _ := filepath.Glob(filepath.Join(b.scratch, "*.json"))
	var problems []problem
	for _, file := range files {
		data := strings.TrimSuffix(filepath.Base(file), ".json")
		problems = append(problems, problem{data, modelFor(data), data})
	}
	if err := b.compare(ctx, problems); err != nil {
		return err
	}
	if err := b.scaleDurations("jobshop-ft10", "jobshop-ft10x1000", 1000); err != nil {
		return err
	}
	return b.compare(ctx, []problem{
		{"jobshop-ft10, by pairs", "jobshop.thus", "jobshop-ft10"},
		{"jobshop-ft10, by pairs, durations x 1000", "jobshop.thus", "jobshop-ft10x1000"},
		{"binpacking-30, with flags", "binpacking_used.thus", "binpacking-30"},
	})
}

func runLargePlanning(ctx context.Context, b *bench) error {
	if err := b.preparePlanning(ctx); err != nil {
		return err
	}
	var problems []problem
	for _, large := range []struct {
		name string
		data any
	}{{"jobshop-30x20", randomJobShop(b.Seed, 30, 20)}, {"rcpsp-300", randomProject(b.Seed, 300)}, {"tsp-200", randomCities(b.Seed, 200)}} {
		if err := b.saveInstance(large.name, large.data); err != nil {
			return err
		}
		problems = append(problems, problem{large.name, modelFor(large.name), large.name})
	}
	return b.compare(ctx, problems)
}

func modelFor(data string) string {
	family, _, _ := strings.Cut(data, "-")
	if _, err := fs.Stat(planningModels, "planning/"+family+".thus"); err == nil {
		return "planning/" + family + ".thus"
	}
	return family + ".thus"
}

// preparePlanning puts all the models and instances in the scratch folder.
func (b *bench) preparePlanning(ctx context.Context) error {
	if b.CP == "" {
		return errors.New("this suite needs --cp, the folder of the constraint problems")
	}
	if err := errors.Join(os.CopyFS(b.scratch, os.DirFS(b.CP)), os.CopyFS(b.scratch, planningModels), b.liftPeersLimit()); err != nil || b.Seed == 0 {
		return err
	}
	return b.redraw(ctx)
}

// liftPeersLimit takes the limit by the clock out of the copy of cpsat.py, since a busy machine would reach that first.
func (b *bench) liftPeersLimit() error {
	script, err := os.ReadFile(filepath.Join(b.scratch, "cpsat.py"))
	if err == nil {
		_, err = b.writeScratch("cpsat.py", regexp.MustCompile(`.*max_time_in_seconds.*`).ReplaceAll(script, nil))
	}
	return err
}

// compare prints a row for each problem, and the mean ratio over those that optimise and that CP-SAT finishes.
func (b *bench) compare(ctx context.Context, problems []problem) error {
	wanted, err := regexp.Compile(b.Only)
	if err != nil {
		return err
	}
	results := table{{"problem", "thus", "s", "MB", "CP-SAT", "s", "MB", "ratio"}}
	var logs, rows float64
	var wrong []error
	for _, p := range problems {
		if !wanted.MatchString(p.name) {
			continue
		}
		ours, err := b.runThusOn(ctx, p)
		if err != nil {
			return fmt.Errorf("%s: %w", p.name, err)
		}
		row := []string{p.name, ours.String(), seconds(ours.cpu), megabytes(ours.peak)}
		if b.Python != "" {
			theirs, err := b.runCPSAT(ctx, p.data)
			if err != nil {
				return fmt.Errorf("%s: %w", p.name, err)
			}
			if contradicts(p, ours, theirs) || contradicts(p, theirs, ours) {
				wrong = append(wrong, fmt.Errorf("%s: thus says %s, and CP-SAT %s", p.name, ours, theirs))
			}
			row = append(row, theirs.String(), seconds(theirs.cpu), megabytes(theirs.peak))
			if theirs.finished {
				times := float64(max(ours.cpu, shortestTime)) / float64(max(theirs.cpu, shortestTime))
				row = append(row, fmt.Sprintf("%s%.2f", map[bool]string{false: "over "}[ours.finished], times))
				if theirs.objective != nil {
					logs, rows = logs+math.Log(times), rows+1
				}
			}
		}
		results.add(row...)
	}
	if rows > 1 {
		results.add(fmt.Sprintf("geometric mean of the %.0f that optimise", rows), "", "", "", "", "", "", fmt.Sprintf("%.2f", math.Exp(logs/rows)))
	}
	if len(results) > 1 {
		results.print()
	}
	return errors.Join(wrong...)
}

// contradicts reports whether b has found what a has proved impossible.
func contradicts(p problem, a, b outcome) bool { return a.finished && better(p.data, b, a) }

// better compares the solutions that were found.
func better(data string, a, b outcome) bool {
	if a.objective == nil || b.objective == nil {
		return a.solved && !b.solved
	}
	if strings.HasPrefix(data, "knapsack") { // the one problem that maximises
		return *a.objective > *b.objective
	}
	return *a.objective < *b.objective
}

func (b *bench) runThusOn(ctx context.Context, p problem) (outcome, error) {
	thus, err := b.Thus(ctx)
	if err != nil {
		return outcome{}, err
	}
	m, err := b.measureWithin(ctx, b.Limit, thus, "run", filepath.Join(b.scratch, p.model), "--data", filepath.Join(b.scratch, p.data+".json"), "--json")
	if err != nil {
		return outcome{}, err
	}
	records, err := decodeRecords[struct {
		Status    string
		Objective *int64
	}](m.stdout)
	if err != nil || len(records) == 0 && m.cpu < b.Limit {
		return outcome{}, errors.Join(err, errors.New(strings.TrimSpace(m.stderr)))
	}
	o := outcome{measurement: m}
	if len(records) > 0 {
		status := records[0].Status
		o.objective, o.solved = records[0].Objective, status == "sat" || status == "optimal" || records[0].Objective != nil
		o.finished = status == "optimal" || status == "unsat" || status == "sat" && o.objective == nil
	}
	return o, nil
}

// runCPSAT gives the better of CP-SAT's two settings, without the time that Python takes to start.
func (b *bench) runCPSAT(ctx context.Context, data string) (best outcome, err error) {
	if b.pythonStart == 0 {
		for range 3 {
			m, err := b.Measure(ctx, b.Python, "-c", "import json, pathlib; from ortools.sat.python import cp_model")
			if err != nil || m.exit != 0 {
				return best, errors.Join(err, errors.New(m.stderr))
			}
			if b.pythonStart == 0 || m.cpu < b.pythonStart {
				b.pythonStart = m.cpu
			}
		}
	}
	limit := b.Limit
	for i, setting := range [][]string{nil, {"--no-lp"}} {
		m, err := b.measureWithin(ctx, limit+b.pythonStart, b.Python, append([]string{filepath.Join(b.scratch, "cpsat.py"), data}, setting...)...)
		if err != nil {
			return best, err
		}
		m.cpu = max(0, m.cpu-b.pythonStart)
		if m.stdout == "" && m.cpu < limit {
			return best, errors.New(strings.TrimSpace(m.stderr))
		}
		o := readCPSAT(m)
		if i == 0 || o.finished && (!best.finished || o.cpu < best.cpu) || !best.finished && better(data, o, best) {
			best = o
		}
		if best.finished {
			limit = best.cpu // the other setting only matters if it is quicker
		}
	}
	return best, nil
}

func readCPSAT(m measurement) outcome {
	var status string
	var objective int64
	o := outcome{measurement: m}
	if n, _ := fmt.Sscan(m.stdout, &status, &objective); n == 2 {
		o.objective = &objective
	}
	o.solved = o.objective != nil || status == "SATISFIABLE"
	o.finished = status == "OPTIMAL" || status == "SATISFIABLE" || status == "INFEASIBLE"
	return o
}
