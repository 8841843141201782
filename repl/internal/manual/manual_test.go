package manual

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
)

var sample = Manual{[]string{"lamps"}, func(string) (string, bool) { return lamps, true }}

const lamps = `# Lamps in a row. Some are lit.
#
# At least one is.

# How many lamps.
param n = 3
find lit(l: 1..n), hot(1..n) says "on"  # not a note
def _helper(x) = x

# Whether a and b
# agree.
def alike(a, b: 1..n) =
  lit(a) <=> lit(b)
`

func TestModulePage(t *testing.T) {
	got, err := sample.Lookup("lamps")
	want := `use lamps(n = ...)
    Lamps in a row. Some are lit.

    At least one is.

param n = 3
    How many lamps.

find lit(l: 1..n), hot(1..n)

def alike(a, b: 1..n)
    Whether a and b
    agree.
`
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(err, diff)
	}
}

func TestLookup(t *testing.T) {
	for name, want := range map[string]string{
		"alike": "(use lamps)\n    Whether", "lamps.hot": "find lit", "sqrt": "sqrt(x)\n", "count": "count solutions",
		"alik": "did you mean `alike`?", "_helper": "there is no",
	} {
		got, err := sample.Lookup(name)
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q in it", name, got, want)
		}
	}
	if index, err := sample.Index(); !strings.Contains(index, "lamps         Lamps in a row\n") {
		t.Error(index, err)
	}
}

func TestEveryWordHasAnExampleThatParses(t *testing.T) {
	for _, word := range append(syntax.StatementWords(), syntax.QueryWords()...) {
		if !slices.Contains(sample.Topics(), word) {
			t.Errorf("`%s` is not described", word)
		}
	}
	for _, e := range words() {
		if _, err := syntax.Parse(source.NewFile(e.name, e.usage)); err != nil && e.name != "operators" {
			t.Error(err)
		}
	}
}
