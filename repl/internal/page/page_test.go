package page_test

import (
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/repl/internal/page"
	"github.com/thus-lang/thus/repl/internal/session"
)

const smallSudoku = `use sudoku(givens = "1... ..2. .3.. ...4")` + "\n"

// hostile is a text that would end a script, an attribute or a comment if it were taken for markup.
const hostile = `</script><script>window.broken = 1</script><img src=x onerror='window.broken = 1'> <!-- "q" &amp;`

// hostileModel has the text in every place where a model can put one.
var hostileModel = fmt.Sprintf(`let bad = %q
type Name = {bad + "1", bad + "2"}
find pick(n: Name): Name says "{bad} is {it}" else "{bad} is not {it}"
find other says "{bad}"
view bad: [[{"heading": bad}, {"show": other, "note": bad, "area": bad}]]
clue "{bad}": other and forall n in Name: pick(n) != n
print bad
solve
explain
`, hostile)

func pageModel(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile("testdata/" + name + ".thus")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func pageOf(t *testing.T, program string) *page.Page {
	t.Helper()
	p := page.New(hostile)
	if err := session.New(session.Options{Output: p, Page: true}).Run(t.Context(), source.NewFile("model.thus", program)); err != nil {
		t.Fatal(err)
	}
	return p
}

func htmlOf(t *testing.T, p *page.Page) string {
	t.Helper()
	var html strings.Builder
	if _, err := p.WriteTo(&html); err != nil {
		t.Fatal(err)
	}
	return html.String()
}

// sentStep and sentWalkthrough are the parts of a page's data that the tests read.
type sentStep struct {
	Changes []struct {
		Square   int
		Text     string
		RuledOut []int
	}
	Cases []sentStep
	Steps []sentStep
}

type sentWalkthrough struct {
	Candidates [][]string
	Start      sentStep
	Steps      []sentStep
}

func dataOf(t *testing.T, p *page.Page) string {
	t.Helper()
	return regexp.MustCompile(`id="results">(.*)</script>`).FindStringSubmatch(htmlOf(t, p))[1]
}

func firstWalkthrough(t *testing.T, p *page.Page) *sentWalkthrough {
	t.Helper()
	var sections []struct {
		Blocks []struct{ Walkthrough *sentWalkthrough }
	}
	if err := json.Unmarshal([]byte(dataOf(t, p)), &sections); err != nil {
		t.Fatal(err)
	}
	for _, section := range sections {
		for _, block := range section.Blocks {
			if block.Walkthrough != nil {
				return block.Walkthrough
			}
		}
	}
	t.Fatal("the page has no explanation")
	return nil
}

// finalTexts plays the changes, and gives the texts of the squares that changed, in reading order.
func (w *sentWalkthrough) finalTexts() string {
	var texts []string
	for _, step := range append([]sentStep{w.Start}, w.Steps...) {
		for _, change := range step.Changes {
			texts = append(texts, make([]string, max(0, change.Square+1-len(texts)))...)
			texts[change.Square] = change.Text
		}
	}
	return strings.Join(strings.Fields(strings.Join(texts, " ")), " ")
}

func TestPageChangesAddUpToTheSolution(t *testing.T) {
	for _, test := range []struct{ name, program, want string }{
		{"sudoku", smallSudoku, "1 2 4 3 3 4 2 1 4 3 1 2 2 1 3 4"},
		{"logic grid", pageModel(t, "pets"), "newt 1 cat 2 dog 3"},
		{"suppositions leave no trace", pageModel(t, "picnic"), "false false"},
		{"two values", "type Side = {left, right}\nfind a, b: Side\ngiven a != left\nclue a != b\n", "right left"},
		{"wide integer", "find x: 1..100000\nclue x > 7\nclue x < 9\n", "8"},
	} {
		t.Run(test.name, func(t *testing.T) {
			if got := firstWalkthrough(t, pageOf(t, test.program+"explain")).finalTexts(); got != test.want {
				t.Errorf("the board ends as %q, want %q", got, test.want)
			}
		})
	}
}

func TestPagePencilMarksFollowTheExclusions(t *testing.T) {
	w := firstWalkthrough(t, pageOf(t, "find x: {2, 4, 6, 8}\nclue x != 4\nclue \"dearer\" cost 200: x != 8\nexplain"))
	if diff := cmp.Diff([][]string{{"2", "4", "6", "8"}}, w.Candidates); diff != "" {
		t.Error(diff)
	}
	for i, want := range [][]int{{1}, {1, 3}} {
		if got := w.Steps[i].Changes[0].RuledOut; !slices.Equal(got, want) {
			t.Errorf("after step %d, candidates %v are ruled out, want %v", i+1, got, want)
		}
	}
}

func TestPageGrowsInStepWithTheExplanation(t *testing.T) {
	size := func(n int) int {
		return len(dataOf(t, pageOf(t, fmt.Sprintf("find lit(1..%d)\ngiven lit(1)\nfor i in 2..%[1]d { rule lit(i - 1) => lit(i) }\nexplain", n))))
	}
	if small, large := size(40), size(160); large > 5*small {
		t.Errorf("four times the squares and steps take %d bytes against %d", large, small)
	}
}

func TestPageKeepsTheModelAsItWasExplained(t *testing.T) {
	p := pageOf(t, "find a, b\nclue \"first\": a and not b\nexplain\nretract \"first\"\nfind c\nclue b and c\nsolve")
	if got := firstWalkthrough(t, p).finalTexts(); got != "true false" {
		t.Errorf("the board ends as %q", got)
	}
	if first, second := htmlOf(t, p), htmlOf(t, p); first != second {
		t.Error("writing a page changes it")
	}
}

func TestPageIsSelfContainedAndEscaped(t *testing.T) {
	html := strings.Replace(htmlOf(t, pageOf(t, hostileModel)), "http://www.w3.org/2000/svg", "the name of SVG", 1)
	if found := regexp.MustCompile(`https?:|url\(|@import "|<link|<img|<!--|<script>window|innerHTML`).FindString(html); found != "" {
		t.Errorf("the page holds %q", found)
	}
}
