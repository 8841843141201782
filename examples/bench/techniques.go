package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

// longArgument is the most statements that a step without a name lists.
const longArgument = 6

// chainKinds are the data's techniques that Thus calls "Chain".
var chainKinds = []string{"simple colouring", "remote pair", "X-chain", "XY-chain"}

func runTechniques(ctx context.Context, b *bench) error {
	e, err := newExplainBench(ctx, b)
	if err != nil {
		return err
	}
	return errors.Join(e.patterns(ctx), e.namedSteps(ctx))
}

// A techniqueCase is a sudoku position with one step. A candidate is a row and a column from 0, and a digit.
type techniqueCase struct {
	ID, Technique, Puzzle       string
	Removed, Eliminates, Places [][3]int
}

func candidateFacts(candidates [][3]int, relation string) (facts []string) {
	for _, c := range candidates {
		facts = append(facts, fmt.Sprintf("digit(%d, %d) %s %d", c[0]+1, c[1]+1, relation, c[2]))
	}
	return facts
}

// explainFrom times a query on a model with some more facts given.
func (e explainBench) explainFrom(ctx context.Context, model string, facts []string, query string) (explained, error) {
	path, err := e.writeScratch("position.thus", []byte(strings.Join(append([]string{model}, facts...), "\ngiven ")))
	if err != nil {
		return explained{}, err
	}
	return e.explain(ctx, path, query)
}

// patterns checks that each case's step is found under its name, or without a long argument if it is a chain.
func (e explainBench) patterns(ctx context.Context) error {
	cases, err := readRecords[techniqueCase](e.Path("sudoku", "techniques.jsonl"))
	if err != nil {
		return err
	}
	results := table{{"sudoku/techniques.jsonl", "cases", "found", "slowest"}}
	var failures []error
	for _, chains := range []bool{false, true} {
		chosen := slices.DeleteFunc(slices.Clone(cases), func(c techniqueCase) bool { return slices.Contains(chainKinds, c.Technique) != chains })
		found, slowest, title := 0, time.Duration(0), "patterns, by `hint \"NAME\"`"
		if chains {
			title = "chains, by `why`"
		}
		for _, c := range chosen {
			run, err := e.checkCase(ctx, c, chains)
			if slowest = max(slowest, run.cpu); err != nil {
				failures = append(failures, fmt.Errorf("%s (%s): %w", c.ID, c.Technique, err))
			} else {
				found++
			}
		}
		results.add(title, strconv.Itoa(len(chosen)), strconv.Itoa(found), e.yardsticks(slowest))
	}
	results.print()
	return errors.Join(failures...)
}

func (e explainBench) checkCase(ctx context.Context, c techniqueCase, isChain bool) (explained, error) {
	missing := slices.Concat(candidateFacts(c.Eliminates, "!="), candidateFacts(c.Places, "="))
	query := "hint " + quoted(c.Technique)
	if isChain {
		query, missing = "why "+missing[0], missing[:1]
	}
	run, err := e.explainFrom(ctx, "use sudoku(givens = "+quoted(c.Puzzle)+")", candidateFacts(c.Removed, "!="), query)
	for _, step := range run.record {
		if step.isLong() {
			return run, errors.New("a step is a long argument")
		}
		if isChain || step.Technique == c.Technique {
			missing = slices.DeleteFunc(missing, func(fact string) bool { return slices.Contains(step.Derives, fact) })
		}
	}
	if err == nil && len(missing) > 0 {
		err = fmt.Errorf("no step gives %s", missing[0])
	}
	return run, err
}

func (s stepRecord) isLong() bool { return s.Technique == "" && len(s.Uses) > longArgument }

// namedSteps explains sudokus with their techniques, and asks for hints along the way.
func (e explainBench) namedSteps(ctx context.Context) error {
	results := table{{"file", "puzzles", "steps not routine", "named", "chains", "long arguments", "unproved", "median words", "median yardsticks", "slowest", "slowest hint"}}
	sets := []puzzleSet{{"logic/holy-grail.jsonl", readLogicGrids}, {"logic/zebralogic.jsonl", readZebras}}
	for _, level := range []string{"qqwing-easy", "qqwing-intermediate", "qqwing-expert"} {
		sets = append(sets, puzzleSet{"sudoku/" + level + ".jsonl", readSudokus})
	}
	for _, set := range sets {
		file := set.pattern
		puzzles, err := set.read(e.Path(file))
		if err != nil {
			return err
		}
		var runs []explained
		var shown []stepRecord
		var words []int
		var slowestHint time.Duration
		for _, p := range puzzles {
			run, runErr := e.explainFrom(ctx, p.model, nil, "explain")
			hint, hintErr := e.slowestHint(ctx, p.model, run.record)
			length, wordsErr := e.words(ctx, p.model)
			if err := errors.Join(runErr, hintErr, wordsErr); err != nil {
				return fmt.Errorf("%s: %w", p.id, err)
			}
			runs, words, slowestHint = append(runs, run), append(words, length), max(slowestHint, hint)
			shown = append(shown, slices.DeleteFunc(run.record, func(s stepRecord) bool { return s.Routine })...)
		}
		count := func(test func(stepRecord) bool) int {
			return len(shown) - len(slices.DeleteFunc(slices.Clone(shown), test))
		}
		times := figures(runs, explained.time)
		results.add(file, strconv.Itoa(len(runs)), strconv.Itoa(len(shown)),
			fmt.Sprintf("%.1f%%", 100*float64(count(func(s stepRecord) bool { return s.Technique != "" }))/float64(len(shown))),
			strconv.Itoa(count(func(s stepRecord) bool { return s.Technique == "Chain" })), strconv.Itoa(count(stepRecord.isLong)),
			strconv.Itoa(count(func(s stepRecord) bool { return !s.Optimal })), strconv.Itoa(medianOf(words)),
			e.yardsticks(medianOf(times)), e.yardsticks(slices.Max(times)), e.yardsticks(slowestHint))
	}
	results.print()
	return nil
}

// words counts all that stands between spaces in the text of `explain`, step numbers and the grid's borders too.
func (e explainBench) words(ctx context.Context, model string) (int, error) {
	thus, buildErr := e.Thus(ctx)
	path, writeErr := e.writeScratch("words.thus", []byte(model))
	if err := errors.Join(buildErr, writeErr); err != nil {
		return 0, err
	}
	m, err := e.Measure(ctx, thus, path, "-e", "explain")
	return len(strings.Fields(m.stdout)), err
}

// slowestHint asks afresh before the first step that is shown, and before each
// that is no single or plain use of a clue. Only what the shown steps derived is given, as a person would enter it.
func (e explainBench) slowestHint(ctx context.Context, model string, steps []stepRecord) (slowest time.Duration, err error) {
	var entered []string
	for _, step := range steps {
		if step.Routine {
			continue
		}
		isEasy := strings.HasSuffix(step.Technique, "single") || slices.Contains([]string{"first reading", "clue and grid", "last option"}, step.Technique)
		if entered == nil || !isEasy {
			run, err := e.explainFrom(ctx, model, entered, "hint")
			if err != nil {
				return 0, err
			}
			slowest = max(slowest, run.cpu)
		}
		entered = append(entered, step.Derives...)
	}
	return slowest, nil
}
