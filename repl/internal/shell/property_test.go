package shell

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/repl/internal/console"
	"github.com/thus-lang/thus/repl/internal/render"
	"github.com/thus-lang/thus/repl/internal/session"
)

const (
	declarations = `# A model with many solutions.
type Colour = {red, green, blue}
find x, y: 1..6
find c(1..2): Colour
find _h: 1..4
var seen = []
def now() = solution((x, c(1)))
expect seen = []
`
	// probe prints all of the state that statements can change.
	probe = `print seen
print [[possible(x = a and y = b) for a, b in 1..6], [possible(c(i) = k) for i in 1..2, k in Colour]]
`
)

// statements may be typed in any order, with a digit for N. Some fail in some states.
var statements = []string{
	"solve", "solve 3", "solve using walksat", "minimize abs(x - y)", "maximize x div N", "ask x > N", "why y != N", "count solutions",
	"print possible(x = N)", "print known(c(1) = red or y < N)", "ask x > 1\nand y > N", "print 1\n\n# between\n  + N",
	"clue x + y != N", "rule c(1) = red\n  => x != N", "given y != N",
	"seen := seen + [solution((x, y, c(2), _h))]", "seen := seen + [now()]", "seen := seen + [it]", "tell x != solution(y)",
	"clue exists i in 1..2: c(i) != solution(c(i))",
	"for i in 1..2 { let r = solve; if r.status = \"sat\" { tell (x, y) != solution((x, y)); seen := seen + r.solutions } }",
	"if possible(x = N) { solve }\nelse { print 0 }",
}

func randomLines(random *rand.Rand, choices []string) (lines []string) {
	for range 4 + random.IntN(10) {
		lines = append(lines, strings.ReplaceAll(choices[random.IntN(len(choices))], "N", fmt.Sprint(1+random.IntN(5))))
	}
	return lines
}

// answersTo gives the JSON that a shell prints for text, piped or typed, and whether anything failed.
func answersTo(config Config, text string, typed bool) (answers string, failed bool) {
	var shown, notes strings.Builder
	out := console.New()
	out.Stderr = &notes
	sh := &shell{Config: config, out: out, results: render.NewJSON(&shown), notes: &notes, name: "<stdin>"}
	if typed {
		sh.serve(&typist{lines: strings.Split(text, "\n"), screen: &notes})
	} else {
		sh.serve(newPipe(sh.name, strings.NewReader(text)))
	}
	return shown.String(), sh.status != console.Ran
}

func answersOfFile(t *testing.T, files ...*source.File) string {
	t.Helper()
	var shown strings.Builder
	if err := session.New(session.Options{Output: render.NewJSON(&shown), Seed: 1}).Run(t.Context(), files...); err != nil {
		t.Fatalf("%v\nin\n%s", err, files[0].Text)
	}
	return shown.String()
}

func lastLines(text string, n int) string {
	lines := strings.SplitAfter(text, "\n")
	return strings.Join(lines[max(0, len(lines)-1-n):], "")
}

func TestSaveAndReloadRebuildTheState(t *testing.T) {
	t.Chdir(t.TempDir())
	commands := append([]string{
		":undo", ":undo", ":reload", ":stats", ":reset\n:undo", ":save! m.thus", ":load more.thus", "for i in [1, 0] { solve; tell x != 6 div i }",
	}, statements...)
	for seed := range uint64(50) {
		for name, text := range map[string]string{"m.thus": declarations, "more.thus": "solve\nseen := seen + it.solutions\n"} {
			if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		random := rand.New(rand.NewPCG(seed, 0))
		config := Config{Files: []string{"m.thus"}, Options: session.Options{Seed: 1 + seed%3}}
		// The first statements keep :undo from taking back the declarations.
		typed := "seen := [0]\nseen := [1]\nseen := [2]\nseen := [3]\n" + strings.Join(randomLines(random, commands), "\n") + "\n"
		if before, after, saves := strings.Cut(typed, ":save! m.thus"); saves { // :undo cannot take back what is in the file
			typed = before + ":save! m.thus" + strings.NewReplacer(":reset\n", "", ":undo\n", "").Replace(after)
		}
		answers, _ := answersTo(config, typed+probe+":save! saved.thus\n:reload\n", false)
		want := stateIn(answers)
		saved, err := source.Open("saved.thus")
		if err != nil {
			t.Fatal(err)
		}
		if got := stateIn(answersOfFile(t, saved, source.NewFile("probe", probe))); got != want {
			t.Fatalf("after\n%s\nthe state is\n%sbut\n%s\ngives\n%s", typed, want, saved.Text, got)
		}
		if model, _ := os.ReadFile("m.thus"); !strings.HasPrefix(string(model), declarations) {
			t.Fatalf("after\n%s\nm.thus is\n%s", typed, model)
		} else if err := os.WriteFile("m.thus", []byte(declarations), 0o600); err != nil {
			t.Fatal(err)
		}
		if answers, _ = answersTo(config, typed+":reload\n"+probe, false); stateIn(answers) != want {
			t.Fatalf("after\n%s\nthe state is\n%sbut :reload gives\n%s", typed, want, stateIn(answers))
		}
	}
}

// stateIn gives the last two things that were printed, which are the probe's.
func stateIn(answers string) string {
	var printed strings.Builder
	for line := range strings.Lines(answers) {
		if strings.HasPrefix(line, `{"query":"print"`) {
			printed.WriteString(line)
		}
	}
	return lastLines(printed.String(), 2)
}

func TestAPipeAFileAndThePromptAgree(t *testing.T) {
	config, compared := Config{Options: session.Options{Seed: 1}}, 0
	for seed := range uint64(100) {
		text := declarations + "solve\n" + strings.Join(randomLines(rand.New(rand.NewPCG(seed, 1)), statements), "\n") + "\n" + probe
		piped, failed := answersTo(config, text, false)
		if failed { // a file would stop there
			continue
		}
		compared++
		want := answersOfFile(t, source.NewFile("<stdin>", text))
		if piped != want {
			t.Fatalf("%s\ngives in a file\n%s\nand piped\n%s", text, want, piped)
		}
		// A person who types slowly also sees the answer to the first line of a question, so here it ends unfinished.
		joined := strings.NewReplacer("\nand ", " and\n", "\n\n# between\n  + ", " +\n\n# between\n").Replace(text)
		want = answersOfFile(t, source.NewFile("<stdin>", joined))
		if typed, _ := answersTo(config, joined, true); typed != want {
			t.Fatalf("%s\ngives in a file\n%s\nand typed\n%s", joined, want, typed)
		}
	}
	if compared < 50 {
		t.Errorf("only %d programs ran to their end", compared)
	}
}
