package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

var levels = []string{"easy", "medium", "hard", "expert"}

type difficultyRecord struct {
	Level          string
	Rating, Search float64
}

// levelCounts gives the number of puzzles at each level.
func levelCounts(runs []explained) string {
	counts := map[string]int{}
	for _, run := range runs {
		counts[run.difficulty.Level]++
	}
	return joinEach(levels, "/", func(level string) string { return strconv.Itoa(counts[level]) })
}

func runDifficulty(ctx context.Context, b *bench) error {
	e := explainBench{bench: b}
	return errors.Join(e.ratings(ctx), e.grades(ctx))
}

// ratings ranks sudokus by their ratings, and by the figures that others have for them.
func (e explainBench) ratings(ctx context.Context) error {
	results := table{{"file", "figure", "puzzles", "rank correlation of the rating", "cross-validated"}}
	for _, set := range []struct {
		file    string
		figures []string
	}{{"rated-human.jsonl", []string{"d_to", "mean_seconds"}}, {"rated-se.jsonl", []string{"se"}}} {
		runs, err := e.explainSudokus(ctx, set.file)
		if err != nil {
			return err
		}
		records, err := readRecords[map[string]json.RawMessage](e.Path("sudoku", set.file))
		if err != nil {
			return err
		}
		for _, name := range set.figures {
			var rated []explained
			var theirs []float64
			for i, record := range records {
				if figure, err := strconv.ParseFloat(string(record[name]), 64); err == nil {
					rated, theirs = append(rated, runs[i]), append(theirs, math.Log(figure))
				}
			}
			ours := figures(rated, func(run explained) float64 { return run.difficulty.Rating })
			results.add(set.file, name, strconv.Itoa(len(rated)), fmt.Sprintf("%.3f", rankCorrelation(ours, theirs)),
				fmt.Sprintf("%.3f", rankCorrelation(crossValidated(figures(rated, ratingTerms), theirs), theirs)))
		}
	}
	results.print()
	return nil
}

// ratingTerms gives what the rating weighs, after a constant.
func ratingTerms(run explained) []float64 {
	lastValues := 0
	for _, step := range run.record {
		if !step.Routine && len(step.Uses) == 0 {
			lastValues++
		}
	}
	return []float64{1, math.Log1p(run.difficulty.Search), math.Log1p(float64(lastValues)), math.Log1p(float64(run.hardest))}
}

func (e explainBench) explainSudokus(ctx context.Context, file string) ([]explained, error) {
	puzzles, err := readSudokus(e.Path("sudoku", file))
	if err != nil {
		return nil, err
	}
	return e.explainEach(ctx, puzzles)
}

func (e explainBench) explainEach(ctx context.Context, puzzles []puzzle) (runs []explained, err error) {
	for _, p := range puzzles {
		run, err := e.explainPuzzle(ctx, p)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", p.id, err)
		}
		runs = append(runs, run)
	}
	return runs, nil
}

// grades shows the levels of puzzles that their generators have graded.
func (e explainBench) grades(ctx context.Context) error {
	results := table{{"generator's grade", strings.Join(levels, "/"), "mean rating"}}
	add := func(name string, runs []explained) {
		total := 0.0
		for _, run := range runs {
			total += run.difficulty.Rating
		}
		results.add(name, levelCounts(runs), fmt.Sprintf("%.1f", total/float64(len(runs))))
	}
	for _, grade := range []string{"easy", "intermediate", "expert"} {
		runs, err := e.explainSudokus(ctx, "qqwing-"+grade+".jsonl")
		if err != nil {
			return err
		}
		add("qqwing "+grade, runs)
	}
	for _, game := range tathamGames {
		for _, grade := range game.grades {
			puzzles, err := game.generate(ctx, e.bench, grade)
			if err != nil {
				return err
			}
			runs, err := e.explainEach(ctx, puzzles)
			if err != nil {
				return err
			}
			add(game.name+" "+grade.name, runs)
		}
	}
	results.print()
	return nil
}

// rankCorrelation is Spearman's, with equal values sharing their ranks.
func rankCorrelation(xs, ys []float64) float64 {
	centredRanks := func(values []float64) []float64 {
		ranks := make([]float64, len(values))
		for i, v := range values {
			for _, other := range values {
				if v > other {
					ranks[i]++
				} else if v < other {
					ranks[i]--
				}
			}
		}
		return ranks
	}
	a, b := centredRanks(xs), centredRanks(ys)
	return dot(a, b) / math.Sqrt(dot(a, a)*dot(b, b))
}

func dot(a, b []float64) (sum float64) {
	for i := range a {
		sum += a[i] * b[i]
	}
	return sum
}

// crossValidated predicts each fifth of the figures with weights that are fitted to the rest.
func crossValidated(terms [][]float64, figures []float64) []float64 {
	const folds = 5
	predicted := make([]float64, len(figures))
	for fold := range folds {
		weights := leastSquares(terms, figures, func(i int) bool { return i%folds != fold })
		for i := fold; i < len(figures); i += folds {
			predicted[i] = dot(weights, terms[i])
		}
	}
	return predicted
}

// leastSquares solves the normal equations of the chosen rows. Their matrix is positive definite, so it needs no pivoting.
func leastSquares(terms [][]float64, figures []float64, chosen func(row int) bool) []float64 {
	n := len(terms[0])
	equations := make([][]float64, n)
	for j := range equations {
		equations[j] = make([]float64, n+1)
		for i, row := range terms {
			for k, term := range append(slices.Clip(row), figures[i]) {
				if chosen(i) {
					equations[j][k] += row[j] * term
				}
			}
		}
	}
	for j, pivot := range equations {
		for _, other := range slices.Concat(equations[:j], equations[j+1:]) {
			factor := other[j] / pivot[j]
			for k := range other {
				other[k] -= factor * pivot[k]
			}
		}
	}
	weights := make([]float64, n)
	for j, equation := range equations {
		weights[j] = equation[n] / equation[j]
	}
	return weights
}
