package main

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"
)

// englishPuzzle has either a whole text, or a story, categories and clues.
type englishPuzzle struct {
	ID         string              `json:"id"`
	Text       string              `json:"text"`
	Story      string              `json:"story"`
	Categories map[string][]string `json:"categories"`
	Clues      []string            `json:"clues"`
	Solution   struct {
		Header []string   `json:"header"`
		Rows   [][]string `json:"rows"`
	} `json:"solution"`
}

// typed is the puzzle as a person would type it.
func (p englishPuzzle) typed() string {
	if p.Text != "" && strings.Contains(p.Text, ":") {
		return p.Text
	}
	text := p.Story + "\n\n"
	for i, name := range p.Solution.Header {
		entities := p.Categories[name]
		if p.Categories == nil { // a text with no lists: they come from the solution, sorted to give nothing away
			if name == "House" {
				continue
			}
			for _, row := range p.Solution.Rows {
				entities = append(entities, row[i])
			}
			slices.Sort(entities)
		}
		text += name + ": " + strings.Join(entities, ", ") + "\n"
	}
	text += "\n" + p.Text
	for i, clue := range p.Clues {
		text += fmt.Sprintf("%d. %s\n", i+1, clue)
	}
	return text
}

// englishTally counts outcomes, and sums the times of the puzzles that came out right.
type englishTally struct {
	right, refused, wrong int
	importing, explaining time.Duration
	slower                int // puzzles whose import took longer than their explanation
}

func runEnglish(ctx context.Context, b *bench) error {
	results := table{{"set", "right", "status 2", "wrong", "import s", "explain s", "ratio", "import slower"}}
	var wrong error
	for _, set := range []string{"zebra-1962", "zebralogic", "mitra-baral", "gridpuzzle"} {
		puzzles, err := readRecords[englishPuzzle](b.Path("logic", set+".jsonl"))
		if err != nil {
			return err
		}
		var t englishTally
		for _, p := range puzzles {
			if err := b.tryEnglish(ctx, p, &t); err != nil {
				return fmt.Errorf("%s: %w", p.ID, err)
			}
		}
		results.add(set, fmt.Sprint(t.right), fmt.Sprint(t.refused), fmt.Sprint(t.wrong),
			seconds(t.importing), seconds(t.explaining), ratio(t.importing, t.explaining), fmt.Sprint(t.slower))
		if t.wrong > 0 {
			wrong = errors.New("a solution differs from the known one")
		}
	}
	results.print()
	return wrong
}

func (b *bench) tryEnglish(ctx context.Context, p englishPuzzle, t *englishTally) error {
	thus, err := b.Thus(ctx)
	if err != nil {
		return err
	}
	path, err := b.writeScratch("puzzle.txt", []byte(p.typed()))
	if err != nil {
		return err
	}
	imported, err := b.Measure(ctx, thus, "import", path)
	switch {
	case err != nil:
		return err
	case imported.exit == 2:
		t.refused++
		fmt.Printf("%s\n%s\n", p.ID, strings.ReplaceAll(imported.stderr, path, "puzzle.txt"))
		return nil
	case imported.exit != 0:
		return errors.New(imported.stderr)
	}
	if path, err = b.writeScratch("puzzle.thus", []byte(imported.stdout)); err != nil {
		return err
	}
	rows, err := solvedRows(ctx, thus, path, imported.stdout)
	if err != nil {
		return err
	}
	if known := sortedRows(p.Solution.Rows); !slices.Equal(rows, known) {
		t.wrong++
		fmt.Printf("%s\n  found %q\n  known %q\n\n", p.ID, rows, known)
		return nil
	}
	explained, err := b.Measure(ctx, thus, path, "-e", "explain")
	if err != nil || explained.exit != 0 {
		return errors.Join(err, errors.New(explained.stderr))
	}
	t.right, t.importing, t.explaining = t.right+1, t.importing+imported.cpu, t.explaining+explained.cpu
	if imported.cpu > explained.cpu {
		t.slower++
	}
	return nil
}

// solvedRows solves an imported model, and gives its table.
func solvedRows(ctx context.Context, thus, path, model string) ([]string, error) {
	names := regexp.MustCompile(`categories = \[((\w+).*)\]`).FindStringSubmatch(model)
	if names == nil {
		return nil, errors.New("the model has no categories")
	}
	ask := fmt.Sprintf("let _s = solve; print [[text(solution(of(c, (%s, x)))) for c in [%s]] for x in %[1]s]", names[2], names[1])
	run, err := measureOnce(ctx, 0, thus, []string{path, "--json", "-e", ask})
	if err != nil {
		return nil, err
	}
	printed, err := decodeRecords[struct{ Value [][]string }](run.stdout)
	if err != nil || len(printed) != 1 {
		return nil, errors.Join(err, errors.New(run.stderr))
	}
	return sortedRows(printed[0].Value), nil
}

func sortedRows(rows [][]string) []string {
	lines := make([]string, len(rows))
	for i, row := range rows {
		lines[i] = strings.Join(row, " | ")
	}
	slices.Sort(lines)
	return lines
}
