package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/thus-lang/thus/lang/sharing"
	"github.com/thus-lang/thus/lang/source"
)

// explainWithin is the time that a shared puzzle's explanation gets, in yardsticks.
const explainWithin = 10

// A link is a shared puzzle. known is a formula that its solution must satisfy.
type link struct{ kind, id, text, known string }

// linkRun is what came of one. explaining is 0 if the explanation did not end in time.
type linkRun struct {
	refused             bool
	solving, explaining time.Duration
}

// runLinks opens every link with the command, and fails unless each that opens has its one solution, and an explanation that ends reaches all of it.
func runLinks(ctx context.Context, b *bench) error {
	e, err := newExplainBench(ctx, b)
	if err != nil {
		return err
	}
	pencil, pencilErr := readPuzzLinks(b.Path("links", "puzzlink.jsonl"))
	variants, variantsErr := readVariants(b.Path("links", "variants.jsonl"))
	ids, idsErr := generateGameIDs(ctx, b)
	if err := errors.Join(pencilErr, variantsErr, idsErr); err != nil {
		return err
	}
	results := table{{"kind", "links", "refused", "solve, median", "slowest", "explained", "explain, median", "slowest"}}
	byKind := map[string][]linkRun{}
	for _, l := range slices.Concat(pencil, variants, ids) {
		run, runErr := e.openLink(ctx, l)
		if runErr != nil {
			err = errors.Join(err, fmt.Errorf("%s: %w", l.id, runErr))
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		byKind[l.kind] = append(byKind[l.kind], run)
	}
	for _, kind := range slices.Sorted(maps.Keys(byKind)) {
		results.add(e.linkRow(kind, byKind[kind])...)
	}
	results.print()
	return err
}

func (e explainBench) openLink(ctx context.Context, l link) (run linkRun, err error) {
	thus, err := e.Thus(ctx)
	if err != nil {
		return run, err
	}
	solved, err := e.Measure(ctx, thus, "run", "--json", l.text, "-e", "solve 2", "-e", "expect len(it.solutions) = 1 and solution("+l.known+")")
	switch {
	case err != nil:
		return run, err
	case solved.exit == 2 && l.kind == "variant sudoku" && strings.Contains(solved.stderr, "may carry a rule"):
		return linkRun{refused: true}, nil
	case solved.exit != 0:
		return run, errors.New(solved.stderr)
	}
	run.solving = solved.cpu
	explained, err := e.measureWithin(ctx, explainWithin*e.yardstick, thus, "run", "--json", l.text, "-e", "explain")
	switch {
	case err != nil:
	case explained.cpu >= explainWithin*e.yardstick:
		fmt.Printf("%s is not explained in time.\n", l.id)
	case explained.exit != 0:
		err = errors.New(explained.stderr)
	default:
		run.explaining, err = explained.cpu, e.checkWhole(ctx, thus, l, explained.stdout)
	}
	return run, err
}

// checkWhole fails unless each fact of the solution is derived by a step of the explanation, or is given and needs none.
func (e explainBench) checkWhole(ctx context.Context, thus string, l link, explanation string) error {
	solution, err := measureOnce(ctx, 0, thus, []string{"run", "--json", l.text, "-e", "consequences"})
	if err != nil {
		return err
	}
	records, err := decodeRecords[struct {
		Facts []string
		Steps []struct{ Derives []string }
	}](solution.stdout + explanation)
	if err != nil || len(records) != 2 || len(records[0].Facts) == 0 {
		return errors.Join(err, errors.New("there is no solution and explanation to compare"))
	}
	left := records[0].Facts
	for _, step := range records[1].Steps {
		left = slices.DeleteFunc(left, func(fact string) bool { return slices.Contains(step.Derives, fact) })
	}
	if len(left) == 0 {
		return nil
	}
	args := []string{"run", "--json", l.text}
	for _, fact := range left {
		args = append(args, "-e", "why "+fact+"; expect len(it.steps) = 0")
	}
	why, err := measureOnce(ctx, 0, thus, args)
	if err == nil && why.exit != 0 {
		err = fmt.Errorf("the explanation does not reach all of %s", strings.Join(left, ", "))
	}
	return err
}

func (e explainBench) linkRow(kind string, runs []linkRun) []string {
	var solving, explaining []time.Duration
	refused := 0
	for _, run := range runs {
		if run.refused {
			refused++
		}
		solving, explaining = append(solving, run.solving), append(explaining, run.explaining)
	}
	summary := func(times []time.Duration) (count, median, slowest string) {
		if times = slices.DeleteFunc(times, func(d time.Duration) bool { return d == 0 }); len(times) == 0 {
			return "0", "-", "-"
		}
		return strconv.Itoa(len(times)), e.yardsticks(medianOf(times)), e.yardsticks(slices.Max(times))
	}
	_, solveMedian, solveSlowest := summary(solving)
	explained, median, slowest := summary(explaining)
	return []string{kind, strconv.Itoa(len(runs)), strconv.Itoa(refused), solveMedian, solveSlowest, explained, median, slowest}
}

// knownAs has, for the genres whose solution is not just `cell`, the formula that compares it with the table T.
var knownAs = map[string]string{
	"kakuro":  `forall (r, c) in Cell where r > 1 and c > 1: cell(r, c) = T[r - 1][c - 1]`,
	"masyu":   knownLoop,
	"yajilin": knownLoop + ` and forall (r, c) in Cell: cell(r, c) = 1 <=> T[r][c] = "x"`,
	"shikaku": `forall (s, t) in sides(): owner(s) = owner(t) <=> T[s[1]][s[2]] = T[t[1]][t[2]]`,
	"hashi": `sum(bridges(span) for span in Span) = sum(n for (_, _, n) in T) and forall (a, b, n) in T:
		bridges(min((a[1] + 1, a[2] + 1), (b[1] + 1, b[2] + 1)), max((a[1] + 1, a[2] + 1), (b[1] + 1, b[2] + 1))) = n`,
}

const knownLoop = `(forall (s, t) in Side: joined(s, t) <=> (if s[1] = t[1] then "e" else "s") in T[s[1]][s[2]])`

func readPuzzLinks(path string) (links []link, err error) {
	records, err := readRecords[struct {
		ID, Kind, URL string
		Solution      json.RawMessage
	}](path)
	for _, r := range records {
		known, special := knownAs[r.Kind]
		if !special {
			known = `forall (r, c) in Cell: cell(r, c) = T[r][c]`
		}
		if known = "let T = " + string(r.Solution) + ": " + known; r.Solution == nil {
			known = "true"
		}
		links = append(links, link{r.Kind, r.ID, r.URL, known})
	}
	return links, err
}

func readVariants(path string) (links []link, err error) {
	records, err := readRecords[struct{ Title, FPuzzles, Solution string }](path)
	for _, r := range records {
		known := "join(digit(r, c) for r in Row, c in Col) = " + quoted(r.Solution)
		links = append(links, link{"variant sudoku", r.Title, "https://f-puzzles.com/?load=" + r.FPuzzles, known})
	}
	return links, err
}

// generateGameIDs has Tatham's programs make puzzles, each of which has one solution. The ids do not name their games.
func generateGameIDs(ctx context.Context, b *bench) (links []link, err error) {
	for _, choice := range []string{
		"bridges 7x9m2", "lightup 7x9", "loopy 7x6t0", "pattern 10x8", "pearl 8x7", "rect 7x9", "singles 6x7", "solo 3x3",
		"solo 2x3x", "solo 7j", "solo 3x3k", "towers 5dh", "unequal 5", "unruly 8x10",
	} {
		game, params, _ := strings.Cut(choice, " ")
		m, err := b.Measure(ctx, "sgt-"+game, "--generate", "3", params+"#1")
		if err != nil || m.stdout == "" {
			return nil, errors.Join(err, fmt.Errorf("sgt-%s made no puzzles: %s", game, m.stderr))
		}
		for id := range strings.FieldsSeq(m.stdout) {
			links = append(links, link{"Tatham's ids", id, id, "true"})
		}
	}
	return links, nil
}

func sharedModel(text string) (string, error) {
	only := sharing.Read(source.NewFile("link", text))[0]
	return only.Model(), only.Err
}
