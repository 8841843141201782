package syntax

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/thus-lang/thus/lang/source"
)

var layouts = [][2]string{
	{"", ""},
	{"let  x=f (1 , - 2)[ 3 ] . a..n+1 ;print{1:2}\n\n\n\nsolve # c ", "let x = f(1, -2)[3].a..n + 1; print {1: 2}\n\nsolve  # c\n"},
	{"rule\"{ a+1 }\":∀x∈S:¬ p∧(q)", "rule \"{ a+1 }\": ∀ x ∈ S: ¬p ∧ (q)\n"},
	{"if a{}else{b;c}", "if a {} else { b; c }\n"},
	{"let a=minimize -x;let b=best - 1;let c=ask (p)", "let a = minimize -x; let b = best - 1; let c = ask (p)\n"},
	{"a # one\n名名 + b # two\n# three\nprint \"\"\" x\n  y\"\"\"", "a         # one\n名名 + b  # two\n# three\nprint \"\"\" x\n  y\"\"\"\n"},
	{unindent(indented), indented},
}

const indented = `problem P {
  # Moves.
  action go(a in S)
    when p {
    if a {
      x := [
        1,
        f(2,
          3),
        # More to come.
      ]
    }
    else {}
  }

  goal
    forall a in S:
      exists b in S:
        p
        and q
  heuristic h =
    if p then 1
    else let x = 2:
      let y = x:
      y
}
`

func unindent(text string) string {
	lines := strings.Split(text, "\n")
	for i := range lines {
		lines[i] = "\t" + strings.TrimSpace(lines[i])
	}
	return strings.Join(lines, "\n")
}

func TestFormat(t *testing.T) {
	for _, c := range layouts {
		got, err := Format(source.NewFile("f", c[0]))
		if diff := cmp.Diff(c[1], got); diff != "" {
			t.Errorf("%q: %v\n%s", c[0], err, diff)
		}
	}
}

func commentsOf(file *File) []string {
	var texts []string
	for _, comment := range file.Comments {
		texts = append(texts, strings.TrimSpace(comment.Source()))
	}
	return texts
}

// Formatting keeps the tree and the comments, and doing it again changes nothing.
func FuzzFormat(f *testing.F) {
	addSeeds(f)
	f.Fuzz(func(t *testing.T, text string) {
		before, err := parseText(text)
		if err != nil {
			return
		}
		once, err := Format(before.Source)
		if err != nil {
			t.Fatal(err)
		}
		after, err := parseText(once)
		if err != nil {
			t.Fatalf("%q no longer parses: %v", once, err)
		}
		if sketchOf(before) != sketchOf(after) || !slices.Equal(commentsOf(before), commentsOf(after)) {
			t.Errorf("%q means something else", once)
		}
		if twice, _ := Format(after.Source); twice != once {
			t.Errorf("%q became %q", once, twice)
		}
	})
}
