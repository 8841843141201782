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

	"github.com/thus-lang/thus/compiler/encode"
	"github.com/thus-lang/thus/compiler/ground"
	"github.com/thus-lang/thus/lang/resolve"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/solver/explain"
)

// methods compares the ways to choose a step, over the grids with published times.
func (e explainBench) methods(ctx context.Context) error {
	results := table{{"method", "yardsticks", "steps", "mean step cost", "mean hardest step"}}
	for _, method := range []string{"ocus(effort = 0)", "ous(effort = 0)", "mus(effort = 0)", "smus"} {
		var runs []explained
		for _, name := range weightedGrids[:timedGrids] {
			run, err := e.explain(ctx, e.Path("weighted", name+".thus"), "explain using "+method)
			if err != nil {
				return err
			}
			runs = append(runs, run)
		}
		steps := sumOf(figures(runs, func(r explained) int { return r.steps }))
		results.add(method, e.yardsticks(sumOf(figures(runs, explained.time))), strconv.Itoa(steps),
			fmt.Sprintf("%.1f", float64(sumOf(figures(runs, explained.totalCost)))/float64(steps)),
			strconv.Itoa(sumOf(figures(runs, explained.hardestCost))/len(runs)))
	}
	results.print()
	return nil
}

// designs times exact OCUS with one part of its design taken away.
func (e explainBench) designs(ctx context.Context) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	results := table{{"exact ocus", "yardsticks", "ratio"}}
	var baseline time.Duration
	for _, flags := range [][]string{nil, {"--no-reuse"}, {"--no-growth"}} {
		var total time.Duration
		for _, name := range weightedGrids {
			m, err := e.Measure(ctx, self, slices.Concat([]string{"explain-with", e.Path("weighted", name+".thus")}, flags)...)
			if err != nil || m.exit != 0 {
				return errors.Join(err, fmt.Errorf("%s %v: %s", name, flags, strings.TrimSpace(m.stderr)))
			}
			total += m.cpu
		}
		title := "as it is"
		if flags == nil {
			baseline = total
		} else {
			title = strings.TrimSpace(strings.ReplaceAll(flags[0], "-", " "))
		}
		results.add(title, e.yardsticks(total), ratio(total, baseline))
	}
	results.print()
	return nil
}

// explainWith is the hidden command that designs runs, since the language has
// no words for these options.
type explainWith struct {
	File     string `arg:"" help:"A model with no queries, scripts or modules."`
	NoReuse  bool
	NoGrowth bool
}

// Run explains the model, and prints nothing.
func (c *explainWith) Run(ctx context.Context) error {
	evaluator, err := groundFile(ctx, c.File)
	if err != nil {
		return err
	}
	encoded, err := encode.NewExplainable(ctx, evaluator.Model, nil, ground.DefaultMaxGround)
	if err != nil {
		return err
	}
	options := explain.Options{NoReuse: c.NoReuse}
	if c.NoGrowth {
		options.Growth = explain.GrowNever
	}
	given, _ := encoded.Given(evaluator.Model)
	return explain.New(encoded.Problem).Explain(ctx, given, options, func(*explain.Step, explain.Progress) error { return nil })
}

// noModules is a resolve.Loader that refuses every `use`.
type noModules struct{}

func (noModules) Load(*syntax.Use) (*source.File, error)        { return nil, errors.ErrUnsupported }
func (noModules) Parse(file *source.File) (*syntax.File, error) { return syntax.Parse(file) }
func (noModules) Identify(*source.File) string                  { return "" }

// noHost is the ground.Host of a model that asks no solver and reads no file.
type noHost struct{ ground.Host }

func (noHost) Standard(*source.File) bool { return false }

func groundFile(ctx context.Context, path string) (*ground.Evaluator, error) {
	file, err := source.Open(path)
	if err != nil {
		return nil, err
	}
	tree, err := syntax.Parse(file)
	if err != nil {
		return nil, err
	}
	if _, err := resolve.New(noModules{}).File(tree); err != nil {
		return nil, err
	}
	evaluator := ground.New(noHost{}, ground.DefaultMaxGround)
	for _, statement := range tree.Statements {
		evaluator.Begin(ctx, statement.Where())
		if err := evaluator.Run(statement); err != nil {
			return nil, err
		}
	}
	return evaluator, nil
}
