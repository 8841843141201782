package stdlib_test

import (
	"flag"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/repl/interp"
	"github.com/thus-lang/thus/repl/report"
	"github.com/thus-lang/thus/stdlib"
)

var update = flag.Bool("update", false, "rewrite testdata/drawings.txt")

// pencilPuzzles are the modules whose unknown is cell(r, c).
var pencilPuzzles = []string{
	"binairo", "futoshiki", "hitori", "kakuro", "killer", "minesweeper", "nonogram", "skyscrapers", "slitherlink", "starbattle",
	"heyawake", "lits", "norinori",
}

// otherPuzzles have other unknowns, or clue squares about which no step speaks.
var otherPuzzles = []string{"akari", "hashi", "masyu", "nurikabe", "shikaku", "tapa", "yajilin", "sudoku"}

func run(t *testing.T, options interp.Options, program string) error {
	t.Helper()
	return interp.New(options).Run(t.Context(), source.NewFile("test.thus", program))
}

// output runs a program that must succeed, and gives what it shows.
func output(t *testing.T, program string) string {
	t.Helper()
	var text strings.Builder
	if err := run(t, interp.Options{Output: report.NewText(&text, report.TextOptions{})}, program); err != nil {
		t.Fatalf("%v\nin\n%s", err, program)
	}
	return text.String()
}

// example gives the indented lines of a module's first comment.
func example(t *testing.T, module string) string {
	t.Helper()
	text, _ := stdlib.Source(module)
	comment, _, _ := strings.Cut(text, "\n\n")
	var program strings.Builder
	for line := range strings.Lines(comment + "\n") {
		if code, ok := strings.CutPrefix(line, "#     "); ok {
			program.WriteString(code)
		}
	}
	if program.Len() == 0 {
		t.Fatalf("%s has no example in its first comment", module)
	}
	return program.String()
}

func TestEveryModulesExampleRuns(t *testing.T) {
	for _, module := range stdlib.Names() {
		t.Run(module, func(t *testing.T) { output(t, example(t, module)) })
	}
}

func TestDrawings(t *testing.T) {
	const path = "testdata/drawings.txt"
	var got strings.Builder
	draw := func(program string) {
		got.WriteString(program + output(t, program+"solve 2\nexpect len(it.solutions) = 1") + "\n")
	}
	for _, module := range slices.Concat(pencilPuzzles, otherPuzzles) {
		draw(example(t, module))
	}
	draw("use queens(n = 4)\ngiven queen(1) = 2\n")
	if *update {
		if err := os.WriteFile(path, []byte(got.String()), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(strings.ReplaceAll(string(want), "\r\n", "\n"), got.String()); diff != "" {
		t.Errorf("drawings differ (-want +got); -update accepts them:\n%s", diff)
	}
}

func TestPencilPuzzlesAreExplainedToTheEnd(t *testing.T) {
	for _, module := range pencilPuzzles {
		t.Run(module, func(t *testing.T) {
			output(t, example(t, module)+`
				solve
				explain
				let facts = {fact for step in it.steps, fact in step.facts + step.derives}
				for s in Cell { expect "cell{s} = {solution(cell(s))}" in facts }`)
		})
	}
}

func TestPrivateModulesAreNotListed(t *testing.T) {
	if _, found := stdlib.Source("_params"); !found || slices.Contains(stdlib.Names(), "_params") {
		t.Error("_params should load, and stay out of the list of names")
	}
}

func TestManualPage(t *testing.T) {
	page, err := os.ReadFile("../docs/modules.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, module := range slices.Concat(pencilPuzzles, otherPuzzles, []string{"logic_grid", "queens", "colouring", "grid", "graph"}) {
		if !strings.Contains(string(page), "| `"+module+"` |") {
			t.Errorf("docs/modules.md has no row for %s", module)
		}
	}
}
